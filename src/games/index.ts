import { groupBy } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { type Game, layoutsIn, rostersOf, storedName } from "../engine/game/game.ts";
import { followRenames } from "../engine/names/follow.ts";
import { isTableGame, type TableGame } from "../engine/table-game/table-game.ts";
import { Draft, type GridSource } from "../tables/draft.ts";
import type { Layout } from "../tables/layout.ts";
import type { Manifest } from "../tables/manifest.ts";
import { manifestKey, manifestOf } from "../tables/manifest.ts";
import { SETTINGS } from "../tables/settings.ts";
import { degrees } from "./degrees/game.ts";
import { minions } from "./minions/game.ts";
import { moves } from "./moves/game.ts";
import { opposed, opposedFirstEdition } from "./opposed/game.ts";
import { pools } from "./pools/game.ts";
import { power } from "./power/game.ts";
import { ratings } from "./ratings/game.ts";

/** Every game that a file can hold. The first for each roster is its default. */
export const GAMES: readonly Game[] = [minions, power, moves, pools, degrees, opposed, opposedFirstEdition, ...ratings];

/** The manifest of a file that has only this game, with any extra entries. */
export function gameManifest(game: Game, extra?: Partial<Manifest>): Manifest {
  return manifestOf({ games: [manifestKey(storedName(game))] }, game.setup.features, extra);
}

/**
 * The games in the manifest, or else those recognized by their tabs. A game stays in the list when its roster is
 * deleted, so that the loss is reported.
 */
export function gamesIn(source: Pick<GridSource, "has" | "manifest">): Game[] {
  const { games } = source.manifest();
  return [...groupBy(GAMES, ({ actors }) => actors).values()].flatMap((candidates) => {
    const named = candidates.find((game) => games.includes(manifestKey(storedName(game))));
    return named ?? candidates.find(({ setup }) => setup.knownBy?.some((table) => source.has(table))) ?? [];
  });
}

export function layoutsOfFile(source: Pick<GridSource, "has" | "manifest">): Layout[] {
  return [...gamesIn(source).flatMap((game) => game.setup.layouts(source.manifest())), SETTINGS];
}

export function draftOf(source: GridSource): Draft {
  return new Draft(source, layoutsOfFile(source));
}

/** A read-only draft for formulas and the sidebar. It applies pending renames, so it sees what a roll would. */
export function viewOf(source: GridSource, games: readonly Game[] = gamesIn(source)): Draft {
  const draft = draftOf(source);
  followRenames(
    draft,
    games.flatMap((game) => rostersOf(draft, game)),
  );
  return draft;
}

/** The game that a table belongs to. */
export function gameOf(draft: Draft, table: string): Game | undefined {
  return gamesIn(draft.source).find((game) => layoutsIn(draft, game).some(({ name }) => name === table));
}

export function gameNamed(name: string): Game {
  return GAMES.find((game) => game.name === name) ?? refuse("There is no such game.");
}

export function tableGameIn(source: Pick<GridSource, "has" | "manifest">): TableGame | undefined {
  return gamesIn(source).find(isTableGame);
}

/** One game for each roster: the one named in `inFile`, or else the default. */
export function gamePerRoster(inFile: readonly string[]): Game[] {
  return [...groupBy(GAMES, ({ actors }) => actors).values()].map(
    (candidates) => candidates.find(({ name }) => inFile.includes(name)) ?? (candidates[0] as Game),
  );
}
