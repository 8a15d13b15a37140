// Format 1 kept a row's earlier names only in the Log, and did not record that Skip rows was set.

import { groupBy, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { followRename, rowRename } from "../engine/names/follow.ts";
import { type Entry, refOf, rowKey, rowsOf } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Draft } from "../tables/draft.ts";
import { idCell } from "../tables/id-cell.ts";
import { nameInLabel } from "../tables/identity.ts";
import { manifestKey } from "../tables/manifest.ts";
import { skipRowsLabel } from "../tables/settings.ts";
import type { Row } from "../tables/table.ts";

/** Every label that the Log has for each row, latest first. */
function loggedLabels(entries: readonly Entry[]): Map<string, string[]> {
  const refs = entries.flatMap((entry) => [...rowsOf(entry), ...(entry.mentions ?? [])]).reverse();
  return new Map([...groupBy(refs, rowKey)].map(([key, some]) => [key, unique(some.map(({ name }) => name))]));
}

/** Puts first any old name still in use: a player's rename could not update the GM's protected tabs. */
function namesFor(draft: Draft, row: Row, labels: readonly string[]): string[] {
  const isStillUsed = (label: string): boolean =>
    row.table.named(label).length === 0 &&
    draft.supposing(() => followRename(draft, rowRename(draft, row, nameInLabel(row, label)))).length > 0;
  const used = labels.find(isStillUsed);
  return used ? [used, ...labels] : [...labels];
}

export function addNamesToIds(transaction: Transaction): void {
  const { draft } = transaction;
  const withoutNames = draft
    .rosters()
    .flatMap((table) => (unlessRefused(() => table.rows) ?? []).filter((row) => row.id && row.knownNames.length === 0));
  const labels = loggedLabels(withoutNames.length > 0 ? transaction.reader.log().all() : []);
  const hasWrites = transaction.editUnlogged(() => {
    for (const row of withoutNames)
      row.set("ID", idCell(row.id, namesFor(draft, row, labels.get(rowKey(refOf(row))) ?? [row.label])));
  });
  if (hasWrites) transaction.commit();
}

export function recordSkipRows(transaction: Transaction): void {
  const { book } = transaction;
  const settings = transaction.draft.table("Settings");
  for (const { name } of transaction.draft
    .rosters()
    .filter((table) => settings.named(skipRowsLabel(table.name)).length > 0))
    book.addToManifest({ skipRows: [manifestKey(name)] }, [transaction.reader.tab(name).sheet]);
}
