// Repairs to tabs that are still there: a deleted header row, and columns whose headers the GM has typed back.

import { gamesIn, layoutsOfFile } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { areBareRows, recognizeHeaders, restoreHeaderRow, sheetWithoutHeader } from "../restore/header-row.ts";
import { tryFormatting } from "../restore/restore-column.ts";
import { Restorer } from "../restore/restorer.ts";
import { type HeaderEdit, restoreReturned, returnedColumns } from "../restore/returned-columns.ts";
import type { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { isEmpty } from "../tables/cell.ts";
import { headerCount } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import { manifestKey } from "../tables/manifest.ts";
import { formatColumns } from "./column-formats.ts";
import { draftForSetUp } from "./draft.ts";
import type { Report } from "./report.ts";
import { findUnregisteredTab, isEmptyTab } from "./sheets.ts";

/** A row with this share of a tab's last headers is its header row. Set-up then restores any that are missing. */
const MIN_SHARE_IN_HEADER_ROW = 0.5;

/** In a campaign that has not been upgraded yet, a tab's named ranges may all have gone with its header row. */
function foundByName(book: Workbook, layout: Layout): Sheet | undefined {
  if (book.has(layout.name) || gamesIn(book).length === 0) return undefined;
  return findUnregisteredTab(book.sheets(), layout.name, (values) => areBareRows(layout, values));
}

/** Puts back each header row that was deleted or cleared. The Log's goes first, since the others are checked against it. */
export function putBackHeaderRows(reader: Reader): Report[] {
  const { book } = reader;
  const isBuilt = ({ name }: Layout): boolean => !book.manifest().unfinishedTabs.includes(manifestKey(name));
  return [LOG, ...layoutsOfFile(book)].filter(isBuilt).flatMap((layout) => {
    const grid = reader.grid(layout.name);
    const isCleared =
      grid?.values[grid.headerRow]?.every(isEmpty) && grid.values.every((cells) => headerCount(layout, cells) < 2);
    const sheet = isCleared
      ? reader.tab(layout.name).sheet
      : (sheetWithoutHeader(book, layout.name) ?? foundByName(book, layout));
    const values = grid?.values ?? sheet?.values() ?? [];
    // A tab with no rows left is filled in again as a whole.
    if (!sheet || isEmptyTab(values)) return [];
    const reports = recognizeHeaders(book, layout, sheet, values, MIN_SHARE_IN_HEADER_ROW)
      ? []
      : [restoreHeaderRow(book, new Restorer(reader, draftForSetUp(reader)), layout, sheet, values)];
    reader.grids.delete(layout.name);
    return reports;
  });
}

/** Restores and formats the columns of a tab that have come back empty. */
export function putBackColumns(reader: Reader, name: string, edit?: HeaderEdit): Report[] {
  const { book } = reader;
  const draft = draftForSetUp(reader);
  const table = draft.optional(name);
  if (!table) return [];
  const restorer = new Restorer(reader, draft);
  const returned = returnedColumns(book, restorer, table, edit);
  if (returned.length === 0) return [];
  const reports = restoreReturned(book, restorer, table, returned);
  reader.grids.delete(name);
  const now = draftForSetUp(reader);
  const ours = returned.flatMap(({ column, index }) => {
    const own = table.ours(column);
    return own ? [{ column: own, index }] : [];
  });
  const restored = now.table(name);
  tryFormatting(book, () => formatColumns(book, now, restored, ours));
  return reports;
}
