import { LIMITS } from "../../common/limits.ts";
import { tidy } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import { GAMES, gameManifest, gameNamed, gamePerRoster } from "../../games/index.ts";
import { type Cell, cellText, isBlank, isEmpty, isSameText } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import {
  type ColumnOverrides,
  findHeaderRow,
  headerCount,
  matchHeaders,
  OURS,
  SEARCHED_ROWS,
} from "../../tables/headers.ts";
import { readsAsHeading } from "../../tables/headings.ts";
import { ACTED, type Column, type Layout } from "../../tables/layout.ts";
import type { Manifest } from "../../tables/manifest.ts";
import type { Adoption, Tracker } from "./types.ts";

/** A table with number columns of its own is proposed for a built-in game only if this many scores match. */
const MIN_MATCHING_SCORES = 3;
/** A column with only whole numbers up to this holds ratings, and not gold. */
const HIGHEST_RATING = 12;

/** One way to read a GM's table: a game, a header row and a mapping of columns. */
export interface TrackerReading {
  game: Game;
  layout: Layout;
  headerRow: number;
  /** The index of the GM's column for each of the game's. */
  matches: Record<string, number>;
  /** The GM's columns that become its scores, in a game that has none of its own. */
  scores: number[];
}

export function actorsLayout(game: Game, manifest?: Manifest): Layout {
  return game.setup.layouts(gameManifest(game, manifest)).find(({ name }) => name === game.actors) as Layout;
}

/**
 * Finds the header below any titles: the row with most of our headers or, if none has two, the first that is all
 * labels.
 */
function headerRowOf(layout: Layout, values: readonly Cell[][]): number {
  const best = findHeaderRow(layout, values);
  if (headerCount(layout, values[best] ?? []) > 1) return best;
  const isLabel = (cell: Cell): boolean => !isBlank(cell) && numberIn(cell) === undefined;
  const isHeader = (cells: readonly Cell[]): boolean =>
    cells.filter(isLabel).length > 1 && cells.every((cell) => isBlank(cell) || isLabel(cell));
  // Skip a row of group headings: it has fewer labels than the header row below it.
  const isGrouping = (cells: readonly Cell[], under: readonly Cell[] = []): boolean =>
    isHeader(under) && under.filter(isLabel).length > cells.filter(isLabel).length;
  const first = values
    .slice(0, SEARCHED_ROWS)
    .findIndex((cells, row) => isHeader(cells) && !isGrouping(cells, values[row + 1]));
  return first >= 0 ? first : best;
}

function bestCount(layout: Layout, values: readonly Cell[][]): number {
  return headerCount(layout, values[findHeaderRow(layout, values)] ?? []);
}

export function likeliestLayout(layouts: readonly Layout[], values: readonly Cell[][]): Layout {
  return layouts.reduce((best, layout) => (bestCount(layout, values) > bestCount(best, values) ? layout : best));
}

/** Whether most of a column's cells pass. A few may be headings, totals or typos. */
function mostly(body: readonly Cell[][], index: number, passes: (cell: Cell) => unknown): boolean {
  const cells = body.map((line) => line[index] ?? "").filter((cell) => !isEmpty(cell));
  return cells.length === 0 || cells.filter(passes).length > cells.length / 2;
}

/**
 * Checks a column's values, since a matching header is not enough: `Intelligence ●●○` is not a score, and `Wealth 3` is
 * not gold.
 */
function fits(
  { kind, choices, optional, range, rated }: Column,
  header: Cell,
  body: readonly Cell[][],
  index: number,
): boolean {
  if (kind !== "number")
    return (
      !choices || Boolean(optional) || mostly(body, index, (cell) => choices.some((choice) => isSameText(choice, cell)))
    );
  const [least, most] = range ?? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  const numbers = body.flatMap((line) => numberIn(line[index]) ?? []);
  const isRating =
    rated?.some((name) => isSameText(name, header)) &&
    numbers.length > 0 &&
    numbers.every((value) => Number.isInteger(value) && Math.abs(value) <= HIGHEST_RATING);
  return !isRating && mostly(body, index, (cell) => Number(numberIn(cell)) >= least && Number(numberIn(cell)) <= most);
}

export function proposeMatches(
  layout: Layout,
  values: readonly Cell[][],
  headerRow: number,
  overrides?: ColumnOverrides,
): Record<string, number> {
  const header = values[headerRow] ?? [];
  const body = values.slice(headerRow + 1);
  const indexes = matchHeaders(layout, header, overrides);
  const isAllOurs = ["Roll", "Result", ACTED, "ID"].every((column) => indexes.has(column));
  // We overwrite some columns, such as Status, so a GM's column may be used for one only if it is empty.
  const isFree = (index: number): boolean =>
    cellText(header[index] ?? "").endsWith(OURS) || body.every((cells) => isEmpty(cells[index]));
  const matches: Record<string, number> = {};
  for (const column of layout.columns) {
    const index = indexes.get(column.header)?.[0];
    if (index === undefined) continue;
    if (isAllOurs || (column.role ? isFree(index) : fits(column, header[index] ?? "", body, index)))
      matches[column.header] = index;
  }
  const isNames = (_: Cell, index: number): boolean =>
    !Object.values(matches).includes(index) &&
    body.some((cells) => !isBlank(cells[index])) &&
    !mostly(body, index, (cell) => numberIn(cell) !== undefined);
  const guess = header.findIndex(isNames);
  return matches.Name === undefined && guess >= 0 ? { ...matches, Name: guess } : matches;
}

/** The GM's columns of numbers or dice that are not matched to any of the game's. */
export function numberColumnsIn(values: readonly Cell[][], headerRow: number, matches: ColumnOverrides): number[] {
  const body = values.slice(headerRow + 1);
  const isNumberOrDice = (cell: Cell): boolean =>
    numberIn(cell) !== undefined || /^\d*d\d+( ?[+-] ?\d+)?$/i.test(cellText(cell));
  return [...(values[headerRow] ?? []).entries()]
    .filter(
      ([index, cell]) =>
        !isBlank(cell) && !/^(#|no\.?|id)$/i.test(cellText(cell)) && !Object.values(matches).includes(index),
    )
    .filter(([index]) => body.some((cells) => !isEmpty(cells[index])) && mostly(body, index, isNumberOrDice))
    .map(([index]) => index);
}

export function readAs(tracker: Tracker, game: Game, chosenRow?: number): TrackerReading {
  const { values } = tracker;
  const own = tracker.games.find(({ name }) => name === game.name);
  const layout = actorsLayout(game, own ? tracker.manifest : undefined);
  const headerRow = chosenRow ?? headerRowOf(layout, values);
  const matches = proposeMatches(layout, values, headerRow, own?.isThisTab ? own.columnOverrides : undefined);
  return {
    game,
    layout,
    headerRow,
    matches,
    scores: game.setup.takesScores ? numberColumnsIn(values, headerRow, matches).slice(0, LIMITS.scores) : [],
  };
}

/** Proposes a built-in game if the columns match its scores, and otherwise a game that uses the GM's own. */
export function proposeReading(tracker: Tracker): TrackerReading {
  const playing = tracker.games.find(({ isThisTab }) => isThisTab);
  if (playing) return readAs(tracker, gameNamed(playing.name));
  const readings = gamePerRoster(tracker.games.map(({ name }) => name)).map((game) => readAs(tracker, game));
  const likeliest = likeliestLayout(
    readings.map(({ layout }) => layout),
    tracker.values,
  );
  const reading = readings.find(({ layout }) => layout === likeliest) as TrackerReading;
  const own = GAMES.find(({ setup, actors }) => setup.takesScores && actors === reading.game.actors);
  const scores = reading.layout.columns.filter(({ header, range }) => range && header in reading.matches);
  const hasOwnScores =
    numberColumnsIn(tracker.values, reading.headerRow, reading.matches).length > 0 &&
    scores.length < MIN_MATCHING_SCORES;
  return own && hasOwnScores && !reading.game.setup.takesScores ? readAs(tracker, own) : reading;
}

export interface TrackerRow {
  name: string;
  /** Set if the row seems not to be an organization, with the reason. */
  guess?: "a heading or total" | "only sums" | "only a name";
}

/** `summing` marks the cells whose formula adds up or averages others. */
export function trackerRows(
  body: readonly Cell[][],
  summing: readonly boolean[][],
  matches: ColumnOverrides,
): TrackerRow[] {
  const nameAt = matches.Name ?? -1;
  const hasMore = (cells: Cell[]): boolean => cells.some((cell, index) => index !== nameAt && !isEmpty(cell));
  const named = body.map((cells, row) => ({ cells, row })).filter(({ cells }) => !isBlank(cells[nameAt]));
  const isListOfNames = !named.some(({ cells }) => hasMore(cells));
  return named.map(({ cells, row }): TrackerRow => {
    const name = tidy(cellText(cells[nameAt] ?? ""));
    const figures = cells.flatMap((cell, index) =>
      index !== nameAt && numberIn(cell) !== undefined ? [summing[row]?.[index]] : [],
    );
    if (readsAsHeading(name)) return { name, guess: "a heading or total" };
    if (figures.length > 0 && figures.every(Boolean)) return { name, guess: "only sums" };
    return { name, guess: isListOfNames || hasMore(cells) ? undefined : "only a name" };
  });
}

export function rowsOfTracker({ values, summing }: Tracker, { headerRow, matches }: TrackerReading): TrackerRow[] {
  return trackerRows(values.slice(headerRow + 1), summing.slice(headerRow + 1), matches);
}

/** The command that confirms a reading. */
export function adoptionOf({ sheet, values, conversions }: Tracker, reading: TrackerReading, skip: string[]): Adoption {
  const { game, headerRow, matches, scores } = reading;
  const header = values[headerRow] ?? [];
  return {
    type: "adopt",
    sheet,
    table: game.actors,
    game: game.name,
    conversions,
    scores,
    headerRow,
    header,
    matches,
    skip,
  };
}
