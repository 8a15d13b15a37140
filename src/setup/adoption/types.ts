import type { Cell } from "../../tables/cell.ts";
import type { ColumnOverrides } from "../../tables/headers.ts";
import type { Manifest } from "../../tables/manifest.ts";
import type { DecimalMark } from "../../tables/numbers.ts";

/** A GM's own tab as it stands, with what the dialog must know of the file. Nothing in it is a guess. */
export interface Tracker {
  sheet: number;
  name: string;
  values: Cell[][];
  /** For each row, the columns whose formula adds up or averages other cells. */
  sums: number[][];
  /** For each row, the columns that are formatted as percentages. */
  percentages: number[][];
  hasFormulas: boolean;
  decimalMark: DecimalMark;
  /** The games that the file has, with the tab that each plays on. */
  games: { name: string; tab: string; isThisTab: boolean; headerRow: number; columnOverrides: ColumnOverrides }[];
  manifest: Manifest;
}

/** `numerals` reads IV and pips as numbers. `scores` is the game's own conversion. They apply in this order. */
export const CONVERSIONS = ["numerals", "scores"] as const;
export type Conversion = (typeof CONVERSIONS)[number];

/** How the GM wants a tab to be played. Rows and columns are counted after any turning. */
export interface Choices {
  /** The organizations run across, one to a column. */
  isTurned: boolean;
  headerRow: number;
  game: string;
  /** The GM's column for each of the game's, including Name. */
  matches: Record<string, number>;
  conversions: Conversion[];
  /** The columns to list as scores, in a game that has none of its own. */
  scores: number[];
  /** The names of the rows that are headings or totals. */
  skip: string[];
}

/** What the dialog sends when the GM confirms. */
export interface Adoption extends Choices {
  type: "adopt";
  sheet: number;
  /** The headers that the dialog showed, to detect a change since. */
  header: Cell[];
}
