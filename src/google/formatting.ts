import type { ColumnFormats, Sheet, TextStyle } from "../store/workbook.ts";
import { columnLetters } from "../tables/address.ts";
import type { Column } from "../tables/layout.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;
type GoogleSheet = GoogleAppsScript.Spreadsheet.Sheet;
type Dropdown = NonNullable<ColumnFormats["columns"][number]["dropdown"]>;

/** Font sizes, in points, on a tab that is fitted to the screen. */
const COMPACT = { header: 8, body: 9 };

export function frame(
  sheet: GoogleSheet,
  { rows, columns, colour, frozen, plain }: Parameters<Sheet["frame"]>[0],
): void {
  const [height, width] = [sheet.getMaxRows(), sheet.getMaxColumns()];
  if (height > rows) sheet.deleteRows(rows + 1, height - rows);
  if (height < rows) sheet.insertRowsAfter(height, rows - height);
  if (width > columns) sheet.deleteColumns(columns + 1, width - columns);
  if (width < columns) sheet.insertColumnsAfter(width, columns - width);
  sheet.setTabColor(colour);
  if (plain) sheet.setHiddenGridlines(true);
  if (frozen) {
    sheet.setFrozenRows(frozen);
    sheet.setFrozenColumns(frozen);
  }
}

export function style(range: Range, look: TextStyle): void {
  if (look.size) range.setFontSize(look.size);
  if (look.bold !== undefined) range.setFontWeight(look.bold ? "bold" : "normal");
  if (look.colour) range.setFontColor(look.colour);
  if (look.background) range.setBackground(look.background);
  if (look.wrap !== undefined) range.setWrap(look.wrap);
  if (look.align) range.setHorizontalAlignment(look.align);
  if (look.numberFormat) range.setNumberFormat(look.numberFormat);
}

/**
 * A column's validation only warns. Rejecting would make our own writes throw, and block values that the rules accept.
 */
function validation(column: Column, listed: Range | undefined): GoogleAppsScript.Spreadsheet.DataValidation | null {
  const rule = (): GoogleAppsScript.Spreadsheet.DataValidationBuilder => SpreadsheetApp.newDataValidation();
  const chosen =
    (column.kind === "tick" && rule().requireCheckbox()) ||
    (listed && rule().requireValueInRange(listed, true)) ||
    (column.choices && rule().requireValueInList([...column.choices], true));
  return chosen ? chosen.setAllowInvalid(true).build() : null;
}

export function applyFormats(sheet: GoogleSheet, formats: ColumnFormats, rangeOf: (list: Dropdown) => Range): void {
  const { headerRow, colour, columns, isRefresh, isNewTab, isCompact } = formats;
  const body = formats.body.filter(({ rows }) => rows > 0);
  // Setting validation on a range skips rows hidden by a filter, so go row by row if there is one.
  const isFiltered = !isNewTab && sheet.getFilter() !== null;
  const singly = isFiltered
    ? body.flatMap(({ row, rows }) => Array.from({ length: rows }, (_, n) => ({ row: row + n, rows: 1 })))
    : body;

  for (const { index, column, dropdown } of columns) {
    const rangesIn = (runs: typeof body): Range[] =>
      runs.map(({ row, rows }) => sheet.getRange(row + 1, index + 1, rows, 1));
    const [header, ranges] = [sheet.getRange(headerRow + 1, index + 1), rangesIn(body)];
    const rule = validation(column, dropdown && rangeOf(dropdown));
    if (column.note && (!isRefresh || column.noteFollowsRules)) header.setNote(column.note);
    if (rule || !isRefresh) for (const range of rule ? rangesIn(singly) : ranges) range.setDataValidation(rule);
    if (isRefresh) continue;

    const align = column.kind === "number" || column.kind === "tick" ? "center" : "left";
    style(header.setVerticalAlignment("middle"), {
      size: isCompact ? COMPACT.header : undefined,
      bold: true,
      colour: "#ffffff",
      background: colour,
      // A hidden column's header holds the Log's head, which would make its row very tall.
      wrap: column.kind !== "hidden",
      align,
    });
    sheet.setColumnWidth(index + 1, column.width);
    if (column.kind === "hidden") sheet.hideColumns(index + 1);
    // A column that is inserted in or beside a closed group may come out hidden.
    else if (!isNewTab) sheet.showColumns(index + 1);
    const overflow = column.overflow ?? (column.bookkeeping ? "clip" : column.kind === "prose" && "wrap");
    for (const range of ranges) {
      if (overflow === "clip") range.setWrapStrategy(SpreadsheetApp.WrapStrategy.CLIP);
      style(range.setVerticalAlignment("middle"), {
        align,
        size: isCompact ? COMPACT.body : undefined,
        wrap: overflow === "wrap" || undefined,
        bold: column.header === "Name" || undefined,
        colour: column.bookkeeping ? "#80868b" : undefined,
        numberFormat: column.kind === "time" ? "yyyy-mm-dd hh:mm" : undefined,
      });
    }
  }
}

/** The depth is read first, because shifting it again would nest a second group in the first. */
export function foldColumns(sheet: GoogleSheet, { column, columns }: Parameters<Sheet["foldColumns"]>[0]): void {
  const range = sheet.getRange(`${columnLetters(column)}:${columnLetters(column + columns - 1)}`);
  if (sheet.getColumnGroupDepth(column + 1) === 0) range.shiftColumnGroupDepth(1);
  range.collapseGroups();
}
