import type { Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import type { Features, Manifest } from "../../tables/manifest.ts";

/** A game's example campaign. */
export interface Example {
  /** A section for the top of Start: its heading, and then its lines. */
  tour?: readonly string[];
  features?: Features;
  rows: Readonly<Record<string, readonly Cells[]>>;
  /** The orders for each turn that is played in advance. Name says whose order it is. */
  turns: readonly (readonly Cells[])[];
  /** Its blocks of the Dashboard. A game made of tables needs none: they all share one set. */
  dashboard?(range: DashboardRange): DashboardBlock[];
}

/** A reference to a table's whole tab or, given a column and a row counted from 0, to that cell. */
export type DashboardRange = (table: string, column?: string, nth?: number) => string;

export interface DashboardBlock {
  title: string;
  widths: number[];
  /**
   * Formulas separate arguments with `;`, which every locale accepts. `here` gives the address of a cell of the block.
   */
  cells(here: (row: number, column: number) => string): string[][];
  /** Counted from the top of the block. Defaults to 0. */
  headerRow?: number;
  /** The columns to format as percentages. */
  percentages?: number[];
}

/** A row has ended if its cell in `column` starts with `prefix`, or is one of `texts`. */
export interface Ending {
  column: string;
  prefix: string;
  texts: readonly string[];
}

/** What set-up and the menu need from a game: its tabs, settings and help text. */
export interface GameSetup {
  /** The credit for the rules, shown on Start. */
  source: string;
  /** Its lines on the Start tab. */
  guide: readonly string[];
  /** Where the menu offers it, if anywhere. */
  offered?: "first" | "as another game";
  /** For a file whose manifest names no game: any of these tabs identifies this one. */
  knownBy?: readonly string[];
  /** The features that it starts with. */
  features: Features;
  /** Its tabs, including its rosters. */
  layouts(manifest: Manifest): readonly Layout[];
  settings(manifest: Manifest): readonly Cells[];
  /** What Also shown starts as in a new file. */
  alsoShown?: string;
  /** Set if the game takes its scores from the number columns of a GM's table. The text describes its dice. */
  takesScores?: string;
  /** A roster's cell that shows 60% is played as 60, not as the 0.6 that Sheets stores. */
  readsPercentages?: boolean;
  example?(): Example;
  /** A conversion to offer when a GM's table is adopted, if it `suits` the scores there. */
  conversion?: { label: string; suits(scores: readonly number[]): boolean; convert(score: number): number };
  /** The colours, dropdowns and notes that the current rules give a table's columns, by header. */
  columnFormats?(draft: Draft, table: string): Map<string, Partial<Column>>;
  /** How to tell from its cells that one of its actors has ended. */
  ending?(draft: Draft): Ending | undefined;
  /** The features and columns that the edited rules need and the file lacks, and the first rows of any new tab. */
  requirements?(draft: Draft): {
    features: Features;
    columns: { table: string; column: Column }[];
    rows?: Record<string, readonly Cells[]>;
  };
}
