// A menu item can only name a top-level function with no arguments, so the build declares one for each game from this list.
// Each name ends in `_`, so that a menu can call it and a web app's visitor cannot.
import { capitalized } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { GAMES } from "../games/index.ts";

export interface EntryPoint {
  name: string;
  about: string;
  /** The function in commands.ts that it calls with `argument`. */
  calls: "setUpGame_" | "loadExample_" | "endTurn_";
  argument: string;
}

function pascalCase(text: string): string {
  return text.split(/\W+/).map(capitalized).join("");
}

export function setUpFunction({ name }: Game): string {
  return `setUp${pascalCase(name)}_`;
}

/** Named after the turn of the roster's default game, so that it does not depend on what the file calls its turns. */
export function endTurnFunction({ actors }: Game): string {
  return `endThe${pascalCase(String(GAMES.find((game) => game.actors === actors)?.turnSetting))}_`;
}

/** A menu item for each game's example. The first is the example campaign, which the local table also loads. */
export function exampleItems(): { game: Game; label: string; name: string }[] {
  return GAMES.filter(({ setup }) => setup.example).map((game, n) => {
    const what = n === 0 ? "example campaign" : `${game.name} example`;
    return { game, label: `Load the ${what}`, name: `load${pascalCase(what)}_` };
  });
}

export function gameEntryPoints(): EntryPoint[] {
  const usual = GAMES.filter((game) => GAMES.find(({ actors }) => actors === game.actors) === game);
  return [
    ...GAMES.map((game) => ({
      name: setUpFunction(game),
      about: `Menu: set up the ${game.name} rules.`,
      calls: "setUpGame_" as const,
      argument: game.name,
    })),
    ...exampleItems().map(({ game, label, name }) => ({
      name,
      about: `Menu: ${label}.`,
      calls: "loadExample_" as const,
      argument: game.name,
    })),
    ...usual.map((game) => ({
      name: endTurnFunction(game),
      about: `Menu: end the turn of ${game.actors}.`,
      calls: "endTurn_" as const,
      argument: game.actors,
    })),
  ];
}
