import { activeEntries } from "../../../src/log/history.ts";
import type { Campaign } from "../../support/campaign.ts";
import { landedEntries } from "../../support/ledger.ts";

/** Each Advance or Take Control of a member that has not been undone, as its modifiers other than the skill. */
export function advancesOf(campaign: Campaign, who: string): string[][] {
  const { id } = campaign.ref("Members", who);
  return activeEntries(landedEntries(campaign))
    .filter((entry) => entry.kind === "roll" && ["Advance", "Take Control"].includes(entry.action))
    .filter((entry) => entry.who[0].id === id)
    .map(({ check }) => check.modifiers.slice(1).map(({ label, value }) => `${label} ${value > 0 ? "+" : ""}${value}`));
}

/** Does something, and then puts Members back as it was, as Ctrl+Z does. The Log keeps its entries. */
export function ctrlZ({ members }: Campaign, act: () => unknown) {
  const before = members.tab.values();
  act();
  members.tab.paste("A1", before, { event: "drop" });
}
