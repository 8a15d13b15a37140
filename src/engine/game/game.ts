import { unique } from "../../common/lists.ts";
import type { CountsAs, Entry } from "../../log/entry.ts";
import type { Cell } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import type { Cells } from "../../tables/memory.ts";
import type { Row } from "../../tables/row.ts";
import type { Table } from "../../tables/table.ts";
import type { Order } from "../resolve/orders.ts";
import type { Plan } from "../resolve/prepared-roll.ts";

/** An action on offer, and the parts of an order that it uses. */
export interface Choice {
  action: string;
  description: string;
  tiered: boolean;
  /** The rows that it could be aimed at, if it takes a Target. */
  targets?: string[];
  detail?: { asks: string; options?: string[] };
  /** Where the amount is the difficulty, there are no odds until it is known. */
  amount?: { asks: string; isDifficulty?: true };
  /** The one-roll columns that mean something to it. */
  extras: string[];
  /** Listed after the actions, whatever the sort order. */
  minor?: true;
}

export interface Tier {
  tier: number;
  name?: string;
  dc: number;
}

/** A row at a glance. */
export interface Profile {
  /** A score has no text while its cell is faulty. */
  scores: { label: string; text: string | undefined; low?: boolean }[];
  facts: string[];
  status: string;
}

/** One thing that happens unasked: at the end of a turn, or because something else did. */
export interface Step {
  kind: "roll" | "event" | "trigger" | "clock" | "turn";
  actor?: Row;
  why: string;
  /** The order that it rolls, whose cells it then uses up. */
  order?: Order;
  /** Nobody could tell from the row why it happened, so the Log says. */
  logsWhy?: true;
  plan(): Plan;
  /** It leaves no entry if it changes and says nothing. */
  unlessIdle?: true;
  /** Called once it has been played without a refusal. */
  played?(): void;
}

/** What follows from a change. `note` logs bookkeeping with the entry before. */
export type Aftermath = (note: (work: () => void) => void) => Iterable<Step>;

/** The sidebar's form for a new row. */
export interface RowForm {
  title: string;
  table: string;
  /** The boxes, a line at a time. */
  lines: string[][];
  /** Boxes whose lists only suggest. */
  open?: string[];
  /** A list to start from: each choice fills in some boxes, here and for the companion. */
  presets?: { label: string; options: { name: string; text: string; values: Cells; companion: Cells }[] };
  /** A second row that may be added with it. `without` are more boxes for the first row when there is none. */
  companion?: Pick<RowForm, "title" | "table" | "lines"> & {
    question: string;
    without: string[][];
    /** Its cells that follow from the first row's. */
    cells(first: Cells): Cells;
  };
}

/** A game's part in the example campaign. */
export interface Example {
  /** A section for the top of Start: its heading, and then its lines. */
  tour?: readonly string[];
  parts?: readonly string[];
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

/** All that the rest of Guildsheet knows of a game. What it sets on a draft stays there until the store writes it. */
export interface Game {
  name: string;
  /** Whose rules these are. */
  source: string;
  /** Its lines on the Start tab. */
  guide: readonly string[];
  /** Where the menu offers it, if anywhere. */
  offered?: "first" | "as another game";
  /** The table whose rows take orders. A file holds one game for each such table. */
  actors: string;
  /** A file that has any of these tabs, and no word of which game they belong to, plays this one. */
  knownBy?: readonly string[];
  /** The label in Settings that counts its turns. */
  turnSetting: string;
  /** The column that the sidebar and ORG_OPTIONS count as gold. */
  money?: string;
  /** The parts that set-up gives a campaign with it. */
  parts: readonly string[];
  /** Its tabs, the actors' among them. */
  layouts(parts: ReadonlySet<string>): readonly Layout[];
  settings(parts: ReadonlySet<string>): readonly Cells[];
  /** It has no scores of its own, and takes the number columns of a GM's table. These are its dice, in words. */
  takesScores?: string;
  example?(): Example;
  /** A form that GMs' own tables come in, and how to bring it to this game's. */
  conversion?: { question: string; name: string; convert(values: readonly Cell[][]): Cell[][] | undefined };

  /** Such as `Week`. */
  turnName(draft: Draft): string;
  /** Empty in a game that has none. */
  tiers(draft: Draft): readonly Tier[];
  outcomes(draft: Draft): readonly { name: string; countsAs: CountsAs }[];
  /** What the rules as they stand make of a table's columns: their colours, lists and notes. */
  looks?(draft: Draft, table: string): Map<string, Partial<Column>>;
  forms(draft: Draft): RowForm[];
  /** The parts and columns that its rules have come to need since they were edited. */
  wants?(draft: Draft): { parts: string[]; columns: { table: string; column: Column }[] };

  profile(draft: Draft, row: Row): Profile;
  choices(draft: Draft, actor: Row): Choice[];
  /** The one-roll cells of a row that are meant for its own order, and that another action must leave alone. */
  reserved(actor: Row, action: string): readonly string[];
  plan(draft: Draft, actor: Row, order: Order): Plan;
  reroll?: {
    /** What the sidebar offers, or nothing while the game has no rerolls. */
    offer(draft: Draft): { verb: string; cost: string } | undefined;
    /** Called once the first roll's changes have been taken back. */
    plan(draft: Draft, actor: Row, first: Entry, order: Order): Plan;
  };
  /** The chance to reach the row's goal within 1, 2, 3... turns. */
  outlook?(draft: Draft, actor: Row, turns: number): { goal: string; assuming: string; chances: number[] } | undefined;
  /** Looks at how things stand just before a plan is rolled. */
  watch?(draft: Draft, plan: Plan): Aftermath | undefined;
  /** Lazy, so that each step sees what the ones before it did. */
  endOfTurn(draft: Draft): Iterable<Step>;
  /** How the turn stands, beyond what its preview says. */
  glance(draft: Draft): Glance;

  /** The columns of a roster that the GM may adjust. */
  adjustable(roster: Table): string[];
  /** Moves a number, and whatever must follow it. */
  adjust(draft: Draft, row: Row, column: Field, by: Field): void;
  /** The fixed fields that Players' View shows for a Public row. They must give away no row that is not `shown`. */
  publicFacts(draft: Draft, row: Row, shown: (row: Row) => "numbers" | "name" | undefined): Record<string, Cell>;
  /** Where a row with a blank Visibility takes it from. */
  visibleAs?(draft: Draft, row: Row): Row | undefined;
  /** Makes the cells that copy a fact true again. `typed` are the cells that a person has just edited. */
  refreshCopies(draft: Draft, typed?: (row: Row, column: string) => boolean): void;
  /** Why what has just been typed in a cell will not do what it seems to, if so. */
  explainEdit?(draft: Draft, row: Row, column: string): string | undefined;
  /** Each refuses if a cell of the row is one that the rules cannot use. */
  rowChecks(draft: Draft, row: Row): (() => unknown)[];
  /** The same for its other tabs and its settings. */
  ruleChecks(draft: Draft): (() => unknown)[];
}

export interface Glance {
  /** The rows that are still in play and have not acted in this turn. */
  yetToAct: Row[];
  clocks: { row: Row; owner?: Row; progress: number; size: number }[];
  expiring: { row: Row; name: string }[];
  nearEnd: { row: Row; text: string }[];
  enemies: [from: Row, to: Row][];
}

export function layoutsIn(draft: Draft, game: Game): readonly Layout[] {
  return game.layouts(draft.source.parts());
}

/** The names of the tables whose rows a game changes, the actors' first. */
export function rostersOf(draft: Draft, game: Game): string[] {
  return unique([game.actors, ...layoutsIn(draft, game).flatMap(({ name, roster }) => (roster ? [name] : []))]);
}

export function turnNumber(draft: Draft, { turnSetting }: Pick<Game, "turnSetting">): number {
  const field: Field = draft.setting(turnSetting);
  return field.whole(0) ?? field.refuse("is empty: type the number of the current turn.");
}

/** Such as `End the week`. */
export function endTurnLabel(draft: Draft, game: Game): string {
  return `End the ${game.turnName(draft).toLowerCase()}`;
}
