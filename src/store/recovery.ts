import { groupBy, last, unique } from "../common/lists.ts";
import { counted } from "../common/text.ts";
import { type Entry, rowKey, rowsOf } from "../log/entry.ts";
import { spansOf } from "../log/head.ts";
import { within } from "../log/history.ts";
import { locator } from "./locate.ts";
import type { Transaction } from "./transaction.ts";
import { writesOf } from "./writes.ts";

/** Handles rows past the head, left by a run that died while appending: keeps complete batches and voids the rest. */
function recoverAppend(transaction: Transaction): void {
  const log = transaction.reader.log();
  const pastHead = log.lines.filter((line) => Number(line.number) > log.head.last);
  if (pastHead.length === 0) return;

  const batches = groupBy(
    pastHead.flatMap((line) => line.entry() ?? []),
    (entry) => entry.batch.join(),
  );
  const isComplete = (entries: Entry[]): boolean =>
    entries.length === Number(entries[0]?.batch[1]) - Number(entries[0]?.batch[0]) + 1;
  const complete = [...batches.values()].filter(isComplete).flat();
  const kept = new Set(complete.map((entry) => entry.number));
  const isVoided = (number: number): boolean => complete.some(({ voids }) => voids && within(voids, number));
  const broken = pastHead.map((line) => Number(line.number)).filter((number) => !kept.has(number) && !isVoided(number));

  const open = [...log.head.open, ...spansOf([...kept])];
  for (const voids of spansOf(broken)) {
    const which = voids[0] === voids[1] ? `entry ${voids[0]}` : `entries ${voids[0]} to ${voids[1]}`;
    const story = `Guildsheet was interrupted while writing ${which}. None of it happened.`;
    transaction.batch.add({ kind: "void", voids }, () => ({ action: "Void", outcome: "Interrupted", story }));
  }
  // The head is updated once, after the void entries, so this is safe to rerun if interrupted again.
  transaction.appendOnly(open);
}

/** The entries that this user lacks permission to finish, and any that share a row with them. */
function blockedEntries(transaction: Transaction, entries: readonly Entry[]): Set<Entry> {
  const blockedRows = new Set<string>();
  for (const [name, writes] of groupBy(writesOf(entries), (write) => write.table)) {
    const table = transaction.draft.optional(name);
    if (!table) continue;
    const locate = locator(table);
    for (const [key, group] of groupBy(writes, rowKey)) {
      const row = locate(group);
      if (row && !group.every((write) => transaction.access.allows(row, write.column))) blockedRows.add(key);
    }
  }
  const byRow = groupBy(
    entries.flatMap((entry) => rowsOf(entry).map((ref) => ({ key: rowKey(ref), entry }))),
    ({ key }) => key,
  );
  const blocked = new Set<Entry>();
  // Iterating a Set also visits items added meanwhile, so this finds the transitive closure.
  for (const key of blockedRows) {
    for (const { entry } of byRow.get(key) ?? []) {
      blocked.add(entry);
      for (const ref of rowsOf(entry)) blockedRows.add(rowKey(ref));
    }
  }
  return blocked;
}

/** Finishes the writes of an interrupted run. Never rolls again: the dice are already in the Log. */
export function recover(transaction: Transaction): void {
  const log = transaction.reader.log();
  log.realign();
  recoverAppend(transaction);
  if (log.head.open.length === 0) return;

  const entries = log.recent().filter((entry) => log.head.open.some((span) => within(span, entry.number)));
  const blocked = blockedEntries(transaction, entries);
  for (const ref of [...blocked].flatMap(rowsOf))
    transaction.blockedRows.add(rowKey(ref)).add(rowKey({ ...ref, id: ref.name }));
  const due = entries.filter((entry) => !blocked.has(entry));
  if (due.length === 0 && blocked.size > 0) return;
  transaction.finish(due, spansOf([...blocked].map((entry) => entry.number)));
  const actions = unique(due.filter((entry) => entry.kind !== "void").map((entry) => entry.number));
  if (actions.length > 0)
    transaction.notices.push(
      `Finished ${counted(actions.length, "interrupted entry", "interrupted entries")}, up to entry ${last(actions)}.`,
    );
}
