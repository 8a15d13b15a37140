// Repairs for two kinds of cell that can only be detected after writing: array formula output, and plain-text format.

import { groupBy } from "../common/lists.ts";
import { address } from "../tables/address.ts";
import type { Table } from "../tables/table.ts";
import type { Placement } from "./misplaced-writes.ts";
import { couldNotChange } from "./place-writes.ts";
import type { Sheet } from "./workbook.ts";
import { writeCells } from "./write-cells.ts";

/**
 * Writing to a cell that an array formula fills breaks the formula, so clear such cells again. Returns a message for
 * each change lost, or undefined if there was no such cell.
 */
export function repairSpills(sheet: Sheet, { table, formulas, placed }: Placement, after: Table): string[] | undefined {
  const spilled = [...groupBy(placed, ({ column }) => column)].flatMap(([column, inColumn]) => {
    const isBroken = (row: number): boolean =>
      after.grid.values[row]?.[column] === "#REF!" && table.grid.values[row]?.[column] !== "#REF!";
    const source = formulas.findIndex((cells, row) => cells[column] && isBroken(row));
    const reason = `the array formula in ${address(table.tab, source, column)} fills that cell`;
    return inColumn
      .filter(({ row }) => source >= 0 && row > source && !formulas[row]?.[column])
      .map((each) => ({ ...each, reason }));
  });
  if (spilled.length === 0) return undefined;
  writeCells(
    sheet,
    spilled.map(({ row, column }) => ({ row, column, value: "" })),
  );
  return spilled
    .filter(({ write }) => write.kind === "change")
    .map(({ write, reason }) => couldNotChange(write, reason));
}

/** Rewrites plain-text cells, which show the escaping apostrophe. Returns whether there were any. */
export function repairPlainText(sheet: Sheet, { placed }: Placement, after: Table): boolean {
  const escaped = placed.filter(
    ({ row, column, value }) => typeof value === "string" && after.grid.values[row]?.[column] === `'${value}`,
  );
  for (const { row, column, value } of escaped) sheet.writeToPlainText(row, column, String(value));
  return escaped.length > 0;
}
