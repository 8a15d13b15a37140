import { nameKey } from "../common/text.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { OURS } from "../tables/headers.ts";

const GREEN = "#188038";

export function freeTabName(sheets: readonly Sheet[], wanted: string): string {
  const taken = new Set(sheets.map((sheet) => nameKey(sheet.name())));
  for (let n = 0; ; n++) {
    const name = [wanted, wanted + OURS][n] ?? `${wanted}${OURS} ${n}`;
    if (!taken.has(nameKey(name))) return name;
  }
}

export function isEmptyTab(values: readonly Cell[][]): boolean {
  return values.flat().every(isEmpty);
}

/**
 * Deletes the tab that a new spreadsheet comes with, if nothing has been put on it. Its name is translated, as in Sheet1
 * or Feuille 1, so it is known by its ID and the 1.
 */
export function deleteDefaultTab(book: Workbook): void {
  const sheet = book.sheets().find((each) => each.id === 0 && /^\D+1$/.test(each.name()));
  if (sheet?.isUnused()) book.deleteSheet(sheet);
}

/** Finds a sheet with our name for a tab whose cells pass `isOurs`. Any other of that name is the GM's. */
export function findUnregisteredTab(
  sheets: readonly Sheet[],
  name: string,
  isOurs: (values: Cell[][]) => boolean,
): Sheet | undefined {
  const hasOurName = (text: string): boolean =>
    [name, name + OURS].some((each) => nameKey(each) === nameKey(text.replace(/(?<=\)) \d+$/, "")));
  return sheets.find((sheet) => hasOurName(sheet.name()) && isOurs(sheet.values()));
}

/**
 * Finds or creates one of our tabs that is not a table, such as Start. It is registered last, so a retry reuses an
 * empty sheet left by an interruption.
 */
export function ensurePlainTab(
  book: Workbook,
  name: string,
  look: { rows: number; widths: readonly number[]; position?: number },
): Sheet {
  const registered = book.tab(name)?.sheet;
  if (registered) return registered;
  const { rows, widths, position } = look;
  const sheets = book.sheets();
  const sheet = findUnregisteredTab(sheets, name, isEmptyTab) ?? book.addSheet(freeTabName(sheets, name), position);
  sheet.frame({ rows, columns: widths.length, colour: GREEN, plain: true });
  sheet.setWidths(widths);
  book.registerTab(name, sheet, { row: 0, column: 0, rows, columns: widths.length });
  return sheet;
}
