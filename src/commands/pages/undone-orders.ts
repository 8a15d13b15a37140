// When the end of a turn is undone, an order that a page has given for the next turn must not be rolled in this one.

import { groupBy, last } from "../../common/lists.ts";
import { listed } from "../../common/text.ts";
import { clear } from "../../engine/resolve/checkboxes.ts";
import { oneRollColumns, orderColumns } from "../../engine/resolve/orders.ts";
import { GM_TERMS } from "../../knowledge/page/order-form.ts";
import { type Entry, type RowRef, rowAt, rowKey } from "../../log/entry.ts";
import { isBlank, isEmpty } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { ORDER_FROM_A_PAGE } from "./orders.ts";

/** The notes of one row's orders, oldest first. */
interface PageOrders {
  ref: RowRef;
  notes: Entry[];
}

function rowOfNote(note: Entry | undefined): RowRef {
  return note?.about?.[0] as RowRef;
}

/** Nothing unless `end` is the end of a turn. */
export function pageOrdersAfter(end: Entry, since: readonly Entry[]): PageOrders[] {
  const isForNextTurn = ({ kind, action, number, during }: Entry): boolean =>
    kind === "note" &&
    action === ORDER_FROM_A_PAGE &&
    number > end.number &&
    during?.actors === end.during?.actors &&
    during?.turn === Number(end.during?.turn) + 1;
  const all = end.kind === "turn" ? since.filter(isForNextTurn) : [];
  return [...groupBy(all, (note) => rowKey(rowOfNote(note))).values()].map((notes) => ({
    ref: rowOfNote(last(notes)),
    notes,
  }));
}

export function pageOrdersWarning(orders: readonly PageOrders[]): string[] {
  const standing = orders.filter(({ notes }) => last(notes)?.fromPage);
  const [turn, names] = [standing[0]?.notes[0]?.turn, standing.map(({ ref }) => ref.name)];
  return turn ? [`The orders for ${turn} will have to be given again by ${listed(names)}.`] : [];
}

/** A penalty may have been waiting since before the turn ended, so it stays unless the undo has a Modifier to put back. */
function keepsPenalty(row: Row, turn: readonly Entry[]): boolean {
  const isPutBack = turn.some(({ housekeeping }) =>
    housekeeping.some(({ id, column }) => id === row.id && column === "Modifier"),
  );
  return Number(numberIn(row.value("Modifier"))) < 0 && !isPutBack;
}

/** Sets a row's order to what the first note found, without the terms that the GM has typed since. `turn` is its entries. */
export function takeBackPageOrders(draft: Draft, notes: readonly Entry[], turn: readonly Entry[]): void {
  const row = rowAt(draft, rowOfNote(notes[0]));
  if (!row) return;
  const changes = notes.flatMap(({ housekeeping }) => housekeeping.filter(({ id }) => id === row.id));
  const { table } = row;
  const first = notes[0]?.housekeeping ?? [];
  const hadNoOrder = first.some(({ column, before }) => column === "Action" && isBlank(before));
  const replacedOrder = first.some(({ column }) => orderColumns(table).includes(column));
  // Replacing an order clears the GM's terms, so any that the first note did not clear were typed later.
  const wasBlank = (column: string): boolean =>
    hadNoOrder || (replacedOrder && GM_TERMS.includes(column) && !first.some((each) => each.column === column));
  const columns = [...orderColumns(table), ...oneRollColumns(table), "Repeat", "Sacrifice"].filter(
    (column) => table.owns(column) && table.indexOf(column) !== undefined && !row.formula(column),
  );
  for (const column of columns) {
    const change = changes.find((each) => each.column === column);
    // These two boxes are the GM's, unless a page has changed them.
    if (!change && (column === "Repeat" || column === "Sacrifice")) continue;
    if (!wasBlank(column)) {
      if (change) row.set(column, change.before);
    } else if (!isEmpty(row.value(column)) && !(column === "Modifier" && keepsPenalty(row, turn))) clear(row, column);
  }
}
