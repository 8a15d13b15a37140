import type { Columns } from "./columns.ts";
import type { Column, Layout } from "./layout.ts";

/** A new tab's columns from left to right: the first screen, the rest, the seldom used, and the bookkeeping. */
export function screenOrder({ columns, firstScreen }: Layout): readonly Column[] {
  if (!firstScreen) return columns;
  const { first, seldomUsed } = firstScreen;
  const named = (headers: readonly string[]): Column[] =>
    headers.flatMap((header) => columns.filter((column) => column.header === header));
  // ID stays at the very end, whatever is added later.
  const bookkeeping = [...columns.filter((each) => each.bookkeeping && each.header !== "ID"), ...named(["ID"])];
  const [front, back] = [named(first), [...named(seldomUsed), ...bookkeeping]];
  return [...front, ...columns.filter((column) => !front.includes(column) && !back.includes(column)), ...back];
}

/**
 * Whether a tab's columns are in that order, apart from any that are `ignored`. An older file's are not, nor are those
 * of a GM's own table, and such tabs are never rearranged.
 */
export function hasFirstScreen(table: Columns, ignored: readonly Column[] = []): boolean {
  if (!table.layout.firstScreen) return false;
  const indexes = screenOrder(table.layout)
    .filter(({ header }) => !ignored.some((column) => column.header === header))
    .flatMap(({ header }) => table.indexOf(header) ?? []);
  return indexes.every((index, n) => index > (indexes[n - 1] ?? -1));
}

/** Where a tab's seldom-used columns are. Nothing if another column stands among them, which a group would hide. */
export function seldomUsedSpan(table: Columns): { column: number; columns: number } | undefined {
  const indexes = (table.layout.firstScreen?.seldomUsed ?? []).flatMap((header) => table.indexOf(header) ?? []);
  const [column] = indexes;
  if (column === undefined || indexes.some((index, n) => index !== column + n)) return undefined;
  return { column, columns: indexes.length };
}
