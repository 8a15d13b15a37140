// Guesses where a tab holds a second table, below or beside the one that is played.

import { findLast, last, unique } from "../../common/lists.ts";
import { headerKey } from "../../tables/headers.ts";
import { readsAsHeading } from "../../tables/headings.ts";
import { cellsUnder, filled, isFigure, isKnownHeader, isLabel, isMostly } from "./guess-shape.ts";
import { type Line, type TrackerCell, textOf } from "./tracker.ts";

/** Headers of text that describes an organization, and so does not start a table of its own. */
const DETAILS =
  /^(leader|ruler|boss|head|notes?|description|goals?|motto|status|type|alignment|region|location|base|seat|hq|allies|enemies)$/;

/** A table under headers of its own. Its positions are in the body of the first. */
export interface TableBelow {
  headerAt: number;
  rows: number[];
  /** Its headers are the first table's, in another order. */
  isReordered: boolean;
}

const keyOf = (cell: TrackerCell | undefined): string => headerKey(textOf(cell));

function indexesWhere(line: Line, test: (cell: TrackerCell, index: number) => unknown): number[] {
  return line.flatMap((cell, index) => (test(cell, index) ? index : []));
}

function areDistinct(cells: readonly (TrackerCell | undefined)[]): boolean {
  return unique(cells.map(keyOf)).length === cells.length;
}

/** The columns in which a line has words. A placeholder such as `?` is not one. */
function wordsIn(line: Line): number[] {
  return indexesWhere(line, (cell) => isLabel(cell) && /[^\s?!.…–—-]/.test(textOf(cell)));
}

/**
 * Whether a line with no figures heads other columns than `header` does. It may also be a group's heading, or an
 * organization with words for scores, so it needs more evidence when it shares no header and follows no gap.
 */
function isOtherHeader(header: Line, line: Line, next: Line, numberColumns: Set<number>, isAfterGap: boolean): boolean {
  const words = wordsIn(line);
  const shared = words.filter((n) => header.some((cell) => keyOf(cell) === keyOf(line[n])));
  const changed = words.filter((n) => keyOf(line[n]) !== keyOf(header[n]));
  const overNumbers = changed.filter((n) => numberColumns.has(n));
  if (shared.length > 1 && changed.some((n) => shared.includes(n))) return true;
  if (shared.length > 0) return overNumbers.length > 0;
  if (!areDistinct(words.map((n) => line[n]))) return false;
  const figures = indexesWhere(next, isFigure);
  if (figures.length === 0) return isAfterGap && overNumbers.some((n) => wordsIn(next).includes(n));
  const headed = figures.filter((n) => words.includes(n));
  return 2 * headed.length > figures.length && (isAfterGap ? words : headed).length > 1;
}

/** Each runs from its own header to the next one, or to a true repeat of the first table's. */
export function tablesBelow(header: Line, body: readonly Line[]): TableBelow[] {
  const tables: TableBelow[] = [];
  const numberColumns = new Set<number>();
  let current: TableBelow | undefined;
  for (const [row, line] of body.entries()) {
    const figures = indexesWhere(line, isFigure);
    const mayBeHeader = figures.length === 0 && numberColumns.size > 0 && filled(line).length > 1;
    const next = (): Line => body.slice(row + 1, row + 4).find((each) => filled(each).length > 1) ?? [];
    if (mayBeHeader && isOtherHeader(header, line, next(), numberColumns, filled(body[row - 1] ?? []).length < 2)) {
      const isReordered = filled(line).every((cell) => header.some((each) => keyOf(each) === keyOf(cell)));
      current = { headerAt: row, rows: [], isReordered };
      tables.push(current);
    } else if (mayBeHeader && wordsIn(line).some((n) => numberColumns.has(n) && keyOf(line[n]) === keyOf(header[n])))
      current = undefined;
    else if (current) current.rows.push(row);
    else for (const index of figures) numberColumns.add(index);
  }
  return tables;
}

/** The runs of columns between empty ones. */
function blocksOf(lines: readonly Line[]): number[][] {
  const blocks: number[][] = [];
  for (const index of indexesWhere(lines[0] ?? [], (_, n) => cellsUnder(lines, n).length > 0)) {
    const block = findLast(blocks, (columns) => last(columns) === index - 1);
    if (block) block.push(index);
    else blocks.push([index]);
  }
  return blocks;
}

/** Whether the columns after a spacer have names or rows of their own, and so do not continue those `before` it. */
function startsTable(header: Line, body: readonly Line[], before: number[], block: number[]): boolean {
  const within = (columns: number[], line: Line): TrackerCell[] => filled(columns.map((n) => line[n]));
  const isRow = (cells: TrackerCell[]): boolean => cells.some(isLabel) && cells.some(isFigure);
  if (!body.some((line) => isRow(within(before, line)))) return false;
  const [first = 0] = block;
  const rows = body.filter((line) => isRow(within(block, line)) && !readsAsHeading(textOf(line[first])));
  if (rows.some((line) => within(before, line).length === 0)) return true;
  const names = cellsUnder(rows, first);
  return names.length > 0 && isMostly(names, isLabel) && areDistinct(names) && !DETAILS.test(keyOf(header[first]));
}

/** The columns of each table beside the played one: that with the names `nameAt`, or the first with a known header. */
export function tablesBeside(header: Line, body: readonly Line[], nameAt = -1): number[][] {
  // A table further down may be wider, and fill the spacer.
  const top = body.slice(0, tablesBelow(header, body)[0]?.headerAt);
  const tables: number[][] = [];
  for (const block of blocksOf([header, ...top])) {
    const before = last(tables);
    if (before && !startsTable(header, top, before, block)) before.push(...block);
    else tables.push(block);
  }
  const played =
    tables.find((columns) => columns.includes(nameAt)) ??
    tables.find((columns) => columns.some((n) => isKnownHeader(textOf(header[n])))) ??
    tables[0];
  return tables.filter((columns) => columns !== played);
}

/** Blanks some columns, so that the others keep their places. */
export function withoutColumns(line: Line, columns: readonly number[]): Line {
  return line.map((cell, index) => (columns.includes(index) ? { ...cell, value: "" } : cell));
}
