import { columnLetters, grid, overlaps } from "../book/area.ts";
import type { Area, Cell, Format, Validation } from "../book/book.ts";
import { enter, requireRight } from "../book/enter.ts";
import { reachedParts } from "../book/filter.ts";
import { mayEdit } from "../book/rights.ts";
import type { Execution } from "./execution.ts";
import { collapseGroups, shiftGroupDepth } from "./groups.ts";
import { readEntered, readValues } from "./reading.ts";
import { oneOf, service, unwrap } from "./service.ts";
import { sheetHandle } from "./sheet.ts";
import { validationHandle } from "./validation.ts";

/** A copy, since the script may change its arrays before the buffer is flushed. */
function fitted<T>(area: Area, data: T[][]): T[][] {
  const check = (what: "rows" | "columns", count: number): void => {
    if (count === area[what]) return;
    throw new Error(
      `The number of ${what} in the data does not match the number of ${what} in the range. The data has ${count} but the range has ${area[what]}.`,
    );
  };
  if (!Array.isArray(data) || !data.every(Array.isArray)) throw new Error("The data must be an array of rows.");
  check("rows", data.length);
  for (const row of data) check("columns", row.length);
  return data.map((row) => [...row]);
}

function notation({ row, column, rows, columns }: Area): string {
  const first = `${columnLetters(column)}${row}`;
  return rows * columns === 1 ? first : `${first}:${columnLetters(column + columns - 1)}${row + rows - 1}`;
}

/** What a name gives once its cells are deleted. It looks like a range until it is asked where it is. */
export function brokenRangeHandle(run: Execution): object {
  const fail = (): never => {
    throw new Error("Range not found");
  };
  return service(run, "Range", {
    getA1Notation: ["handle", () => "#REF!"],
    getSheet: ["handle", fail],
    getRow: ["handle", fail],
    getColumn: ["handle", fail],
  });
}

export function rangeHandle(run: Execution, area: Area): object {
  const { book, desk, request } = run;
  const corner = { ...area, rows: 1, columns: 1 };

  const formula = (cell: Cell): string => cell.formula ?? "";
  const numberFormat = (cell: Cell): string => cell.format?.numberFormat ?? "0.###############";
  const validation = ({ format }: Cell): object | null =>
    format?.validation ? validationHandle(run, format.validation) : null;
  const getMergedRanges = (): object[] =>
    book
      .merges(run.checkBounds(area).id)
      .filter((merge) => overlaps(merge, area))
      .map((merge) => rangeHandle(run, merge));

  const write = (action: () => void): void =>
    run.later(() => {
      run.checkBounds(area);
      requireRight(book, request.user, area);
      action();
    });
  const setValues = (values: unknown[][]): void => write(() => enter(book, request.user, area, values, desk.now()));
  const setNote = (note: unknown): void => {
    const texts = grid(area, () => String(note ?? ""));
    write(() => book.setNotes(area, texts));
  };
  const format = (change: Format): void => write(() => book.setFormat(area, change));
  const setDataValidation = (rule: object | null): void => {
    const validation = rule && unwrap<Validation>(rule, "DataValidation");
    write(() => {
      for (const part of reachedParts(book, area)) book.setFormat(part, { validation });
    });
  };

  return service(
    run,
    "Range",
    {
      getRow: ["handle", () => area.row],
      getColumn: ["handle", () => area.column],
      getNumRows: ["handle", () => area.rows],
      getNumColumns: ["handle", () => area.columns],
      getA1Notation: ["handle", () => notation(area)],
      getSheet: ["handle", () => sheetHandle(run, area.sheet)],
      getValues: ["read", () => readValues(run, area)],
      getValue: ["read", () => readValues(run, corner)[0]?.[0]],
      getFormulas: ["read", () => readEntered(run, area, formula)],
      getNumberFormats: ["read", () => readEntered(run, area, numberFormat)],
      getNote: ["read", () => readEntered(run, corner, (cell) => cell.note ?? "")[0]?.[0]],
      getNotes: ["read", () => readEntered(run, area, (cell) => cell.note ?? "")],
      getBackgrounds: ["read", () => readEntered(run, area, (cell) => cell.format?.background ?? "#ffffff")],
      getDataValidations: ["read", () => readEntered(run, area, validation)],
      getMergedRanges: ["read", getMergedRanges],
      canEdit: ["read", () => mayEdit(book.facts(), request.user, area)],
      activate: ["write", () => run.later(() => desk.select(area))],
      setValues: ["write", (values: unknown[][]) => setValues(fitted(area, values))],
      setValue: ["write", (one: unknown) => setValues(grid(area, () => one))],
      setNote: ["write", setNote],
      setDataValidation: ["write", setDataValidation],
      setFontWeight: ["write", (weight: unknown) => format({ bold: oneOf(weight, "bold", "normal") === "bold" })],
      setFontColor: ["write", (color: string | null) => format({ color })],
      setFontSize: ["write", (fontSize: number) => format({ fontSize })],
      setBackground: ["write", (background: string | null) => format({ background })],
      setHorizontalAlignment: ["write", (to: unknown) => format({ horizontal: oneOf(to, "left", "center", "right") })],
      setVerticalAlignment: ["write", (to: unknown) => format({ vertical: oneOf(to, "top", "middle", "bottom") })],
      setWrap: ["write", (wrap: boolean) => format({ wrap })],
      setWrapStrategy: ["write", (strategy: unknown) => oneOf(strategy, "CLIP") && format({ wrap: "clip" })],
      shiftColumnGroupDepth: ["write", (delta: number) => write(() => shiftGroupDepth(book, area, delta))],
      collapseGroups: ["write", () => write(() => collapseGroups(book, area))],
      setNumberFormat: ["write", (numberFormat: string) => format({ numberFormat })],
    },
    { data: area, area },
  );
}
