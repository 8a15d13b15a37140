import { refuse } from "../common/refusal.ts";
import { shown } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { type Change, cellKey, type Entry, isBookkeeping } from "./entry.ts";

/** Reverts an entry's changes, or refuses at the first cell that has changed since. */
export function takeBack(draft: Draft, entry: Entry, changes: readonly Change[] = entry.changes): void {
  // Look up every row first, since reverting a new row clears its ID.
  const found = changes.map((change) => ({ change, row: draft.table(change.table).withId(change.id) }));
  for (const { row, change } of found) {
    if (!row) refuse(`Entry ${entry.number} changed ${change.name}, whose row is gone: put the row back first.`);
    // A bookkeeping cell that someone has cleared or overwritten does not block the undo.
    if (row.revert(change) || isBookkeeping(change)) continue;
    const rest = `has changed since entry ${entry.number} left it at ${shown(change.after)}`;
    row.field(change.column).refuse(`${rest}: put that value back first.`);
  }
}

/** Refuses, naming the entry, if a later entry read or changed a cell that these changes set. */
export function checkNothingRestsOn(changes: readonly Change[], later: readonly Entry[], advice: string): void {
  const changed = new Map(changes.map((change) => [cellKey(change), change]));
  for (const entry of [...later].reverse()) {
    const used = entry.readings.flatMap((row) => (row.used ?? []).map((column) => cellKey({ ...row, column })));
    const change = [...entry.changes.map(cellKey), ...used].map((key) => changed.get(key)).find(Boolean);
    if (!change) continue;
    const what = isBookkeeping(change)
      ? `is a later roll of ${change.name}`
      : `rests on ${change.header ?? change.column} of ${change.name}`;
    refuse(`Entry ${entry.number} (${entry.action}) ${what}: ${advice}.`);
  }
}
