import { oncePer } from "../../common/refusal.ts";
import type { Field } from "../../tables/field.ts";
import type { Layout } from "../../tables/layout.ts";
import type { Row, Table } from "../../tables/table.ts";

/** A row's order, by column. It comes from the row's own cells, a formula, the sidebar or a plan. */
export type Order = (column: string) => Field;

const clearedColumns = oncePer(({ columns }: Layout) => {
  const cleared = columns.filter((column) => column.clearedWith);
  return {
    order: cleared.filter((column) => column.clearedWith === "order").map(({ header }) => header),
    oneRoll: cleared.filter((column) => column.clearedWith !== "order").map(({ header }) => header),
  };
});

/** The columns that make up an order. A roll clears them unless Repeat is ticked. */
export function orderColumns({ layout }: Table): readonly string[] {
  return clearedColumns(layout).order;
}

/** The columns that apply to one roll only, such as Modifier. */
export function oneRollColumns({ layout }: Table): readonly string[] {
  return clearedColumns(layout).oneRoll;
}

export function orderIn(row: Row): Order {
  return (column) => row.fieldIfOurs(column);
}
