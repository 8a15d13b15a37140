import type { GameTables } from "../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS, SCORE_HEADERS } from "../../engine/model/rule-tabs.ts";
import { scoreColumnsFor } from "../../engine/table-game/layouts.ts";
import { numberColumn } from "../../tables/layout.ts";
import { rowsUnder } from "../../tables/memory.ts";
import { ACTIONS, EVENTS, SAMPLES } from "./rows.ts";

const SCORES = rowsUnder(
  SCORE_HEADERS,
  ["Arms", -2, 15, "", "", "Levies, walls and captains."],
  ["Trade", -2, 15, "", "", "Roads, markets and mints."],
  ["Faith", -2, 15, "", "", "Temples, schools and songs."],
  ["Law", -2, 15, "", "", "Courts, envoys and spies."],
  ["Content", 0, 10, "Ends", "Ended: in open revolt", "The patience of its people. At 0 they rise."],
);

export const TABLES: GameTables = {
  source: "",
  colour: "#1f4e79",
  features: { ownRules: true },
  guide: [
    "1. In Organizations, type a realm's name, four scores of about +4, a Content of 5 and its Land.",
    "2. Choose an Action and a Tier, and tick Roll. It is d20 and a score against the tier's DC.",
    "3. Ten above or below the DC is critical, and a natural 20 or 1 moves the result one degree. Tick Sacrifice to reroll for 1 Content.",
    "For the odds before you roll, choose Guildsheet > Open sidebar. The whole game is in Scores, Outcomes, Actions and Settings, and yours to change.",
  ],
  settings: {
    Dice: "d20 + Score",
    "Tier DCs": "12, 15, 18, 22, 26",
    "Reroll cost": "Content -1",
    "Turn name": "Month",
    "Event dice": "",
  },
  scores: SCORES,
  outcomes: rowsUnder(
    OUTCOME_HEADERS,
    ["Critical success", "Margin at least 10 and Natural above 1", "Success", "Success"],
    ["Critical success", "Natural is 20 and Margin at least 0"],
    ["Critical failure", "Margin at most -10 and Natural below 20", "Failure", "Failure"],
    ["Critical failure", "Natural is 1 and Margin below 0"],
    ["Success", "Margin at least 0 and Natural above 1", "Success"],
    ["Success", "Natural is 20 and Margin above -10"],
    ["Success", "Natural is 1 and Margin at least 10"],
    ["Failure", "", "Failure"],
  ),
  sacrifice: { verb: "Lean on the people", paid: "The people pay" },
  money: "Treasury",
  rivals: {
    defence: 10,
    loot: "1d6",
    roles: { force: "Arms", watch: "Arms", stealth: "Law", charm: "Faith", craft: "Trade", health: "Content" },
  },
  columns: [
    ...["Name", "Action", "Tier", "Detail", "Roll", "Result", "Sacrifice"],
    ...scoreColumnsFor(SCORES),
    numberColumn("Land", "The provinces that it holds.", 52),
    numberColumn("Treasury", "What it can spend.", 72),
    ...["Status", "Repeat", "DC", "Modifier", "Die", "Visibility", "Acted", "ID"],
  ],
  firstScreen: {
    first: ["Treasury", "Land", "Status", "Visibility"],
    widths: { Result: 380, Arms: 42, Trade: 42, Faith: 42, Law: 42, Land: 42, Content: 54, Treasury: 58 },
  },
  samples: SAMPLES,
  actions: ACTIONS,
  events: EVENTS,
};
