import { LIMITS } from "../common/limits.ts";
import { unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { RULE_HEADERS } from "../engine/language/known-names.ts";
import { bodyRows } from "../store/body-rows.ts";
import { coloursOf, formatsFromRules } from "../store/rule-formats.ts";
import type { Transaction } from "../store/transaction.ts";
import type { ColumnFormats, Workbook } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import { hasFirstScreen } from "../tables/first-screen.ts";
import { type Column, numberColumn } from "../tables/layout.ts";
import type { Table } from "../tables/table.ts";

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

/** Formats some of a table's columns, and renews its colour rules if those columns bear on them. */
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
  const { isRefresh, isNewTab, body = bodyRows(sheet, table) } = options;
  const isCompact = hasFirstScreen(table);
  const widths = isCompact ? table.layout.firstScreen?.widths : undefined;
  sheet.formatColumns({
    headerRow: table.headerRow,
    colour: table.layout.colour,
    columns: columns.map(({ index, column }) => {
      const width = widths?.[column.header] ?? column.width;
      return { index, ...withNameDropdown(book, draft, { ...column, ...formats.get(column.header), width }) };
    }),
    isCompact,
    ...options,
    body,
  });
  if (isRefresh && !columns.some(({ column }) => formats.get(column.header)?.colours)) return;
  sheet.setColours({ ...coloursOf(draft, table, isRefresh ? [] : columns), body, isNewTab });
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
