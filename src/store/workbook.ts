import { layoutsOfFile } from "../games/index.ts";
import type { Area } from "../tables/address.ts";
import type { Cell } from "../tables/cell.ts";
import type { ColumnOverrides } from "../tables/headers.ts";
import type { Colouring, Column, Layout } from "../tables/layout.ts";
import type { Manifest } from "../tables/manifest.ts";

/** Text is always stored as text. Only this form makes a formula. */
export type Written = Cell | { formula: string };

/** How set-up wants some of a tab's columns to look. */
export interface ColumnFormats {
  headerRow: number;
  colour: string;
  columns: { index: number; column: Column; dropdown?: { sheet: Sheet; area: Area } }[];
  /** Row ranges that get checkboxes and dropdowns. */
  body: { row: number; rows: number }[];
  /** Update only what depends on the rules (notes and lists), keeping the GM's widths and fonts. */
  isRefresh?: boolean;
  /** The tab was just created, so there is no filter or colouring to preserve. */
  isNewTab?: boolean;
  /** Smaller type, for a tab that is fitted to the screen. */
  isCompact?: boolean;
}

/** Our colour rules for a tab. They replace those of ours that start in these columns, and the one for ended rows. */
export interface TabColours extends Pick<ColumnFormats, "body" | "isNewTab"> {
  columns: { index: number; colours: readonly Colouring[] }[];
  /** Greys the first `width` cells of a row whose cell at `index` starts with `prefix`, or is one of `texts`. */
  ended?: { index: number; prefix: string; texts: readonly string[]; width: number };
}

export interface TextStyle {
  size?: number;
  bold?: boolean;
  colour?: string;
  background?: string;
  wrap?: boolean;
  align?: "left" | "center";
  numberFormat?: string;
}

export interface Sheet {
  readonly id: number;
  name(): string;
  /** With no area, reads from A1 to the last content. Unticked checkboxes do not count as content. */
  values(area?: Area): Cell[][];
  formulas(area: Area): string[][];
  numberFormats(area: Area): string[][];
  merges(area: Area): Area[];
  wholeRow(row: number): Cell[];
  /** Reads from a row to the last content. Empty if the content ends above that row. */
  rowsFrom(row: number): Cell[][];
  note(row: number, column: number): string;
  canEdit(area: Area): boolean;
  hasFilter(): boolean;
  /** Whether it has no content, notes, filled cells, charts, drawings or images. */
  isUnused(): boolean;
  maxRows(): number;
  maxColumns(): number;

  /** One row at a time, because a write that spans rows can skip filtered ones. */
  write(row: number, column: number, cells: readonly Written[]): void;
  /** Appends below the last content atomically, so it never overwrites. */
  append(cells: readonly Cell[]): void;
  /**
   * Makes later writes in this area bypass data validation. Returns a test for cells whose validation rejects input.
   */
  bypassValidation(area: Area): (row: number, column: number) => boolean;
  /** Writes text without the escaping apostrophe, which a cell formatted as plain text would show. */
  writeToPlainText(row: number, column: number, text: string): void;
  setNote(row: number, column: number, note: string): void;
  /** Here and in `insertColumns`, `after` is -1 to insert before the first. */
  insertRows(after: number, count: number): void;
  insertColumns(after: number, count: number): void;
  deleteRows(row: number, count: number): void;
  deleteColumn(index: number): void;
  /** Freezes at least this many rows. */
  freezeRows(count: number): void;
  /** Removes an area's values and validation, which an inserted row or column inherits from its neighbour. */
  wipe(area: Area): void;
  clear(): void;
  rename(name: string): void;
  select(row: number, column: number): void;

  /** Sets a new tab's size, colour and frozen rows and columns. */
  frame(look: { rows: number; columns: number; colour: string; frozen?: number; plain?: boolean }): void;
  formatColumns(formats: ColumnFormats): void;
  setColours(colours: TabColours): void;
  /** Puts columns in a closed group. Doing so again adds no second group. */
  foldColumns(span: Pick<Area, "column" | "columns">): void;
  style(area: Area, style: TextStyle): void;
  setWidths(widths: readonly number[]): void;
  /**
   * `open`: everyone with edit access to the file may edit, as happens to a protection made before sharing. `chosen`:
   * it has its own list of editors. `unshared`: the file has no other editors yet.
   */
  protection(): "none" | "warning" | "unshared" | "chosen" | "open";
  protect(kind: "gm" | "warning"): void;
}

/** One of our tabs, found by the named range on its header row. */
export interface Tab {
  sheet: Sheet;
  headerRow: number;
  columnOverrides: ColumnOverrides;
  /** Where set-up put the checkbox columns. It saves a read, but may be stale. */
  tickColumns: number[];
}

/** All that the campaign needs from a spreadsheet. */
export interface Workbook {
  has(table: string): boolean;
  tab(table: string): Tab | undefined;
  /** The sheet on which a table was last registered, even if its header row has since been deleted. */
  lastSheetOf(table: string): Sheet | undefined;
  /** Drops the cached tab lookups, in case columns have moved. */
  forgetTabs(): void;
  sheets(): Sheet[];
  sheetWithId(id: number): Sheet | undefined;
  /**
   * The cells of every sheet whose formula, or else text, matches this regular expression, in any case. One round trip.
   * Sheets has no lookaround or backreferences.
   */
  search(pattern: string): Selection[];
  addSheet(name: string, position?: number): Sheet;
  deleteSheet(sheet: Sheet): void;
  /** Registers a sheet as a table's tab, replacing any other. */
  registerTab(
    table: string,
    sheet: Sheet,
    area: Area,
    columnOverrides?: ColumnOverrides,
    ticks?: ColumnOverrides,
  ): void;
  unregisterTab(table: string): void;
  /** Stretches the named ranges that earlier formats kept on a few cells, so that they outlast those cells. */
  widenNames(): void;
  manifest(): Manifest;
  /** Stores each entry on each of the sheets. An entry lasts while any of its sheets does. */
  addToManifest(entries: Partial<Manifest>, sheets: readonly Sheet[]): void;
  removeFromManifest(entries: Partial<Manifest>): void;
  locale(): string;
  /** How many people the file is shared with by name, including the owner. */
  editorCount(): number;
  /** A stored value private to this user and this file. */
  userProperty(key: string): string | undefined;
  setUserProperty(key: string, value: string): void;

  lock(milliseconds: number): boolean;
  unlock(): void;
  /** Does nothing if nothing has been written since the last flush. */
  flush(): void;
  /** Drops Sheets' read cache for this run, so that the next read sees other users' edits. */
  dropCache(sheet?: Sheet): void;
  now(): number;
  /** Milliseconds left before Google stops this run. */
  timeLeft(): number;
  sleep(milliseconds: number): void;
  uuid(): string;
  /** The active cells. In a custom function, that is the cell being calculated. */
  selection(): Selection | undefined;
  /** Shows a progress message to the user. */
  showProgress(text: string): void;
  /** Writes to the script's execution log. */
  logError(error: unknown): void;
}

/** Cells that a person has selected or edited. */
export interface Selection {
  sheet: Sheet;
  area: Area;
}

export function areaOfValues(values: readonly (readonly unknown[])[]): Area {
  return { row: 0, column: 0, rows: Math.max(1, values.length), columns: Math.max(1, values[0]?.length ?? 1) };
}

/** The layout of the table that lives on this sheet, if any. */
export function layoutOnSheet(book: Workbook, sheet: Sheet | undefined): Layout | undefined {
  return layoutsOfFile(book).find(({ name }) => book.tab(name)?.sheet.id === sheet?.id && sheet);
}
