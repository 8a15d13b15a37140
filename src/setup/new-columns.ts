// A new column has a placeholder header until it is complete, so that a retry can find it and finish it.

import { findLast } from "../common/lists.ts";
import { RESTORING } from "../restore/restore-column.ts";
import type { Sheet } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import { type Cell, cellText, isEmpty } from "../tables/cell.ts";
import { hasFirstScreen, screenOrder } from "../tables/first-screen.ts";
import { type ColumnOverrides, isSameHeader, matchHeaders, meaningOf, OURS } from "../tables/headers.ts";
import { type ListedColumn, leftOf } from "../tables/inventory.ts";
import type { Column, Layout } from "../tables/layout.ts";
import type { Table } from "../tables/table.ts";

const ADDING = "Adding: ";

export interface ColumnToAdd {
  column: Column;
  /** The file once had it, so its values have to be restored. */
  wasLost: boolean;
  /** The header to write, if that is not the column's name: the one that the GM had given it. */
  heading?: string;
}

export interface PendingColumn extends ColumnToAdd {
  index: number;
}

export function isPlaceholder(cell: Cell | undefined): boolean {
  return typeof cell === "string" && (cell.startsWith(ADDING) || cell.startsWith(RESTORING));
}

/** Whether an interrupted run has already made room for a column. */
export function hasPlaceholder({ grid, headerRow }: Table, { header }: Column): boolean {
  return placeholderIndex(grid.values[headerRow] ?? [], header) >= 0;
}

function placeholderIndex(cells: readonly Cell[], header: string): number {
  return cells.findIndex((cell) => cell === ADDING + header || cell === RESTORING + header);
}

/**
 * Inserts each column under a placeholder. A lost one goes where `inventory` has it. A new one takes its place in the
 * tab's first screen, or else goes after its `beside` column or at the right. Placeholders left by an interrupted run
 * are reused.
 */
export function reserveColumns(
  sheet: Sheet,
  table: Table,
  additions: readonly ColumnToAdd[],
  inventory: readonly ListedColumn[] = [],
): { header: Cell[]; pending: PendingColumn[] } {
  const { grid, headerRow, layout } = table;
  const header = [...(grid.values[headerRow] ?? [])];
  const indexes = matchHeaders(layout, header, grid.columnOverrides);
  // One slot for each column of the sheet, to track indexes as columns are inserted.
  const slots: { key?: string; isFree: boolean; addition?: ColumnToAdd }[] = header.map((_, index) => ({
    key: [...indexes].find(([, at]) => at[0] === index)?.[0],
    isFree: grid.values.every((cells) => isEmpty(cells[index])),
  }));

  const after = (neighbour: string | undefined): number =>
    (neighbour && slots.findIndex(({ key }) => key === neighbour) + 1) || header.length;
  const added = additions.map(({ column }) => column);
  const order = hasFirstScreen(table, added) ? screenOrder(layout).map((column) => column.header) : [];
  const neighbourOnScreen = (column: Column): string | undefined =>
    findLast(order.slice(0, Math.max(0, order.indexOf(column.header))), (name) =>
      slots.some(({ key }) => key === name),
    );
  function placeFor({ column, wasLost }: ColumnToAdd): number {
    const listedAt = wasLost ? inventory.findIndex((each) => each.column === column.header) : -1;
    if (listedAt < 0) return after(neighbourOnScreen(column) ?? column.beside);
    const neighbour = leftOf(inventory, listedAt, (name) => slots.some(({ key }) => key === name));
    return neighbour ? after(neighbour) : 0;
  }

  for (const wanted of additions) {
    const { column } = wanted;
    const placeholder = placeholderIndex(header, column.header);
    const addition = {
      ...wanted,
      wasLost: placeholder < 0 ? wanted.wasLost : String(header[placeholder]).startsWith(RESTORING),
    };
    const index = placeholder >= 0 ? placeholder : placeFor(addition);
    if (placeholder < 0) {
      const isInsert = index < header.length && !slots[index]?.isFree;
      if (isInsert || index >= sheet.maxColumns()) sheet.insertColumns(index - 1, 1);
      if (isInsert) sheet.wipe({ row: headerRow, column: index, rows: sheet.maxRows() - headerRow, columns: 1 });
      const text = (addition.wasLost ? RESTORING : ADDING) + column.header;
      sheet.write(headerRow, index, [text]);
      header.splice(index, Number(!isInsert), text);
      slots.splice(index, Number(!isInsert), { isFree: false });
    }
    slots[index] = { key: column.header, isFree: false, addition };
  }
  return { header, pending: slots.flatMap(({ addition }, index) => (addition ? [{ ...addition, index }] : [])) };
}

/**
 * Chooses the final headers. One that the GM already uses gets a suffix. Returns the header row, and overrides for the
 * columns that would be matched wrongly by header alone.
 */
export function assignHeaders(
  layout: Layout,
  header: readonly Cell[],
  pending: readonly PendingColumn[],
  matched: ColumnOverrides,
): { header: Cell[]; overrides: ColumnOverrides } {
  const isHeaderTaken = (column: string): boolean =>
    header.some((cell) => meaningOf(layout, cellText(cell))?.column === column);
  const newHeader = [...header];
  const isFree = (text: string): boolean => header.every((cell) => !isSameHeader(cellText(cell), text));
  for (const { column, index, heading } of pending) {
    const usual = column.header + (isHeaderTaken(column.header) ? OURS : "");
    newHeader[index] = heading && isFree(heading) ? heading : usual;
  }
  const found = matchHeaders(layout, newHeader);
  const needsPin = ([column, index]: [string, number]): boolean =>
    index >= 0 &&
    layout.columns.some((each) => each.header === column) &&
    (String(found.get(column)) !== String(index) || cellText(newHeader[index] ?? "").endsWith(OURS));
  const all = { ...matched, ...Object.fromEntries(pending.map(({ column, index }) => [column.header, index])) };
  return { header: newHeader, overrides: Object.fromEntries(Object.entries(all).filter(needsPin)) };
}

/** Writes adjacent headers in one call, so that an interruption is unlikely to leave only some of them. */
export function writeHeaders(
  sheet: Sheet,
  headerRow: number,
  header: readonly Cell[],
  pending: readonly PendingColumn[],
): void {
  writeCells(
    sheet,
    pending.map(({ index }) => ({ row: headerRow, column: index, value: header[index] ?? "" })),
  );
}
