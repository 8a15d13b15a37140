import { bodyRows } from "../store/body-rows.ts";
import { coloursOf } from "../store/rule-formats.ts";
import type { Transaction } from "../store/transaction.ts";

/** Replaces our colour rules on each game's tab of actors with today's. It keeps the GM's own, and can be repeated. */
export function refreshColours({ book, draft, reader }: Transaction): void {
  for (const { actors } of reader.games) {
    const [table, sheet] = [draft.optional(actors), book.tab(actors)?.sheet];
    if (table && sheet) sheet.setColours({ ...coloursOf(draft, table), body: bodyRows(sheet, table) });
  }
}
