import type { GameTables } from "../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS, SCORE_HEADERS } from "../../engine/model/rule-tabs.ts";
import { scoreColumnsFor } from "../../engine/table-game/layouts.ts";
import { numberColumn } from "../../tables/layout.ts";
import { rowsUnder } from "../../tables/memory.ts";
import { ACTIONS, EVENTS, SAMPLES } from "./rows.ts";

const SCORES = rowsUnder(
  SCORE_HEADERS,
  ["Muscle", 0, 4, "", "", "Dice for a fight or a threat."],
  ["Stealth", 0, 4, "", "", "Dice for going unseen."],
  ["Charm", 0, 4, "", "", "Dice for deals and lies."],
  ["Craft", 0, 4, "", "", "Dice for locks, ledgers and stranger things."],
  ["Nerve", 0, 6, "Ends", "Ended: broken up", "What keeps the crew together. At 0 it breaks up."],
);

export const TABLES: GameTables = {
  source: "",
  colour: "#37474f",
  features: { ownRules: true },
  guide: [
    "1. In Organizations, type a crew's name, share 5 dice among its four ratings, and give it 4 Nerve.",
    "2. Choose an Action and tick Roll. The highest die counts: 6 is clean, 4 or 5 messy, and less botched. Two sixes are critical. With no dice, take the lower of two.",
    "3. Tick Sacrifice to push: 2 Nerve buys a reroll. Heat brings the watch on the Events tab, once you set Event every in Settings.",
    "For the odds before you roll, choose Guildsheet > Open sidebar. The whole game is in Scores, Outcomes, Actions and Settings, and yours to change.",
  ],
  settings: {
    Dice: "if Score at least 1 then Score d6 keep highest else 2d6 keep lowest",
    "Tier DCs": "",
    "Reroll cost": "Nerve -2",
    "Turn name": "Week",
    "Event dice": "",
  },
  scores: SCORES,
  outcomes: rowsUnder(
    OUTCOME_HEADERS,
    ["Critical", "Natural is 6 and Matches at least 2 and Score at least 1", "Success", "Clean"],
    ["Clean", "Natural is 6", "Success"],
    ["Messy", "Natural at least 4", "Partial"],
    ["Botched", "", "Failure"],
  ),
  sacrifice: { verb: "Push the crew", paid: "The crew's nerves pay" },
  money: "Loot",
  rivals: {
    loot: "1d3",
    roles: { force: "Muscle", watch: "Craft", stealth: "Stealth", charm: "Charm", craft: "Craft", health: "Nerve" },
  },
  columns: [
    ...["Name", "Action", "Detail", "Roll", "Result", "Sacrifice"],
    ...scoreColumnsFor(SCORES),
    numberColumn("Loot", "What it can spend.", 48),
    numberColumn("Heat", "How badly the watch wants it.", 48),
    numberColumn("Fame", "Its name on the street.", 52),
    numberColumn("Turf", "Streets that pay it.", 48),
    ...["Status", "Repeat", "Modifier", "Die", "Visibility", "Acted", "ID"],
  ],
  firstScreen: {
    first: ["Loot", "Heat", "Fame", "Turf", "Status", "Visibility"],
    widths: {
      Result: 375,
      Muscle: 48,
      Stealth: 48,
      Charm: 46,
      Craft: 40,
      Nerve: 42,
      Loot: 40,
      Heat: 40,
      Fame: 40,
      Turf: 40,
    },
  },
  samples: SAMPLES,
  actions: ACTIONS,
  events: EVENTS,
};
