import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { isEmpty } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import type { Layout } from "../../tables/layout.ts";
import type { Row, Table } from "../../tables/table.ts";

/** A row's order, by column. It comes from the row's own cells, a formula, the sidebar or a plan. */
export type Order = (column: string) => Field;

const spentColumns = oncePer(({ columns }: Layout) => {
  const spent = columns.filter((column) => column.spent);
  return {
    order: spent.filter((column) => column.spent === "with the order").map(({ header }) => header),
    oneRoll: spent.filter((column) => column.spent !== "with the order").map(({ header }) => header),
  };
});

/** The columns that make up an order. A roll clears them unless Repeat is ticked. */
export function orderColumns({ layout }: Table): readonly string[] {
  return spentColumns(layout).order;
}

/** The columns that apply to one roll only, such as Modifier. */
export function oneRollColumns({ layout }: Table): readonly string[] {
  return spentColumns(layout).oneRoll;
}

export function orderIn(row: Row): Order {
  return (column) => row.own(column);
}

/** In the order that they are handled: a sacrifice applies to the previous roll, so it must come first. */
export const TICK_COLUMNS = ["Sacrifice", "Roll"] as const;
export type TickColumn = (typeof TICK_COLUMNS)[number];

export function isTicked(row: Row, column: TickColumn): boolean {
  return !isEmpty(row.value(column)) && unlessRefused(() => row.own(column).ticked()) === true;
}

export function clear(row: Row, column: string): void {
  row.set(column, row.value(column) === true ? false : "");
}
