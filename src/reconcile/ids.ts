import { groupBy } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { gameOf } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import { idCellFor } from "../tables/ids.ts";
import { ACTED } from "../tables/layout.ts";
import { withLot } from "../tables/lots.ts";
import { entryShownIn } from "../tables/marks.ts";
import type { Row, Table } from "../tables/table.ts";

/** Which of the rows that share an ID are copies: those just pasted, or else those not named like the original. */
function copiesAmong(transaction: Transaction, sharing: readonly Row[]): readonly Row[] {
  const pasted = sharing.filter((row) => transaction.wasJustEdited?.(row, "ID"));
  if (pasted.length > 0 && pasted.length < sharing.length) return pasted;
  const original = sharing[0]?.table.withId(sharing[0].text("ID"));
  // A copy with the original's name is indistinguishable from it. Neither can act until one is renamed.
  return sharing.filter((row) => row.label !== original?.label);
}

/** The ID of a row whose ID cell was cleared or typed over, from the entry that its Result shows. */
function lostId(row: Row, entries: Map<number, Entry>): string | undefined {
  const entry = entries.get(entryShownIn(row.value("Result")));
  const refs = [...(entry?.who ?? []), ...(entry?.target ? [entry.target] : [])];
  const id = refs.find(({ table, name }) => table === row.table.name && nameKey(name) === nameKey(row.label))?.id;
  return id && row.table.carrying(id).length === 0 ? id : undefined;
}

/**
 * Gives each copied row a new ID and clears its history, and restores lost IDs. Returns whether any writes were queued.
 */
export function repairIds(transaction: Transaction, table: Table): boolean {
  if (unlessRefused(() => table.needIndex("ID")) === undefined) return false;
  const groups = [
    ...groupBy(
      table.rows.filter((row) => row.text("ID")),
      (row) => nameKey(row.text("ID")),
    ).values(),
  ];
  const copies = groups.filter((sharing) => sharing.length > 1).flatMap((sharing) => copiesAmong(transaction, sharing));

  const orphans = new Set(table.rows.filter((row) => !row.text("ID") && entryShownIn(row.value("Result"))));
  const log = transaction.reader.log();
  const entries = new Map((orphans.size > 0 ? log.all() : log.recent()).map((entry) => [entry.number, entry]));
  const restored = table.rows.flatMap((row) => {
    // Fall back to a new ID, so that the whole Log is not searched for this row again.
    const id = lostId(row, entries) ?? (orphans.has(row) ? withLot(transaction.batch.newId(), row) : undefined);
    return id ? [{ row, id }] : [];
  });

  const isWritable = (row: Row): boolean => unlessRefused(() => row.field("ID")) !== undefined;
  const pendingCheck = gameOf(transaction.draft, table.name)?.cells.pendingChecks?.column ?? [];
  return transaction.editUnlogged(() => {
    for (const row of copies) {
      row.set("ID", idCellFor(row, withLot(transaction.batch.newId(), row)));
      for (const column of [ACTED, "Result"].concat(pendingCheck)) if (table.owns(column)) row.copy(column, "");
    }
    for (const { row, id } of restored.filter((each) => isWritable(each.row))) row.set("ID", idCellFor(row, id));
  });
}
