import { attempt, Refusal, refuse } from "../common/refusal.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { draftOf } from "../games/index.ts";
import type { Transaction } from "../store/transaction.ts";
import { recordColumns } from "./record-columns.ts";
import { Restorer } from "./restorer.ts";
import { restoreReturned, returnedColumns } from "./returned-columns.ts";

/** Restores a tab's returned columns, and updates its inventory. Returns whether it changed the tab. */
function catchUpWith({ book, reader, access, notices }: Transaction, name: string): boolean {
  const draft = draftOf(reader);
  const table = draft.optional(name);
  if (!table) return false;
  const restorer = new Restorer(reader, draft);
  const returned = returnedColumns(book, restorer, table);
  const locked = returned.find(({ column }) => !access.allowsColumn(table, column));
  if (locked)
    refuse(
      `${locked.header} has come back empty in ${table.tab}: the GM can run set-up again to restore it.`,
      "missing",
    );
  if (returned.length > 0) {
    notices.push(...restoreReturned(book, restorer, table, returned).map(({ message }) => message));
    reader.reread(name);
  }
  recordColumns(book, [returned.length > 0 ? draftOf(reader).table(name) : table], () => access.isGm(draft));
  return returned.length > 0;
}

/**
 * Restores any column whose header was typed back without an edit event. Call it before anything is played. Tabs that
 * have not been read yet are checked if and when they are, so it costs no round trip. Returns whether the transaction
 * needs a new draft.
 */
export function catchUpWithColumns(transaction: Transaction, game: Game): boolean {
  const { reader, draft } = transaction;
  const checked = new Set([...rostersOf(draft, game), ...reader.grids.keys()]);
  const restored = [...checked].filter((name) => catchUpWith(transaction, name));
  reader.afterRead = (name) => {
    if (checked.has(name)) return;
    checked.add(name);
    const result = attempt(() => catchUpWith(transaction, name));
    if (!(result instanceof Refusal)) return;
    // Forget the tab, so that the next reader of it is refused too.
    checked.delete(name);
    reader.grids.delete(name);
    throw result;
  };
  return restored.length > 0;
}
