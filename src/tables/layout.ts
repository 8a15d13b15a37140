import type { Cells } from "./memory.ts";

export interface Column {
  header: string;
  /** Shown on the header cell. */
  note: string;
  width: number;
  /** Other headers that mean the same. */
  aliases?: readonly string[];
  kind?: "number" | "tick" | "prose" | "time" | "hidden";
  /** A dropdown's values. It warns about others and rejects none. */
  choices?: readonly string[];
  /** The tables whose names this column holds. They follow a rename. */
  names?: readonly string[];
  /** For a cell that holds more than one name: its text once a name in it has changed. */
  renamed?(text: string, from: string, to: string, isName: (text: string) => boolean): string;
  /** Offers the names of the first of those tables as a dropdown. */
  dropdown?: true;
  /** It is no fault for it to be gone. Set-up puts it back, unless it is only for rules that may no longer name it. */
  optional?: true | "unless a rule names it";
  /** It goes after this column when it is added to a tab in use. */
  beside?: string;
  /** It has never been in the file, so its cells have no values to have lost. */
  isNew?: true;
  /** When a roll clears it. Undo gives it back, unless that would reuse dice that everyone has seen. */
  spent?: "with the order" | "with the roll" | "for good";
  /** It stays with an order that repeats. */
  repeats?: true;
  /** The values that it can hold, for telling whether a GM's column of a like name is this one. */
  range?: readonly [least: number, most: number];
  /** Those of its other names that GMs also give to a rating. */
  rated?: readonly string[];
  /** Its note is rewritten when the rules are edited. */
  noteFollowsRules?: true;
  /** Its label in the sidebar, where the header does not say enough. */
  prompt?: string;
  /**
   * The add-on overwrites this column as a matter of course, so it never adopts a GM's column for it. A person
   * fills in an `order`; an `output` is the add-on's alone.
   */
  role?: "order" | "output";
  /** Editing it can make a copied fact untrue. */
  watched?: true;
  /** Bookkeeping: shown in grey, and never told as a change. */
  bookkeeping?: true;
  /** Its changes are told in the Log, and left out of Result. */
  minor?: true;
  /** The rules fill it in while it is blank, or keep it true, though a person may type it too. */
  derived?: true;
  /** Typing it is how the game is played, so the audit passes over it. */
  unaudited?: true;
  /** The first that fits a cell wins. */
  colours?: readonly Colouring[];
}

export type Tone = "good" | "mixed" | "bad" | "wary";
export type Colouring = { tone: Tone } & ({ startsWith: string } | { atMost: number });

export function startingWith(texts: readonly string[], tone: Tone): Colouring[] {
  return texts.map((startsWith) => ({ startsWith, tone }));
}

/** One of our tabs: how it is read, and how set-up lays it out. */
export interface Layout {
  name: string;
  /** What one row is, for messages. */
  noun: string;
  colour: string;
  columns: readonly Column[];
  /** The column that names a row. */
  key: string;
  /** The column that tells namesakes apart. */
  qualifier?: string;
  maxRows: number;
  /** Rows of a roster have IDs, and may have headings and totals between them. */
  roster?: true;
  /** Nobody merges cells here, so a blank is not worth a round trip to make sure. */
  neverMerged?: true;
  /** No value here could be meant for the next column too, so only a merge down a column can hide one. */
  mergedOnlyDown?: true;
  protection?: "gm" | "warning";
  /** Editing it can call for new columns, colours or menu items. */
  reshapesGame?: true;
  /** What set-up puts in an empty tab. */
  rows: readonly Cells[];
}

/** Our two tabs that are not tables. */
export const START = "Start";
export const PLAYERS_VIEW = "Players' View";

export const VISIBILITIES = ["Public", "Name only", "Secret"] as const;

export function nameColumn(note: string, aliases: readonly string[]): Column {
  return { header: "Name", note, width: 150, aliases, kind: "prose", watched: true };
}

export function orderColumn(header: string, note: string, width: number, more: Partial<Column> = {}): Column {
  return { header, note, width, role: "order", ...more };
}

export function numberColumn(header: string, note: string, width: number, aliases: readonly string[] = []): Column {
  return { header, note, width, aliases, kind: "number" };
}

export function proseColumn(header: string, note: string, width: number, more: Partial<Column> = {}): Column {
  return { header, note, width, kind: "prose", ...more };
}

export const ROLL_COLUMN = orderColumn("Roll", "Tick to roll this row's order. The box clears when it is done.", 40, {
  kind: "tick",
});

export const RESULT_COLUMN = proseColumn("Result", "What happened, or why not. The Log keeps every roll.", 270, {
  role: "output",
});

export const VISIBILITY_COLUMN: Column = {
  header: "Visibility",
  note: "Players' View lists Public rows with their numbers and Name only rows by name. Anyone who can open this file sees every row.",
  width: 95,
  choices: VISIBILITIES,
};

/** The column in which the rules count a row's actions. */
export const ACTED = "Acted";

export const ACTED_COLUMN: Column = {
  header: ACTED,
  note: "When this row last acted. Filled in for you, to count actions in a turn.",
  width: 110,
  role: "output",
  bookkeeping: true,
};

export const ID_COLUMN: Column = {
  header: "ID",
  note: "Filled in for you. It ties the row to its history and its earlier names, through sorting and renaming.",
  width: 95,
  role: "output",
  bookkeeping: true,
};
