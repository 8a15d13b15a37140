// What the dialog asks the GM to check: guesses that could be wrong, and cells that a roll would refuse.

import { groupBy } from "../../common/lists.ts";
import { refusalsOf } from "../../common/refusal.ts";
import { counted, listed, listedFew, nameKey, quote } from "../../common/text.ts";
import { parseDice } from "../../dice/notation.ts";
import { looseField, numberIn } from "../../tables/field.ts";
import { meaningOf } from "../../tables/headers.ts";
import { filled, isFigure, isPercentage, readsAsScore } from "./guess-shape.ts";
import { withoutColumns } from "./other-tables.ts";
import type { PlayedCell, PlayedColumn, PlayedRow, PlayedTable } from "./played-table.ts";
import type { Proposal } from "./propose.ts";
import { addressOf, isInFile, type Line, type TrackerCell, textOf } from "./tracker.ts";
import type { Choices, Tracker } from "./types.ts";

const EXAMPLES = 3;

interface Reading {
  tracker: Tracker;
  /** What the GM has settled, and need not be asked about. */
  chosen: Partial<Choices>;
  proposal: Proposal;
  table: PlayedTable;
  playing: PlayedRow[];
}

function aboutDirection({ chosen, proposal, table, playing }: Reading): string[] {
  const scores = table.columns.map(({ header }) => header).filter(readsAsScore);
  if (proposal.choices.isTurned) {
    const turned = `The labels down the side read like scores (${listedFew(scores, EXAMPLES)}), so the table is turned.`;
    return chosen.isTurned ? [] : [`${turned} If they are organizations, untick Turn the table.`];
  }
  const names = playing.map(({ name }) => name).filter(readsAsScore);
  return names.length > scores.length && chosen.isTurned === undefined
    ? [
        `Some names read like scores (${listedFew(names, EXAMPLES)}). If your organizations run across, tick Turn the table.`,
      ]
    : [];
}

function aboutHeader({ tracker, table }: Reading): string[] {
  const number = table.header.find(({ value }) => numberIn(value) !== undefined);
  const cure = "If your table has no headers, cancel and add them";
  return number ? [`${addressOf(tracker, number)} holds a number, but is taken for a header. ${cure}.`] : [];
}

function aboutNames({ tracker, chosen, proposal, table, playing }: Reading): string[] {
  const { matches } = proposal.choices;
  const { layout, columns, header, rows } = table;
  const nameAt = matches.Name;
  if (nameAt === undefined) return [];
  const where = ({ cells }: PlayedRow): string => addressOf(tracker, cells[nameAt] as TrackerCell);
  const called = (index: number): string =>
    columns[index]?.header || `the one at ${addressOf(tracker, header[index] as TrackerCell)}`;
  const doubts: string[] = [];

  const others = proposal.nameColumns.filter((index) => !columns[index]?.ours);
  if (!chosen.matches && others.length > 0 && meaningOf(layout, columns[nameAt]?.header ?? "")?.column !== layout.key)
    doubts.push(
      `No column is headed Name. The names are taken from ${called(nameAt)}, and not ${called(others[0] ?? 0)}.`,
    );

  const qualifierAt = matches[layout.qualifier ?? ""] ?? -1;
  const namesakes = [
    ...groupBy(playing, ({ name, cells }) => nameKey(`${name}|${textOf(cells[qualifierAt])}`)).values(),
  ];
  for (const same of namesakes.filter(({ length }) => length > 1).slice(0, EXAMPLES))
    doubts.push(
      `${quote(same[0]?.name ?? "")} is in ${listedFew(same.map(where), EXAMPLES)}. They cannot roll until their names differ.`,
    );

  const { reasons } = proposal.rowGuesses;
  const hasFigures = ({ cells }: PlayedRow): boolean =>
    withoutColumns(cells, proposal.tablesBeside.flat()).some(isFigure);
  const nameless = rows.filter((row, n) => !row.name && !reasons[n] && hasFigures(row));
  if (nameless.length > 0)
    doubts.push(`There is no name in ${listedFew(nameless.map(where), EXAMPLES)}, so those numbers are not played.`);
  if (playing.length === 0) doubts.push("No row would play. Check the headers and the names.");
  return doubts;
}

/** Figures above the header, other than labelled ones such as `Season: 3`. */
function aboutTitles({ tracker, chosen, table: { titles } }: Reading): string[] {
  const figures = titles
    .filter((line) => !textOf(filled(line)[0]).endsWith(":"))
    .flatMap((line) => line.filter(isFigure));
  if (chosen.headerRow !== undefined || figures.length < 2) return [];
  const where = addressOf(tracker, figures[0] as TrackerCell);
  return [`The numbers above the headers, from ${where}, are left alone. To play them instead, choose their headers.`];
}

function secondTableAt(tracker: Tracker, headers: Line): string {
  const cells = filled(headers);
  const where = addressOf(tracker, cells[0] ?? (headers[0] as TrackerCell));
  return `${where} looks like the start of a second table (${listedFew(cells.map(textOf), EXAMPLES)})`;
}

function aboutTablesBelow({ tracker, proposal, table }: Reading): string[] {
  return proposal.rowGuesses.tablesBelow.flatMap(({ headerAt, rows, isReordered }) => {
    const named = rows.flatMap((row) => table.rows[row] ?? []).filter(({ isNeverPlayed }) => !isNeverPlayed);
    const headers = withoutColumns(table.rows[headerAt]?.cells ?? [], proposal.tablesBeside.flat());
    const seen = `${secondTableAt(tracker, headers)}${isReordered ? ", with its columns in another order" : ""}`;
    if (named.length === 0) return `${seen}, so it is left alone.`;
    const playing = named.filter(({ plays }) => plays);
    const names = listedFew(
      (playing.length > 0 ? playing : named).map(({ name }) => name),
      EXAMPLES,
    );
    if (playing.length === 0) {
      const cure = isReordered ? "cancel, and put its columns in the first table's order" : "untick it below";
      return `${seen}, so its rows are left alone: ${names}. To play them, ${cure}.`;
    }
    const misread = table.columns.flatMap(({ header, isNumber }, n) => {
      const theirs = textOf(headers[n]);
      return isNumber && theirs && nameKey(theirs) !== nameKey(header) ? `${theirs} counts as ${header}` : [];
    });
    const effect = misread.length > 0 ? `, so ${listedFew(misread, EXAMPLES)}` : "";
    return `${seen}, but ${names} will be played by the first table's headers${effect}.`;
  });
}

function aboutTablesBeside({ tracker, proposal, table: { game, header, columns } }: Reading): string[] {
  const cure = game.setup.takesScores ? "tick its scores below" : "choose its columns below";
  return proposal.tablesBeside
    .filter((indexes) => !indexes.some((n) => columns[n]?.isNumber))
    .map((indexes) =>
      secondTableAt(
        tracker,
        indexes.flatMap((n) => header[n] ?? []),
      ),
    )
    .map((seen) => `${seen}, so it is left alone. If it is part of this one, ${cure}.`);
}

function aboutTotals({ chosen, proposal, table }: Reading): string[] {
  const rows = proposal.rowGuesses.totals
    .flatMap(({ row }) => table.rows[row] ?? [])
    .filter(({ isNeverPlayed }) => !isNeverPlayed);
  return (chosen.skip ? [] : [false, true]).flatMap((isPlayed) => {
    const names = rows.filter(({ plays }) => plays === isPlayed).map(({ name }) => name);
    const outcome = isPlayed
      ? "That may be chance, so it is played. If it is a total, leave it alone below."
      : "It is left alone as a total. To play it, untick it below.";
    return names
      .slice(0, isPlayed ? EXAMPLES : undefined)
      .map((name) => `${quote(name)} is the exact sum of other rows. ${outcome}`);
  });
}

function aboutGame({ tracker, chosen, table: { game, columns, added } }: Reading): string[] {
  const lacking = added.filter(({ isScore }) => isScore).map(({ header }) => header);
  if (lacking.length > 0)
    return [`No column was found for ${listed(lacking)}. What is missing is added, and starts blank.`];
  if (!game.setup.takesScores) return [];
  if (!columns.some(({ isScore }) => isScore))
    return ["No column is a score, so there is nothing to roll yet. Tick one below, or choose a rulebook as the game."];
  return chosen.game || isInFile(tracker, game)
    ? []
    : ["Guildsheet cannot tell from a table which dice you roll. Check them under The game."];
}

/** Columns that have figures and will not be rolled, although the GM has not said so. */
function aboutUnplayedColumns({
  tracker,
  chosen,
  proposal,
  table: { game, columns, header },
  playing,
}: Reading): string[] {
  return columns.flatMap((column, index) => {
    if (!column.isNumber && proposal.tablesBeside.flat().includes(index)) return [];
    const cells = filled(playing.map((row) => row.cells[index]));
    const name = column.header || addressOf(tracker, header[index] as TrackerCell);
    if (!game.setup.readsPercentages && (column.isNumber || game.setup.takesScores) && cells.some(isPercentage))
      return `${name} holds percentages, which can be rolled only on d100. With these dice, 60% is 0.6.`;
    if (!game.setup.takesScores || chosen.scores || column.ours || column.isScore) return [];
    if (cells.some(({ value }) => typeof value === "object"))
      return `${name} holds dates, so it is not a score. Sheets turns a rating such as 3/5 into a date: type it as 3.`;
    if (!cells.some((cell) => /^[+-]?\d/.test(textOf(cell)) || isFigure(cell))) return [];
    if (!column.header) return `${name} is empty, so the numbers under it are not a score. Cancel, and type a header.`;
    const word = cells.find((cell) => !isFigure(cell));
    return word
      ? `${name} is not taken for a score, since ${addressOf(tracker, word)} holds ${quote(textOf(word))}.`
      : [];
  });
}

/** Why a roll would refuse this cell, if it would. */
export function faultIn(
  tracker: Tracker,
  game: PlayedTable["game"],
  column: PlayedColumn,
  cell: PlayedCell,
): string | undefined {
  if (!column.isNumber) return undefined;
  const field = looseField(cell.played, column.header, addressOf(tracker, cell), () => tracker.decimalMark);
  // The limits of a game that the GM can edit are in its Scores tab, which the dialog has not read.
  const range = isInFile(tracker, game) && tracker.manifest.ownRules ? undefined : column.ours?.range;
  const read = (): unknown => {
    if (range) return field.whole(...range);
    return /^\d*d\d/i.test(textOf(cell)) ? parseDice(field.text(), field.fail) : field.number();
  };
  return refusalsOf([read])[0]?.message;
}

function aboutCells({ tracker, table: { game, columns }, playing }: Reading): string[] {
  const faults = playing.flatMap(({ cells }) =>
    columns.flatMap((column, n) => faultIn(tracker, game, column, cells[n] as PlayedCell) ?? []),
  );
  const more = faults.length - EXAMPLES;
  return [...faults.slice(0, EXAMPLES), ...(more > 0 ? [`A roll would refuse ${counted(more, "more cell")}.`] : [])];
}

export function doubtsAbout(
  tracker: Tracker,
  chosen: Partial<Choices>,
  proposal: Proposal,
  table: PlayedTable,
): string[] {
  const reading = { tracker, chosen, proposal, table, playing: table.rows.filter(({ plays }) => plays) };
  return [
    aboutDirection,
    aboutHeader,
    aboutTitles,
    aboutTablesBelow,
    aboutTablesBeside,
    aboutTotals,
    aboutNames,
    aboutGame,
    aboutUnplayedColumns,
    aboutCells,
  ].flatMap((about) => about(reading));
}
