import { CONDITIONS, ORGANIZATIONS, OWNER, PLAN } from "../../../engine/language/known-names.ts";
import type { GameTables } from "../../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS, SCORE_HEADERS } from "../../../engine/model/rule-tabs.ts";
import { scoreColumnsFor } from "../../../engine/table-game/layouts.ts";
import { numberColumn } from "../../../tables/layout.ts";
import { rowsUnder } from "../../../tables/memory.ts";
import { A_FACTION, ACTIONS, AN_ASSET, FACTION_PLAN, SAMPLES, SOLDIER_PLAN, SPY_PLAN } from "./rows.ts";

const SCORES = rowsUnder(
  SCORE_HEADERS,
  ["Arms", 0, 8, "", "", "A faction's soldiers and ships. Its assets roll it."],
  ["Intrigue", 0, 8, "", "", "A faction's spies and saboteurs. Its assets roll it."],
  ["Trade", 0, 8, "", "", "A faction's money and lawyers. Its assets roll it."],
  ["HP", 0, "Max HP", "Ends", "Ended: destroyed", "At 0 it is destroyed, and so is all that it owns."],
);

export const FIRST_EDITION: GameTables = {
  source: "",
  colour: "#7a4a12",
  features: { ownRules: true, rivals: true },
  guide: [
    "1. In Organizations, a faction is a row with three scores, HP and Credits. An asset is a row with an Owner, HP, and dice for Damage and Counter.",
    "2. Choose an Action and a Target, and tick Roll. Both sides roll d10 and a score, and a tie hurts both.",
    "3. Choose Guildsheet > End the turn. Rows with a Plan act by themselves, factions earn Credits, and assets cost Upkeep.",
    "For the odds against each target, choose Guildsheet > Open sidebar. The whole game is in Scores, Outcomes, Actions, Triggers and Settings, and yours to change.",
  ],
  settings: { Dice: "1d10 + Score", "Tier DCs": "", "Reroll cost": "", "Turn name": "Turn", "Event dice": "" },
  scores: SCORES,
  outcomes: rowsUnder(
    OUTCOME_HEADERS,
    ["Win", "Margin above 0", "Success"],
    ["Tie", "Margin is 0", "Partial"],
    ["Loss", "", "Failure"],
  ),
  money: "Credits",
  rivals: {
    plans: [FACTION_PLAN, SOLDIER_PLAN, SPY_PLAN],
    triggers: rowsUnder(
      ["Trigger", "When", "Do"],
      ["Income", "Every turn", `if ${A_FACTION} then Credits +1+Trade/2+(Arms+Intrigue)/4`],
      [
        "Upkeep",
        "Every turn",
        `if ${AN_ASSET} then (if Owner's Credits at least Upkeep then Owner's Credits -Upkeep else HP -1)`,
      ],
    ),
    clocks: [
      {
        ...{ Clock: "The new shipyard", Owner: "The Meridian Combine", Progress: 1, Size: 6, "Each turn": 1 },
        "When full": 'Arms +1; "The first hulls leave the slips"',
      },
    ],
  },
  columns: [
    ...["Name", "Action", "Target", "Roll", "Result"],
    ...scoreColumnsFor(SCORES),
    { ...numberColumn("Max HP", "HP never rises above this.", 60), watched: true },
    numberColumn("Credits", "What a faction can spend.", 62),
    {
      header: OWNER,
      note: "For an asset: its faction.",
      width: 150,
      names: [ORGANIZATIONS],
      dropdown: true,
      watched: true,
    },
    numberColumn("Damage", "What an asset deals when it attacks, such as 1d6+1.", 68),
    numberColumn("Counter", "What an asset deals to an attacker that does not beat it.", 68),
    numberColumn("Upkeep", "What an asset costs its owner each turn.", 64),
    ...[
      "Detail",
      "Status",
      CONDITIONS,
      "Enemies",
      PLAN,
      "Repeat",
      "DC",
      "Modifier",
      "Die",
      "Visibility",
      "Acted",
      "ID",
    ],
  ],
  firstScreen: {
    first: ["Max HP", "Credits", OWNER, "Damage", "Counter", "Upkeep", "Status", "Visibility"],
    widths: {
      Target: 120,
      Result: 390,
      Arms: 40,
      Intrigue: 52,
      Trade: 42,
      HP: 36,
      "Max HP": 50,
      Credits: 50,
      [OWNER]: 150,
      Detail: 80,
    },
  },
  samples: SAMPLES,
  actions: ACTIONS,
  events: [],
};
