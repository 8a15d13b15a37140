import type { Area, Book } from "../book/book.ts";
import { DEEPEST_GROUP, type Group, groupsOf } from "../book/groups.ts";

export function shiftGroupDepth(book: Book, { sheet, column, columns }: Area, delta: number): void {
  const looks = book.columnLooks(sheet);
  for (let at = column; at < column + columns; at++) {
    const depth = Math.min(DEEPEST_GROUP, Math.max(0, (looks[at - 1]?.depth ?? 0) + delta));
    book.setColumnLook(sheet, at, { depth });
  }
}

/** Closes the groups that lie wholly in an area or, if none does, the deepest open one that reaches into it. */
export function collapseGroups(book: Book, { sheet, column: start, columns: count }: Area): void {
  const looks = book.columnLooks(sheet);
  const isOpen = ({ column, columns }: Group): boolean =>
    looks.slice(column - 1, column - 1 + columns).some(({ hidden }) => !hidden);
  const met = groupsOf(looks).filter(({ column, columns }) => column < start + count && start < column + columns);
  const inside = met.filter(({ column, columns }) => column >= start && column + columns <= start + count);
  for (const { column, columns } of inside.length > 0 ? inside : met.filter(isOpen).slice(-1)) {
    for (let at = column; at < column + columns; at++) book.setColumnLook(sheet, at, { hidden: true });
  }
}
