import { EVENTS_FOR_ROW } from "../engine/model/events.ts";
import { seedFrom, turnSettings } from "../engine/model/turn-settings.ts";
import { appendRows } from "../store/append-rows.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Cells } from "../tables/cell.ts";
import { comesWithUpgrade, SETTINGS } from "../tables/settings.ts";

function addSettings({ draft, book, reader }: Transaction, rows: readonly Cells[]): void {
  const settings = draft.table("Settings");
  appendRows(
    book,
    settings,
    rows.filter(({ Setting }) => comesWithUpgrade(settings, String(Setting))),
  );
  reader.reread("Settings");
}

/** Gives a campaign that already has rivals its Turn order and Turn seed. It has always played Top down, and keeps that. */
export function addTurnSettings(transaction: Transaction): void {
  if (transaction.draft.manifest.rivals)
    addSettings(transaction, turnSettings("Top down", seedFrom(transaction.book.uuid())));
}

export function addEventsFor(transaction: Transaction): void {
  if (transaction.draft.manifest.rivals) addSettings(transaction, [EVENTS_FOR_ROW]);
}

export function addAlsoShown(transaction: Transaction): void {
  addSettings(transaction, SETTINGS.rows);
}
