import { findLast } from "../common/lists.ts";
import type { Cells } from "../tables/cell.ts";
import type { Table } from "../tables/table.ts";
import type { Sheet, Workbook } from "./workbook.ts";
import { growTo, writeCells } from "./write-cells.ts";

/** Writes a row in as few calls as possible, so that an interruption is unlikely to leave half of it. */
function writeRow(sheet: Sheet, table: Table, index: number, cells: Cells): void {
  const writes = table.columns().flatMap((column) => {
    const value = cells[column] ?? (table.owns(column) ? "" : undefined);
    return value === undefined ? [] : [{ row: index, column: table.needIndex(column), value }];
  });
  writeCells(sheet, writes.slice(0, 1 + (findLast([...writes.keys()], (n) => writes[n]?.value !== "") ?? -1)));
}

/** Appends rows to a table directly, without logging them: set-up and upgrades are not part of the campaign's history. */
export function appendRows(book: Workbook, table: Table, rows: readonly Cells[]): void {
  const sheet = book.tab(table.name)?.sheet;
  if (!sheet || rows.length === 0) return;
  const placed = rows.map((cells) => {
    const row = table.freeRow();
    for (const [column, value] of Object.entries(cells)) row.overlay(column, value);
    return { index: row.index, cells };
  });
  growTo(sheet, table.headerRow + 2 + table.allRows.length);
  for (const { index, cells } of placed) writeRow(sheet, table, index, cells);
}
