import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Game } from "../src/engine/game/game.ts";
import { gameOf, viewOf } from "../src/games/index.ts";
import type { Draft } from "../src/tables/draft.ts";
import type { DecimalMark } from "../src/tables/numbers.ts";
import type { Row } from "../src/tables/table.ts";
import type { CachedFile, Connection, SidebarState } from "./connection.ts";

/** The context for every view. It runs the same tables and games as the server, so previews need no server call. */
export interface Campaign extends SidebarState {
  draft: Draft;
  games: Game[];
  send: Connection["send"];
  loadWholeLog: Connection["loadWholeLog"];
}

export const CampaignContext = createContext<Campaign | undefined>(undefined);

export function useCampaign(): Campaign {
  return useContext(CampaignContext) as Campaign;
}

export function draftOfCached(
  { grids, manifest, formulas, merges, pastNames = "" }: CachedFile,
  decimalMark: DecimalMark | undefined,
): Draft {
  // Every roll asks about several cells, and most tabs have no formula.
  const withFormulas = new Map(Object.entries(formulas).filter(([, cells]) => Object.keys(cells).length > 0));
  return viewOf({
    grid: (table) => grids[table],
    has: (table) => table in grids,
    manifest: () => manifest,
    decimalMark: () => decimalMark,
    formulaAt: (table, row, column) => withFormulas.get(table)?.[`${row} ${column}`],
    pastNames: () => pastNames,
    merges: (table) => merges[table] ?? [],
  });
}

export function gameFor(draft: Draft, row: Row): Game {
  return gameOf(draft, row.table.name) as Game;
}
