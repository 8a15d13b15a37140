import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import lockfile from "proper-lockfile";

const root = fileURLToPath(new URL("..", import.meta.url));
const out = join(root, "build");
/** It holds esbuild's account of what went into the bundles, for the licence notices. */
const stamp = join(out, ".built");

function isCurrent(): boolean {
  const sources = readdirSync(join(root, "local"), { recursive: true, encoding: "utf8" }).map(
    (name) => `local/${name}`,
  );
  const changed = [...sources, "package-lock.json", "scripts/build-local.ts"].map(
    (name) => statSync(join(root, name)).mtimeMs,
  );
  return existsSync(stamp) && statSync(stamp).mtimeMs > Math.max(...changed);
}

/**
 * Univer's hyphenation patterns are a third of the package, under licences of their own. It would fetch one for
 * whatever language it detects in a cell, so the detector goes too.
 */
const withoutHyphenation: Plugin = {
  name: "without-hyphenation",
  setup(bundler): void {
    bundler.onResolve({ filter: /^\.\/[\w-]+\.js$/ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.includes("engine-render") ? { external: true } : undefined,
    );
    bundler.onResolve({ filter: /^franc-min$/ }, ({ path }) => ({ path, namespace: "no-language" }));
    bundler.onLoad({ filter: /./, namespace: "no-language" }, () => ({
      contents: 'export const franc = () => "und";',
    }));
  },
};

/** Bundles the local table, so that the package depends only on clasp and the CSV decoder. */
async function bundle(): Promise<void> {
  const shared = {
    absWorkingDir: root,
    bundle: true,
    splitting: true,
    metafile: true,
    format: "esm",
    logLevel: "error",
    plugins: [withoutHyphenation],
  } satisfies BuildOptions;
  // Chunks are named by their content, so old ones would pile up and be packed.
  for (const name of readdirSync(out)) if (!name.startsWith(".")) rmSync(join(out, name), { recursive: true });
  const results = await Promise.all([
    build({
      ...shared,
      // The tests start a table from its own entry, which shares its code with the command.
      entryPoints: ["local/cli.ts", "local/worker.ts", "local/table.ts"],
      outdir: out,
      platform: "node",
      target: "node20",
      // Its detector is under the LGPL, so npm installs it beside the bundle.
      external: ["autodetect-decoder-stream"],
      // Some of the bundled packages are CommonJS.
      banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    }),
    build({
      ...shared,
      entryPoints: ["local/page/main.ts", "local/page/style.css", "local/page/index.html"],
      outdir: join(out, "page"),
      loader: { ".html": "copy" },
      minify: true,
    }),
    // On its own, so that a web app's visitor shares no chunk with the spreadsheet.
    build({ ...shared, entryPoints: ["local/page/visitor.ts"], outdir: join(out, "page"), minify: true }),
  ]);
  writeFileSync(stamp, JSON.stringify(results.map(({ metafile }) => metafile)));
}

// Test files run side by side, and any of them may ask for this build.
mkdirSync(out, { recursive: true });
const release = await lockfile.lock(stamp, { realpath: false, retries: { retries: 240, factor: 1, minTimeout: 500 } });
try {
  if (!isCurrent()) await bundle();
} finally {
  await release();
}
