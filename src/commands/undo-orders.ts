import { groupBy, unique } from "../common/lists.ts";
import { listed } from "../common/text.ts";
import { IF_IT_FAILS } from "../engine/resolve/checkboxes.ts";
import { type Change, type Entry, rowAt, rowKey } from "../log/entry.ts";
import { isSameText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import { ORDER_FROM_A_PAGE } from "./pages/orders.ts";

interface ChangedOrder {
  row: Row;
  cells: Change[];
}

/** Leaves out ticks, which would roll again, and typed dice, which everyone has seen. */
function ordersChangedBy(draft: Draft, { housekeeping }: Entry): ChangedOrder[] {
  return [...groupBy(housekeeping, rowKey).values()].flatMap((cleared) => {
    const row = rowAt(draft, cleared[0] as Change);
    const cells = cleared.filter(
      ({ column, before, after }) =>
        ["order", "roll"].includes(row?.table.ours(column)?.clearedWith ?? "") ||
        (column === "Sacrifice" && [before, after].some((cell) => isSameText(cell, IF_IT_FAILS))),
    );
    return row && cells.length > 0 ? [{ row, cells }] : [];
  });
}

/** Sets the cells to one side of their changes, if they all still hold the other. */
function move({ row, cells }: ChangedOrder, from: "before" | "after", to: "before" | "after"): void {
  if (cells.every((cell) => row.table.indexOf(cell.column) !== undefined && row.holds(cell.column, cell[from])))
    for (const cell of cells) row.set(cell.column, cell[to]);
}

/**
 * Puts back the orders that an entry cleared, unless someone has started a new one. An order that came back when a
 * later entry was undone is not new: it gives way, and does not wait in a turn before its own.
 */
export function restoreOrders(draft: Draft, entry: Entry, undoneLater: readonly Entry[], endsTurn: boolean): void {
  const orders = ordersChangedBy(draft, entry);
  if (orders.length === 0 && !endsTurn) return;
  for (const later of undoneLater.filter(({ during }) => during?.actors === entry.during?.actors)) {
    const isOfNextTurn = endsTurn && later.batch[0] !== entry.batch[0];
    for (const order of ordersChangedBy(draft, later))
      if (isOfNextTurn || orders.some(({ row }) => row === order.row)) move(order, "before", "after");
  }
  for (const order of orders) move(order, "after", "before");
}

/** The notes of what players have ordered from their pages for the turn after this one, latest first. */
function pageOrdersAfter({ kind, number, during }: Entry, since: readonly Entry[]): Entry[] {
  const isOfNextTurn = (each: Entry): boolean =>
    each.number > number && each.during?.actors === during?.actors && each.during?.turn === Number(during?.turn) + 1;
  const isPageOrder = (each: Entry): boolean => each.kind === "note" && each.action === ORDER_FROM_A_PAGE;
  return kind === "turn" ? since.filter((each) => isPageOrder(each) && isOfNextTurn(each)).reverse() : [];
}

/** For the GM, when the end of a turn is undone. */
export function pageOrdersWarning(end: Entry, since: readonly Entry[]): string[] {
  const notes = pageOrdersAfter(end, since).filter(({ fromPage }) => fromPage);
  const names = unique(notes.flatMap(({ about = [] }) => about.map(({ name }) => name)));
  return names.length > 0 ? [`The orders for ${notes[0]?.turn} will have to be given again by ${listed(names)}.`] : [];
}

/** An order for the next turn must not be rolled in this one, in place of the order that its player gave for it. */
export function takeBackPageOrders(draft: Draft, end: Entry, since: readonly Entry[]): void {
  for (const note of pageOrdersAfter(end, since))
    for (const order of ordersChangedBy(draft, note)) move(order, "after", "before");
}
