import { groupBy } from "../common/lists.ts";
import { IF_IT_FAILS } from "../engine/resolve/checkboxes.ts";
import { type Change, type Entry, rowAt, rowKey } from "../log/entry.ts";
import { isSameText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";

interface ClearedOrder {
  row: Row;
  cells: Change[];
}

/** Leaves out ticks, which would roll again, and typed dice, which everyone has seen. */
function ordersClearedBy(draft: Draft, { housekeeping }: Entry): ClearedOrder[] {
  return [...groupBy(housekeeping, rowKey).values()].flatMap((cleared) => {
    const row = rowAt(draft, cleared[0] as Change);
    const cells = cleared.filter(
      ({ column, before }) =>
        ["order", "roll"].includes(row?.table.ours(column)?.clearedWith ?? "") ||
        (column === "Sacrifice" && isSameText(before, IF_IT_FAILS)),
    );
    return row && cells.length > 0 ? [{ row, cells }] : [];
  });
}

/** Sets the cells to one side of their changes, if they all still hold the other. */
function move({ row, cells }: ClearedOrder, from: "before" | "after", to: "before" | "after"): void {
  if (cells.every((cell) => row.table.indexOf(cell.column) !== undefined && row.holds(cell.column, cell[from])))
    for (const cell of cells) row.set(cell.column, cell[to]);
}

/**
 * Puts back the orders that an entry cleared, unless someone has started a new one. An order that came back when a
 * later entry was undone is not new: it gives way, and does not wait in a turn before its own.
 */
export function restoreOrders(draft: Draft, entry: Entry, undoneLater: readonly Entry[], endsTurn: boolean): void {
  const orders = ordersClearedBy(draft, entry);
  if (orders.length === 0 && !endsTurn) return;
  for (const later of undoneLater.filter(({ during }) => during?.actors === entry.during?.actors)) {
    const isOfNextTurn = endsTurn && later.batch[0] !== entry.batch[0];
    for (const order of ordersClearedBy(draft, later))
      if (isOfNextTurn || orders.some(({ row }) => row === order.row)) move(order, "before", "after");
  }
  for (const order of orders) move(order, "after", "before");
}
