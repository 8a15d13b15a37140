// Only Sheets can work out a GM's formula, so in a future it keeps today's value, plus whatever the rolls add.

import { once, unique } from "../common/lists.ts";
import { columnsInPlay } from "../store/formula-inputs.ts";
import { readsCells } from "../tables/formula-text.ts";
import type { Row, Table } from "../tables/table.ts";
import type { World } from "./world.ts";

export function isCalculated(row: Row, column: string): boolean {
  return readsCells(row.formula(column));
}

/** The headers of the columns that the rules can read, and that have such a formula in some row. */
export function calculatedColumns({ draft, rows }: World): string[] {
  const tables = (): Table[] => draft.layouts.flatMap(({ name }) => draft.optional(name) ?? []);
  const inPlay = once(() => columnsInPlay(tables().map((table) => ({ table, columns: "all" }))));
  const headers = draft.rosters().flatMap((table) => {
    const own = [...rows].filter((row) => row.table === table);
    return table
      .columns()
      .filter((column) => own.some((row) => isCalculated(row, column)) && inPlay()(table, table.indexOf(column) ?? -1))
      .map((column) => table.header(column));
  });
  return unique(headers);
}
