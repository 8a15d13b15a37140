import { last } from "../common/lists.ts";
import type { Sheet, Written } from "./workbook.ts";

export interface CellWrite {
  row: number;
  column: number;
  value: Written;
}

/** Writes cells in the order given, with one call for each run of adjacent cells. Other cells are never touched. */
export function writeCells(sheet: Sheet, writes: readonly CellWrite[]): void {
  const runs: { row: number; column: number; values: Written[] }[] = [];
  for (const { row, column, value } of writes) {
    const run = last(runs);
    if (run?.row === row && run.column + run.values.length === column) run.values.push(value);
    else runs.push({ row, column, values: [value] });
  }
  for (const { row, column, values } of runs) sheet.write(row, column, values);
}

export function growTo(sheet: Sheet, rows: number): void {
  const present = sheet.maxRows();
  if (rows > present) sheet.insertRows(present - 1, rows - present);
}
