import { findLast } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";
import { areaOfValues, type Sheet, type Workbook } from "../store/workbook.ts";
import { growTo, writeCells } from "../store/write-cells.ts";
import type { Cells } from "../tables/cell.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { OURS } from "../tables/headers.ts";
import type { Table } from "../tables/table.ts";

const GREEN = "#188038";

export function freeTabName(sheets: readonly Sheet[], wanted: string): string {
  const taken = new Set(sheets.map((sheet) => nameKey(sheet.name())));
  for (let n = 0; ; n++) {
    const name = [wanted, wanted + OURS][n] ?? `${wanted}${OURS} ${n}`;
    if (!taken.has(nameKey(name))) return name;
  }
}

export function isEmptyTab(values: readonly Cell[][]): boolean {
  return values.flat().every(isEmpty);
}

/** A tab of the usual name that no named range marks, if its cells pass: any other is the GM's own. */
export function unnamedTab(
  sheets: readonly Sheet[],
  name: string,
  isOurs: (values: Cell[][]) => boolean,
): Sheet | undefined {
  const isCalledSo = (text: string): boolean =>
    [name, name + OURS].some((each) => nameKey(each) === nameKey(text.replace(/(?<=\)) \d+$/, "")));
  return sheets.find((sheet) => isCalledSo(sheet.name()) && isOurs(sheet.values()));
}

/** One of our tabs that is no table. It is named last, so an empty one that an interruption left is used again. */
export function plainTab(
  book: Workbook,
  name: string,
  look: { rows: number; widths: readonly number[]; position?: number },
): Sheet {
  const named = book.tab(name)?.sheet;
  if (named) return named;
  const { rows, widths, position } = look;
  const sheets = book.sheets();
  const sheet = unnamedTab(sheets, name, isEmptyTab) ?? book.addSheet(freeTabName(sheets, name), position);
  sheet.frame({ rows, columns: widths.length, colour: GREEN, plain: true });
  sheet.setWidths(widths);
  book.nameTab(name, sheet, { row: 0, column: 0, rows, columns: widths.length });
  return sheet;
}

/** A tab that no longer plays stays, but must not look as if it could still roll. */
export function retire(book: Workbook, { grid, headerRow }: Table, sheet: Sheet, note: string): void {
  const area = { ...areaOfValues(grid.values), row: headerRow, rows: Math.max(1, grid.values.length - headerRow) };
  sheet.style(area, { colour: "#80868b", background: "#f1f3f4" });
  sheet.setNote(headerRow, 0, `Guildsheet no longer uses this tab. ${note}`);
  if (!/ \(old\)( \(Guildsheet\)( \d+)?)?$/.test(sheet.name()))
    sheet.rename(freeTabName(book.sheets(), `${sheet.name().slice(0, 70)} (old)`));
}

/** One row of a table, as runs of neighbouring cells, so that an interruption does not leave half of it. */
function writeRow(sheet: Sheet, table: Table, index: number, cells: Cells): void {
  const writes = table.columns().flatMap((column) => {
    const value = cells[column] ?? (table.owns(column) ? "" : undefined);
    return value === undefined ? [] : [{ row: index, column: table.needIndex(column), value }];
  });
  writeCells(sheet, writes.slice(0, 1 + (findLast([...writes.keys()], (n) => writes[n]?.value !== "") ?? -1)));
}

/** Puts rows under a table's last one, past the Log: for set-up, which is no part of the story. */
export function appendRows(book: Workbook, table: Table, rows: readonly Cells[]): void {
  const sheet = book.tab(table.name)?.sheet;
  if (!sheet || rows.length === 0) return;
  const placed = rows.map((cells) => {
    const row = table.freeRow();
    for (const [column, value] of Object.entries(cells)) row.overlay(column, value);
    return { index: row.index, cells };
  });
  growTo(sheet, table.headerRow + 2 + table.lines.length);
  for (const { index, cells } of placed) writeRow(sheet, table, index, cells);
}
