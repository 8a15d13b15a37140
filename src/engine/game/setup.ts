import type { Cell, Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import type { Features, Manifest } from "../../tables/manifest.ts";

/** A game's part in the example campaign. */
export interface Example {
  /** A section for the top of Start: its heading, and then its lines. */
  tour?: readonly string[];
  features?: Features;
  rows: Readonly<Record<string, readonly Cells[]>>;
  /** The orders of the turns that have been played already, each with its row's Name. */
  turns: readonly (readonly Cells[])[];
  dashboard(range: DashboardRange): DashboardBlock[];
}

/** A reference to a table's whole tab or, given a column and a row counted from 0, to that cell. */
export type DashboardRange = (table: string, column?: string, nth?: number) => string;

export interface DashboardBlock {
  title: string;
  widths: number[];
  /** Formulas have ; between their arguments, which every locale accepts. `here` refers to a cell of the block. */
  cells(here: (row: number, column: number) => string): string[][];
  /** Which of its rows holds its headers. */
  headerRow?: number;
  /** Which of its columns hold chances. */
  percentages?: number[];
}

/** What set-up and the menu need of a game: its tabs, its settings and the words around them. */
export interface GameSetup {
  /** Whose rules these are. */
  source: string;
  /** Its lines on the Start tab. */
  guide: readonly string[];
  /** Where the menu offers it, if anywhere. */
  offered?: "first" | "as another game";
  /** A file that has any of these tabs, and does not record its game, plays this one. */
  knownBy?: readonly string[];
  /** The features that it starts with. */
  features: Features;
  /** Its tabs, the actors' among them. */
  layouts(manifest: Manifest): readonly Layout[];
  settings(manifest: Manifest): readonly Cells[];
  /** Set if its scores are the number columns of a GM's own table. It describes the dice. */
  takesScores?: string;
  example?(): Example;
  /** A form that GMs' own tables come in, and how to convert it to this game's. */
  conversion?: { question: string; name: string; convert(values: readonly Cell[][]): Cell[][] | undefined };
  /** The colours, lists and notes that the current rules give a table's columns. */
  columnFormats?(draft: Draft, table: string): Map<string, Partial<Column>>;
  /** The features and columns that its rules have come to need since they were edited. */
  requirements?(draft: Draft): { features: Features; columns: { table: string; column: Column }[] };
}
