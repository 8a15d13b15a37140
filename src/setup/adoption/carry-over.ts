import { unique } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { nameKey, quote } from "../../common/text.ts";
import type { Sheet } from "../../store/workbook.ts";
import { type CellWrite, growTo, writeCells } from "../../store/write-cells.ts";
import { columnLetters } from "../../tables/address.ts";
import { isEmpty } from "../../tables/cell.ts";
import { readsOwnTab } from "../../tables/formula-text.ts";
import type { Column } from "../../tables/layout.ts";
import { entryShownIn } from "../../tables/marks.ts";
import type { Row, Table } from "../../tables/table.ts";
import { isFigure } from "./guess-shape.ts";
import type { PlayedTable } from "./played-table.ts";

/** Columns that the GM added to the old roster. House rules may need them. */
export function ownColumnsOf(old: Table): Column[] {
  const own = old.columns().filter((column) => !old.owns(column));
  return own.map((column) => ({ header: old.header(column), note: `From ${old.tab}.`, width: 90 }));
}

function isUntouchedSample(row: Row): boolean {
  const { columns, rows } = row.table.layout;
  const filledIn = columns.filter(({ role, derived }) => role === "output" || derived).map(({ header }) => header);
  const typed = row.table.columns().filter((column) => !isEmpty(row.value(column)) && !filledIn.includes(column));
  return (
    !entryShownIn(row.value("Result")) &&
    rows.some((sample) => typed.every((column) => sample[column] === row.value(column)))
  );
}

function rowsToCarry(old: Table): Row[] {
  return old.rows.filter((row) => !isUntouchedSample(row));
}

/** A row with numbers that the GM leaves alone would play after all, if it had the name of a row that is carried over. */
export function checkNoneSkipped(old: Table, tab: string, { rows }: PlayedTable): void {
  const carried = new Set(rowsToCarry(old).map((row) => nameKey(row.name)));
  const clash = rows.find(({ name, plays, cells }) => !plays && carried.has(nameKey(name)) && cells.some(isFigure));
  if (clash)
    refuse(
      `${quote(clash.name)} is left alone in ${tab}, but plays in ${old.tab}: untick it here, or rename one of the two.`,
    );
}

/** Drops the old roster's organizations from the rows to skip: a row with only such a name is not a heading. */
export function withoutCarried(skip: readonly string[], old: Table | undefined): string[] {
  const carried = new Set((old ? rowsToCarry(old) : []).map((row) => nameKey(row.name)));
  return skip.filter((name) => !carried.has(nameKey(name)));
}

/**
 * Copies the old roster's rows into the GM's tab, with their IDs, so that they keep their history. For a row that is in
 * both, only blank cells are filled. `flattened` lists the cells whose formulas were copied as values.
 */
export function carryOver(old: Table, table: Table, sheet: Sheet): { added: number; flattened: string[] } {
  const flattened: string[] = [];
  const height = table.grid.values.length;
  let added = 0;

  const writes = rowsToCarry(old).flatMap((row): CellWrite[] => {
    const [match] = table.named(row.label);
    // New rows go below everything in the tab, including notes and totals.
    const index = match?.index ?? height + added++;
    // Write the name first, so that a retry finds a half-written row and completes it.
    const nameColumns = [old.layout.qualifier, old.layout.key].flatMap((column) => column ?? []);
    return unique([...nameColumns, ...old.columns()]).flatMap((from) => {
      const column = old.owns(from) ? from : (table.headed(old.header(from)) ?? from);
      const at = table.indexOf(column);
      if (at === undefined || isEmpty(row.value(from)) || (match && !isEmpty(match.value(column)))) return [];
      const formula = row.formula(from);
      const keepsFormula = formula && !readsOwnTab(formula);
      if (formula && !keepsFormula) flattened.push(`${columnLetters(old.needIndex(from))}${row.index + 1}`);
      return [{ row: index, column: at, value: keepsFormula ? { formula } : row.value(from) }];
    });
  });
  growTo(sheet, height + added + 1);
  writeCells(sheet, writes);
  return { added, flattened };
}
