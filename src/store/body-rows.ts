import { unlessRefused } from "../common/refusal.ts";
import { spansOf } from "../log/head.ts";
import type { Table } from "../tables/table.ts";
import type { ColumnFormats, Sheet } from "./workbook.ts";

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
export function bodyRows(sheet: Sheet, table: Table): ColumnFormats["body"] {
  const listed = new Set(table.layout.roster ? unlessRefused(() => table.rows) : table.allRows);
  const skipped = new Set(
    table.allRows.filter((row) => row.name && !listed.has(row) && listed.size > 0).map(({ index }) => index),
  );
  return rowsToFormat(sheet, table.headerRow, (row) => skipped.has(row));
}
