import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type BuildOptions, buildSync, type Metafile } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** The global that holds the server's exports. Apps Script treats a name that ends in an underscore as private. */
export const SERVER = "Guildsheet_";

const gameFormulas = readdirSync(`${root}src/games`, { recursive: true, encoding: "utf8" })
  .map((path) => `src/games/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith("/formulas.ts"))
  .sort();

/** The files whose exported functions become the script's top-level ones. */
export const ENTRY_FILES = [
  "src/google/commands.ts",
  "src/google/web-app.ts",
  "src/google/functions.ts",
  ...gameFormulas,
];

export interface Bundle {
  code: string;
  /** The text of the style sheet, if there is one. */
  style: string;
  metafile: Metafile;
}

function bundle(options: BuildOptions): Bundle {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    // esbuild names each module's path in a comment, which must not depend on where node_modules really is.
    preserveSymlinks: true,
    outdir: "dist",
    bundle: true,
    format: "iife",
    // The script's header credits the libraries.
    legalComments: "none",
    ...options,
    write: false,
    metafile: true,
  });
  const output = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { code: output(".js"), style: output(".css"), metafile };
}

/** Not minified, so that the pasted file can be read and a stack trace names its functions. */
export function bundleServer(version: string): Bundle {
  return bundle({
    stdin: { contents: ENTRY_FILES.map((file) => `export * from "./${file}";`).join("\n"), resolveDir: root },
    globalName: SERVER,
    // Apps Script refuses newer syntax.
    target: "es2019",
    define: { VERSION: JSON.stringify(version) },
  });
}

export function bundlePage(folder: "sidebar" | "sidebar/player"): Bundle {
  return bundle({
    entryPoints: [`${folder}/main.tsx`, `${folder}/style.css`],
    minify: true,
    target: ["es2019", "chrome100"],
    // HtmlService mangles template literals.
    supported: { "template-literal": false },
  });
}
