// Guesses from the cells alone: which way the table runs, and where its headers and names are.

import { once, unique } from "../../common/lists.ts";
import { nameKey } from "../../common/text.ts";
import { GAMES } from "../../games/index.ts";
import { cellText, isEmpty } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { headerKey, meaningOf, SEARCHED_ROWS } from "../../tables/headers.ts";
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

export function isKnownHeader(text: string): boolean {
  return rosterLayouts().some((layout) => meaningOf(layout, text.slice(0, 200)));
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

export function isLabel(cell: TrackerCell): boolean {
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

/** Whether a line of labels stands over at least two rows, each with a name and two figures. */
function headsTable(line: Line, below: readonly Line[]): boolean {
  const rows = below.filter((each) => filled(each).length > 1).slice(0, 2);
  const isRow = (row: Line): boolean =>
    row.some(isLabel) && row.filter((cell, n) => isFigure(cell) && textOf(line[n])).length > 1;
  return !line.some(isFigure) && rows.length === 2 && rows.every(isRow);
}

/** The line with the most labels that are known headers, or stand right above a number. Then the one with most labels. */
export function guessHeaderRow(lines: readonly Line[]): number {
  const top = lines.slice(0, 2 * SEARCHED_ROWS);
  // A second table further down must not win by being wider.
  const firstTable = top.findIndex((line, row) => headsTable(line, top.slice(row + 1)));
  const ranks = top.slice(0, Math.min(SEARCHED_ROWS, firstTable + 1 || SEARCHED_ROWS)).map((line, row) => {
    const below = top.slice(row + 1);
    const isHeader = (cell: TrackerCell, index: number): boolean =>
      isLabel(cell) && (cellsUnder(below, index).slice(0, 1).some(isFigure) || isKnownHeader(textOf(cell)));
    return line.filter(isHeader).length + line.filter(isLabel).length / (line.length + 1);
  });
  return indexOfMost(ranks);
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
