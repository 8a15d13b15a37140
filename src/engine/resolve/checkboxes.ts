import { unlessRefused } from "../../common/refusal.ts";
import { isEmpty, isSameText } from "../../tables/cell.ts";
import type { Row } from "../../tables/table.ts";

/** In the order that they are handled: a sacrifice applies to the previous roll, so it must come first. */
export const TICK_COLUMNS = ["Sacrifice", "Roll"] as const;

export type TickColumn = (typeof TICK_COLUMNS)[number];

export function isTicked(row: Row, column: TickColumn): boolean {
  return !isEmpty(row.value(column)) && unlessRefused(() => row.fieldIfOurs(column).ticked()) === true;
}

/** In a Sacrifice cell, this makes the row's waiting order roll again if it fails. */
export const IF_IT_FAILS = "If it fails";

export function asksForSacrifice(row: Row): boolean {
  return row.text("Sacrifice") !== "" && row.table.owns("Sacrifice") && isSameText(row.text("Sacrifice"), IF_IT_FAILS);
}

export function clear(row: Row, column: string): void {
  row.set(column, row.value(column) === true ? false : "");
}
