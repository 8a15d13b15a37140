import { LIMITS } from "../../common/limits.ts";
import { capitalized } from "../../common/text.ts";
import type { Cells } from "../../tables/cell.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import { numberColumn, proseColumn } from "../../tables/layout.ts";
import type { GameTables } from "./game-tables.ts";

export const SCORE_HEADERS = ["Score", "Lowest", "Highest", "At lowest", "Status", "About"];

export const AT_LOWEST = ["Bars its actions", "Ends"] as const;
export const OUTCOME_HEADERS = ["Outcome", "When", "Counts as", "If blank"];

export const COUNTS_AS = ["Success", "Partial", "Failure"] as const;

export type CountsAs = (typeof COUNTS_AS)[number];

export function ruleTab(
  tables: GameTables,
  name: string,
  noun: string,
  columns: Column[],
  rows: readonly Cells[],
): Layout {
  const key = capitalized(noun);
  return { name, noun, colour: tables.colour, key, maxRows: LIMITS.ruleRows, protection: "gm", columns, rows };
}

/** The Scores and Outcomes tabs. */
export function ruleLayouts(tables: GameTables): Layout[] {
  const scores = [
    { header: "Score", note: "A column of Organizations. A new one is added for you.", width: 130 },
    numberColumn("Lowest", "A change stops here. Blank: no limit.", 80),
    numberColumn("Highest", "A number, or a column such as Max HP. Blank: no limit.", 80),
    {
      header: "At lowest",
      note: "What it does to a row to reach Lowest. Blank: nothing.",
      width: 130,
      choices: AT_LOWEST,
    },
    proseColumn("Status", "The words that a row shows while this score is at its lowest.", 190),
    proseColumn("About", "Shown on the score's header.", 360, { optional: true }),
  ];
  const outcomes = [
    {
      header: "Outcome",
      note: "The first row whose When holds is the outcome. Its column in Actions says what happens.",
      width: 150,
    },
    proseColumn(
      "When",
      "A test on Total, DC, Margin, Natural, Matches, Score or the row's columns. Blank: always.",
      380,
    ),
    { header: "Counts as", note: "Gives the colour, and the chance of success.", width: 100, choices: COUNTS_AS },
    {
      header: "If blank",
      note: "The outcome whose effect is taken where an action leaves this one's blank.",
      width: 130,
    },
  ];
  return [
    {
      ...ruleTab(tables, "Scores", "score", scores, tables.scores),
      maxRows: LIMITS.scores,
      mergedOnlyDown: true,
      reshapesGame: true,
    },
    {
      ...ruleTab(tables, "Outcomes", "outcome", outcomes, tables.outcomes),
      maxRows: LIMITS.outcomes,
      mergedOnlyDown: true,
      reshapesGame: true,
    },
  ];
}
