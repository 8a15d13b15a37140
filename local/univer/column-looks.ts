import type { FWorksheet } from "@univerjs/sheets/facade";
import type { ColumnLook } from "../book/book.ts";

/** Univer has no groups, so a column's depth is kept in its `custom` field, which travels with it. */
export function columnLooks(sheet: FWorksheet): ColumnLook[] {
  const columns = sheet.getSheet().getColumnManager();
  return Array.from({ length: sheet.getMaxColumns() }, (_, index) => {
    const { w, hd, custom } = columns.getColumn(index) ?? {};
    return { width: w, hidden: Boolean(hd), depth: Number(custom?.depth ?? 0) };
  });
}
