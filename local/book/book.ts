/** A rectangle of cells on the sheet with that id. Rows and columns count from 1. */
export interface Area {
  sheet: number;
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export type Axis = "row" | "column";

/** As in Sheets, a date is a number in a cell with a date format. A blank is "". */
export type Stored = string | number | boolean;

/** `native` is a book's own form of the rule, from which it can put the rule back exactly. */
export type Validation = { allowInvalid: boolean; native?: unknown } & (
  | { kind: "checkbox" }
  | { kind: "list"; values: string[] }
  | { kind: "range"; area: Area }
  | { kind: "other" }
);

export interface Format {
  numberFormat?: string;
  validation?: Validation | null;
  bold?: boolean;
  color?: string | null;
  fontSize?: number;
  background?: string | null;
  horizontal?: "left" | "center" | "right";
  vertical?: "top" | "middle" | "bottom";
  /** "clip" neither wraps nor runs on into the next cell. */
  wrap?: boolean | "clip";
}

export interface Cell {
  value: Stored;
  formula?: string;
  note?: string;
  /** What a person reads on pointing at a formula that failed. */
  error?: string;
  format?: Format;
}

/** New content for a cell. It keeps its note, and its number format unless this names another. */
export interface Content {
  value: Stored;
  formula?: string;
  numberFormat?: string;
}

export interface ColorRule {
  when: { startsWith: string } | { contains: string } | { equalTo: string } | { atMost: number } | { formula: string };
  areas: Area[];
  background?: string;
  color?: string;
}

/** Scripts see only where a rule applies and its background, so a book may hand back its own form of one. */
export type StoredRule = ColorRule | { native: unknown; areas: Area[]; background?: string };

export interface Look {
  name?: string;
  frozenRows?: number;
  frozenColumns?: number;
  tabColor?: string | null;
  hiddenGridlines?: boolean;
  /** What floats over the cells. The page has none of these, so only a test can set it. */
  floating?: ("Chart" | "Drawing" | "Image")[];
}

export interface SheetInfo extends Look {
  id: number;
  name: string;
  rows: number;
  columns: number;
}

export interface ColumnLook {
  width?: number;
  hidden?: boolean;
  /** How many groups the column is in. Closing a group hides its columns, which can also be shown one by one. */
  depth?: number;
}

export interface Protection {
  sheet: number;
  /** Absent when the whole sheet is protected. */
  area?: Area;
  description: string;
  warningOnly: boolean;
  /** Absent while the protection follows the file's editors. */
  editors?: string[];
  domainEdit?: boolean;
}

/** The second reading of each behaviour that Google's documentation leaves open. Tests choose them. */
export interface Readings {
  /** `getActive` gives null in a web app, as Google's documents say and its users deny. */
  noFileInWebApp?: boolean;
  /** A write that fails throws at its own call, and not when the buffer is sent. */
  eagerWrites?: boolean;
  /** A named range whose cells were deleted is not listed. If `taken`, its name cannot be used again either. */
  deletedNames?: "hidden" | "taken";
}

/** What the file holds besides its sheets. Never changed in place. */
export interface Facts {
  owner: string;
  editors: string[];
  /** The editors whose access comes from a group. They cannot remove a protection's editors. */
  inGroup?: string[];
  /** Whether the file is shared with a whole Workspace domain. */
  domain: boolean;
  locale: string;
  timeZone: string;
  /** A name whose cells were deleted has a null area. */
  names: { name: string; area: Area | null }[];
  protections: Protection[];
  userProperties?: { user: string; key: string; value: string }[];
  scriptProperties?: Record<string, string>;
  readings?: Readings;
}

/** The storage under the Apps Script imitation. Only plain data crosses it. Only `append` and `setProperty` check it. */
export interface Book {
  facts(): Facts;
  setFacts(change: Partial<Facts>): void;
  /** In one step, so that runs side by side keep each other's keys. A null user is the script; a null value deletes. */
  setProperty(user: string | null, key: string, value: string | null): void;
  sheets(): SheetInfo[];
  insertSheet(name: string, index: number): number;
  deleteSheet(sheet: number): void;
  setLook(sheet: number, look: Look): void;
  columnLooks(sheet: number): ColumnLook[];
  setColumnLook(sheet: number, column: number, look: ColumnLook): void;
  /** New rows or columns take the format and validation of the one before them, and join its group. */
  insert(sheet: number, axis: Axis, after: number, count: number): void;
  remove(sheet: number, axis: Axis, start: number, count: number): void;
  /** The last row or column with content, or 0. */
  last(sheet: number, axis: Axis): number;
  /** The cells as entered, without waiting for formulas. */
  entered(area: Area): Cell[][];
  calculated(area: Area): Cell[][];
  /** A row of contents may be shorter than the area, which leaves the rest of that row alone. */
  write(area: Area, contents: Content[][]): void;
  /** Runs `appendRow` in one step, so that nothing comes between finding the row and filling it. */
  append(sheet: number, user: string, values: unknown[], now: number): void;
  setNotes(area: Area, notes: string[][]): void;
  setFormat(area: Area, format: Format): void;
  merges(sheet: number): Area[];
  /** The rows that the sheet's filter hides, or null if it has no filter. */
  filter(sheet: number): number[] | null;
  rules(sheet: number): StoredRule[];
  setRules(sheet: number, rules: StoredRule[]): void;
}

export const OWNER = "GM";
export const NEW_SHEET = { rows: 1000, columns: 26 };

export function newFacts(timeZone: string): Facts {
  return { owner: OWNER, editors: [OWNER], domain: false, locale: "en_US", timeZone, names: [], protections: [] };
}
