import { nonEmpty } from "../common/lists.ts";
import type { ColumnFormats, Sheet, TabColours, TextStyle, Written } from "../store/workbook.ts";
import { type Area, columnLetters } from "../tables/address.ts";
import { type Cell, toCell } from "../tables/cell.ts";
import { setColours } from "./colour-rules.ts";
import { applyFormats, foldColumns, frame, style } from "./formatting.ts";
import { protect, protectionOf } from "./protection.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;

/** Sheets parses a written string as if it were typed. A leading apostrophe keeps it literal. */
function toValue(cell: Written): string | number | boolean | Date {
  if (typeof cell === "object") return "formula" in cell ? cell.formula : new Date(cell.date);
  return typeof cell === "string" && cell !== "" ? `'${cell}` : cell;
}

/** Tracks this run's reads and writes since its last flush. */
export interface Traffic {
  hasWritten: boolean;
  /** Some writes are still buffered. The next read will send them. */
  isPending: boolean;
  /** IDs of the sheets whose reads may now be served from Sheets' cache. */
  read: Set<number>;
}

/** Trims trailing empty rows. Sheets may count unticked checkboxes as content, and a roster has them in every row. */
function withoutTrailingRows(values: Cell[][]): Cell[][] {
  let end = values.length;
  while (end > 1 && values[end - 1]?.every((cell) => cell === "" || cell === false)) end--;
  return values.slice(0, end);
}

export function areaOf(range: Range): Area {
  return {
    row: range.getRow() - 1,
    column: range.getColumn() - 1,
    rows: range.getNumRows(),
    columns: range.getNumColumns(),
  };
}

export class GoogleSheet implements Sheet {
  private rules: { area: Area; cells: (GoogleAppsScript.Spreadsheet.DataValidation | null)[][] } | undefined;
  /** The cached size. It tracks only this run's changes, which is enough for laying out a tab. */
  private size: { rows?: number; columns?: number } = {};

  constructor(
    readonly id: number,
    private readonly sheet: GoogleAppsScript.Spreadsheet.Sheet,
    private readonly traffic: Traffic,
  ) {}

  /** The underlying sheet, for a call that writes. Marks the run as needing a flush. */
  get forWriting(): GoogleAppsScript.Spreadsheet.Sheet {
    Object.assign(this.traffic, { hasWritten: true, isPending: true });
    return this.sheet;
  }

  range({ row, column, rows, columns }: Area, sheet = this.sheet): Range {
    return sheet.getRange(row + 1, column + 1, rows, columns);
  }

  /** Every row of the first `count` columns. */
  wholeColumns(count: number): Range {
    return this.sheet.getRange(`A:${columnLetters(count - 1)}`);
  }

  name(): string {
    return this.sheet.getName();
  }

  values(area?: Area): Cell[][] {
    return area
      ? this.cells(() => this.range(area).getValues())
      : withoutTrailingRows(nonEmpty(this.rowsFrom(0)) ?? [[""]]);
  }

  formulas(area: Area): string[][] {
    return this.read(() => this.range(area).getFormulas());
  }

  numberFormats(area: Area): string[][] {
    return this.read(() => this.range(area).getNumberFormats());
  }

  merges(area: Area): Area[] {
    return this.read(() => this.range(area).getMergedRanges()).map(areaOf);
  }

  wholeRow(row: number): Cell[] {
    return this.cells(() => this.sheet.getRange(`${row + 1}:${row + 1}`).getValues())[0] ?? [];
  }

  /** Uses one call; getDataRange would first fetch the last row and the last column. */
  rowsFrom(row: number): Cell[][] {
    try {
      return this.cells(() => this.sheet.getSheetValues(row + 1, 1, -1, -1));
    } catch (error) {
      // getSheetValues throws if there is no content that far down. Rethrow any other failure.
      if (row < this.sheet.getLastRow()) throw error;
      return [];
    }
  }

  note(row: number, column: number): string {
    return this.read(() => this.sheet.getRange(row + 1, column + 1).getNote());
  }

  canEdit(area: Area): boolean {
    const mayEdit = this.range(area).canEdit();
    this.markWritesSent();
    return mayEdit;
  }

  hasFilter(): boolean {
    return this.sheet.getFilter() !== null;
  }

  isUnused(): boolean {
    const { sheet } = this;
    if (this.read(() => sheet.getLastRow()) > 0) return false;
    const all = this.wholeColumns(this.maxColumns());
    return (
      all.getNotes().every((notes) => notes.every((note) => !note)) &&
      all.getBackgrounds().every((colours) => colours.every((colour) => colour === "#ffffff")) &&
      [...sheet.getCharts(), ...sheet.getDrawings(), ...sheet.getImages()].length === 0
    );
  }

  maxRows(): number {
    this.size.rows ??= this.sheet.getMaxRows();
    return this.size.rows;
  }

  maxColumns(): number {
    this.size.columns ??= this.sheet.getMaxColumns();
    return this.size.columns;
  }

  write(row: number, column: number, cells: readonly Written[]): void {
    const guarded = cells.flatMap((_, n) => {
      const rule = this.rejectingRule(row, column + n);
      return rule ? [{ rule, cell: this.sheet.getRange(row + 1, column + n + 1) }] : [];
    });
    for (const { rule, cell } of guarded) cell.setDataValidation(rule.copy().setAllowInvalid(true).build());
    this.forWriting.getRange(row + 1, column + 1, 1, cells.length).setValues([cells.map(toValue)]);
    for (const { rule, cell } of guarded) cell.setDataValidation(rule);
  }

  append(cells: readonly Cell[]): void {
    this.forWriting.appendRow(cells.map(toValue));
    this.size = {};
  }

  bypassValidation(area: Area): (row: number, column: number) => boolean {
    this.rules = { area, cells: this.read(() => this.range(area).getDataValidations()) };
    return (row, column) => this.rejectingRule(row, column) !== undefined;
  }

  writeToPlainText(row: number, column: number, text: string): void {
    // Even in a plain-text cell, = starts a formula, so reset the format. No other formatting happens during a roll.
    const cell = this.forWriting.getRange(row + 1, column + 1);
    if (text.startsWith("=")) cell.setNumberFormat("General").setValue(toValue(text));
    else cell.setValue(text);
  }

  setNote(row: number, column: number, note: string): void {
    this.forWriting.getRange(row + 1, column + 1).setNote(note);
  }

  insertRows(after: number, count: number): void {
    if (after < 0) this.forWriting.insertRowsBefore(1, count);
    else this.forWriting.insertRowsAfter(after + 1, count);
    this.size.rows &&= this.size.rows + count;
  }

  insertColumns(after: number, count: number): void {
    if (after < 0) this.forWriting.insertColumnsBefore(1, count);
    else this.forWriting.insertColumnsAfter(after + 1, count);
    this.size.columns &&= this.size.columns + count;
  }

  deleteRows(row: number, count: number): void {
    this.forWriting.deleteRows(row + 1, count);
    this.size.rows &&= this.size.rows - count;
  }

  deleteColumn(index: number): void {
    this.forWriting.deleteColumns(index + 1, 1);
    this.size.columns &&= this.size.columns - 1;
  }

  freezeRows(count: number): void {
    if (this.sheet.getFrozenRows() < count) this.forWriting.setFrozenRows(count);
  }

  wipe(area: Area): void {
    this.range(area, this.forWriting).setDataValidation(null).setValue("");
  }

  clear(): void {
    this.forWriting.clearContents();
  }

  rename(name: string): void {
    this.forWriting.setName(name);
  }

  select(row: number, column: number): void {
    this.forWriting.getRange(row + 1, column + 1).activate();
  }

  frame(look: Parameters<Sheet["frame"]>[0]): void {
    frame(this.forWriting, look);
    this.size = { rows: look.rows, columns: look.columns };
  }

  formatColumns(look: ColumnFormats): void {
    applyFormats(this.forWriting, look, ({ sheet, area }) => (sheet as GoogleSheet).range(area));
  }

  setColours(colours: TabColours): void {
    setColours(this.forWriting, colours);
  }

  foldColumns(span: Parameters<Sheet["foldColumns"]>[0]): void {
    foldColumns(this.forWriting, span);
  }

  style(area: Area, look: TextStyle): void {
    style(this.range(area, this.forWriting), look);
  }

  setWidths(widths: readonly number[]): void {
    for (const [column, width] of widths.entries()) this.forWriting.setColumnWidth(column + 1, width);
  }

  protection(): ReturnType<Sheet["protection"]> {
    return protectionOf(this.sheet);
  }

  protect(kind: "gm" | "warning"): void {
    protect(this.forWriting, kind);
  }

  private read<T>(call: () => T): T {
    try {
      return call();
    } finally {
      this.markWritesSent();
      this.traffic.read.add(this.id);
    }
  }

  /** A read sends any buffered writes, which clears Sheets' read cache just as a flush does. */
  private markWritesSent(): void {
    if (this.traffic.isPending) this.traffic.read.clear();
    this.traffic.isPending = false;
  }

  private cells(call: () => unknown[][]): Cell[][] {
    return this.read(call).map((values) => values.map(toCell));
  }

  private rejectingRule(row: number, column: number): GoogleAppsScript.Spreadsheet.DataValidation | undefined {
    const rule = this.rules?.cells[row - this.rules.area.row]?.[column - this.rules.area.column];
    return rule && !rule.getAllowInvalid() ? rule : undefined;
  }
}
