import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, it } from "vitest";
import { groupBy, unique } from "../src/common/lists.ts";
import type { Game } from "../src/engine/game/game.ts";
import { COUNTS_AS } from "../src/engine/model/rule-tabs.ts";
import { MONEY_HEADERS } from "../src/engine/table-game/layouts.ts";
import { GAMES, gameManifest, gameNamed } from "../src/games/index.ts";
import type { Features } from "../src/tables/manifest.ts";

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const files = ["src", "sidebar"].flatMap((folder) =>
  readdirSync(new URL(`../${folder}`, import.meta.url), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
);
const imports = files.flatMap((file) =>
  [...read(file).matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)].map(([, path]) => ({
    file,
    imported: posix.join(posix.dirname(file), path),
  })),
);
const gameFolder = (path: string) => /^src\/games\/([^/]+)\//.exec(path)?.[1];

/** The folders in the first column of the map, from the lowest layer up. */
const LAYERS = read("docs/contributing.md")
  .split("## The map")[1]
  .split("\n## ")[0]
  .match(/(?<=^\| `)[\w/-]+(?=` \|)/gm);
const layerOf = (path: string) => /^(?:src\/)?(engine\/[^/]+|[^/]+)/.exec(path)[1];

function circlesIn(edges: typeof imports) {
  const byFile = groupBy(edges, ({ file }) => file);
  const [finished, circles] = [new Set(), []];
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    else if (!finished.has(file)) {
      for (const { imported } of byFile.get(file) ?? []) visit(imported, [...path, file]);
      finished.add(file);
    }
  };
  for (const file of byFile.keys()) visit(file, []);
  return circles;
}

describe("imports", () => {
  it("reach a game's folder only from inside it, or from the list of games to its game.ts", () => {
    const entering = imports.filter(
      ({ file, imported }) => gameFolder(imported) && gameFolder(imported) !== gameFolder(file),
    );
    expect(new Set(entering.map(({ file, imported }) => `${file} ${posix.basename(imported)}`))).toEqual(
      new Set(["src/games/index.ts game.ts"]),
    );
  });

  it("go only to earlier rows of the map in docs/contributing.md, which lists every folder", () => {
    expect(new Set(files.map(layerOf))).toEqual(new Set(LAYERS));
    const upward = imports.filter(
      ({ file, imported }) => LAYERS.indexOf(layerOf(imported)) > LAYERS.indexOf(layerOf(file)),
    );
    expect(upward).toEqual([]);
  });

  it("never reach google from the sidebar, which runs in a browser", () => {
    expect(
      imports.filter(({ file, imported }) => layerOf(file) === "sidebar" && layerOf(imported) === "google"),
    ).toEqual([]);
  });

  it("form no circle, counting imports of types", () => {
    expect(imports.length).toBeGreaterThan(files.length);
    expect(circlesIn(imports)).toEqual([]);
  });

  it("would be caught in a circle", () => {
    const edges = ["ab", "bc", "cd", "db"].map(([file, imported]) => ({ file, imported }));
    expect(circlesIn(edges)).toEqual(["b > c > d > b"]);
  });
});

it("nothing outside a game's folder names its own columns, except as an example in a sentence", () => {
  const columnsOf = (game: Game, features?: Features) =>
    game.setup
      .layouts(gameManifest(game, features))
      .flatMap(({ columns }) =>
        columns.flatMap(({ header, aliases = [] }) => (game.setup.takesScores ? [header, ...aliases] : header)),
      );
  const everyEngineColumn = {
    ownRules: true,
    rivals: true,
    templates: true,
    columns: ["Detail", "Amount", "Sacrifice", "Status", "Repeat", "Dice", "Against"],
  };
  const engine = new Set([...columnsOf(gameNamed("d20 ratings"), everyEngineColumn), ...MONEY_HEADERS, ...COUNTS_AS]);
  const own = unique(GAMES.flatMap((game) => columnsOf(game))).filter((header) => !engine.has(header));
  expect(own).toEqual(expect.arrayContaining(["Might", "Treasury", "Final Power", "Fortune"]));
  const naming = files
    // The migration knows what format 1 held, whatever the games have become.
    .filter((file) => !gameFolder(file) && !file.endsWith("/format-1.ts"))
    .flatMap((file) => {
      const code = read(file).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
      return own.filter((header) => code.includes(`"${header}"`)).map((header) => `${file}: ${header}`);
    });
  expect(naming.join()).toBe("");
});
