import { unlessRefused } from "../common/refusal.ts";
import { completeFormulas } from "../store/complete-formulas.ts";
import { storedFormat } from "../store/reader.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Draft } from "../tables/draft.ts";
import { FORMAT, FORMAT_VERSION } from "../tables/settings.ts";
import { addAlsoShown, addEventsFor, addTurnSettings } from "./added-settings.ts";
import { refreshColours } from "./refresh-colours.ts";
import { addNamesToIds, recordSkipRows } from "./to-format-2.ts";
import { addNamesToHead, useTurnName } from "./to-format-3.ts";

/** The steps that bring a campaign to each format. Each is idempotent, since a run may be killed at any point. */
const STEPS: { to: number; run(transaction: Transaction): void }[] = [
  { to: 2, run: recordSkipRows },
  { to: 3, run: ({ book }) => book.widenNames() },
  { to: 3, run: addNamesToHead },
  { to: 3, run: useTurnName },
  { to: 3, run: addTurnSettings },
  { to: 3, run: ({ book }) => completeFormulas(book) },
  { to: 4, run: addAlsoShown },
  { to: 4, run: refreshColours },
  { to: 5, run: addEventsFor },
];

/**
 * Brings an older campaign to the current format. Only a GM's run can write to Settings and the rules tabs, so players
 * go on playing the older format until then. The version is raised last.
 */
export function upgradeCampaign(transaction: Transaction): void {
  const format = storedFormat(transaction.draft)?.whole(1) ?? FORMAT;
  if (format === 1) addNamesToIds(transaction);
  if (format === FORMAT || !transaction.access.isGm(transaction.draft)) return;
  for (const { run } of STEPS.filter(({ to }) => to > format)) {
    run(transaction);
    transaction.commit();
  }
  transaction.editUnlogged(() => transaction.draft.settingRow(FORMAT_VERSION).set("Value", FORMAT));
  transaction.commit();
}

/** Whether the sidebar should run the upgrade when it opens, so that its previews match what a roll would do. */
export function needsUpgrade(draft: Draft): boolean {
  return (unlessRefused(() => storedFormat(draft)?.whole(1)) ?? FORMAT) < FORMAT;
}
