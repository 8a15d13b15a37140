import { remember } from "../common/lists.ts";
import { nameKey, tidy } from "../common/text.ts";
import { type Cell, cellText } from "./cell.ts";
import type { Layout } from "./layout.ts";

export const SEARCHED_ROWS = 30;

/** Header suffix for a column that we add when the GM already has one of that name. */
export const OURS = " (Guildsheet)";

/** Key suffix for a GM's own column that has the same name as one of ours. */
export const THEIRS = " (yours)";

/** Columns that the GM matched by hand, by index; -1 once that column has been deleted. */
export type ColumnOverrides = Readonly<Record<string, number>>;

export function headerKey(header: string): string {
  return nameKey(header).replace(/[\s_.:*-]/g, "");
}

export function isSameHeader(a: string, b: string): boolean {
  return headerKey(a) === headerKey(b);
}

/** The key of a header without its bracketed part, as in `Might (Str)` or `Funds [gp]`. */
function bareKey(header: string): string {
  return headerKey(nameKey(header).replace(/[([][^()[\]]*[)\]]/g, ""));
}

const spellings = new WeakMap<Layout, Map<string, { column: string; rank: number }>>();

function spellingsOf(layout: Layout): Map<string, { column: string; rank: number }> {
  return remember(spellings, layout, () => {
    const ranked = layout.columns.flatMap(({ header, aliases = [] }) => [
      ...aliases.map((alias) => ({ spelling: alias, column: header, rank: 4 })),
      { spelling: header, column: header, rank: 2 },
      { spelling: header + OURS, column: header, rank: 0 },
    ]);
    // Sort the best rank last, so that it wins when two spellings have the same key.
    ranked.sort((a, b) => b.rank - a.rank);
    return new Map(ranked.map(({ spelling, ...meaning }) => [headerKey(spelling), meaning]));
  });
}

function roleOf(layout: Layout, column: string): string | undefined {
  return layout.columns.find(({ header }) => header === column)?.role;
}

/** Which of our columns a header means. A lower rank is a better match. */
export function meaningOf(layout: Layout, header: string): { column: string; rank: number } | undefined {
  const known = spellingsOf(layout);
  const bare = known.get(bareKey(header));
  // Never match an output column loosely: a GM's `Status (diplomatic)` would be overwritten.
  const isLoose = bare && roleOf(layout, bare.column) !== "output";
  return known.get(headerKey(header)) ?? (isLoose ? { column: bare.column, rank: bare.rank + 1 } : undefined);
}

/**
 * Maps column names to indexes: our columns by their standard names, the GM's by their headers. Several indexes mean a
 * tie.
 */
export function matchHeaders(
  layout: Layout,
  cells: readonly Cell[],
  columnOverrides: ColumnOverrides = {},
): Map<string, number[]> {
  const headers = cells.map((cell) => tidy(cellText(cell)).slice(0, 200));
  const pinned = Object.entries(columnOverrides).filter(([, index]) => index >= 0);
  const best = new Map(pinned.map(([column, index]) => [column, { rank: -1, indexes: [index] }]));

  headers.forEach((header, index) => {
    const meaning = header && !pinned.some(([, at]) => at === index) && meaningOf(layout, header);
    // If our column was deleted, don't match a GM's column of a similar name, which would then be overwritten.
    if (!meaning || (columnOverrides[meaning.column] === -1 && meaning.rank > (roleOf(layout, meaning.column) ? 0 : 2)))
      return;
    const current = best.get(meaning.column);
    if (!current || meaning.rank < current.rank) best.set(meaning.column, { rank: meaning.rank, indexes: [index] });
    else if (meaning.rank === current.rank) current.indexes.push(index);
  });

  const matched = new Map([...best].map(([column, { indexes }]) => [column, indexes]));
  const taken = new Set([...matched.values()].flat());
  headers.forEach((header, index) => {
    const key = meaningOf(layout, header)?.rank === 2 ? header + THEIRS : header;
    if (header && !taken.has(index)) remember(matched, key, () => []).push(index);
  });
  return matched;
}

/** How many of our columns a row of cells names. */
export function headerCount(layout: Layout, cells: readonly Cell[]): number {
  const columns = cells.map(
    (cell) => typeof cell === "string" && cell && meaningOf(layout, cell.slice(0, 200))?.column,
  );
  return new Set(columns.filter(Boolean)).size;
}

/** The row near the top that names the most of our columns. There may be title rows above it. */
export function findHeaderRow(layout: Layout, values: readonly (readonly Cell[])[]): number {
  const counts = values.slice(0, SEARCHED_ROWS).map((cells) => headerCount(layout, cells));
  return Math.max(0, counts.indexOf(Math.max(...counts)));
}
