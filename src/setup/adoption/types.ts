import type { Cell } from "../../tables/cell.ts";
import type { ColumnOverrides } from "../../tables/headers.ts";
import type { Manifest } from "../../tables/manifest.ts";

/** A GM's own table, as sent to the dialog that confirms how to read it. */
export interface Tracker {
  sheet: number;
  name: string;
  values: Cell[][];
  /** Cells whose formula adds up or averages others. */
  summing: boolean[][];
  /** The conversions that the GM has agreed to. They have been applied to `values`. */
  conversions: string[];
  /** The games that the file has, with the tab that each plays on. */
  games: { name: string; tab: string; isThisTab: boolean; columnOverrides: ColumnOverrides }[];
  manifest: Manifest;
}

/** The GM's answer from that dialog. Rows and columns are indexes into the tracker's `values`. */
export interface Adoption {
  type: "adopt";
  sheet: number;
  /** The roster that the tab becomes. */
  table: string;
  /** Defaults to the file's game for that table, or else the table's default game. */
  game?: string;
  /** The conversions to apply first, in order. Their result is copied to a new tab. */
  conversions?: string[];
  /** The columns to list as scores, in a game that has none of its own. */
  scores?: number[];
  headerRow: number;
  /** The headers that the dialog showed, to detect a change since. */
  header: Cell[];
  /** The GM's column for each of the game's. */
  matches: Record<string, number>;
  /** The names of the rows that are headings or totals. */
  skip: string[];
}
