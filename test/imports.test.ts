import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, it } from "vitest";
import { unique } from "../src/common/lists.ts";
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
  [...read(file).matchAll(/from "(\.[^"]+)"/g)].map(([, path]) => ({
    file,
    imported: posix.join(posix.dirname(file), path),
  })),
);
const gameFolder = (path: string) => /^src\/games\/([^/]+)\//.exec(path)?.[1];

describe("imports", () => {
  it("reach a game's folder only from inside it, or from the list of games to its game.ts", () => {
    const entering = imports.filter(
      ({ file, imported }) => gameFolder(imported) && gameFolder(imported) !== gameFolder(file),
    );
    expect(new Set(entering.map(({ file, imported }) => `${file} ${posix.basename(imported)}`))).toEqual(
      new Set(["src/games/index.ts game.ts"]),
    );
  });

  it.each([
    ["google", /^src\/google\//, /^(?!src\/google\/)/],
    ["the games, from the engine and what it is built on", /^src\/games\//, /^src\/(engine|log|tables|dice|common)\//],
    ["anything but common, from dice", /^src\/(?!dice|common)/, /^src\/dice\//],
  ])("never reach %s", (_, to, from) => {
    expect(imports.filter(({ file, imported }) => from.test(file) && to.test(imported))).toEqual([]);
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
