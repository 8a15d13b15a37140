// What the Log keeps of a roster besides its numbers, so that a deleted column or tab can be restored.

import { nonEmpty } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { type Cell, cellText, isEmpty } from "./cell.ts";
import { LOST } from "./field.ts";
import type { Row, Table } from "./table.ts";

/** The characters of text kept for one row in one entry. Every entry has a copy, so a GM's long notes are left out. */
const ROOM = 600;
const MOST_COLUMNS = 60;

/** The columns that people fill in and that last beyond one order. Ours come first, since the rules read them. */
function lastingColumns(table: Table): string[] {
  const columns = table.columns().filter((column) => column !== table.layout.key && !table.ours(column)?.role);
  const isRead = (column: string): boolean => table.owns(column) && table.ours(column)?.optional !== true;
  return [...columns.filter(isRead), ...columns.filter((column) => !isRead(column))].slice(0, MOST_COLUMNS);
}

/** A row's lasting cells that are not among its `numbers`. A formula, or text that there is no room for, is `LOST`. */
export function textsOf(row: Row, numbers: readonly (readonly [string, unknown])[]): [string, Cell][] | undefined {
  if (!row.table.layout.roster) return undefined;
  let room = ROOM;
  const columns = lastingColumns(row.table).filter((column) => !numbers.some(([each]) => each === column));
  return nonEmpty(
    columns.map((column): [string, Cell] => {
      const value = row.value(column);
      if (isEmpty(value)) return [column, row.formula(column) ? LOST : ""];
      const { length } = cellText(value);
      if (length > room || row.formula(column)) return [column, LOST];
      room -= length;
      return [column, value];
    }),
  );
}

/**
 * How many rows have a name, and how many have each of our text columns filled in. When the Log knows that many values
 * for a column, the rows that it has never seen must have been blank.
 */
export function filledCounts(table: Table): [string, number][] | undefined {
  const rows = unlessRefused(() => table.rows);
  const columns = [table.layout.key, ...lastingColumns(table).filter((column) => !table.isNumberColumn(column))];
  return rows && columns.map((column) => [column, rows.filter((row) => !isEmpty(row.value(column))).length]);
}
