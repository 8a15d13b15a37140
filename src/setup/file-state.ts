import type { Game } from "../engine/game/game.ts";
import { gamesIn } from "../games/index.ts";
import { Restorer } from "../restore/restorer.ts";
import type { Cell } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import { headerCount } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import type { Manifest } from "../tables/manifest.ts";
import { draftForSetUp, type SetUpReader } from "./draft.ts";
import { findUnregisteredTab, isEmptyTab } from "./sheets.ts";

/** An unregistered tab with our name for it is taken as ours if it has this share of our headers. */
const MIN_SHARE_IN_UNREGISTERED_TAB = 0.8;

export interface TabState {
  sheetId: number;
  /** False if no named range marks it, and it was recognized by its name and headers. */
  isRegistered: boolean;
  grid: Grid;
}

/** What `missingFrom` knows of a file. The two methods cost round trips, so they are read only on demand. */
export interface FileState {
  manifest: Manifest;
  games: readonly Game[];
  /** By table. */
  tabs: Readonly<Record<string, TabState | undefined>>;
  isProtected(sheetId: number): boolean;
  /** Whether the Log has any value for a roster's column. */
  wasLogged(layout: Layout, column: string): boolean;
}

/** Reads the tabs of the given layouts. It writes nothing. */
export function readFileState(reader: SetUpReader, layouts: readonly Layout[]): FileState {
  const { book } = reader;
  function readTab(layout: Layout): TabState | undefined {
    const grid = reader.grid(layout.name);
    if (grid) return { sheetId: reader.tab(layout.name).sheet.id, isRegistered: true, grid };
    const isOurs = (values: Cell[][]): boolean =>
      isEmptyTab(values) ||
      headerCount(layout, values[0] ?? []) >= layout.columns.length * MIN_SHARE_IN_UNREGISTERED_TAB;
    // A sheet whose header row was deleted has got it back by now, unless it has no rows either.
    const emptied = book.lastSheetOf(layout.name);
    const sheet =
      emptied && isOurs(emptied.values()) ? emptied : findUnregisteredTab(reader.sheets(), layout.name, isOurs);
    return (
      sheet && {
        sheetId: sheet.id,
        isRegistered: false,
        grid: { tab: sheet.name(), headerRow: 0, columnOverrides: {}, values: sheet.values() },
      }
    );
  }
  const restorer = new Restorer(reader, draftForSetUp(reader));
  return {
    manifest: book.manifest(),
    games: gamesIn(book),
    tabs: Object.fromEntries(layouts.map((layout) => [layout.name, readTab(layout)])),
    isProtected: (sheetId) => book.sheetWithId(sheetId)?.protection() !== "none",
    wasLogged: (layout, column) => restorer.logged(layout).columns.includes(column),
  };
}
