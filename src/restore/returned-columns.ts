// A deleted column can come back without set-up: the GM types its header over an empty column.

import { once, remember } from "../common/lists.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Tab, Workbook } from "../store/workbook.ts";
import { isEmpty } from "../tables/cell.ts";
import { LOST } from "../tables/field.ts";
import { isSameHeader } from "../tables/headers.ts";
import { columnsNow, type ListedColumn, leftOf, presentColumns } from "../tables/inventory.ts";
import { outcomeKey } from "../tables/manifest.ts";
import type { Table } from "../tables/table.ts";
import { LoggedRoster } from "./logged.ts";
import { inventoryOfTab } from "./record-columns.ts";
import type { Report } from "./report.ts";
import { RESTORING, type ReturningColumn, restoreColumn } from "./restore-column.ts";
import type { Restorer } from "./restorer.ts";

/** Says whether an edit has just typed or pasted the header at an index. */
export type HeaderEdit = (index: number) => "typed" | "pasted" | undefined;

/** An empty column that may have been deleted, and its header put back. */
interface Suspect extends ReturningColumn {
  /** Why it is suspected. One that is `in place` stands where the inventory has it. */
  sign: "seen missing" | "typed or moved" | "in place";
  /** It may just as well have been empty all along, and only moved or renamed. */
  isDoubtful: boolean;
}

/** Whether a column has other neighbours on both sides than it had. Only those that pass `counts` are compared. */
function hasMoved(
  lists: readonly (readonly ListedColumn[])[],
  column: string,
  counts: (column: string) => boolean,
): boolean {
  const neighbour = (list: readonly ListedColumn[]): string =>
    leftOf(
      list,
      list.findIndex((each) => each.column === column),
      counts,
    );
  const differs = (some: typeof lists): boolean => new Set(some.map(neighbour)).size > 1;
  return differs(lists) && differs(lists.map((list) => [...list].reverse()));
}

/** Our name for a missing column that was pinned under this header. */
function pinnedUnder(table: Table, had: readonly ListedColumn[], header: string): string | undefined {
  const isMissing = ({ column }: ListedColumn): boolean => table.owns(column) && table.indexOf(column) === undefined;
  return had.find((each) => isMissing(each) && isSameHeader(each.header, header))?.column;
}

/**
 * Sheets reports no deletion, and may drop the edit event of a header. So an empty column is suspect if it has been seen
 * missing, has changed places, has just had its header entered, or had values in the latest entries.
 */
function suspectColumns(book: Workbook, restorer: Restorer, table: Table, edit?: HeaderEdit): Suspect[] {
  const had = inventoryOfTab(book, table.name)?.columns ?? [];
  const present = presentColumns(table);
  const blanks = new Map<string, boolean>();
  const isBlank = (column: string): boolean =>
    remember(blanks, column, () => table.allRows.every((row) => isEmpty(row.value(column))));
  const wasThere = (column: string): boolean => had.some((each) => each.column === column && !each.isGone);
  // Empty columns may have come back too, so they mark a place only in a tab that has nothing else.
  const isBlankTab = once(() => table.columns().every(isBlank));
  const isLandmark = (column: string): boolean => wasThere(column) && (!isBlank(column) || isBlankTab());
  // Outside a roster, the only columns of the GM's own that the rules read are those of outcomes.
  const isPlayed = (column: string): boolean =>
    Boolean(table.layout.roster) || table.owns(column) || book.manifest().outcomes.includes(outcomeKey(column));
  const logged = once(() => new LoggedRoster(table.layout, restorer.log()?.recent() ?? [], 0));
  const hadValues = (column: string): boolean =>
    Boolean(table.layout.roster) &&
    table.owns(column) &&
    !table.ours(column)?.role &&
    table.allRows.some((row) => !isEmpty(logged().cell(row.id, column)?.value));
  const standing = had.filter(({ isGone }) => !isGone);

  return present.flatMap(({ column: name, header }, index): Suspect[] => {
    if (!name || !isBlank(name)) return [];
    const column = (!table.owns(name) && !wasThere(name) && pinnedUnder(table, had, header)) || name;
    if (!isPlayed(column)) return [];
    const earlier = had.find((each) => each.column === column);
    const wasMissing = column !== name || earlier?.isGone;
    const entered = edit?.(index);
    const isBack = wasMissing || entered === "typed" || (entered && standing[index]?.column !== column);
    const isDisplaced = isBack || (earlier && hasMoved([had, present], column, isLandmark));
    if (!isDisplaced && !entered && !hadValues(column)) return [];
    const sign = wasMissing ? "seen missing" : isDisplaced ? "typed or moved" : "in place";
    // Our columns have a note to go by. For one of the GM's own, the inventory must show a deletion and not a rename.
    const isRenamed = (): boolean =>
      columnsNow(had, table).some((each) => each.column === column && each.inPlaceOf.some(wasThere)) ||
      had.some(({ isGone, inPlaceOf }) => !isGone && inPlaceOf.includes(column));
    const isDoubtful = !table.owns(column) && (!isBack || !earlier || isRenamed());
    return [{ column, header, index, sign, isDoubtful }];
  });
}

/** The columns that are empty because they were deleted. It makes no call unless there is a suspect. */
export function returnedColumns(
  book: Workbook,
  restorer: Restorer,
  table: Table,
  edit?: HeaderEdit,
): ReturningColumn[] {
  const { layout, headerRow } = table;
  const noteAt = (index: number | undefined): string | undefined =>
    index === undefined ? undefined : book.tab(table.name)?.sheet.note(headerRow, index);
  // The headers of an adopted table never had our notes.
  const hasOurNotes = once(() => noteAt(table.indexOf(layout.key)) === table.ours(layout.key)?.note);
  const hasValues = (column: string): boolean =>
    restorer.cells(table, column).some(({ value }) => !isEmpty(value) && value !== LOST);

  return suspectColumns(book, restorer, table, edit).filter(({ column, index, sign, isDoubtful }) => {
    // A header keeps its note unless its column is deleted.
    if (noteAt(index)) return sign === "seen missing" && hasValues(column);
    if (sign === "in place") return Boolean(table.ours(column)?.note) && hasOurNotes();
    return !isDoubtful || hasValues(column);
  });
}

/** Read the tab again afterwards. */
export function restoreReturned(
  book: Workbook,
  restorer: Restorer,
  table: Table,
  lost: readonly ReturningColumn[],
): Report[] {
  const { sheet } = book.tab(table.name) as Tab;
  const { layout, headerRow, grid } = table;
  for (const { column, index } of lost) sheet.write(headerRow, index, [RESTORING + column]);
  const restored = lost.map((each) => restoreColumn(restorer, sheet, table, each));
  // Without its note, a column would look deleted again as soon as it was cleared.
  for (const { column, index } of lost) {
    const note = table.ours(column)?.note;
    if (note) sheet.setNote(headerRow, index, note);
  }
  const pins = lost
    .filter(({ column }) => table.indexOf(column) === undefined)
    .map(({ column, index }) => [column, index]);
  const header = grid.values[headerRow] ?? [];
  registerTab(book, layout, sheet, headerRow, header, { ...grid.columnOverrides, ...Object.fromEntries(pins) });
  for (const { index } of lost) sheet.write(headerRow, index, [header[index] ?? ""]);
  return restored;
}
