import { layoutsOfFile } from "../games/index.ts";
import type { Area } from "../tables/address.ts";
import type { Cell } from "../tables/cell.ts";
import type { ColumnOverrides } from "../tables/headers.ts";
import type { Column, Layout } from "../tables/layout.ts";
import type { Manifest } from "../tables/manifest.ts";

/** Text is always stored as text. Only this form makes a formula. */
export type Written = Cell | { formula: string };

/** How set-up wants some of a tab's columns to look. */
export interface ColumnFormats {
  headerRow: number;
  colour: string;
  columns: { index: number; column: Column; dropdown?: { sheet: Sheet; area: Area } }[];
  /** Runs of rows that get checkboxes and dropdowns. */
  body: { row: number; rows: number }[];
  /** Only what follows the rules: notes, lists and colours. Widths and fonts stay as the GM has them. */
  isRefresh?: boolean;
  /** The tab has just been made, so it has no filter and no colours to keep. */
  isNewTab?: boolean;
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
  /** With no area: from A1 to the last content, which an unticked box is not. */
  values(area?: Area): Cell[][];
  formulas(area: Area): string[][];
  merges(area: Area): Area[];
  wholeRow(row: number): Cell[];
  /** From a row to the last content. It is empty if there is none that far down. */
  rowsFrom(row: number): Cell[][];
  note(row: number, column: number): string;
  canEdit(area: Area): boolean;
  hasFilter(): boolean;
  maxRows(): number;
  maxColumns(): number;

  /** One row at a time, because a write that spans rows can skip filtered ones. */
  write(row: number, column: number, cells: readonly Written[]): void;
  /** Goes under the last content, wherever that is by then, so it can overwrite nothing. */
  append(cells: readonly Cell[]): void;
  /** From now on, writes within this area get past validation that would reject them. Gives the cells that have any. */
  passValidation(area: Area): (row: number, column: number) => boolean;
  /** For a cell formatted as plain text, which shows the apostrophe that keeps other cells' text from being parsed. */
  writeToPlainText(row: number, column: number, text: string): void;
  setNote(row: number, column: number, note: string): void;
  insertRows(after: number, count: number): void;
  insertColumns(after: number, count: number): void;
  clear(): void;
  rename(name: string): void;
  select(row: number, column: number): void;

  /** For a tab that we have just made: its size, colour and frozen edges. */
  frame(look: { rows: number; columns: number; colour: string; frozen?: number; plain?: boolean }): void;
  formatColumns(formats: ColumnFormats): void;
  style(area: Area, style: TextStyle): void;
  setWidths(widths: readonly number[]): void;
  /**
   * `open` lets in everyone whom the file is shared with, as a protection made before sharing does. `chosen` has a list of
   * its own, and `unshared` has nobody to keep out yet.
   */
  protection(): "none" | "warning" | "unshared" | "chosen" | "open";
  protect(kind: "gm" | "warning"): void;
}

/** One of our tabs, found by the named range on its header row. */
export interface Tab {
  sheet: Sheet;
  headerRow: number;
  columnOverrides: ColumnOverrides;
  /** Where set-up put the checkbox columns. A hint that saves a read. */
  tickColumns: number[];
}

/** All that the campaign needs from a spreadsheet. */
export interface Workbook {
  has(table: string): boolean;
  tab(table: string): Tab | undefined;
  /** Looks for the tabs again, in case their columns have moved. */
  forgetTabs(): void;
  sheets(): Sheet[];
  sheetWithId(id: number): Sheet | undefined;
  addSheet(name: string, position?: number): Sheet;
  deleteSheet(sheet: Sheet): void;
  /** Makes a sheet the tab for a table, in place of any other. */
  nameTab(table: string, sheet: Sheet, area: Area, columnOverrides?: ColumnOverrides, ticks?: ColumnOverrides): void;
  unnameTab(table: string): void;
  manifest(): Manifest;
  /** Stores each entry on each of the sheets. An entry lasts while any of its sheets does. */
  addToManifest(entries: Partial<Manifest>, sheets: readonly Sheet[]): void;
  removeFromManifest(entries: Partial<Manifest>): void;
  locale(): string;
  /** How many people the file is shared with by name, the owner among them. */
  editorCount(): number;
  /** A note that only the person acting has, in this file. */
  personalNote(key: string): string | undefined;
  setPersonalNote(key: string, note: string): void;

  lock(milliseconds: number): boolean;
  unlock(): void;
  /** Does nothing if nothing has been written since the last one. */
  flush(): void;
  /** Sheets remembers what a run has read. After this, the next read sees what others have done since. */
  dropCache(sheet?: Sheet): void;
  now(): number;
  /** How long Google will let this run go on, in milliseconds. */
  timeLeft(): number;
  sleep(milliseconds: number): void;
  uuid(): string;
  /** Tells the person what is going on, while it is. */
  showProgress(text: string): void;
}

/** Cells that a person has selected or edited. */
export interface Selection {
  sheet: Sheet;
  area: Area;
}

export function areaOfValues(values: readonly (readonly unknown[])[]): Area {
  return { row: 0, column: 0, rows: Math.max(1, values.length), columns: Math.max(1, values[0]?.length ?? 1) };
}

/** The table whose tab a sheet is. */
export function layoutOnSheet(book: Workbook, sheet: Sheet | undefined): Layout | undefined {
  return layoutsOfFile(book).find(({ name }) => book.tab(name)?.sheet.id === sheet?.id && sheet);
}
