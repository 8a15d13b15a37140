// Guesses from the cells alone: which way the table runs, and where its headers, names and totals are.

import { once, unique } from "../../common/lists.ts";
import { nameKey } from "../../common/text.ts";
import { GAMES } from "../../games/index.ts";
import { cellText, isEmpty } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { headerKey, meaningOf, SEARCHED_ROWS } from "../../tables/headers.ts";
import { readsAsHeading, readsAsTotal } from "../../tables/headings.ts";
import { asShown } from "../../tables/percentages.ts";
import { numeralIn } from "./numerals.ts";
import { holdsNumbers } from "./played-table.ts";
import { actorsLayout, type Line, type TrackerCell, textOf } from "./tracker.ts";

/** Common scores that none of our games has. */
const OTHER_SCORES = /^(cunning|influence|reach|military|economy|magic|morale|reputation|resources|territory|tier)$/;

const rosterLayouts = once(() => GAMES.map((game) => actorsLayout(game)));

export function readsAsScore(text: string): boolean {
  return (
    OTHER_SCORES.test(headerKey(text)) ||
    rosterLayouts().some((layout) => {
      const meant = meaningOf(layout, text.slice(0, 200))?.column;
      return layout.columns.some((column) => column.header === meant && holdsNumbers(column));
    })
  );
}

/** A number in any form that can be played: typed, a percentage, dice, or a numeral. */
export function isFigure({ value }: TrackerCell): boolean {
  return (
    numberIn(asShown(value, false)) !== undefined ||
    /^\d*d\d+( ?[+-] ?\d+)?$/i.test(cellText(value)) ||
    numeralIn(value) !== undefined
  );
}

export function isPercentage({ value, isPercent }: TrackerCell): boolean {
  return typeof value === "number" ? isPercent : asShown(value, false) !== value;
}

function isLabel(cell: TrackerCell): boolean {
  return typeof cell.value === "string" && textOf(cell) !== "" && !isFigure(cell);
}

export function filled(cells: readonly (TrackerCell | undefined)[]): TrackerCell[] {
  return cells.filter((cell): cell is TrackerCell => !isEmpty(cell?.value));
}

export function cellsUnder(lines: readonly Line[], index: number): TrackerCell[] {
  return filled(lines.map((line) => line[index]));
}

/** At least half, since a few cells may be typos or question marks. */
export function isMostly<T>(items: readonly T[], passes: (item: T) => unknown): boolean {
  return 2 * items.filter(passes).length >= items.length;
}

function indexOfMost(counts: readonly number[]): number {
  return Math.max(0, counts.indexOf(Math.max(...counts)));
}

/** Whether the scores' names run down the side, and not along the top. */
export function looksSideways(rows: readonly Line[], columns: readonly Line[]): boolean {
  const scoresIn = (line: Line): number => unique(line.slice(0, SEARCHED_ROWS).map(textOf).filter(readsAsScore)).length;
  const most = (lines: readonly Line[]): number => Math.max(...lines.slice(0, SEARCHED_ROWS).map(scoresIn));
  const labels = columns.find((line) => scoresIn(line) === most(columns)) ?? [];
  // Among many organizations, a few may be called Faith or Law.
  const isList = filled(labels).length > 3 * most(columns);
  return most(columns) > Math.max(1, most(rows)) && !isList;
}

/** The line with the most labels that are known headers, or stand right above a number. Then the one with most labels. */
export function guessHeaderRow(lines: readonly Line[]): number {
  const top = lines.slice(0, 2 * SEARCHED_ROWS);
  const isKnown = (cell: TrackerCell): boolean =>
    rosterLayouts().some((layout) => meaningOf(layout, textOf(cell).slice(0, 200)));
  const ranks = top.slice(0, SEARCHED_ROWS).map((line, row) => {
    const below = top.slice(row + 1);
    const isHeader = (cell: TrackerCell, index: number): boolean =>
      isLabel(cell) && (cellsUnder(below, index).slice(0, 1).some(isFigure) || isKnown(cell));
    return line.filter(isHeader).length + line.filter(isLabel).length / (line.length + 1);
  });
  return indexOfMost(ranks);
}

export type SkipReason = "a heading or total" | "the headers again" | "only sums" | "only a name";

/** Why each line under the header seems not to be an organization, if so. */
export function skipReasons(header: Line, body: readonly Line[]): (SkipReason | undefined)[] {
  const isListOfNames = body.every((line) => filled(line).length < 2);
  return body.map((line) => {
    const [cells, figures] = [filled(line), line.filter(isFigure)];
    const repeats = line.filter((cell, n) => isLabel(cell) && nameKey(textOf(cell)) === nameKey(textOf(header[n])));
    if (repeats.length > 0 && figures.length === 0 && repeats.length >= cells.length - 1) return "the headers again";
    if (readsAsTotal(textOf(cells[0])) || (cells.length === 1 && readsAsHeading(textOf(cells[0]))))
      return "a heading or total";
    if (figures.length > 0 && figures.every(({ isSum }) => isSum)) return "only sums";
    return cells.length < 2 && figures.length === 0 && !isListOfNames ? "only a name" : undefined;
  });
}

/** The lines to judge a column by: headings and totals would make numbers look like text, and names like repeats. */
export function withoutHeadings(header: Line, body: readonly Line[]): Line[] {
  const reasons = skipReasons(header, body);
  return body.filter((_, row) => !reasons[row]);
}

/** The columns that could hold the names, the likeliest first: the one with the most different values. */
export function nameColumns(header: Line, lines: readonly Line[], isTurned: boolean): number[] {
  // Turning makes columns of the titles too. The names usually have no label, and come after any title.
  const order = (index: number): number => (isTurned && !textOf(header[index]) ? -1 - index : index);
  const isTitle = (index: number): number => Number(textOf(header[index]).endsWith(":"));
  return [...header.keys()]
    .map((index) => ({ index, cells: cellsUnder(lines, index) }))
    .filter(({ cells }) => cells.length > 0 && isMostly(cells, isLabel))
    .map(({ index, cells }) => ({ index, count: unique(cells.map((cell) => nameKey(textOf(cell)))).length }))
    .sort((a, b) => b.count - a.count || isTitle(a.index) - isTitle(b.index) || order(a.index) - order(b.index))
    .map(({ index }) => index);
}
