import { LIMITS } from "../../common/limits.ts";
import { orRefuse } from "../../common/refusal.ts";
import { grouped } from "../../common/text.ts";
import { readsCells } from "../../tables/formula-text.ts";
import { mixedUpRows } from "../../tables/identity.ts";
import type { CellOf } from "../resolve/prepared-roll.ts";
import type { PendingRoll } from "./session.ts";

/** Refuses if a cell's column is missing, the cell is under a merge, or its row may hold another row's ID. */
export function checkAddressable(cells: readonly CellOf[]): void {
  for (const [row, column] of cells) {
    row.field(column);
    orRefuse(mixedUpRows(row.table).get(row));
  }
}

function checkFormulaLength([row, column]: CellOf, formula: string): void {
  if (formula.length <= LIMITS.formulaLength) return;
  const limit = grouped(LIMITS.formulaLength);
  row.field(column).refuse(`holds a formula of over ${limit} characters: move it to another cell, and refer to that.`);
}

function checkMayAddTo([row, column]: CellOf): void {
  const ours = row.table.ours(column);
  if (row.table.isNumberColumn(column) && typeof row.value(column) !== "number")
    row.field(column).refuse("holds a formula that gives text, which cannot be added to: make it give a number.");
  if (ours?.kind === "prose" || ours?.bookkeeping)
    row.field(column).refuse("holds a formula, which a roll cannot add to: type its value in its place.");
}

/** An order that a formula keeps filling in would be rolled for ever. */
function checkMayClear([row, column]: CellOf, formula: string): void {
  const mustBeCleared = column === "Action" || row.table.ours(column)?.clearedWith === "roll, not undone";
  if (mustBeCleared && readsCells(formula))
    row.field(column).refuse("holds a formula, which a roll cannot use up: type its value in its place.");
}

function checkFormulas(cells: readonly CellOf[], check: (cell: CellOf, formula: string) => void): void {
  for (const cell of cells) {
    const formula = cell[0].formula(cell[1]);
    if (!formula) continue;
    checkFormulaLength(cell, formula);
    check(cell, formula);
  }
}

/** Refuses unless a roll could change these cells. A GM's formula is added to, but never overwritten. */
export function checkChangeable(cells: readonly CellOf[]): void {
  checkAddressable(cells);
  checkFormulas(cells, checkMayAddTo);
}

/** Refuses unless every outcome of a roll could be written. */
export function checkWritable({ prepared, clearing }: PendingRoll): void {
  checkChangeable(prepared.touches);
  checkAddressable(clearing);
  checkFormulas(clearing, checkMayClear);
}
