import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { layoutsIn } from "../engine/game/game.ts";
import { TEMPLATES } from "../engine/language/known-names.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { completeFormulas } from "../store/complete-formulas.ts";
import { Reader } from "../store/reader.ts";
import { recover } from "../store/recovery.ts";
import { Transaction } from "../store/transaction.ts";
import type { Workbook } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import { isEmptyManifest } from "../tables/manifest.ts";
import { Table } from "../tables/table.ts";
import { addMissing } from "./add-missing.ts";
import { refreshFormats } from "./column-formats.ts";
import { draftForSetUp } from "./draft.ts";
import type { Report } from "./report.ts";

/** Recomputes a game's derived cells, and gives new rows their IDs. */
export function reconcileAndCommit(book: Workbook, game: Game): void {
  const transaction = new Transaction(book);
  unlessRefused(() => {
    recover(transaction);
    reconcileHandEdits(transaction, game);
    transaction.commit();
  });
}

/**
 * Adds the columns that a game's edited rules need, and refreshes its dropdowns and colours. After an `edit` it
 * restores nothing that was deleted, and the column for a name just typed counts as new even if that name was used
 * before.
 */
export function syncWithRules(book: Workbook, game: Game, edit?: { named?: string }): Report[] {
  const read = (): Draft => draftForSetUp(new Reader(book));
  const draft = read();
  const required = unlessRefused(() => game.setup.requirements?.(draft));
  const hasAdditions = required !== undefined && (!isEmptyManifest(required.features) || required.columns.length > 0);
  const columns = required?.columns.map(({ table, column }) => ({
    table,
    column: column.header === edit?.named ? { ...column, isNew: true as const } : column,
  }));
  const reports = hasAdditions ? addMissing(book, game, { ...required, columns, onlyNew: edit && true }) : [];
  if (required?.features.templates) {
    const { tab } = read().table(TEMPLATES);
    reports.push({ message: `There is now a ${tab} tab: give it a row for each thing that can be made.` });
  }
  if (hasAdditions && edit) completeFormulas(book);
  const now = hasAdditions ? read() : draft;
  for (const { name } of [...layoutsIn(now, game), LOG]) {
    const table = name === LOG.name ? logHeaderTable(book, now) : now.optional(name);
    if (table) refreshFormats(book, now, table);
  }
  return reports;
}

/** The Log as a table with only its header. Formatting needs no more, and a long Log is slow to read. */
function logHeaderTable(book: Workbook, draft: Draft): Table | undefined {
  const tab = book.tab(LOG.name);
  if (!tab) return undefined;
  const values = [...Array(tab.headerRow).fill([]), withoutHead(tab.sheet.wholeRow(tab.headerRow))];
  return new Table(
    LOG,
    { tab: tab.sheet.name(), headerRow: tab.headerRow, columnOverrides: {}, values },
    draft.table("Settings").context,
  );
}

/** Runs after the GM edits the rules. `named` is a name that was just typed. Returns messages for the GM. */
export function syncAfterRulesEdit({ book, draft, reader, access }: Transaction, named?: string): string[] {
  if (!access.isGm(draft)) return [];
  return reader.games
    .filter(({ setup }) => setup.requirements)
    .flatMap((game) => {
      const reports = syncWithRules(book, game, { named });
      reconcileAndCommit(book, game);
      return reports.map(({ message }) => message);
    });
}
