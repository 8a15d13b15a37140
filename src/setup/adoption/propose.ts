// Picks the dialog's initial choices. The server never calls this: it plays what the GM has confirmed.

import { LIMITS } from "../../common/limits.ts";
import { nameKey } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import { ORGANIZATIONS } from "../../engine/language/known-names.ts";
import { GAMES, gameNamed, gamePerRoster } from "../../games/index.ts";
import { isEmpty, isSameText } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { matchHeaders, OURS } from "../../tables/headers.ts";
import { isNeverPlayed, readsAsTotal } from "../../tables/headings.ts";
import { ACTED, type Column } from "../../tables/layout.ts";
import { asShown } from "../../tables/percentages.ts";
import {
  cellsUnder,
  guessHeaderRow,
  isFigure,
  isMostly,
  isPercentage,
  looksSideways,
  nameColumns,
} from "./guess-shape.ts";
import { numeralIn } from "./numerals.ts";
import { tablesBeside, withoutColumns } from "./other-tables.ts";
import { holdsNumbers, isHeaded } from "./played-table.ts";
import { guessRows, type RowGuesses, type SkipReason } from "./skip-reasons.ts";
import { isInFile, type Line, layoutFor, linesOf, splitAtHeader, type TrackerCell, textOf } from "./tracker.ts";
import type { Choices, Conversion, Tracker } from "./types.ts";

/** A column with only whole numbers up to this holds ratings, and not gold. */
const HIGHEST_RATING = 12;
/** Scores above this would decide any roll but a d100. */
const HIGHEST_BONUS = 20;

type Matches = Choices["matches"];

/** A table whose direction and header are settled. */
interface Headed {
  tracker: Tracker;
  header: Line;
  body: Line[];
  /** The lines to judge a column by: headings and totals would make numbers look like text, and names like repeats. */
  judged: Line[];
  /** The columns that belong to other tables. */
  beside: number[];
}

export interface Proposal {
  choices: Choices;
  /** The conversions that would make sense of this table. */
  offered: Conversion[];
  /** The columns that could hold the names. */
  nameColumns: number[];
  /** By name, the rows that seem not to be organizations. */
  skipReasons: Map<string, SkipReason>;
  rowGuesses: RowGuesses;
  /** The columns of each table that seems to stand beside this one. */
  tablesBeside: number[][];
}

function numbersIn(cells: readonly TrackerCell[]): number[] {
  return cells.flatMap(({ value, isPercent }) => numberIn(asShown(value, isPercent)) ?? numeralIn(value) ?? []);
}

function isWithin({ range }: Column, value: number): boolean {
  return !range || (value >= range[0] && value <= range[1]);
}

/** An alias is not enough: `Rank` may hold Captain, and `Wealth 3` is not gold. */
function fits({ kind, choices, optional, rated }: Column, header: string, cells: readonly TrackerCell[]): boolean {
  const isChoice = ({ value }: TrackerCell): boolean => Boolean(choices?.some((each) => isSameText(each, value)));
  if (kind !== "number") return !choices || Boolean(optional) || isMostly(cells, isChoice);
  const numbers = numbersIn(cells);
  const isRating =
    rated?.some((name) => isSameText(name, header)) &&
    numbers.length > 0 &&
    numbers.every((value) => Number.isInteger(value) && Math.abs(value) <= HIGHEST_RATING);
  return !isRating && isMostly(cells, isFigure);
}

function guessMatches({ tracker, header, body, judged, beside }: Headed, game: Game): Matches {
  const layout = layoutFor(tracker, game);
  const playing = tracker.games.find(({ isThisTab }) => isThisTab);
  const pinned = playing?.name === game.name ? playing.columnOverrides : {};
  const indexes = matchHeaders(layout, header.map(textOf), pinned);
  // A tab that plays has the columns of its game. A copy of one is known by these four.
  const isCopyOfOurs = ["Roll", "Result", ACTED, "ID"].every((column) => indexes.has(column));
  const { columns: ours } = playing ? layoutFor(tracker, gameNamed(playing.name)) : layout;
  const isMatch = (column: Column, index: number): boolean => {
    const text = textOf(header[index]);
    if ((playing || isCopyOfOurs) && ours.some((each) => each.header === column.header)) return true;
    // We overwrite some columns, such as Status, so a GM's column may be used for one only if it is empty.
    if (column.role) return text.endsWith(OURS) || body.every((line) => isEmpty(line[index]?.value));
    if (beside.includes(index)) return false;
    return (holdsNumbers(column) && isHeaded(layout, text, column)) || fits(column, text, cellsUnder(judged, index));
  };
  return Object.fromEntries(
    layout.columns.flatMap((column) => {
      const index = indexes.get(column.header)?.[0];
      return index !== undefined && isMatch(column, index) ? [[column.header, index]] : [];
    }),
  );
}

/** The GM's headed columns of figures, except for row numbers, totals, and marks such as an X. */
function figureColumns({ header, judged, beside }: Headed): number[] {
  return [...header.keys()].filter((index) => {
    if (beside.includes(index)) return false;
    const cells = cellsUnder(judged, index);
    const text = textOf(header[index]);
    const isMarks = cells.every((cell) => /^[x*]$/i.test(textOf(cell)));
    return !/^(#|no\.?|id|)$/i.test(text) && !readsAsTotal(text) && !isMarks && isMostly(cells, isFigure);
  });
}

/** The game's scores that the table has, with their numbers. */
function scoresIn({ tracker, judged }: Headed, game: Game, matches: Matches): { column: Column; numbers: number[] }[] {
  return layoutFor(tracker, game).columns.flatMap((column) => {
    const index = matches[column.header];
    return column.isScore && index !== undefined ? [{ column, numbers: numbersIn(cellsUnder(judged, index)) }] : [];
  });
}

function suitsConversion(table: Headed, game: Game, matches: Matches): boolean {
  const numbers = scoresIn(table, game, matches).flatMap((score) => score.numbers);
  return numbers.length > 0 && Boolean(game.setup.conversion?.suits(numbers));
}

/** A rulebook needs most of its scores in the table. One that the file plays also stays if most figures are its own. */
function isPlayedBy(table: Headed, game: Game): boolean {
  const matches = guessMatches(table, game);
  const scores = scoresIn(table, game, matches);
  const isValid = scores.every(({ column, numbers }) => isMostly(numbers, (value) => isWithin(column, value)));
  if (!isValid && !suitsConversion(table, game, matches)) return false;
  if (2 * scores.length > layoutFor(table.tracker, game).columns.filter(({ isScore }) => isScore).length) return true;
  if (!isInFile(table.tracker, game)) return false;
  const figures = figureColumns(table);
  // A bare list of names is a list of organizations, and no reason to put their game aside.
  if (figures.length === 0) return game.actors === ORGANIZATIONS;
  return 2 * figures.filter((index) => Object.values(matches).includes(index)).length > figures.length;
}

function guessGame(table: Headed): Game {
  const { games } = table.tracker;
  const playing = games.find(({ isThisTab }) => isThisTab);
  if (playing) return gameNamed(playing.name);
  const usual = gamePerRoster(games.map(({ name }) => name));
  const known =
    usual.find((game) => !game.setup.takesScores && isPlayedBy(table, game)) ??
    usual.find(({ setup }) => setup.takesScores);
  if (known) return known;
  const columns = figureColumns(table).map((index) => cellsUnder(table.judged, index));
  const isOutOf100 = (cells: TrackerCell[]): boolean =>
    2 * numbersIn(cells).filter((value) => value > HIGHEST_BONUS && value <= 100).length >= cells.length;
  const percentages = columns.filter((cells) => cells.some(isPercentage));
  const isD100 = 2 * percentages.length > columns.length || (columns.length > 0 && columns.every(isOutOf100));
  return GAMES.find(({ setup }) => setup.takesScores && Boolean(setup.readsPercentages) === isD100) as Game;
}

function guessSkipped(
  { header, body }: Headed,
  guesses: RowGuesses,
  { Name = -1, ID = -1 }: Matches,
): Map<string, SkipReason> {
  const reasons = guesses.reasons.map((reason, row) => {
    const name = textOf(body[row]?.[Name]);
    if (textOf(body[row]?.[ID]) && reason !== "the headers again") return { name };
    return { name, reason: reason ?? (isNeverPlayed(name, textOf(header[Name])) ? "a heading or total" : undefined) };
  });
  // Rows are skipped by name, so a heading must not take an organization of the same name with it.
  const playing = new Set(reasons.filter(({ reason }) => !reason).map(({ name }) => nameKey(name)));
  return new Map(
    reasons.flatMap(({ name, reason }) => (name && reason && !playing.has(nameKey(name)) ? [[name, reason]] : [])),
  );
}

function withNames(matches: Matches, candidates: readonly number[]): Matches {
  const Name = matches.Name ?? candidates.find((index) => !Object.values(matches).includes(index));
  return Name === undefined ? matches : { ...matches, Name };
}

/** The conversions and, in a game that takes the GM's own, the scores. Each depends on the other. */
function proposeNumbers(
  table: Headed,
  game: Game,
  matches: Matches,
  chosen: Partial<Choices>,
): Pick<Choices, "conversions" | "scores"> & Pick<Proposal, "offered"> {
  const has = (index: number, test: (cell: TrackerCell) => boolean): boolean =>
    cellsUnder(table.judged, index).some(test);
  const isNumeral = ({ value }: TrackerCell): boolean => numeralIn(value) !== undefined;
  const own = game.setup.takesScores ? figureColumns(table).filter((n) => !Object.values(matches).includes(n)) : [];
  const matched = layoutFor(table.tracker, game)
    .columns.filter(holdsNumbers)
    .flatMap(({ header }) => matches[header] ?? []);

  const offered: Conversion[] = [];
  if ([...own, ...matched, ...(chosen.scores ?? [])].some((index) => has(index, isNumeral))) offered.push("numerals");
  if (suitsConversion(table, game, matches)) offered.push("scores");
  // Scores that are valid as they stand may well be meant so.
  const areScoresValid = scoresIn(table, game, matches).every(({ column, numbers }) =>
    numbers.every((value) => isWithin(column, value)),
  );
  const conversions = offered.filter(
    (each) => chosen.conversions?.includes(each) ?? (each !== "scores" || !areScoresValid),
  );

  const isPlayable = (index: number): boolean =>
    (conversions.includes("numerals") || !has(index, isNumeral)) &&
    (Boolean(game.setup.readsPercentages) || !has(index, isPercentage));
  return { offered, conversions, scores: chosen.scores ?? own.filter(isPlayable).slice(0, LIMITS.scores) };
}

/** Keeps what the GM has `chosen`, and guesses the rest to suit it. */
export function propose(tracker: Tracker, chosen: Partial<Choices> = {}): Proposal {
  const playing = tracker.games.find(({ isThisTab }) => isThisTab);
  const [rows, columns] = [linesOf(tracker, false), linesOf(tracker, true)];
  const isTurned = chosen.isTurned ?? (!playing && looksSideways(rows, columns));
  const lines = isTurned ? columns : rows;
  const headerRow = chosen.headerRow ?? (playing && !isTurned ? playing.headerRow : guessHeaderRow(lines));
  const { header, body } = splitAtHeader(lines, { isTurned, headerRow });
  const others = tablesBeside(header, body, chosen.matches?.Name);
  const beside = others.flat();
  const rowGuesses = guessRows(
    withoutColumns(header, beside),
    body.map((line) => withoutColumns(line, beside)),
  );
  const table = { tracker, header, body, beside, judged: body.filter((_, row) => !rowGuesses.reasons[row]) };
  const game = chosen.game ? gameNamed(chosen.game) : guessGame(table);
  const names = nameColumns(header, table.judged.length > 0 ? table.judged : body, isTurned).filter(
    (index) => !beside.includes(index),
  );
  const matches = chosen.matches ?? withNames(guessMatches(table, game), names);
  const { offered, conversions, scores } = proposeNumbers(table, game, matches, chosen);
  const skipped = guessSkipped(table, rowGuesses, matches);
  const skip = chosen.skip ?? [...skipped.keys()];
  return {
    choices: { isTurned, headerRow, game: game.name, matches, conversions, scores, skip },
    offered,
    nameColumns: names,
    skipReasons: skipped,
    rowGuesses,
    tablesBeside: others,
  };
}
