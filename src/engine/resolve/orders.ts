import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { type Cell, cellText, isBlank, isEmpty } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import type { Row, Table } from "../../tables/table.ts";

/** What a row is told to do, by column: from its own cells, a formula or the sidebar. */
export type Order = (column: string) => Field;

/** The columns that make up an order. A roll clears them unless Repeat is ticked. */
export function orderColumns({ layout }: Table): string[] {
  return layout.columns.filter(({ spent }) => spent === "with the order").map(({ header }) => header);
}

/** The columns that count for one roll. */
export function oneRollColumns({ layout }: Table): string[] {
  return layout.columns.filter(({ spent }) => spent && spent !== "with the order").map(({ header }) => header);
}

export function orderIn(row: Row): Order {
  return (column) => row.own(column);
}

export function isSameText(a: Cell, b: Cell): boolean {
  const key = (cell: Cell): string => (isBlank(cell) ? "" : nameKey(cellText(cell)).replace(/[ -]/g, ""));
  return key(a) === key(b);
}

/** Sacrifice comes first, since it is about the roll before. */
export const TICK_COLUMNS = ["Sacrifice", "Roll"] as const;
export type TickColumn = (typeof TICK_COLUMNS)[number];

export function isTicked(row: Row, column: TickColumn): boolean {
  return !isEmpty(row.value(column)) && unlessRefused(() => row.own(column).ticked()) === true;
}

export function clear(row: Row, column: string): void {
  row.set(column, row.value(column) === true ? false : "");
}
