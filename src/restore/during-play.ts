import { refuse } from "../common/refusal.ts";
import { type Game, layoutsIn } from "../engine/game/game.ts";
import type { Transaction } from "../store/transaction.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { recordColumns } from "./record-columns.ts";
import { Restorer } from "./restorer.ts";
import { restoreReturned, returnedColumns } from "./returned-columns.ts";

/** Few commands read these, and reading them for every roll would cost a round trip each. */
const SELDOM_READ = ["Events"];

/**
 * Restores any column whose header was typed back without an edit event, and updates the inventories. Call it before
 * anything is played. Returns whether a tab changed, in which case the transaction needs a new draft.
 */
export function catchUpWithColumns(transaction: Transaction, game: Game): boolean {
  const { book, reader, draft, access } = transaction;
  const tables = [...layoutsIn(draft, game), SETTINGS]
    .filter(({ name }) => !SELDOM_READ.includes(name))
    .flatMap(({ name }) => draft.optional(name) ?? []);
  const restorer = new Restorer(reader, draft);
  const isRestored = (table: Table): boolean => {
    const returned = returnedColumns(book, restorer, table);
    const locked = returned.find(({ column }) => !access.allowsColumn(table, column));
    if (locked)
      refuse(
        `${locked.header} has come back empty in ${table.tab}: the GM can run set-up again to restore it.`,
        "missing",
      );
    if (returned.length === 0) return false;
    transaction.notices.push(...restoreReturned(book, restorer, table, returned).map(({ message }) => message));
    reader.reread(table.name);
    return true;
  };
  const restored = tables.filter(isRestored);
  const now = restored.length > 0 ? reader.draft() : draft;
  recordColumns(
    book,
    tables.map(({ name }) => now.table(name)),
    () => access.isGm(draft),
  );
  return restored.length > 0;
}
