// Undoing a turn puts every Result back as it was before, since a stack of Undone lines would tell nobody anything.

import { nonEmpty } from "../common/lists.ts";
import { type Entry, sidesOf } from "../log/entry.ts";
import { activeAfter } from "../log/history.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Cell } from "../tables/cell.ts";
import { entryShownIn } from "../tables/marks.ts";
import { withoutRemark } from "../tables/result-cell.ts";

/**
 * Returns what the undo of each of these entries should leave in its rows' Results. That is nothing unless they are a
 * whole turn, or for a row that has been played since.
 */
export function resultsBeforeTurn(
  entries: readonly Entry[],
  since: readonly Entry[],
): (entry: Entry) => Entry["resultsAfter"] {
  const [end] = entries;
  if (end?.kind !== "turn") return () => undefined;
  // From the whole batch, since a row's first entry may have been undone on its own.
  const before = new Map(
    since.filter(({ batch }) => batch[0] === end.batch[0]).flatMap((entry) => entry.resultsBefore ?? []),
  );
  for (const { id } of activeAfter(since, end.number).flatMap(sidesOf)) before.delete(id);
  return (entry) =>
    nonEmpty(
      sidesOf(entry).flatMap(({ id }): [string, Cell][] => (before.has(id) ? [[id, before.get(id) as Cell]] : [])),
    );
}

/** For the rows that have no entry in the turn, and whose Result only says why they did not act. */
export function clearRemarks(transaction: Transaction, entries: readonly Entry[], since: readonly Entry[]): void {
  const end = entries[0] as Entry;
  const table = transaction.draft.optional(String(end.during?.actors));
  const played = new Set([...entries, ...activeAfter(since, end.number)].flatMap(sidesOf).map(({ id }) => id));
  const before = new Map(end.resultsBefore);
  transaction.editUnlogged(() => {
    for (const row of table?.rows.filter(({ id }) => !played.has(id)) ?? []) {
      const now = row.value("Result");
      const result = before.get(row.id) ?? before.get(row.label) ?? (end.lacksResults ? withoutRemark(now) : now);
      if (entryShownIn(now) === entryShownIn(result)) row.copy("Result", result);
    }
  });
}
