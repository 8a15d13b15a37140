import { sentences } from "../common/text.ts";
import { LOG } from "../log/layout.ts";
import { logCells, recordHeading } from "../log/record.ts";
import type { LogBook } from "../store/log-book.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { LOST } from "../tables/field.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { ORIGINAL_VALUES, type Report, someRows } from "./report.ts";
import type { Restorer } from "./restorer.ts";

/** Heads a column until its values are in, so that an interruption never leaves it to be played as blank. */
export const RESTORING = "Restoring: ";

export interface ReturningColumn {
  column: string;
  /** What the GM calls it. */
  header: string;
  index: number;
}

export function restoredNote(entry: number, where = "here"): string {
  return `Restored from entry ${entry} of the Log. Anything typed ${where} after that entry is lost.`;
}

/** A typed column of a Sheets Table rejects formats, at the call or at the flush. The values matter more, so carry on. */
export function tryFormatting(book: Workbook, format: () => void): void {
  // Send earlier writes first, so that their errors are not swallowed.
  book.flush();
  try {
    format();
    book.flush();
  } catch (error) {
    book.logError(error);
  }
}

/** Rebuilds a column of the Log from its records. The first format was worded differently, so only its time is known. */
function restoreLogColumn(log: LogBook, { column, index }: ReturningColumn): void {
  log.all();
  for (const line of log.lines) {
    const entry = line.entry();
    const isKnown = column === "Time" || (line.record && recordHeading(line.record).format > 1);
    if (entry) log.sheet.write(line.row, index, [(isKnown ? logCells(entry)[column] : LOST) ?? ""]);
  }
}

/** Fills an empty column with the values that can be recovered, and marks the other cells as lost. */
export function restoreColumn(restorer: Restorer, sheet: Sheet, table: Table, returning: ReturningColumn): Report {
  const { column, header, index } = returning;
  const isBack = `${header} is back in ${table.tab}`;
  // An inserted column has its neighbour's number format, which could turn a number into a date or a percentage.
  const rows = sheet.maxRows() - table.headerRow - 1;
  const body = { row: table.headerRow + 1, column: index, rows, columns: 1 };
  if (rows > 0) tryFormatting(restorer.book, () => sheet.style(body, { numberFormat: "General" }));
  if (table.layout === LOG) {
    // The records themselves are stored nowhere else, so that column comes back empty.
    const log = column === "Record" ? undefined : restorer.log();
    if (log) restoreLogColumn(log, returning);
    return { message: sentences(isBack) };
  }

  const cells = restorer.cells(table, column);
  for (const { row, value } of cells) if (value !== "") sheet.write(row.index, index, [value]);
  const logged = cells.filter(({ entry, value }) => entry && value !== LOST);
  for (const { row, entry } of logged) sheet.setNote(row.index, index, restoredNote(Number(entry)));

  const lost = cells.filter(({ value }) => value === LOST).map(({ row }) => row);
  const isTypedIn = !table.ours(column)?.role && column !== table.layout.key;
  const mayBeOutdated = isTypedIn && cells.length > lost.length;
  const source =
    table.layout.roster || (table.layout === SETTINGS && column === "Value")
      ? "as the Log last saw it: anything typed in it later is lost"
      : ORIGINAL_VALUES;
  const message = sentences(
    mayBeOutdated ? `${isBack}, ${source}` : isBack,
    logged.length > 0 && "Each restored cell's note gives its entry",
    lost.length > 0 &&
      `It says ${LOST} for ${someRows(lost)}: type ${lost.length > 1 ? "those" : "that"} again, or clear the cell`,
  );
  return { message, hasLostValues: mayBeOutdated || lost.length > 0 };
}
