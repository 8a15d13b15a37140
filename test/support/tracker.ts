import { readFileSync } from "node:fs";
import { openCsv } from "../../local/server/csv.ts";
import { draftOfCached } from "../../sidebar/campaign.ts";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { recapOf as wordedRecap } from "../../src/knowledge/recap.ts";
import { adoptionOf } from "../../src/setup/adoption/played-table.ts";
import { propose } from "../../src/setup/adoption/propose.ts";
import { review } from "../../src/setup/adoption/review.ts";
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

/** What the dialog is handed. */
export function trackerOf(campaign: Campaign) {
  campaign.sheet.click("Use this tab as organizations");
  const [, encoded] = /data-tracker="([^"]+)"/.exec(campaign.sheet.dialogs.pop()?.html ?? "") ?? [];
  return encoded && JSON.parse(decodeURIComponent(encoded));
}

/** What the dialog sends, once the GM has made these choices and left the rest as proposed. */
export function adoption(campaign: Campaign, chosen: Record<string, unknown> = {}) {
  const tracker = trackerOf(campaign);
  return tracker ? { ...adoptionOf(tracker, propose(tracker, chosen).choices) } : undefined;
}

export function adopt(campaign: Campaign, chosen: Record<string, unknown> = {}) {
  const command = adoption(campaign, chosen);
  return command ? campaign.ask(command) : { refusal: campaign.alert };
}

/** What the dialog shows. `rows` are the rows that will play, by header, as the rules will read them. */
export function preview(campaign: Campaign, chosen: Record<string, unknown> = {}) {
  const shown = review(trackerOf(campaign), chosen);
  const { columns, rows } = shown.table;
  const played = ({ cells }) =>
    columns.flatMap(({ header, ours, isScore }, n) =>
      ours || isScore ? [[ours?.header ?? header, cells[n].played]] : [],
    );
  return {
    ...shown,
    ...shown.proposal.choices,
    rows: rows.filter(({ plays }) => plays).map((row) => Object.fromEntries(played(row))),
  };
}

/** The campaign as the sidebar reads it. */
export function asInSidebar(campaign: Campaign) {
  const { news, permissions } = campaign.ask({ type: "open" });
  return { draft: draftOfCached(news, permissions.decimalMark), entries: news.entries };
}

/** For everyone, or for the player of the row of that name. */
export function knownIn(campaign: Campaign, name?: string, turn?: string) {
  const { draft, entries } = asInSidebar(campaign);
  const [player] = name ? draft.rosters().flatMap((table) => table.named(name)) : [];
  if (name && !player) throw new Error(`No row ${name}`);
  return knowledgeOf(draft, entries, { player, isWanted: (entry) => !turn || entry.turn === turn });
}

export function recapOf(campaign: Campaign, name?: string, turn?: string) {
  return wordedRecap(knownIn(campaign, name, turn).known);
}

export function heldBackIn(campaign: Campaign, name?: string) {
  const { rows, entries } = knownIn(campaign, name).heldBack;
  return [...rows, ...entries.map(({ why }) => why)];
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
