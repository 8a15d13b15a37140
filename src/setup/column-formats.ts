import { LIMITS } from "../common/limits.ts";
import { unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { RULE_HEADERS } from "../engine/language/known-names.ts";
import { gameOf, gamesIn } from "../games/index.ts";
import { spansOf } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { CHECK_BY_HAND, toneOf } from "../log/wording.ts";
import type { Transaction } from "../store/transaction.ts";
import type { ColumnFormats, Sheet, Workbook } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import type { Colouring, Tone } from "../tables/layout.ts";
import { type Column, numberColumn, startingWith } from "../tables/layout.ts";
import { WARNING } from "../tables/marks.ts";
import type { Table } from "../tables/table.ts";

/** The runs of rows that get checkboxes and dropdowns: all below the header, except those that are skipped. */
export function rowsToFormat(
  sheet: Sheet,
  headerRow: number,
  isSkipped: (row: number) => boolean,
): ColumnFormats["body"] {
  const rows = Array.from({ length: sheet.maxRows() }, (_, row) => row).filter(
    (row) => row > headerRow && !isSkipped(row),
  );
  return spansOf(rows).map(([first, end]) => ({ row: first, rows: end - first + 1 }));
}

/** Skips a roster's headings and totals. */
function bodyRows(sheet: Sheet, table: Table): ColumnFormats["body"] {
  const listed = new Set(table.layout.roster ? unlessRefused(() => table.rows) : table.allRows);
  const skipped = new Set(
    table.allRows.filter((row) => row.name && !listed.has(row) && listed.size > 0).map(({ index }) => index),
  );
  return rowsToFormat(sheet, table.headerRow, (row) => skipped.has(row));
}

/**
 * Gives a column its dropdown of names. For one table it points at a range, which stays current. For two it has to be a
 * fixed list, which `refreshNameLists` updates.
 */
function withNameDropdown(
  book: Workbook,
  draft: Draft,
  column: Column,
): Omit<ColumnFormats["columns"][number], "index"> {
  const tables = (column.dropdown && !column.choices ? (column.names ?? []) : []).flatMap(
    (name) => draft.optional(name) ?? [],
  );
  const [first, second] = tables;
  const names = tables.flatMap((table) => unlessRefused(() => table.rows.map(({ name }) => name)) ?? []);
  if (second && names.length > 0 && names.length <= LIMITS.dropdownItems)
    return { column: { ...column, choices: unique(names) } };
  const [sheet, index] = [first && book.tab(first.name)?.sheet, first?.indexOf(first.layout.key)];
  if (!first || !sheet || index === undefined) return { column };
  const area = { row: first.headerRow + 1, column: index, rows: sheet.maxRows() - first.headerRow - 1, columns: 1 };
  return { column, dropdown: area.rows > 0 ? { sheet, area } : undefined };
}

/** Colour rules for cells that show a result: these games' outcomes, then refusals and warnings. */
function outcomeColours(draft: Draft, games: readonly Game[]): Colouring[] {
  const outcomes = games.flatMap((game) => unlessRefused(() => game.view.outcomes(draft)) ?? []);
  return [
    // The longest go first, so that "Success at a cost" is not coloured as Success.
    ...outcomes
      .sort((a, b) => b.name.length - a.name.length)
      .map(({ name, countsAs }) => ({ startsWith: name, tone: toneOf(countsAs) as Tone })),
    ...startingWith([...Object.values(WARNING), CHECK_BY_HAND], "wary"),
  ];
}

/** The formats that depend on the rules, by header: colours for outcomes and scores, and dropdown choices. */
function formatsFromRules(draft: Draft, table: string): Map<string, Partial<Column>> {
  const game = gameOf(draft, table);
  const own = game && unlessRefused(() => game.setup.columnFormats?.(draft, table));
  const formats = new Map(own ?? []);
  if (table === LOG.name) formats.set("Outcome", { colours: outcomeColours(draft, gamesIn(draft.source)) });
  if (table === game?.actors) formats.set("Result", { colours: outcomeColours(draft, [game]) });
  return formats;
}

export function formatColumns(
  book: Workbook,
  draft: Draft,
  table: Table,
  columns: readonly { index: number; column: Column }[],
  options: Partial<ColumnFormats> = {},
): void {
  const sheet = book.tab(table.name)?.sheet;
  if (!sheet || columns.length === 0) return;
  const formats = formatsFromRules(draft, table.name);
  sheet.formatColumns({
    headerRow: table.headerRow,
    colour: table.layout.colour,
    columns: columns.map(({ index, column }) => ({
      index,
      ...withNameDropdown(book, draft, { ...column, ...formats.get(column.header) }),
    })),
    body: options.body ?? bodyRows(sheet, table),
    ...options,
  });
}

export function locateColumns(table: Table, columns: readonly Column[]): { index: number; column: Column }[] {
  return columns.flatMap((column) => {
    const index = table.indexOf(column.header);
    return index === undefined ? [] : [{ index, column }];
  });
}

/** Updates the dropdowns and colours that depend on the rules, and those of any `alsoRefresh` columns. */
export function refreshFormats(
  book: Workbook,
  draft: Draft,
  table: Table,
  alsoRefresh: (column: Column) => unknown = () => false,
): void {
  const headers = unique([
    ...formatsFromRules(draft, table.name).keys(),
    ...table.layout.columns.filter(alsoRefresh).map(({ header }) => header),
  ]);
  const columns = headers.flatMap(
    (header) =>
      table.ours(header) ??
      (table.isNumberColumn(header) && !RULE_HEADERS.includes(header) ? numberColumn(header, "", 0) : []),
  );
  formatColumns(book, draft, table, locateColumns(table, columns), { isRefresh: true });
}

/** Whether a column's dropdown is a fixed list that follows the sheet: of two tables' names, or of the plans in use. */
export function hasNameList({ dropdown, choices, names = [] }: Column): boolean {
  return Boolean(dropdown ?? choices) && names.length > 1;
}

/** Updates those dropdowns. Call it when a row is added or renamed, or a plan is typed. */
export function refreshNameLists({ book, draft, access }: Transaction, game: Game): void {
  const table = draft.table(game.actors);
  const lists = table.layout.columns.filter(
    (column) => hasNameList(column) && access.allowsColumn(table, column.header),
  );
  formatColumns(book, draft, table, locateColumns(table, lists), { isRefresh: true });
}
