// The account of what each tab had: its columns in order, ours and the GM's own, including those deleted since.

import { findLast, unique } from "../common/lists.ts";
import { tidy } from "../common/text.ts";
import { type Cell, type Cells, cellText } from "./cell.ts";
import type { Columns } from "./columns.ts";
import { type ColumnOverrides, matchHeaders } from "./headers.ts";
import type { Layout } from "./layout.ts";

/** Beyond this many, a tab's deleted columns of the GM's own are forgotten, from the left. */
const MOST_GONE = 20;

export interface ListedColumn {
  /** Our name for it, or the header of one of the GM's own. Blank if it has no header, or repeats another's. */
  column: string;
  header: string;
  isGone: boolean;
  /** Missing columns in whose place this one appeared. It may be one of them under a new header. */
  inPlaceOf: readonly string[];
}

export interface Inventory {
  sheetId: number;
  headerRow: number;
  /** Entries up to this number belong to an earlier game that used the same table. */
  afterEntry: number;
  /** From left to right. One that is gone stays where it was. */
  columns: readonly ListedColumn[];
}

export function listedAs(column: string, header = column): ListedColumn {
  return { column, header, isGone: false, inPlaceOf: [] };
}

/** What a tab is taken to have had if nothing was recorded, as in a campaign from an older version. */
export function usualColumns(layout: Layout): ListedColumn[] {
  return layout.columns.map(({ header }) => listedAs(header));
}

/** A tab's columns as they are now, up to its last header. A column's position in the list is its index. */
export function presentColumns(table: Columns): ListedColumn[] {
  const headers = (table.grid.values[table.headerRow] ?? []).map((cell) => tidy(cellText(cell)).slice(0, 200));
  const names = new Map(table.columns().map((column) => [table.indexOf(column), column]));
  const width = 1 + (findLast([...headers.keys()], (index) => headers[index] || names.has(index)) ?? -1);
  return headers.slice(0, width).map((header, index) => listedAs(names.get(index) ?? "", header));
}

/** The nearest column to the left that passes a test, or "" if there is none. */
export function leftOf(columns: readonly ListedColumn[], index: number, test: (column: string) => boolean): string {
  return findLast(columns.slice(0, index), ({ column }) => column && test(column))?.column ?? "";
}

/** Brings a list up to date with a tab. Doing so twice changes nothing more. */
export function columnsNow(earlier: readonly ListedColumn[], table: Columns): ListedColumn[] {
  const present = presentColumns(table);
  const isPresent = (column: string): boolean => table.indexOf(column) !== undefined;
  const before = new Map(earlier.filter(({ column, isGone }) => column && !isGone).map((each) => [each.column, each]));
  const hasStayed = (column: string): boolean => before.has(column) && isPresent(column);
  // One of the GM's own that has since been pinned as one of ours is still there.
  const isPinned = (column: string): boolean => !table.owns(column) && table.headed(column) !== undefined;
  const missing = earlier.filter(({ column }) => column && !isPresent(column) && !isPinned(column));
  const newcomers = present.filter(({ column }) => column && !before.has(column));

  /** Those of `some` that lie between the same two lasting columns as a newcomer. */
  const beside = (newcomer: ListedColumn, some: ListedColumn[], all: readonly ListedColumn[]): ListedColumn[] => {
    const left = leftOf(present, present.indexOf(newcomer), hasStayed);
    return some.filter((each) => leftOf(all, all.indexOf(each), hasStayed) === left);
  };
  const replacedBy = (newcomer: ListedColumn): string[] => {
    const [lost, arrived] = [beside(newcomer, missing, earlier), beside(newcomer, newcomers, present)];
    const justLost = lost.filter(({ isGone }) => !isGone);
    const position = arrived.indexOf(newcomer);
    const replaced = justLost.length === arrived.length ? justLost.slice(position, position + 1) : lost;
    return unique(replaced.flatMap(({ column, inPlaceOf }) => [column, ...inPlaceOf]));
  };

  const forgotten = missing.filter(({ column }) => !table.owns(column)).slice(0, -MOST_GONE);
  const gone = missing.filter((each) => !forgotten.includes(each));
  const stillMissing = (names: readonly string[]): string[] =>
    names.filter((name) => gone.some(({ column }) => column === name));
  const columns = present.map((each) => ({
    ...each,
    inPlaceOf: stillMissing(newcomers.includes(each) ? replacedBy(each) : (before.get(each.column)?.inPlaceOf ?? [])),
  }));
  for (const each of gone) {
    const left = leftOf(earlier, earlier.indexOf(each), (name) => columns.some(({ column }) => column === name));
    const index = left ? columns.findIndex(({ column }) => column === left) + 1 : 0;
    columns.splice(index, 0, { ...each, isGone: true, inPlaceOf: stillMissing(each.inPlaceOf) });
  }
  return columns;
}

/** The pins that make a header row read as these columns, where the headers alone would not. */
export function pinsFor(layout: Layout, columns: readonly ListedColumn[]): ColumnOverrides {
  const headers: Cell[] = columns.map(({ header }) => header);
  const matched = matchHeaders(layout, headers);
  const needsPin = ([column, index]: [string, number]): boolean =>
    layout.columns.some(({ header }) => header === column) && String(matched.get(column)) !== String(index);
  return Object.fromEntries(columns.map(({ column }, index): [string, number] => [column, index]).filter(needsPin));
}

/** Lays rows out under these columns' headers. */
export function valuesIn(columns: readonly ListedColumn[], rows: readonly Cells[]): Cell[][] {
  return [
    columns.map(({ header }) => header),
    ...rows.map((cells) => columns.map(({ column }) => cells[column] ?? "")),
  ];
}
