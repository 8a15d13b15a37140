import { once } from "../../common/lists.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import { cellText, isBlank, isSameText } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { looseField } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { asksForSacrifice } from "../resolve/checkboxes.ts";
import type { Order } from "../resolve/orders.ts";
import { oneRollColumns, orderColumns, orderIn } from "../resolve/orders.ts";
import type { PlayableGame } from "./playable-game.ts";

/** A roster with no Target column keeps an order's target in Detail. */
export function withTargetPlaced({ table }: Row, order: Cells): Cells {
  const { Target = "" } = order;
  return isBlank(Target) || table.owns("Target") ? order : { ...order, Detail: Target };
}

/** An order from a formula or the sidebar. Any part that it leaves out, such as the GM's DC, is taken from the row. */
export function orderFrom(
  game: PlayableGame,
  row: Row,
  given: Cells,
  where = (column: string): string => column,
): Order {
  const cells: Partial<Cells> = withTargetPlaced(row, given);
  const loose = (column: string): Field =>
    looseField(cells[column], column, where(column), row.table.context.decimalMark);
  const reserved = once(() => ("Action" in given ? game.play.reserved(row, cellText(given.Action ?? "")) : []));
  return (column) => (column in cells || reserved().includes(column) ? loose(column) : row.fieldIfOurs(column));
}

/**
 * The columns to clear after a roll. They include the row's waiting order if the roll was that same order, even one
 * given by formula or in the sidebar, so that it is not rolled twice.
 */
export function usedUp(game: PlayableGame, row: Row, order: Order): string[] {
  const reserved = game.play.reserved(row, cellText(order("Action").raw));
  const oneRoll = oneRollColumns(row.table).filter((column) => !reserved.includes(column));
  const aim = (of: Order): Cell => (of("Target").blank ? of("Detail").raw : of("Target").raw);
  const [action, own] = [row.fieldIfOurs("Action"), aim(orderIn(row))];
  // A different tier or cost still counts as the same order. A different target does not.
  if (action.blank || !isSameText(action.raw, order("Action").raw) || !(isBlank(own) || isSameText(own, aim(order))))
    return oneRoll;
  const asked = asksForSacrifice(row) ? ["Sacrifice"] : [];
  if (!row.fieldIfOurs("Repeat").ticked()) return [...oneRoll, "Roll", ...orderColumns(row.table), ...asked];
  return [...oneRoll.filter((column) => !row.table.ours(column)?.repeats), "Roll"];
}
