import { randomInt } from "node:crypto";
import { type ICellData, ICommandService, type IWorkbookData } from "@univerjs/core";
import {
  FormulaCalculationSessionService,
  FormulaDataModel,
  SetTriggerFormulaCalculationStartMutation,
} from "@univerjs/engine-formula";
import { SetColDataMutation } from "@univerjs/sheets";
import type { FWorksheet } from "@univerjs/sheets/facade";
import { appendRow } from "../book/append.ts";
import { copiedNames, factsWithoutSheet, grid, shiftFacts } from "../book/area.ts";
import type {
  Area,
  Axis,
  Book,
  Cell,
  ColumnLook,
  Content,
  Facts,
  Format,
  Look,
  SheetInfo,
  StoredRule,
} from "../book/book.ts";
import { inheritedGroup } from "../book/groups.ts";
import { setProperty } from "../book/properties.ts";
import { isShared, type Mutation, portable, type Remarks, SET_CELLS, SET_SPILLS, UNIT } from "../protocol.ts";
import { type CachedCell, ResultCache } from "../result-cache.ts";
import { asHex, cellData, styleData } from "./cells.ts";
import { setColorRules, shiftColorRules } from "./color-rules.ts";
import { columnLooks } from "./column-looks.ts";
import { type Engine, SHEET_DEFAULTS, startEngine } from "./engine.ts";
import { findSheet, sheetNumber, toArea, toMatrix, toRange } from "./places.ts";
import { calculatedCells, enteredCells, lastFilled, mergedAreas } from "./reading.ts";
import { shiftOf } from "./shifts.ts";
import { setValidation, stretchValidation } from "./validation.ts";

export interface Saved {
  facts: Facts;
  workbook?: IWorkbookData;
  results?: CachedCell[];
}

/** The book behind the browser: a headless Univer workbook, and the facts that Univer has no place for. */
export class UniverBook implements Book {
  readonly engine: Engine;
  readonly results: ResultCache;
  /** Told of every change, with its mutation if the pages need one. `derived` marks what formulas worked out. */
  onChange: (mutation?: Mutation, derived?: boolean) => void = () => {};
  /** Counts the changes that people and scripts have made. */
  changes = 0;
  private known: Facts;
  private calculation?: Promise<void>;

  constructor(saved: Saved) {
    this.known = saved.facts;
    this.results = new ResultCache(saved.results);
    this.engine = startEngine(saved.workbook);
    const styles = this.engine.workbook.getWorkbook().getStyles();
    this.engine.injector.get(ICommandService).onCommandExecuted(({ id, params }, options) => {
      if (!isShared(id) && id !== SET_SPILLS) return;
      const mutation = portable(id, params, (style) => styles.get(style));
      const shift = shiftOf(mutation);
      if (shift) {
        this.known = shiftFacts(this.known, shift);
        this.results.shift(shift);
      }
      if (id === SET_CELLS && !options?.onlyLocal) this.forgetResults(mutation);
      if (id === "sheet.mutation.remove-sheet") {
        this.known = factsWithoutSheet(this.known, sheetNumber(mutation.params.subUnitId as string));
      }
      if (typeof mutation.params.copyOf === "string") {
        const { id, name } = mutation.params.sheet as { id: string; name: string };
        const copies = copiedNames(this.known, sheetNumber(mutation.params.copyOf), { id: sheetNumber(id), name });
        this.known = { ...this.known, names: [...this.known.names, ...copies] };
      }
      if (!options?.onlyLocal) {
        this.changes++;
        this.expectCalculation();
      }
      this.onChange(mutation, options?.onlyLocal);
    });
  }

  save(): Required<Saved> {
    return { facts: this.known, workbook: this.engine.workbook.save(), results: this.results.save() };
  }

  spills(): Mutation {
    const model = this.engine.injector.get(FormulaDataModel);
    const params = {
      arrayFormulaRange: model.getArrayFormulaRange(),
      arrayFormulaCellData: model.getArrayFormulaCellData(),
    };
    return { id: SET_SPILLS, params };
  }

  recalculate(): void {
    this.engine.api.getFormula().executeCalculation();
    this.expectCalculation();
  }

  recalculateCell(cell: Area): void {
    const dirtyRanges = [{ unitId: UNIT, sheetId: this.sheet(cell.sheet).getSheetId(), range: toRange(cell) }];
    this.engine.api.syncExecuteCommand(
      SetTriggerFormulaCalculationStartMutation.id,
      { dirtyRanges },
      { onlyLocal: true },
    );
    this.expectCalculation();
  }

  /** Univer calculates in the background: await this before `calculated`, `last` or `append`. */
  async settle(): Promise<void> {
    while (this.calculation) await this.calculation;
  }

  facts(): Facts {
    return this.known;
  }

  setFacts(change: Partial<Facts>): void {
    this.known = { ...this.known, ...change };
    this.onChange();
  }

  setProperty(user: string | null, key: string, value: string | null): void {
    setProperty(this, user, key, value);
  }

  sheets(): SheetInfo[] {
    return this.engine.workbook
      .getWorkbook()
      .getSheets()
      .map((sheet) => {
        const { id, name, rowCount, columnCount, freeze } = sheet.getConfig();
        const frozen = { frozenRows: freeze.ySplit, frozenColumns: freeze.xSplit };
        return { id: sheetNumber(id), name, rows: rowCount, columns: columnCount, ...frozen };
      });
  }

  insertSheet(name: string, index: number): number {
    const id = randomInt(1, 2 ** 31);
    this.engine.workbook.insertSheet(name, { index, sheet: { id: String(id), ...SHEET_DEFAULTS } });
    return id;
  }

  deleteSheet(id: number): void {
    this.engine.workbook.deleteSheet(this.sheet(id));
  }

  setLook(id: number, { name, frozenRows, frozenColumns, tabColor, hiddenGridlines }: Look): void {
    const sheet = this.sheet(id);
    if (name !== undefined) sheet.setName(name);
    if (tabColor !== undefined) sheet.setTabColor(tabColor ?? "");
    if (hiddenGridlines !== undefined) sheet.setHiddenGridlines(hiddenGridlines);
    if (frozenRows === undefined && frozenColumns === undefined) return;
    const ySplit = frozenRows ?? sheet.getFreeze().ySplit;
    const xSplit = frozenColumns ?? sheet.getFreeze().xSplit;
    sheet.setFreeze({ xSplit, ySplit, startRow: ySplit || -1, startColumn: xSplit || -1 });
  }

  columnLooks(id: number): ColumnLook[] {
    return columnLooks(this.sheet(id));
  }

  setColumnLook(id: number, column: number, { width, hidden, depth }: ColumnLook): void {
    const sheet = this.sheet(id);
    if (width !== undefined) sheet.setColumnWidth(column - 1, width);
    if (hidden !== undefined) sheet[hidden ? "hideColumns" : "showColumns"](column - 1, 1);
    if (depth === undefined) return;
    const columnData = { [column - 1]: { custom: { depth } } };
    this.engine.api.syncExecuteCommand(SetColDataMutation.id, {
      unitId: UNIT,
      subUnitId: sheet.getSheetId(),
      columnData,
    });
  }

  insert(id: number, axis: Axis, after: number, count: number): void {
    this.sheet(id)[axis === "row" ? "insertRowsAfter" : "insertColumnsAfter"](after - 1, count);
    if (axis === "column") {
      const group = inheritedGroup(this.columnLooks(id)[after - 1]);
      for (let column = after + 1; column <= after + count; column++) this.setColumnLook(id, column, group);
    }
    stretchValidation(this.engine, this.sheet(id), axis, after, count);
    shiftColorRules(this.engine, { kind: "insert", sheet: id, axis, start: after + 1, count });
  }

  remove(id: number, axis: Axis, start: number, count: number): void {
    this.sheet(id)[axis === "row" ? "deleteRows" : "deleteColumns"](start - 1, count);
    shiftColorRules(this.engine, { kind: "remove", sheet: id, axis, start, count });
  }

  last(id: number, axis: Axis): number {
    return lastFilled(this.engine, id, axis);
  }

  entered(area: Area): Cell[][] {
    return enteredCells(this.engine, area);
  }

  calculated(area: Area): Cell[][] {
    return calculatedCells(this.engine, area);
  }

  write(area: Area, contents: Content[][]): void {
    this.setCells(area, contents, cellData);
  }

  append(id: number, user: string, values: unknown[], now: number): void {
    appendRow(this, id, user, values, now);
  }

  setNotes(area: Area, notes: string[][]): void {
    const remarks = notes.map((row) => row.map((note) => ({ note: note || undefined })));
    this.setRemarks(area, remarks);
  }

  setRemarks(area: Area, remarks: Remarks[][]): void {
    const sheet = this.sheet(area.sheet).getSheet();
    const merge = (change: Remarks, row: number, column: number): ICellData => ({
      custom: { ...sheet.getCellRaw(row, column)?.custom, ...change },
    });
    // Marked as local, or Univer would run the cell's formula again.
    this.setCells(area, remarks, merge, { onlyLocal: true });
  }

  setFormat(area: Area, { validation, ...look }: Format): void {
    if (validation !== undefined) setValidation(this.engine, area, validation);
    if (Object.keys(look).length === 0) return;
    const styles = grid(area, () => styleData(look));
    this.setCells(area, styles, (s) => ({ s }));
  }

  merges(id: number): Area[] {
    return mergedAreas(this.engine, id);
  }

  /** The page has no filters. */
  filter(): null {
    return null;
  }

  rules(id: number): StoredRule[] {
    const sheet = this.sheet(id);
    return sheet.getConditionalFormattingRules().map((native) => ({
      native,
      areas: native.ranges.map((range) => toArea(sheet.getSheetId(), range)),
      background: "style" in native.rule ? asHex(native.rule.style.bg?.rgb) : undefined,
    }));
  }

  setRules(id: number, rules: StoredRule[]): void {
    setColorRules(this.sheet(id), rules);
  }

  /** A formula that is entered again, or cleared, loses its cached results. */
  private forgetResults({ params }: Mutation): void {
    const sheet = sheetNumber(params.subUnitId as string);
    const cells = (params.cellValue ?? {}) as Record<number, Record<number, ICellData | null> | undefined>;
    for (const { cell } of this.results.save()) {
      const data = cell.sheet === sheet ? cells[cell.row - 1]?.[cell.column - 1] : undefined;
      if (data === null || data?.f !== undefined || data?.si !== undefined) this.results.forget(cell);
    }
  }

  private sheet(id: number): FWorksheet {
    return findSheet(this.engine.workbook, id);
  }

  private setCells<T>(
    area: Area,
    values: T[][],
    convert: (value: T, row: number, column: number) => ICellData,
    options?: { onlyLocal: boolean },
  ): void {
    const subUnitId = this.sheet(area.sheet).getSheetId();
    const params = { unitId: UNIT, subUnitId, cellValue: toMatrix(area, values, convert) };
    this.engine.api.syncExecuteCommand(SET_CELLS, params, options);
  }

  private expectCalculation(): void {
    const session = this.engine.injector.get(FormulaCalculationSessionService);
    const done = (): void => {
      if (this.calculation === calculation) this.calculation = undefined;
    };
    // A change that starts no calculation within 50 ms needed none. One that takes too long leaves the old values.
    const calculation: Promise<void> = session.waitForLatestApplied(30_000, 50).then(done, done);
    this.calculation = calculation;
  }
}
