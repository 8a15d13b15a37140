import { comesWithUpgrade, seedFrom, turnSettings } from "../engine/model/turn-settings.ts";
import { appendRows } from "../store/append-rows.ts";
import type { Transaction } from "../store/transaction.ts";

/** Gives a campaign that already has rivals its Turn order and Turn seed. It has always played Top down, and keeps that. */
export function addTurnSettings(transaction: Transaction): void {
  const { draft, book, reader } = transaction;
  if (!draft.manifest.rivals) return;
  const settings = draft.table("Settings");
  const rows = turnSettings("Top down", seedFrom(book.uuid()));
  appendRows(
    book,
    settings,
    rows.filter(({ Setting }) => comesWithUpgrade(settings, String(Setting))),
  );
  reader.reread("Settings");
}
