import type { Cells } from "./cell.ts";

export interface Column {
  header: string;
  /** Shown on the header cell. */
  note: string;
  width: number;
  /** Other headers that mean the same. */
  aliases?: readonly string[];
  kind?: "number" | "tick" | "prose" | "time" | "hidden";
  /** What text that is too long for its cell does. By default prose wraps, and bookkeeping is clipped. */
  overflow?: "wrap" | "clip";
  /** A dropdown's values. Other values get a warning, but are accepted. */
  choices?: readonly string[];
  /** The tables whose row names this column holds. Its cells are updated when such a row is renamed. */
  names?: readonly string[];
  /** Shows a dropdown of the row names of the first table in `names`. */
  dropdown?: true;
  /**
   * The column may be missing without error. Set-up restores it, unless it exists only for rules that may no longer
   * name it.
   */
  optional?: true | "unless a rule names it";
  /** When added to an existing tab, the column goes after this one. */
  beside?: string;
  /** The file has never had this column, so adding it marks no values as lost. */
  isNew?: true;
  /**
   * Whether the cell is cleared with the order, or by any roll. Undo restores it, but not dice that everyone has seen.
   */
  clearedWith?: "order" | "roll" | "roll, not undone";
  /** The cell is kept when its order repeats. */
  repeats?: true;
  /** One of the game's scores. A GM's table is taken for this game only if it has most of them. */
  isScore?: true;
  /** The values that the game allows until it is edited. Adoption checks a GM's column against them. */
  range?: readonly [least: number, most: number];
  /** Aliases that GMs also use for a rating, which is a different quantity. */
  rated?: readonly string[];
  /** The header's note is rewritten when the rules are edited. */
  noteFollowsRules?: true;
  /** The label in the sidebar, if the header is not clear enough. */
  prompt?: string;
  /**
   * The add-on routinely overwrites this column, so it never adopts a GM's column for it. Users fill in an `order`;
   * only the add-on writes an `output`.
   */
  role?: "order" | "output";
  /** An edit here can make copied values stale, so the edit trigger handles it. */
  watched?: true;
  /** Shown in grey, and never listed among an entry's changes. */
  bookkeeping?: true;
  /** Changes are listed in the Log, but not in Result. */
  minor?: true;
  /** The rules fill it in when blank, or keep it up to date. Users may also type in it. */
  derived?: true;
  /** Editing it by hand is normal play, so the audit skips it. */
  unaudited?: true;
  /** The first matching rule wins. */
  colours?: readonly Colouring[];
}

export type Tone = "good" | "mixed" | "bad" | "wary";
export type Colouring = { tone: Tone } & ({ startsWith: string } | { contains: string } | { atMost: number });

export function startingWith(texts: readonly string[], tone: Tone): Colouring[] {
  return texts.map((startsWith) => ({ startsWith, tone }));
}

/** How a new tab is arranged so that what matters most fits a laptop's screen. Headers that it lacks are ignored. */
export interface FirstScreen {
  /** The columns that come first, in this order. */
  first: readonly string[];
  /** These go in a closed group, just before the bookkeeping. */
  seldomUsed: readonly string[];
  /** By header, in place of the usual widths. The tab's type is smaller, so its columns can be narrower. */
  widths: Readonly<Record<string, number>>;
}

/** One of our tabs: how it is read, and how set-up lays it out. */
export interface Layout {
  name: string;
  /** What one row is, for messages. */
  noun: string;
  colour: string;
  /** In the order that a tab is taken to have if none was recorded. A new tab follows `firstScreen`, if there is one. */
  columns: readonly Column[];
  firstScreen?: FirstScreen;
  /** The column that names a row. */
  key: string;
  /** The column that distinguishes rows with the same name. */
  qualifier?: string;
  /** The column that names the row from which a blank Visibility is inherited. An owner's player also plays the row. */
  belongsTo?: { column: string; table: string; isOwner?: true };
  maxRows: number;
  /** Rows of a roster have IDs, and may have headings and totals between them. */
  roster?: true;
  /** Skip the merge lookup for blank cells, saving a round trip: nobody merges cells here. */
  neverMerged?: true;
  /** Only vertical merges are checked, since no value here could also apply to the next column. */
  mergedOnlyDown?: true;
  protection?: "gm" | "warning";
  /** An edit here may require new columns, colours or menu items. */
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

export const RESULT_COLUMN = proseColumn("Result", "What happened, or why not. The Log keeps every roll.", 350, {
  role: "output",
});

export const VISIBILITY_COLUMN: Column = {
  header: "Visibility",
  note: "What players are told: all of a Public row, a Name only row's name, and nothing of a Secret one. Anyone who can open this file sees every row.",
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
