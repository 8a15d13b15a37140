import { unique } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { isEmpty, shown } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import {
  addedIds,
  type Change,
  cellKey,
  type Entry,
  isAmong,
  isBookkeeping,
  type RowRef,
  removedRows,
  rowKey,
  rowsOf,
} from "./entry.ts";

/**
 * Clears the cells that the add-on filled in for a row being removed. Refuses if a user has filled in others, or refers
 * to the row.
 */
export function clearRemovedRow(draft: Draft, row: Row, label: string): void {
  const { table } = row;
  const ownColumns = table.layout.columns.filter(({ role, derived }) => role || derived).map(({ header }) => header);
  const typed = table
    .columns()
    .find((column) => !ownColumns.includes(column) && !isEmpty(row.value(column)) && !row.formula(column));
  if (typed) row.field(typed).refuse(`has been filled in since ${label} was added: clear it first.`);
  for (const layout of draft.layouts.filter(({ roster }) => roster)) {
    const naming = layout.columns.filter(({ names }) => names?.includes(table.name)).map(({ header }) => header);
    for (const header of unique(
      [...naming, layout.belongsTo?.table === table.name ? layout.belongsTo.column : []].flat(),
    )) {
      const [referrer] = draft.optional(layout.name)?.where({ [header]: label }) ?? [];
      referrer?.field(header).refuse(`names ${label}, whose row this would remove: change that first.`);
    }
  }
  for (const column of ownColumns) if (!isEmpty(row.value(column))) row.copy(column, "");
}

/** The rows that an entry added, with their names, as far as they are still there. */
export function rowsAddedBy(draft: Draft, { changes }: Entry): [Row, string][] {
  const added = changes.filter(({ column, after }) => column === "ID" && after !== "");
  return added.flatMap(({ table, id }): [Row, string][] => {
    const row = draft.optional(table)?.withId(id);
    return row ? [[row, row.label]] : [];
  });
}

/** Brings back the rows that a reroll took away. Returns the entry's other changes. */
function putRowsBack(draft: Draft, entry: Entry, changes: readonly Change[]): readonly Change[] {
  const removed = removedRows(changes);
  for (const ref of removed) {
    const [namesake] = draft.table(ref.table).named(ref.name);
    if (namesake && !addedIds(entry).has(namesake.id))
      namesake
        .field(namesake.table.layout.key)
        .reject(`the name of a row that this would bring back: rename it first.`);
    const cells = changes.filter((change) => rowKey(change) === rowKey(ref));
    draft.table(ref.table).add(Object.fromEntries(cells.map(({ column, before }) => [column, before])));
  }
  return changes.filter((change) => !isAmong(removed, change));
}

/** True only if neither its ID nor its name is found, since the ID cell may have been cleared. */
export function isDeleted(draft: Draft, { table: name, id, name: label }: RowRef): boolean {
  const table = draft.table(name);
  if (!table.layout.roster) return false;
  table.needIndex("ID");
  return !table.withId(id) && table.named(label).length === 0;
}

/** Reverts an entry's changes, or refuses at the first cell that has changed since. */
export function takeBack(draft: Draft, entry: Entry, changes: readonly Change[] = entry.changes): void {
  const added = addedIds(entry);
  // Look up every row first, since reverting a new row clears its ID.
  const found = putRowsBack(draft, entry, changes)
    .filter((change) => !(added.has(change.id) && isDeleted(draft, change)))
    .map((change) => ({ change, row: draft.table(change.table).withId(change.id) }));
  for (const { row, change } of found) {
    if (!row) refuse(`Entry ${entry.number} changed ${change.name}, whose row is gone: put the row back first.`);
    // A row that was added goes, whatever it has been renamed to.
    if (change.column === row.table.layout.key && change.before === "") row.set(change.column, change.after);
    // A bookkeeping cell that someone has cleared or overwritten does not block the undo.
    if (row.revert(change) || isBookkeeping(change)) continue;
    const rest = `has changed since entry ${entry.number} left it at ${shown(change.after)}`;
    row.field(change.column).refuse(`${rest}: put that value back first.`);
  }
}

/** Refuses, naming the entry, if a later entry read or changed a cell that these changes set, or a row that they added. */
export function checkNothingRestsOn(changes: readonly Change[], later: readonly Entry[], advice: string): void {
  const changed = new Map(changes.map((change) => [cellKey(change), change]));
  const added = changes.filter(({ column }) => column === "ID");
  for (const entry of [...later].reverse()) {
    if (rowsOf(entry).some((ref) => isAmong(added, ref)))
      refuse(`Entry ${entry.number} concerns a row that this would remove: ${advice}.`);
    const used = entry.readings.flatMap((row) => (row.used ?? []).map((column) => cellKey({ ...row, column })));
    const change = [...entry.changes.map(cellKey), ...used].map((key) => changed.get(key)).find(Boolean);
    if (!change) continue;
    const what = isBookkeeping(change)
      ? `is a later roll of ${change.name}`
      : `rests on ${change.header ?? change.column} of ${change.name}`;
    refuse(`Entry ${entry.number} (${entry.action}) ${what}: ${advice}.`);
  }
}
