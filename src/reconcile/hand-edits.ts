import { unlessRefused } from "../common/refusal.ts";
import { type Game, type HandEdit, rostersOf } from "../engine/game/game.ts";
import { followRenames } from "../engine/names/follow.ts";
import { catchUpWithColumns } from "../restore/during-play.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Workbook } from "../store/workbook.ts";
import { meaningOf } from "../tables/headers.ts";
import { mixedUpRows } from "../tables/identity.ts";
import type { Table } from "../tables/table.ts";
import { reapplyAfterCtrlZ } from "./ctrl-z.ts";
import { repairIds } from "./ids.ts";
import { rememberLoggedNames } from "./logged-names.ts";
import { storePendingChecks } from "./pending-checks.ts";
import { storeRenames } from "./renames.ts";
import { reconcileRuleNames } from "./rule-renames.ts";
import { upgradeCampaign } from "./upgrade.ts";

/**
 * Catches up with hand edits to a game's rows (copies, lost IDs, Ctrl+Z, renames). Call it before working on them. It
 * costs no extra round trip unless it finds something.
 */
export function reconcileHandEdits(transaction: Transaction, game: Game, edit?: HandEdit): void {
  const rosters = (): Table[] =>
    rostersOf(transaction.draft, game).flatMap(
      (name) => unlessRefused(() => transaction.draft.table(name).rows && transaction.draft.table(name)) ?? [],
    );
  if (!transaction.reconciled.has(game)) {
    if (catchUpWithColumns(transaction, game)) transaction.commit();
    const log = transaction.reader.log();
    if (log.head.pastNames === undefined) rememberLoggedNames(log, log.recent());
    upgradeCampaign(transaction);
    if (rosters().filter((table) => repairIds(transaction, table)).length > 0) transaction.commit();
    const areIdsConsistent = rosters().every((table) => mixedUpRows(table).size === 0);
    if (areIdsConsistent && reapplyAfterCtrlZ(transaction, game)) transaction.commit();
    reconcileRuleNames(transaction, game);
    storeRenames(transaction, game);
    for (const table of rosters()) pinShadowedColumns(transaction.book, table);
    storePendingChecks(transaction, game, edit);
    transaction.reconciled.add(game);
  }
  // Protected cells could not be updated, so apply the renames to this command's draft as well.
  followRenames(transaction.draft, rostersOf(transaction.draft, game));
}

/**
 * Pins our column by position when the GM has a column with one of its aliases. Otherwise, if Treasury were deleted,
 * the GM's own Wealth column would be mistaken for it; this way it is reported missing.
 */
function pinShadowedColumns(book: Workbook, table: Table): void {
  const { layout, grid, headerRow } = table;
  const shadowed = table
    .columns()
    .flatMap((column) => (table.owns(column) ? [] : (meaningOf(layout, table.header(column))?.column ?? [])))
    .filter(
      (column) =>
        table.indexOf(column) !== undefined &&
        grid.columnOverrides[column] === undefined &&
        table.isNumberColumn(column),
    );
  const tab = book.tab(table.name);
  if (!tab || shadowed.length === 0) return;
  const pinned = Object.fromEntries(shadowed.map((column) => [column, Number(table.indexOf(column))]));
  registerTab(book, layout, tab.sheet, headerRow, grid.values[headerRow] ?? [], { ...grid.columnOverrides, ...pinned });
}
