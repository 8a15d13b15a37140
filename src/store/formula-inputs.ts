// Sheets recalculates a custom function only when an argument changes, so one that reads the file must also be given
// the cells that it reads. This file says which those are.

import { last } from "../common/lists.ts";
import type { Game } from "../engine/game/game.ts";
import { TEMPLATES } from "../engine/language/known-names.ts";
import { gamesIn, tableGameIn } from "../games/index.ts";
import { type Area, covers } from "../tables/address.ts";
import type { Draft } from "../tables/draft.ts";
import { OPEN, type Reference } from "../tables/formula-syntax.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { namedByRules } from "./named-by-rules.ts";

/** What a function reads of one tab, besides its headers. */
export interface Input {
  table: Table;
  columns: "all" | readonly string[];
}

export interface FileReader {
  /** How many arguments have a meaning. Any after them only make Sheets recalculate. */
  parameters: number;
  /** The tables that are given as arguments, by position. */
  tables?: Readonly<Record<number, string>>;
  /** Set if it reads whole rosters. It is how many columns its result fills. */
  width?: number;
  inputs(draft: Draft): Input[];
}

/** The tabs that say how a plain check goes. */
export const RULES_OF_CHECKS = ["Scores", "Outcomes", SETTINGS.name];

function wholeTabs(draft: Draft, names: readonly string[]): Input[] {
  return names.flatMap((name) => draft.optional(name) ?? []).map((table) => ({ table, columns: "all" }));
}

function wholeGames(draft: Draft, games: readonly (Game | undefined)[]): Input[] {
  const names = games.flatMap((game) => game?.setup.layouts(draft.manifest).map(({ name }) => name) ?? []);
  return wholeTabs(draft, names.length > 0 ? [...names, SETTINGS.name] : []);
}

/** An unedited game is the same in every file. An edited one may name the roster's columns, but reads no row. */
function rulesOfChecks(draft: Draft): Input[] {
  const game = tableGameIn(draft.source);
  if (!game || !draft.manifest.ownRules) return [];
  const headers = wholeTabs(draft, [game.actors]).map(({ table }) => ({ table, columns: [] }));
  return [...wholeTabs(draft, RULES_OF_CHECKS), ...headers];
}

function namesOfRows(draft: Draft): Input[] {
  return draft.rosters().map((table) => {
    const { key, qualifier } = table.layout;
    return { table, columns: qualifier ? [key, qualifier, "ID"] : [key, "ID"] };
  });
}

/** The game that ORG_OVERVIEW shows. */
export function mainGameIn(source: Draft["source"]): Game | undefined {
  return tableGameIn(source) ?? gamesIn(source)[0];
}

const LOG_READER: FileReader = { parameters: 3, tables: { 0: "Log" }, inputs: namesOfRows };

/** The custom functions that read the file, by name. */
export const FILE_READERS: ReadonlyMap<string, FileReader> = new Map<string, FileReader>([
  ["ORG_ODDS", { parameters: 4, inputs: rulesOfChecks }],
  ["ORG_LAST", LOG_READER],
  ["ORG_HISTORY", LOG_READER],
  ["ORG_OVERVIEW", { parameters: 1, width: 4, inputs: (draft) => wholeGames(draft, [mainGameIn(draft.source)]) }],
  ["ORG_FORECAST", { parameters: 3, width: 5, inputs: (draft) => wholeGames(draft, gamesIn(draft.source)) }],
  [
    "ORG_OPTIONS",
    {
      parameters: 5,
      tables: { 0: "Organizations", 1: "Actions", 3: "Bonuses" },
      width: 6,
      inputs: (draft) => wholeGames(draft, [tableGameIn(draft.source)]),
    },
  ],
]);

/**
 * Returns a test for the columns that the rules can read: ours, and those of the GM's own that a rule names. The
 * rest may be left out of a formula's ranges, which lets it stand in one of them.
 */
export function columnsInPlay(inputs: readonly Input[]): (table: Table, index: number) => boolean {
  const isRead = (table: Table, column: string): boolean =>
    (table.owns(column) && column !== "About") ||
    table.name === TEMPLATES ||
    (table.name === "Actions" && /^per /i.test(table.header(column)));
  const isNamed = namedByRules(inputs.flatMap(({ table, columns }) => (columns === "all" ? table : [])));
  return (table, index) => {
    const column = table.columns().find((each) => table.indexOf(each) === index);
    return column !== undefined && (isRead(table, column) || isNamed(table, table.header(column)));
  };
}

export function wholeColumn(column: number): Area {
  return { row: 0, column, rows: OPEN, columns: 1 };
}

/** Whether the references, between them, take in all of an area. */
export function areCovering(references: readonly Reference[], area: Reference): boolean {
  const own = references.filter(({ tab = "" }) => tab.toLowerCase() === area.tab?.toLowerCase());
  const isCovered = (column: number): boolean =>
    own.some((each) => covers(each, area.row, column) && each.row + each.rows >= area.row + area.rows);
  return area.columns === OPEN
    ? own.some((each) => each.columns === OPEN && covers(each, area.row, 0))
    : Array.from({ length: area.columns }, (_, n) => area.column + n).every(isCovered);
}

/** Joins areas of one column each, given from left to right, wherever they touch. */
export function joined(tab: string, areas: readonly Area[]): Reference[] {
  const runs: Reference[] = [];
  for (const area of areas) {
    const run = last(runs);
    if (run && run.column + run.columns === area.column) run.columns++;
    else runs.push({ ...area, tab });
  }
  return runs;
}

/** The indexes of the columns whose cells are read. */
export function indexesRead({ table, columns }: Input): number[] {
  const read = table.columns().filter((column) => columns === "all" || columns.includes(column));
  return read.map((column) => Number(table.indexOf(column)));
}
