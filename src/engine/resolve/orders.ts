import { once } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { type Cell, cellText, isBlank, isEmpty } from "../../tables/cell.ts";
import { type Field, looseField } from "../../tables/field.ts";
import type { Cells } from "../../tables/memory.ts";
import type { Row } from "../../tables/row.ts";
import type { Table } from "../../tables/table.ts";
import type { Choice, Game } from "../game/game.ts";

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

/** An order given outside the row. What it leaves out, such as the GM's DC, is taken from the row. */
export function orderFrom(game: Game, row: Row, given: Cells, where = (column: string): string => column): Order {
  const loose = (column: string): Field =>
    looseField(given[column], column, where(column), row.table.context.decimalMark);
  const reserved = once(() => ("Action" in given ? game.reserved(row, cellText(given.Action ?? "")) : []));
  return (column) => (column in given || reserved().includes(column) ? loose(column) : row.own(column));
}

export function isSameText(a: Cell, b: Cell): boolean {
  const key = (cell: Cell): string => (isBlank(cell) ? "" : nameKey(cellText(cell)).replace(/[ -]/g, ""));
  return key(a) === key(b);
}

/**
 * The cells that a roll uses up. The row's own order goes with them if that is what was rolled, by whichever way,
 * so that it is not bought twice.
 */
export function usedUp(game: Game, row: Row, order: Order): string[] {
  const reserved = game.reserved(row, cellText(order("Action").raw));
  const oneRoll = oneRollColumns(row.table).filter((column) => !reserved.includes(column));
  const aim = (of: Order): Cell => (of("Target").blank ? of("Detail").raw : of("Target").raw);
  const [action, own] = [row.own("Action"), aim(orderIn(row))];
  // Another tier or cost is the same order, amended. Another target is another order.
  if (action.blank || !isSameText(action.raw, order("Action").raw) || !(isBlank(own) || isSameText(own, aim(order))))
    return oneRoll;
  if (!row.own("Repeat").ticked()) return [...oneRoll, "Roll", ...orderColumns(row.table)];
  return [...oneRoll.filter((column) => !row.table.ours(column)?.repeats), "Roll"];
}

/** The least that an action must be told, for weighing it against the others before its order has been filled in. */
export function trialOrder(choice: Choice, tier: Cell, detail = "", target = ""): Record<string, Cell> {
  return {
    Action: choice.action,
    Tier: choice.tiered ? tier : "",
    Target: target,
    Detail: detail,
    Amount: choice.amount ? 0 : "",
    Die: "",
  };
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
