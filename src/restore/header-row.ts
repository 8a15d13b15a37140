// Puts back the header row of a tab that still has its rows.

import { refuse } from "../common/refusal.ts";
import { listed } from "../common/text.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { isRecord } from "../log/record.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { cellAt } from "../tables/address.ts";
import { type Cell, cellText, isEmpty, sameCell } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import { findHeaderRow, headerCount, isSameHeader, SEARCHED_ROWS } from "../tables/headers.ts";
import { isIdCell } from "../tables/id-cell.ts";
import { type ListedColumn, listedAs, pinsFor, usualColumns } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import type { Layout } from "../tables/layout.ts";
import { manifestOf } from "../tables/manifest.ts";
import type { Table } from "../tables/table.ts";
import type { Report } from "./report.ts";
import type { Restorer } from "./restorer.ts";

/** A table's sheet, if it is still in the file but the header row that marked it has been deleted. */
export function sheetWithoutHeader(book: Workbook, table: string): Sheet | undefined {
  return book.has(table) ? undefined : book.lastSheetOf(table);
}

/** The columns that a sheet had when its headers were last seen, and the row that they were in, if that was recorded. */
function lastHeaders(
  book: Workbook,
  layout: Layout,
  sheet: Sheet,
): { columns: ListedColumn[]; headerRow: number } | undefined {
  const stored = storedInventory(book.manifest(), layout.name);
  if (stored?.sheetId !== sheet.id) return undefined;
  return { columns: stored.columns.filter(({ isGone }) => !isGone), headerRow: stored.headerRow };
}

function tableOf(layout: Layout, grid: Grid): Table {
  const source = { grid: () => grid, has: () => true, manifest: () => manifestOf(), decimalMark: () => undefined };
  return new Draft(source, [layout]).table(layout.name);
}

/** Whether some cells are a table's rows without its headers. */
export function areBareRows(layout: Layout, values: readonly Cell[][]): boolean {
  const isKey = (cell: Cell): boolean =>
    layout.roster ? isIdCell(cell) : layout.rows.some((row) => row[layout.key] === cell);
  const isOurs = layout === LOG ? isRecord : isKey;
  const top = values.slice(0, SEARCHED_ROWS);
  return top.every((cells) => headerCount(layout, cells) < 2) && top.some((cells) => cells.some(isOurs));
}

/**
 * Whether the cells contradict the headers, because columns were moved, added or deleted after the inventory was taken.
 * A column is misplaced if another position matches more of its logged values than either position matches of its own.
 */
function isMisplaced(restorer: Restorer, table: Table): boolean {
  const { layout, headerRow, grid } = table;
  const body = grid.values.slice(headerRow + 1);
  const [marker, isMarker] = layout === LOG ? ["Record", isRecord] : ["ID", isIdCell];
  const marked = body.map((cells) => cells.findIndex(isMarker)).filter((index) => index >= 0);
  if (table.owns(marker) && marked.length > 0 && !marked.includes(Number(table.indexOf(marker)))) return true;
  if (layout === LOG) return false;

  const builtIn = layout.roster ? [] : restorer.builtInRows(layout);
  const known = (column: string): (Cell | undefined)[] => {
    if (!layout.roster) {
      const rows = body.map((cells) => builtIn.find((row) => cells.includes(row[layout.key] ?? LOST)));
      return rows.map((row) => row?.[column]);
    }
    const values = new Map(restorer.cells(table, column).map(({ row, value }) => [row, value]));
    return table.allRows.map((row) => values.get(row));
  };
  const indexes = [...(grid.values[headerRow] ?? []).keys()];
  const fits = new Map(
    table.columns().map((column) => {
      const values = known(column);
      const fitsAt = (index: number): number =>
        values.filter((value, n) => !isEmpty(value) && sameCell(value as Cell, body[n]?.[index] ?? "")).length;
      return [Number(table.indexOf(column)), indexes.map(fitsAt)];
    }),
  );
  const ownFit = (index: number): number => fits.get(index)?.[index] ?? 0;
  return [...fits].some(([own, counts]) => counts.some((count, other) => count > Math.max(ownFit(own), ownFit(other))));
}

/** Registers a sheet again if the GM has typed or pasted its headers back. Returns whether they had. */
export function recognizeHeaders(
  book: Workbook,
  layout: Layout,
  sheet: Sheet,
  values: Cell[][],
  share: number,
): boolean {
  const columns = lastHeaders(book, layout, sheet)?.columns ?? usualColumns(layout);
  const rows = values.map(withoutHead);
  const headerRow = findHeaderRow(layout, rows);
  const header = rows[headerRow] ?? [];
  const indexOf = ({ header: text }: ListedColumn): number =>
    header.findIndex((cell) => isSameHeader(cellText(cell), text));
  const named = columns.filter(({ column }) => column);
  const found = named.filter((each) => indexOf(each) >= 0);
  if (headerCount(layout, header) < 2 || found.length < share * named.length) return false;
  const placed = header.map(
    (cell, index) => found.find((each) => indexOf(each) === index) ?? listedAs("", cellText(cell)),
  );
  registerTab(book, layout, sheet, headerRow, header, pinsFor(layout, placed));
  return true;
}

/** Writes the last known headers above a sheet's rows. Refuses if the rows no longer fit them. */
export function restoreHeaderRow(
  book: Workbook,
  restorer: Restorer,
  layout: Layout,
  sheet: Sheet,
  values: Cell[][],
): Report {
  const { columns = restorer.likelyColumns(layout), headerRow: lastRow = 0 } = lastHeaders(book, layout, sheet) ?? {};
  // Title rows may have been deleted with it, so never go below the first row that has an ID.
  const firstWithId = values.findIndex((cells) => cells.some(isIdCell));
  const isBlankRow = (row: number): boolean => row >= 0 && (values[row] ?? []).every(isEmpty);
  const highest = isBlankRow(firstWithId - 1) ? firstWithId - 1 : firstWithId;
  const headerRow = book.tab(layout.name)?.headerRow ?? (firstWithId < 0 ? lastRow : Math.min(lastRow, highest));
  const hasRoom = isBlankRow(headerRow);

  const header = columns.map((each) => each.header);
  const width = Math.max(header.length, values[0]?.length ?? 0);
  const padded = Array.from({ length: width }, (_, index) => header[index] ?? "");
  const pins = pinsFor(layout, columns);
  const withHeader = [...values.slice(0, headerRow), padded, ...values.slice(headerRow + Number(hasRoom))];
  const grid = {
    tab: sheet.name(),
    headerRow,
    isHeaderChosen: true as const,
    columnOverrides: pins,
    values: withHeader,
  };
  if (header.length > sheet.maxColumns() || isMisplaced(restorer, tableOf(layout, grid)))
    refuse(
      `${sheet.name()} has lost its header row, and its columns are not where they were last seen: press Ctrl+Z, or insert a row, type each header above its column and run set-up again. They were ${listed(header.filter(Boolean))}.`,
    );

  if (!hasRoom) sheet.insertRows(headerRow - 1, 1);
  const area = { row: headerRow, column: 0, rows: 1, columns: header.length };
  sheet.wipe(area);
  sheet.style(area, { bold: true, colour: "#ffffff", background: layout.colour, wrap: true });
  sheet.freezeRows(headerRow + 1);
  for (const [index, { column }] of columns.entries()) {
    const { note, kind } = layout.columns.find((each) => each.header === column) ?? {};
    // The Log's head is very long, and would make its row very tall.
    if (kind === "hidden") sheet.style(cellAt(headerRow, index), { wrap: false });
    if (note) sheet.setNote(headerRow, index, note);
  }
  sheet.write(headerRow, 0, header);
  registerTab(book, layout, sheet, headerRow, header, pins);
  return { message: `${sheet.name()} has its header row back.` };
}
