// The dialog's preview and the server's write both come from `playedTable`, so they cannot disagree. It guesses nothing.

import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { counted, listed, nameKey } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import { gameNamed } from "../../games/index.ts";
import type { Cell } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { headerKey, meaningOf } from "../../tables/headers.ts";
import { isNeverPlayed } from "../../tables/headings.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import { asShown } from "../../tables/percentages.ts";
import { numeralIn } from "./numerals.ts";
import { addressOf, type Line, layoutFor, linesOf, splitAtHeader, type TrackerCell, textOf } from "./tracker.ts";
import type { Adoption, Choices, Conversion, Tracker } from "./types.ts";

export interface PlayedColumn {
  /** The GM's header. */
  header: string;
  /** The game's column that it is played as, if any. */
  ours?: Column;
  isScore: boolean;
  /** Whether the rules read numbers from it. */
  isNumber: boolean;
}

export interface PlayedCell extends TrackerCell {
  /** What the rules will read. */
  played: Cell;
  conversions: Conversion[];
}

export interface PlayedRow {
  name: string;
  cells: PlayedCell[];
  plays: boolean;
  /** It could not play under this name, whatever the GM chooses. */
  isNeverPlayed: boolean;
}

export interface PlayedTable {
  game: Game;
  layout: Layout;
  /** The lines above the header. */
  titles: Line[];
  header: Line;
  columns: PlayedColumn[];
  /** Every line under the header, including headings, totals and gaps. */
  rows: PlayedRow[];
  /** The game's columns that the table lacks. */
  added: Column[];
  /** Turning or converting would change the GM's cells, so play moves to a copy. */
  isCopy: boolean;
}

export function holdsNumbers({ kind, role }: Column): boolean {
  return kind === "number" && !role;
}

function playedCell(cell: TrackerCell, column: PlayedColumn | undefined, game: Game, chosen: Conversion[]): PlayedCell {
  const conversions: Conversion[] = [];
  let played = game.setup.readsPercentages ? asShown(cell.value, cell.isPercent) : cell.value;
  const convert = (conversion: Conversion, to: number | undefined): void => {
    if (to === undefined || !chosen.includes(conversion)) return;
    played = to;
    conversions.push(conversion);
  };
  if (column?.isNumber) convert("numerals", numeralIn(played));
  const score = column?.isScore ? numberIn(played) : undefined;
  if (score !== undefined) convert("scores", game.setup.conversion?.convert(score));
  return { ...cell, played, conversions };
}

export function playedTable(tracker: Tracker, choices: Choices): PlayedTable {
  const { isTurned, matches, scores, conversions } = choices;
  const game = gameNamed(choices.game);
  const layout = layoutFor(tracker, game);
  const { titles, header, body } = splitAtHeader(linesOf(tracker, isTurned), choices);
  const columns = header.map((cell, index): PlayedColumn => {
    const ours = layout.columns.find((column) => matches[column.header] === index);
    const isScore = ours ? Boolean(ours.isScore) : Boolean(game.setup.takesScores) && scores.includes(index);
    return { header: textOf(cell), ours, isScore, isNumber: ours ? holdsNumbers(ours) : isScore };
  });
  const skipped = new Set(choices.skip.map(nameKey));
  const [nameAt = -1, idAt = -1] = [matches.Name, matches.ID];
  const rows = body.map((line): PlayedRow => {
    const name = textOf(line[nameAt]);
    const isNever = !name || (!textOf(line[idAt]) && isNeverPlayed(name, textOf(header[nameAt])));
    const plays = !isNever && !skipped.has(nameKey(name));
    const cells = line.map((cell, n) => playedCell(cell, columns[n], game, plays ? conversions : []));
    return { name, cells, plays, isNeverPlayed: isNever };
  });
  return {
    game,
    layout,
    titles,
    header,
    columns,
    rows,
    added: layout.columns.filter((column) => matches[column.header] === undefined),
    isCopy: isTurned || rows.some(({ cells }) => cells.some((cell) => cell.conversions.length > 0)),
  };
}

/** Refuses a table that could not be played at all. The dialog shows the same refusal before the GM confirms. */
export function checkPlayable(tracker: Tracker, { game, layout, header, columns, rows, added }: PlayedTable): void {
  if (tracker.games.some(({ name, isThisTab }) => isThisTab && gameNamed(name).actors !== game.actors))
    refuse(`${tracker.name} plays by other rules already: open another tab.`);
  const where = (index: number): string => addressOf(tracker, header[index] as TrackerCell);
  if (added.some((column) => column.header === layout.key)) refuse("Choose the column that holds the names.");
  if (rows.filter(({ plays }) => plays).length > layout.maxRows)
    refuse(`${tracker.name} has more than ${counted(layout.maxRows, "row")}: split it first.`);
  const scores = columns.filter(({ isScore, ours }) => isScore && !ours);
  if (scores.length > LIMITS.scores) refuse(`A game can have ${LIMITS.scores} scores: untick some.`);
  const keys = columns.map((column) => headerKey(column.header));
  for (const score of scores) {
    const same = [...keys.keys()].filter((index) => keys[index] === headerKey(score.header));
    if (!score.header) refuse(`${where(columns.indexOf(score))} is empty: type the score's name there.`);
    if (same.length > 1) refuse(`${listed(same.map(where))} have the same header: rename one of them.`);
  }
  for (const column of added.filter(holdsNumbers)) {
    const index = columns.findIndex((theirs) => isHeaded(layout, theirs.header, column));
    const cure = `choose it as the ${column.header} column, or rename it`;
    if (index >= 0) refuse(`${where(index)} is headed ${column.header}, and there cannot be two: ${cure}.`);
  }
}

/** Whether a header is the column's own name, as in `might` or `Might (Str)`, and not an alias. */
export function isHeaded(layout: Layout, header: string, column: Column): boolean {
  return meaningOf(layout, header)?.column === column.header && headerKey(header).startsWith(headerKey(column.header));
}

/** The cells of the copy. It holds no formulas, so it leaves out totals, which would never update, and any other skipped row with numbers. */
export function valuesOfCopy({ layout, titles, header, columns, rows }: PlayedTable): Cell[][] {
  const isTotal = ({ plays, name, cells }: PlayedRow): boolean =>
    !plays && cells.some(({ played, isSum }) => isSum || (name && numberIn(played) !== undefined));
  return [
    ...titles.map((line) => line.map(({ value }) => value)),
    header.map((cell, n) => (!textOf(cell) && columns[n]?.ours?.header === layout.key ? layout.key : cell.value)),
    ...rows.filter((row) => !isTotal(row)).map(({ cells }) => cells.map(({ played }) => played)),
  ];
}

/** The command that confirms the GM's choices. */
export function adoptionOf(tracker: Tracker, choices: Choices): Adoption {
  const header = linesOf(tracker, choices.isTurned)[choices.headerRow] ?? [];
  const skip = unique(choices.skip);
  return { ...choices, type: "adopt", sheet: tracker.sheet, header: header.map(({ value }) => value), skip };
}
