import type { GameTables } from "../../engine/model/game-tables.ts";
import { OUTCOME_HEADERS } from "../../engine/model/rule-tabs.ts";
import { rowsUnder } from "../../tables/memory.ts";

const FAILURE = ["Failure", "", "Failure"];
const DICE = {
  d20: ["d20 + Score", ["Success", "Total at least DC", "Success"]],
  "2d6": ["2d6 + Score", ["Success", "Total at least 10", "Success"], ["Partial", "Total at least 7", "Partial"]],
  pool: [
    "if Score at least 1 then Score d6 keep highest else 2d6 keep lowest",
    ["Success", "Natural is 6", "Success"],
    ["Partial", "Natural at least 4", "Partial"],
  ],
  percentile: ["d100", ["Success", "Natural at most Score", "Success"]],
} satisfies Record<string, [dice: string, ...outcomes: string[][]]>;

export type DiceKind = keyof typeof DICE;

export function tables(kind: DiceKind, inWords: string): GameTables {
  const [Dice, ...outcomes] = DICE[kind];
  const tierDcs = kind === "d20" ? "8, 12, 16, 20, 25" : "";
  const ifTiered = (header: string): string[] => (tierDcs ? [header] : []);
  return {
    source: "",
    colour: "#3c4043",
    features: { ownRules: true, columns: ["Dice", "Against"] },
    guide: [
      `1. In your own tab, choose one of your scores under Action, and tick Roll. It is ${inWords}.`,
      "2. To give a roll consequences, add a row to Actions: a name, the Score to roll, and what each outcome does, such as Gold +10.",
      "3. Scores lists your scores and their limits, Outcomes says how the dice are read, and the dice themselves are in Settings.",
      "For the odds before you roll, choose Guildsheet > Open sidebar.",
    ],
    settings: { Dice, "Tier DCs": tierDcs, "Reroll cost": "", "Turn name": "Week", "Event dice": "" },
    scores: [],
    outcomes: rowsUnder(OUTCOME_HEADERS, ...outcomes, FAILURE),
    columns: [
      ...["Name", "Action", ...ifTiered("Tier"), "Roll", "Result"],
      ...[...ifTiered("DC"), "Modifier", "Die", "Visibility", "Acted", "ID"],
    ],
    samples: [],
    actions: [],
    events: [],
  };
}
