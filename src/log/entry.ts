import { unlessRefused } from "../common/refusal.ts";
import type { Throw } from "../dice/dice.ts";
import type { Modifier } from "../engine/model/modifier.ts";
import type { ActionResult } from "../engine/resolve/result.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { idIn } from "../tables/identity.ts";
import type { Row } from "../tables/row.ts";

export interface RowRef {
  table: string;
  id: string;
  /** Its label at the time. It finds the row while the ID has yet to be written. */
  name: string;
}

export interface Change extends RowRef {
  column: string;
  /** What the GM called that column, where it differs. */
  header?: string;
  /** Exactly as the cell had it, so that undo can put back `280gp` or a blank. */
  before: Cell;
  after: Cell;
  /** How far a number moved. */
  by?: number;
  /** The GM's formula in that cell, before the change. */
  formula?: string;
  /** The formula to put back, when undoing a change that replaced one. */
  restores?: string;
  /** Where a row that gets its ID was, counted from 0. */
  at?: number;
  /** Another cell owns this fact. */
  copy?: true;
  /** Its cell says it better than Result could, so only the Log tells it. */
  minor?: true;
  /** Bookkeeping, such as Acted. It is undone like any change, but never told as one. */
  untold?: true;
}

/** A row that an entry involves, as it was read. */
export interface Reading extends RowRef {
  /** Its number columns, with "" for a blank. A faulty cell is left out. */
  numbers: [column: string, value: number | ""][];
  /** Columns whose number came from a formula, and so may move by itself. */
  calculated?: string[];
  /** Columns that decided the roll, so that nothing that set them may be taken back before it is. */
  used?: string[];
}

/** The cell in which a formula asked for a roll. */
export interface Origin {
  sheet: number;
  row: number;
  column: number;
  formula: string;
  /** The mark with its arguments' values. */
  order: string;
}

/** The first and last of a run of entry numbers. */
export type Span = [number, number];

export const ENTRY_KINDS = [
  "roll",
  "sacrifice",
  "event",
  "trigger",
  "clock",
  "turn",
  "adjust",
  "create",
  "undo",
  "note",
  "void",
] as const;

/** One row of the Log. */
export interface Entry extends ActionResult {
  number: number;
  kind: (typeof ENTRY_KINDS)[number];
  time: string;
  /** Such as `Week 3`. */
  turn: string;
  /** Which game's turn that is, by the roster that takes its orders, and its number. */
  during?: { actors: string; turn: number };
  /** The entries that were appended together. They land together or not at all. */
  batch: Span;
  /** Who acted, then anyone who joined in. Their Result cells show this entry. */
  who: RowRef[];
  /** The row that it was aimed at. */
  target?: RowRef;
  /** Other rows whose numbers it may give away without changing them, such as a leader whose Power is a cap. */
  about?: RowRef[];
  /** The rows that its text names, whether or not they were hidden then. */
  mentions?: RowRef[];
  /** Its text names more rows than are listed. */
  mentionsMore?: true;
  readings: Reading[];
  /** The values in Settings, on the first entry of a batch, so that set-up can bring back one that is deleted. */
  settings?: [label: string, value: Cell][];
  throws: Throw[];
  /** A DC or Modifier that was typed for this roll. */
  typed?: Modifier[];
  changes: Change[];
  /** What is no part of the story: a new ID, a cleared order or tick. */
  housekeeping: Change[];
  /** The entry that the actor's Result showed before this one, or 0. */
  follows?: number;
  /** The entry that this one undoes or rerolls. */
  reverses?: number;
  /** The entry that set this trigger or clock off. The two stand or fall together. */
  cause?: number;
  /** Entries whose batch was cut short. */
  voids?: Span;
  /** The sidebar's id for the request, so that a retry finds it. */
  request?: string;
  origin?: Origin;
}

/** A reference to the row as it is now. */
export function refOf(row: Row): RowRef {
  return { table: row.table.name, id: row.id, name: row.label };
}

/** Finds a referenced row by ID, which survives sorting and renaming, or by name if the reference has no ID. */
export function rowAt(draft: Draft, ref: RowRef): Row | undefined {
  const table = draft.optional(ref.table);
  return ref.id ? table?.withId(idIn(ref.id)) : unlessRefused(() => table?.named(ref.name)[0]);
}

export function rowKey(ref: RowRef): string {
  return `${ref.table}\n${ref.id}`;
}

export function cellKey(change: RowRef & { column: string }): string {
  return `${rowKey(change)}\n${change.column}`;
}

/** The rows that an entry involves, excluding those that its text only mentions. */
export function rowsOf(entry: Entry): RowRef[] {
  return [...entry.who, ...(entry.target ? [entry.target] : []), ...(entry.about ?? []), ...entry.changes];
}
