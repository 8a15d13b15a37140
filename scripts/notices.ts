import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { bundlePage, bundleServer, root } from "./bundle.ts";

const read = (...path: string[]): string => readFileSync(join(root, ...path), "utf8");

/** The folders of the packages that left code in a bundle. */
function packagesIn({ outputs }: Metafile): string[] {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
}

function notice(folder: string): { title: string; text: string } {
  const { name, version, license, author } = JSON.parse(read(folder, "package.json")) as Record<string, string>;
  const texts = (pattern: RegExp): string[] =>
    readdirSync(join(root, folder))
      .filter((file) => pattern.test(file))
      .map((file) => read(folder, file).trim());
  const files = texts(/^(licen[cs]e|copying|notice)/i);
  // A few packages give their terms only in the README, or just name a licence whose text others here supply.
  const stated = [
    `Licence: ${license}. Author: ${author}.`,
    ...texts(/^readme\.md$/i).flatMap((readme) => /^#+ licen[cs]e\s[\s\S]*/im.exec(readme) ?? []),
  ];
  return { title: `${name} ${version}`, text: (files.length > 0 ? files : stated).join("\n\n") };
}

const script = [bundleServer(""), bundlePage("sidebar")].map(({ metafile }) => metafile);
const bundles = [...script, ...(JSON.parse(read("build/.built")) as Metafile[])];

// Many packages share one text, which is given once.
const titlesByText = new Map<string, string[]>();
for (const { title, text } of [...new Set(bundles.flatMap(packagesIn))].sort().map(notice)) {
  titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
}
const sections = [...titlesByText].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
writeFileSync(
  join(root, "build/NOTICES.txt"),
  `${["The files in build/ and dist/ include code from these packages.", ...sections].join(`\n\n${"=".repeat(80)}\n`)}\n`,
);
