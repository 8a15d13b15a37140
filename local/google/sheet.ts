import { band, parseA1, wholeSheet } from "../book/area.ts";
import type { Area, Axis, ColumnLook, Look, SheetInfo, StoredRule } from "../book/book.ts";
import { requireRight } from "../book/enter.ts";
import { lastWithContent } from "../book/extent.ts";
import { PROTECTED, passes } from "../book/rights.ts";
import { colorRuleHandle } from "./color-rules.ts";
import type { Execution } from "./execution.ts";
import { protect, sheetProtections } from "./protection.ts";
import { rangeHandle } from "./range.ts";
import { readValues } from "./reading.ts";
import { oneOf, service, unwrap } from "./service.ts";

const FILE_LIMIT = 10_000_000;

export function checkSheetName(run: Execution, name: string, except?: number): void {
  if (typeof name !== "string" || !name || name.length > 100) throw new Error("Invalid argument: name");
  if (run.book.sheets().some((sheet) => sheet.id !== except && sheet.name.toLowerCase() === name.toLowerCase())) {
    throw new Error(`A sheet with the name "${name}" already exists. Please enter another name.`);
  }
}

export function sheetHandle(run: Execution, id: number): object {
  const { book, request } = run;

  const range = (area: Area | undefined): object => {
    if (!area) throw new Error("Range not found");
    run.checkBounds(area);
    return rangeHandle(run, area);
  };
  const getRange = (row: number | string, column: number, rows?: number, columns?: number): object => {
    if (typeof row !== "string") return range({ sheet: id, row, column, rows: rows ?? 1, columns: columns ?? 1 });
    const area = parseA1(row, run.sheet(id));
    // An open range that starts past the last row fails as late as it can: when it is used.
    return area && area.rows < 1 ? rangeHandle(run, { ...area, rows: 1 }) : range(area);
  };
  const last = (axis: Axis): number => lastWithContent(book, run.sheet(id), axis);
  const getSheetValues = (row: number, column: number, rows: number, columns: number): unknown[][] =>
    readValues(run, {
      sheet: id,
      row,
      column,
      rows: rows === -1 ? last("row") - row + 1 : rows,
      columns: columns === -1 ? last("column") - column + 1 : columns,
    });
  const dataArea = (): Area => {
    run.flush();
    return { sheet: id, row: 1, column: 1, rows: last("row") || 1, columns: last("column") || 1 };
  };
  const groupDepth = (column: number): number => {
    run.checkBounds(band(run.sheet(id), "column", column, 1));
    return book.columnLooks(id)[column - 1]?.depth ?? 0;
  };
  const floating = (kind: string): object[] =>
    (run.sheet(id).floating ?? []).filter((each) => each === kind).map(() => service(run, kind, {}));

  const editable = (): SheetInfo => {
    const facts = book.facts();
    const whole = facts.protections.find((each) => each.sheet === id && !each.area);
    if (whole && !passes(facts, whole, request.user)) throw new Error(PROTECTED);
    return run.sheet(id);
  };
  const look = (change: Look): void => run.later(() => book.setLook(editable().id, change));
  const columnLook = (column: number, change: ColumnLook): void =>
    run.later(() => {
      run.checkBounds(band(editable(), "column", column, 1));
      book.setColumnLook(id, column, change);
    });
  const freeze = (axis: Axis, count: number): void => {
    if (count >= run.sheet(id)[`${axis}s`]) throw new Error(`You can't freeze all visible ${axis}s on the sheet.`);
    look(axis === "row" ? { frozenRows: count } : { frozenColumns: count });
  };

  // Later handles depend on a sheet's name and size, so changes to those do not wait in the buffer.
  const setName = (name: string): void => {
    run.flush();
    checkSheetName(run, name, id);
    book.setLook(editable().id, { name });
  };
  const insert = (axis: Axis, side: "before" | "after", at: number, count: number): void => {
    run.refresh();
    const sheet = run.checkBounds(band(editable(), axis, at, 1));
    if (!Number.isInteger(count) || count < 1) throw new Error("Invalid argument: howMany");
    const cells = book.sheets().reduce((sum, each) => sum + each.rows * each.columns, 0);
    if (cells + count * (axis === "row" ? sheet.columns : sheet.rows) > FILE_LIMIT) {
      throw new Error(`This action would increase the number of cells in the workbook above ${FILE_LIMIT} cells.`);
    }
    book.insert(id, axis, side === "after" ? at : at - 1, count);
  };
  const remove = (axis: Axis, start: number, count: number): null => {
    run.refresh();
    const area = band(run.sheet(id), axis, start, count);
    const sheet = run.checkBounds(area);
    requireRight(book, request.user, area);
    const frozen = (axis === "row" ? sheet.frozenRows : sheet.frozenColumns) ?? 0;
    if (start <= frozen + 1 && start + count > sheet[`${axis}s`]) {
      throw new Error(`Sorry, it is not possible to delete all non-frozen ${axis}s.`);
    }
    book.remove(id, axis, start, count);
    return null;
  };
  const appendRow = (values: unknown[]): void => {
    run.refresh();
    if (!Array.isArray(values) || values.length === 0) {
      throw new Error("The rowContents passed to appendRow() must be nonempty.");
    }
    book.append(id, request.user, [...values], run.desk.now());
  };
  const clearContents = (): void =>
    run.later(() => {
      requireRight(book, request.user, wholeSheet(run.sheet(id)));
      const area = dataArea();
      book.write(area, Array(area.rows).fill(Array(area.columns).fill({ value: "" })));
    });
  const setRules = (handles: object[]): void => {
    const rules = Array.from(handles, (rule) => unwrap<StoredRule>(rule, "ConditionalFormatRule"));
    if (rules.some((rule) => rule.areas.some((area) => area.sheet !== id))) {
      throw new Error("Conditional format rule cannot reference a different sheet.");
    }
    run.later(() => book.setRules(editable().id, rules));
  };

  return service(
    run,
    "Sheet",
    {
      getSheetId: ["handle", () => id],
      getName: ["handle", () => run.sheet(id).name],
      getRange: ["handle", getRange],
      getDataRange: ["handle", () => range(dataArea())],
      getLastRow: ["read", () => last("row")],
      getLastColumn: ["read", () => last("column")],
      getSheetValues: ["read", getSheetValues],
      getFilter: ["read", () => book.filter(run.sheet(id).id) && service(run, "Filter", {})],
      getMaxRows: ["read", () => run.sheet(id).rows],
      getMaxColumns: ["read", () => run.sheet(id).columns],
      getFrozenRows: ["read", () => run.sheet(id).frozenRows ?? 0],
      getColumnGroupDepth: ["read", groupDepth],
      getCharts: ["read", () => floating("Chart")],
      getDrawings: ["read", () => floating("Drawing")],
      getImages: ["read", () => floating("Image")],
      getProtections: ["read", (type: unknown) => oneOf(type, "SHEET") && sheetProtections(run, id)],
      getConditionalFormatRules: ["read", () => book.rules(run.sheet(id).id).map((data) => colorRuleHandle(run, data))],
      setConditionalFormatRules: ["write", setRules],
      setName: ["write", setName],
      appendRow: ["write", appendRow],
      insertRowsAfter: ["write", (at: number, count: number) => insert("row", "after", at, count)],
      insertRowsBefore: ["write", (at: number, count: number) => insert("row", "before", at, count)],
      insertColumnsAfter: ["write", (at: number, count: number) => insert("column", "after", at, count)],
      insertColumnsBefore: ["write", (at: number, count: number) => insert("column", "before", at, count)],
      deleteRows: ["write", (start: number, count: number) => remove("row", start, count)],
      deleteColumns: ["write", (start: number, count: number) => remove("column", start, count)],
      setFrozenRows: ["write", (count: number) => freeze("row", count)],
      setFrozenColumns: ["write", (count: number) => freeze("column", count)],
      setTabColor: ["write", (tabColor: string | null) => look({ tabColor })],
      setHiddenGridlines: ["write", (hiddenGridlines: boolean) => look({ hiddenGridlines })],
      setColumnWidth: ["write", (column: number, width: number) => columnLook(column, { width })],
      hideColumns: ["write", (column: number) => columnLook(column, { hidden: true })],
      showColumns: ["write", (column: number) => columnLook(column, { hidden: false })],
      clearContents: ["write", clearContents],
      protect: ["write", () => protect(run, run.sheet(id).id)],
    },
    { data: id },
  );
}
