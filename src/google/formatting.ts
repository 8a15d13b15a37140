import type { ColumnFormats, Sheet, TextStyle } from "../store/workbook.ts";
import type { Colouring, Column, Tone } from "../tables/layout.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;
type GoogleSheet = GoogleAppsScript.Spreadsheet.Sheet;
type Rule = GoogleAppsScript.Spreadsheet.ConditionalFormatRule;
/** Google's reference replaces getBackground with this method, which the published types lack. */
interface BooleanCondition {
  getBackgroundObject(): GoogleAppsScript.Spreadsheet.Color | null;
}
type Dropdown = NonNullable<ColumnFormats["columns"][number]["dropdown"]>;

const TONES: Record<Tone, readonly [background: string, text: string]> = {
  good: ["#e6f4ea", "#0d652d"],
  mixed: ["#e8f0fe", "#174ea6"],
  bad: ["#fce8e6", "#a50e0e"],
  wary: ["#fef7e0", "#7a4f01"],
};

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

/** Avoids formula conditions, whose syntax depends on the locale. */
function colourRule(colouring: Colouring, ranges: Range[]): Rule {
  const builder = SpreadsheetApp.newConditionalFormatRule();
  const rule =
    "atMost" in colouring
      ? builder.whenNumberLessThanOrEqualTo(colouring.atMost)
      : builder.whenTextStartsWith(colouring.startsWith);
  const [background, text] = TONES[colouring.tone];
  return rule.setBackground(background).setFontColor(text).setRanges(ranges).build();
}

/** Whether a rule on these columns is ours, judging by its colour. The GM's own rules are kept. */
function isOursOn(rule: Rule, indexes: readonly number[]): boolean {
  if (!rule.getRanges().every((range) => range.getNumColumns() === 1 && indexes.includes(range.getColumn() - 1)))
    return false;
  const colour = (rule.getBooleanCondition() as BooleanCondition | null)?.getBackgroundObject();
  const hex = colour?.getColorType() === SpreadsheetApp.ColorType.RGB ? colour.asRgbColor().asHexString() : "";
  return Object.values(TONES).some(([background]) => background === hex);
}

export function applyFormats(sheet: GoogleSheet, formats: ColumnFormats, rangeOf: (list: Dropdown) => Range): void {
  const { headerRow, colour, columns, isRefresh, isNewTab } = formats;
  const body = formats.body.filter(({ rows }) => rows > 0);
  // Setting validation on a range skips rows hidden by a filter, so go row by row if there is one.
  const isFiltered = !isNewTab && sheet.getFilter() !== null;
  const singly = isFiltered
    ? body.flatMap(({ row, rows }) => Array.from({ length: rows }, (_, n) => ({ row: row + n, rows: 1 })))
    : body;
  const rules: Rule[] = [];

  for (const { index, column, dropdown } of columns) {
    const rangesIn = (runs: typeof body): Range[] =>
      runs.map(({ row, rows }) => sheet.getRange(row + 1, index + 1, rows, 1));
    const [header, ranges] = [sheet.getRange(headerRow + 1, index + 1), rangesIn(body)];
    const rule = validation(column, dropdown && rangeOf(dropdown));
    if (column.note && (!isRefresh || column.noteFollowsRules)) header.setNote(column.note);
    if (rule || !isRefresh) for (const range of rule ? rangesIn(singly) : ranges) range.setDataValidation(rule);
    if (ranges.length > 0) rules.push(...(column.colours ?? []).map((colouring) => colourRule(colouring, ranges)));
    if (isRefresh) continue;

    const align = column.kind === "number" || column.kind === "tick" ? "center" : "left";
    style(header.setVerticalAlignment("middle"), {
      bold: true,
      colour: "#ffffff",
      background: colour,
      // A hidden column's header holds the Log's head, which would make its row very tall.
      wrap: column.kind !== "hidden",
      align,
    });
    sheet.setColumnWidth(index + 1, column.width);
    if (column.kind === "hidden") sheet.hideColumns(index + 1);
    for (const range of ranges) {
      style(range.setVerticalAlignment("middle"), {
        align,
        wrap: column.kind === "prose" || undefined,
        bold: column.header === "Name" || undefined,
        colour: column.bookkeeping ? "#80868b" : undefined,
        numberFormat: column.kind === "time" ? "yyyy-mm-dd hh:mm" : undefined,
      });
    }
  }

  // An inserted column inherits its neighbour's colour rules, so reset ours on every column being formatted.
  const indexes = columns.filter(({ column }) => column.colours || !isRefresh).map(({ index }) => index);
  if (indexes.length === 0) return;
  const kept = isNewTab ? [] : sheet.getConditionalFormatRules().filter((rule) => !isOursOn(rule, indexes));
  sheet.setConditionalFormatRules([...kept, ...rules]);
}
