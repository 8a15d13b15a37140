import type { GameTables } from "../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS } from "../../engine/model/rule-tabs.ts";
import { MONEY_HEADERS, scoreColumnFor } from "../../engine/table-game/layouts.ts";
import type { Cells } from "../../tables/cell.ts";
import { numberColumn } from "../../tables/layout.ts";
import { rowsUnder } from "../../tables/memory.ts";
import { BUILT_IN_ACTIONS } from "./actions.ts";
import { EXAMPLE_EVENTS } from "./events.ts";

function score(Score: string, atLowest: string, Status: string, About: string): Cells {
  return { Score, Lowest: -5, Highest: 10, "At lowest": atLowest, Status, About };
}

const SCORES = [
  score("Might", "Bars its actions", "No Might actions", "Force of arms. At -5, no Might actions."),
  score("Secrecy", "", "Exposed", "How well it hides. At -5 it is exposed."),
  score("Reserves", "Ends", "Ended: no members left", "Numbers and grit. At -5 it ceases to exist."),
  score(
    "Profession",
    "Bars its actions",
    "No Profession actions",
    "Skill at peaceful work. At -5, no Profession actions.",
  ),
  score("Recon", "Bars its actions", "No Recon actions", "Eyes and ears. At -5, no Recon actions."),
  score("Loyalty", "Ends", "Ended: fallen apart", "Devotion to you. At -5 it falls apart."),
];

/** Aliases: the scores' names in the games that this one derives from. */
const OTHER_NAMES: Record<string, string[]> = {
  Might: ["Str", "Strength", "Ruthless", "Ruthlessness"],
  Secrecy: ["Dex", "Dexterity"],
  Reserves: ["Con", "Constitution", "Survivability"],
  Profession: ["Int", "Intelligence", "Connections", "Competence"],
  Recon: ["Wis", "Wisdom", "Espionage"],
  Loyalty: ["Cha", "Charisma"],
};

export const SCORE_COLUMNS = SCORES.map(({ Score, About }) => ({
  ...scoreColumnFor(String(Score), `${About} From -5 to +10; blank is 0.`, OTHER_NAMES[String(Score)]),
  range: [-5, 10] as const,
}));

const SAMPLES = [
  {
    ...{ Name: "The Black Hand", Action: "Criminal Enterprise (violent)", Tier: 2 },
    ...{ Might: 3, Secrecy: 1, Reserves: 0, Profession: 1, Recon: 1, Loyalty: 0, Level: 5, Treasury: 200 },
  },
];

export const MINIONS: GameTables = {
  source:
    'After "Organization Rules" (mcdt25e.wikidot.com, CC BY-SA 3.0) and Way of the Wicked by Fire Mountain Games.',
  colour: "#8e2430",
  features: {},
  guide: [
    "1. In Organizations, type a name on an empty row, and its leader's Level. Blank scores are 0.",
    "2. Choose an Action and tick Roll. The scores change, Result says how, and the Log gains an entry.",
    "3. A bad roll? Tick Sacrifice: a minion pays for it, Loyalty falls by 1, and the check is rolled again.",
    "For the odds before you roll, choose Guildsheet > Open sidebar. To change a rule or add your own, edit Actions.",
  ],

  settings: {
    Dice: "d20 + Score",
    "Tier DCs": "8, 12, 16, 20, 25",
    "Reroll cost": "Loyalty -1",
    "Turn name": "Week",
    "Event dice": "",
  },
  tierNames: ["Easy", "Average", "Difficult", "Very Difficult", "Almost Impossible"],
  scores: SCORES,
  outcomes: rowsUnder(
    OUTCOME_HEADERS,
    ["Natural 20", "Natural is 20", "Success", "Success"],
    ["Natural 1", "Natural is 1", "Failure", "Failure"],
    ["Success", "Total at least DC", "Success"],
    ["Failure", "", "Failure"],
  ),
  sacrifice: { verb: "Sacrifice a minion", paid: "A minion pays" },
  money: "Treasury",
  required: { Level: "type the leader's character level." },
  rivals: {
    defence: 10,
    roles: {
      force: "Might",
      watch: "Recon",
      stealth: "Secrecy",
      charm: "Loyalty",
      craft: "Profession",
      health: "Reserves",
    },
  },

  columns: [
    ...["Name", "Action", "Tier", "Detail", "Amount", "Roll", "Result", "Sacrifice"],
    ...SCORE_COLUMNS,
    "Status",
    numberColumn("Level", "The leader's character level.", 54, ["Lvl", "Lv", "Leader level", "Character level"]),
    {
      ...numberColumn(
        "Treasury",
        "Gold pieces. Your own formula is fine: changes are added to its end.",
        76,
        MONEY_HEADERS,
      ),
      rated: ["Wealth", "Coin"],
    },
    numberColumn("Peasants", "Captives in hand.", 76),
    numberColumn("Corpses", "Bodies in store.", 70),
    numberColumn("Stronger corpses", "Bodies of greater creatures in store.", 76),
    {
      header: "Leader",
      note: "Who leads it. The rules do not read this.",
      width: 120,
      overflow: "clip",
      aliases: ["Boss"],
      optional: true,
    },
    ...["Repeat", "DC", "Modifier", "Die", "Visibility", "Acted", "ID"],
  ],
  firstScreen: {
    first: ["Treasury", "Level", "Status", "Peasants", "Corpses", "Visibility"],
    seldomUsed: ["Stronger corpses"],
    widths: {
      ...{ Name: 114, Action: 120, Target: 103, Detail: 66 },
      ...{ Might: 39, Secrecy: 52, Reserves: 59, Profession: 67, Recon: 43, Loyalty: 48, Treasury: 57, Level: 40 },
    },
  },
  notes: {
    Detail: "A target, a place, or the score to train.",
    Amount: "A cost in gold, for the actions that have one.",
    Sacrifice: "Tick to punish a minion: Loyalty -1, and the last check is rolled again.",
    Die: "A d20 rolled at the table, for the next roll. The Log says that it was typed.",
  },
  samples: SAMPLES,
  actions: BUILT_IN_ACTIONS,
  events: EXAMPLE_EVENTS,
};
