import { once } from "../../common/lists.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import { cellText, isBlank } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { looseField } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import type { Order } from "../resolve/orders.ts";
import { isSameText, oneRollColumns, orderColumns, orderIn } from "../resolve/orders.ts";
import type { PlayableGame } from "./playable-game.ts";

/** An order given outside the row. What it leaves out, such as the GM's DC, is taken from the row. */
export function orderFrom(
  game: PlayableGame,
  row: Row,
  given: Cells,
  where = (column: string): string => column,
): Order {
  const loose = (column: string): Field =>
    looseField(given[column], column, where(column), row.table.context.decimalMark);
  const reserved = once(() => ("Action" in given ? game.play.reserved(row, cellText(given.Action ?? "")) : []));
  return (column) => (column in given || reserved().includes(column) ? loose(column) : row.own(column));
}

/**
 * The cells that a roll uses up. The row's own order goes with them if that is what was rolled, by whichever way,
 * so that it is not bought twice.
 */
export function usedUp(game: PlayableGame, row: Row, order: Order): string[] {
  const reserved = game.play.reserved(row, cellText(order("Action").raw));
  const oneRoll = oneRollColumns(row.table).filter((column) => !reserved.includes(column));
  const aim = (of: Order): Cell => (of("Target").blank ? of("Detail").raw : of("Target").raw);
  const [action, own] = [row.own("Action"), aim(orderIn(row))];
  // Another tier or cost is the same order, amended. Another target is another order.
  if (action.blank || !isSameText(action.raw, order("Action").raw) || !(isBlank(own) || isSameText(own, aim(order))))
    return oneRoll;
  if (!row.own("Repeat").ticked()) return [...oneRoll, "Roll", ...orderColumns(row.table)];
  return [...oneRoll.filter((column) => !row.table.ours(column)?.repeats), "Roll"];
}
