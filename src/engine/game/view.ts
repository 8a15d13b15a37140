import type { Cell, Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row, Table } from "../../tables/table.ts";
import type { CountsAs } from "../model/rule-tabs.ts";
import type { Tier } from "../model/tiers.ts";

/** An action on offer, and the parts of an order that it uses. */
export interface Choice {
  action: string;
  /** A shorter name that an Action cell may use, such as `Might` for `Might check`. */
  alias?: string;
  description: string;
  tiered: boolean;
  /** The rows that it could be aimed at, if it takes a Target. */
  targets?: string[];
  detail?: { asks: string; options?: string[] };
  /** If the amount is the difficulty, no odds can be shown until it is typed. */
  amount?: { asks: string; isDifficulty?: true };
  /** The one-roll columns that it uses, such as Modifier. */
  extras: string[];
  /** Listed after the actions, whatever the sort order. */
  minor?: true;
}

/** The sidebar's summary of a row. */
export interface Profile {
  /** A score has no text while its cell is faulty. */
  scores: { label: string; text: string | undefined; low?: boolean }[];
  facts: string[];
  status: string;
}

/** The sidebar's form for a new row. */
export interface RowForm {
  title: string;
  table: string;
  /** The columns to ask for, grouped into lines. */
  lines: string[][];
  /** Columns whose dropdowns also accept other text. */
  open?: string[];
  /** Each preset fills in some values, for this row and its companion. */
  presets?: { label: string; options: { name: string; text: string; values: Cells; companion: Cells }[] };
  /** An optional second row. `without` lists extra columns to ask of the first row when it is left out. */
  companion?: Pick<RowForm, "title" | "table" | "lines"> & {
    question: string;
    without: string[][];
    /** The companion's cells that are derived from the first row. */
    cells(first: Cells): Cells;
  };
}

export interface Glance {
  /** The rows that are still in play and have not acted in this turn. */
  yetToAct: Row[];
  clocks: { row: Row; owner?: Row; progress: number; size: number }[];
  expiring: { row: Row; name: string }[];
  nearEnd: { row: Row; text: string }[];
  enemies: [from: Row, to: Row][];
}

/** What the sidebar, the formulas and Players' View show of a game. None of it changes the draft. */
export interface GameView {
  /** The column that the sidebar and ORG_OPTIONS count as gold. */
  money?: string;
  /** Empty in a game that has none. */
  tiers(draft: Draft): readonly Tier[];
  outcomes(draft: Draft): readonly { name: string; countsAs: CountsAs; ifBlank?: string }[];
  forms(draft: Draft): RowForm[];
  profile(draft: Draft, row: Row): Profile;
  choices(draft: Draft, actor: Row): Choice[];
  /** The chance to reach the row's goal within 1, 2, 3... turns. */
  outlook?(draft: Draft, actor: Row, turns: number): { goal: string; assuming: string; chances: number[] } | undefined;
  /** The state of the turn, beyond what its preview says. */
  glance(draft: Draft): Glance;
  /** The columns of a roster that the GM may adjust. */
  adjustable(roster: Table): string[];
  /** The number that an adjustment starts from, in a game where that may not be what the cell holds. */
  adjustedFrom?(draft: Draft, row: Row, column: string): number;
  /** The number columns of a roster that players are shown, and whose changes they are told. */
  publicNumbers(draft: Draft, roster: Table): string[];
  /** The fields that Players' View shows for a Public row. They must reveal no row that is not `shown`. */
  publicFacts(draft: Draft, row: Row, shown: (row: Row) => "numbers" | "name" | undefined): Record<string, Cell>;
}

/** A minimal order for an action, so that its odds can be listed before the player has filled one in. */
export function trialOrder(choice: Choice, tier: Cell, detail = "", target = ""): Record<string, Cell> {
  return {
    Action: choice.action,
    Tier: choice.tiered ? tier : "",
    Target: target,
    Detail: detail,
    Amount: choice.amount ? 0 : "",
    Die: "",
  };
}
