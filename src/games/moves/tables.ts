import type { GameTables } from "../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS, SCORE_HEADERS } from "../../engine/model/rule-tabs.ts";
import { scoreColumnsFor } from "../../engine/table-game/layouts.ts";
import { numberColumn } from "../../tables/layout.ts";
import { rowsUnder } from "../../tables/memory.ts";
import { ACTIONS, EVENTS, SAMPLES } from "./rows.ts";

const SCORES = rowsUnder(
  SCORE_HEADERS,
  ["Force", -2, 3, "", "", "Blades, walls and the nerve to use them."],
  ["Guile", -2, 3, "", "", "Spies, lies and light fingers."],
  ["Sway", -2, 3, "", "", "Friends in high places, and in low ones."],
  ["Lore", -2, 3, "", "", "Books, rites and long memories."],
  ["Grip", 0, 5, "Ends", "Ended: scattered", "How well it holds together. At 0 it scatters."],
);

export const TABLES: GameTables = {
  source: "",
  colour: "#5b3a8e",
  features: { ownRules: true },
  guide: [
    "1. In Organizations, type a name, scores from -2 to +3, and a Grip of 3.",
    "2. Choose an Action and tick Roll. It is 2d6 and a score: 10 or more is a strong hit, 7 to 9 a weak hit, and less a miss.",
    "3. A weak hit gets what it wanted at a price. Debts come due on the Events tab, once you set Event every in Settings.",
    "For the odds before you roll, choose Guildsheet > Open sidebar. The whole game is in Scores, Outcomes, Actions and Settings, and yours to change.",
  ],
  settings: { Dice: "2d6 + Score", "Tier DCs": "", "Reroll cost": "", "Turn name": "Week", "Event dice": "2d6" },
  scores: SCORES,
  outcomes: rowsUnder(
    OUTCOME_HEADERS,
    ["Strong hit", "Total at least 10", "Success"],
    ["Weak hit", "Total at least 7", "Partial"],
    ["Miss", "", "Failure"],
  ),
  money: "Coin",
  rivals: {
    loot: "1d3",
    roles: { force: "Force", watch: "Lore", stealth: "Guile", charm: "Sway", craft: "Lore", health: "Grip" },
  },
  columns: [
    ...["Name", "Action", "Detail", "Roll", "Result"],
    ...scoreColumnsFor(SCORES),
    numberColumn("Coin", "What it can spend.", 52),
    numberColumn("Holdings", "Places that pay it rent.", 72),
    numberColumn("Debts", "Favours that it owes.", 56),
    ...["Status", "Repeat", "Modifier", "Die", "Visibility", "Acted", "ID"],
  ],
  firstScreen: {
    first: ["Coin", "Holdings", "Debts", "Status", "Visibility"],
    widths: { Result: 400, Holdings: 58, Debts: 44 },
  },
  samples: SAMPLES,
  actions: ACTIONS,
  events: EVENTS,
};
