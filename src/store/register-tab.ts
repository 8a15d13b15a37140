import { TICK_COLUMNS } from "../engine/resolve/checkboxes.ts";
import type { Cell } from "../tables/cell.ts";
import type { ColumnOverrides } from "../tables/headers.ts";
import { matchHeaders } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import type { Sheet, Workbook } from "./workbook.ts";

/** Makes a sheet a table's tab, recording its header row, pinned columns and checkbox columns. */
export function registerTab(
  book: Workbook,
  layout: Layout,
  sheet: Sheet,
  headerRow: number,
  header: readonly Cell[],
  overrides: ColumnOverrides,
): void {
  const indexes = matchHeaders(layout, header, overrides);
  const isOwn = (column: string): boolean => layout.columns.some((each) => each.header === column);
  const ticks = TICK_COLUMNS.filter(isOwn).flatMap(
    (column) => indexes.get(column)?.map((index) => [column, index]) ?? [],
  );
  book.registerTab(
    layout.name,
    sheet,
    { row: headerRow, column: 0, rows: 1, columns: header.length },
    overrides,
    Object.fromEntries(ticks),
  );
}
