import type { Campaign } from "../support/campaign.ts";
import { addColumn, afterSetUp, setTemplates, withRivals } from "../support/games.ts";
import { HANDS, HIRE, WAGES } from "./careless-model.ts";

/** A file with no rows, in which the careless GM's model holds. */
export interface File {
  game: string;
  /** The setting that counts turns. */
  turn: string;
  start(): Campaign;
}

/** A starter that is renamed and edited until it plays as Minions does. */
function starter() {
  const campaign = afterSetUp("Four degrees", "Add rivals and clocks");
  const [scores, { orgs, settings }] = [campaign.table("Scores"), campaign];
  orgs.tab.deleteRows(2, orgs.records.length);
  for (const [from, to] of [
    ["Arms", "Might"],
    ["Law", "Recon"],
  ]) {
    scores.type(from, "Score", to);
    scores.fill(to, { Lowest: -5, Highest: 10 });
  }
  settings.type("Turn name", "Value", "Week");
  settings.type("Tier DCs", "Value", "8, 12, 16");
  addColumn(orgs, "Leader");
  return campaign;
}

function edited() {
  const campaign = withRivals();
  campaign.sheet.click("Edit the game");
  return campaign;
}

function growing() {
  const campaign = withRivals();
  addColumn(campaign.orgs, "Wage");
  campaign.table("Actions").add(HIRE);
  campaign.table("Triggers").add(WAGES);
  campaign.sheet.click("Set up Minions rules");
  setTemplates(campaign, HANDS);
  return campaign;
}

export const FILES: File[] = [
  { game: "Minions", turn: "Week", start: withRivals },
  { game: "Minions", turn: "Week", start: edited },
  { game: "Four degrees", turn: "Month", start: starter },
  { game: "Minions", turn: "Week", start: growing },
];
