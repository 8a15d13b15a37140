import { readFileSync } from "node:fs";
import { openCsv } from "../../local/server/csv.ts";
import { draftOfCached } from "../../sidebar/campaign.ts";
import { recap } from "../../src/commands/recap.ts";
import { gameNamed } from "../../src/games/index.ts";
import { adoptionOf, proposeReading, readAs, rowsOfTracker } from "../../src/setup/adoption/tracker.ts";
import type { Campaign } from "./campaign.ts";
import { GM } from "./sheet.ts";

/** Types rows into a new tab, and selects it. */
export function openTracker(campaign: Campaign, rows: (string | number)[][]) {
  const tab = campaign.sheet.addTab("Tracker");
  const width = Math.max(...rows.map((cells) => cells.length));
  tab.paste(
    "A1",
    rows.map((cells) => Array.from({ length: width }, (_, n) => cells[n] ?? "")),
    { event: "drop" },
  );
  tab.select("A1");
  return tab;
}

/** Agrees to any offer, and gives what the dialog is handed. */
export function trackerOf(campaign: Campaign) {
  campaign.sheet.answers.push("YES");
  campaign.confirm("Use this tab as organizations");
  const [, encoded] = /data-tracker="([^"]+)"/.exec(campaign.sheet.dialogs.pop()?.html ?? "") ?? [];
  return encoded && JSON.parse(decodeURIComponent(encoded));
}

/** What the dialog proposes, for the game that it proposes or else for the one named. */
export function adoption(campaign: Campaign, { game, ...corrections }: Record<string, unknown> = {}) {
  const tracker = trackerOf(campaign);
  if (!tracker) return undefined;
  const reading = game ? readAs(tracker, gameNamed(String(game))) : proposeReading(tracker);
  const skip = rowsOfTracker(tracker, reading)
    .filter(({ guess }) => guess)
    .map(({ name }) => name);
  return { ...adoptionOf(tracker, reading, skip), ...corrections };
}

export function adopt(campaign: Campaign, corrections: Record<string, unknown> = {}) {
  const command = adoption(campaign, corrections);
  return command ? campaign.ask(command) : { refusal: campaign.alert };
}

/** The campaign as the sidebar reads it. */
export function asInSidebar(campaign: Campaign) {
  const { news, permissions } = campaign.ask({ type: "open" });
  return { draft: draftOfCached(news, permissions.decimalMark), entries: news.entries };
}

export function recapOf(campaign: Campaign) {
  const { draft, entries } = asInSidebar(campaign);
  return recap(draft, entries, () => true).messages;
}

export function playersView(campaign: Campaign) {
  campaign.sheet.click("Update players' view");
  return campaign.sheet
    .tab("Players' View")
    .values()
    .map((cells) => cells.filter((cell) => cell !== ""));
}

export const MINIONS_NUMBERS = ["Might", "Secrecy", "Reserves", "Profession", "Recon", "Loyalty", "Level", "Treasury"];

export function rowsAsRead(campaign: Campaign) {
  const { rows } = asInSidebar(campaign).draft.table("Organizations");
  const figures = (row) => MINIONS_NUMBERS.map((column) => [column, row.field(column).number() ?? 0]);
  return rows.map((row) => ({ Name: row.name, ...Object.fromEntries(figures(row)) }));
}

export function openText({ sheet }: Campaign, text: string) {
  openCsv(sheet.book, GM, "Tracker.csv", text);
  sheet.tab("Tracker").select("A1");
  return sheet.tab("Tracker");
}

export function openFile(campaign: Campaign, name: string) {
  return openText(campaign, readFileSync(new URL(`../fixtures/trackers/${name}.csv`, import.meta.url), "utf8"));
}
