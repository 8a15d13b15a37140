import { tableGame } from "../../engine/table-game/table-game.ts";
import { type DiceKind, tables } from "./tables.ts";

const IN_WORDS: [DiceKind, string][] = [
  ["d20", "d20 + the score, against a DC"],
  ["2d6", "2d6 + the score, for 7 or for 10"],
  ["pool", "a d6 for each point, and the highest counts"],
  ["percentile", "d100, for the score or less"],
];

/** The games for a GM's own table. Its number columns are the scores, so these games differ only in their dice. */
export const ratings = IN_WORDS.map(([kind, takesScores]) =>
  tableGame(
    { name: `${kind} ratings`, takesScores, readsPercentages: kind === "percentile" },
    tables(kind, takesScores),
  ),
);
