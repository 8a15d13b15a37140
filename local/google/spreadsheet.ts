import { wholeSheet } from "../book/area.ts";
import { requireRight } from "../book/enter.ts";
import { colorRuleBuilder } from "./color-rules.ts";
import type { Execution } from "./execution.ts";
import { namedRanges, setNamedRange } from "./names.ts";
import { rangeHandle } from "./range.ts";
import { service, unwrap } from "./service.ts";
import { checkSheetName, sheetHandle } from "./sheet.ts";
import { textFinder } from "./text-finder.ts";
import { uiHandle } from "./ui.ts";
import { validationBuilder } from "./validation.ts";

function spreadsheetHandle(run: Execution): object {
  const { book, desk } = run;
  const getSheetByName = (name: string): object | null => {
    const sheet = book.sheets().find((each) => each.name.toLowerCase() === name.toLowerCase());
    return sheet ? sheetHandle(run, sheet.id) : null;
  };
  const insertSheet = (name: string, index: number): object => {
    run.refresh();
    checkSheetName(run, name);
    if (!Number.isInteger(index) || index < 0 || index > book.sheets().length) {
      throw new Error("Invalid argument: sheetIndex");
    }
    const sheet = book.insertSheet(name, index);
    desk.select({ sheet, row: 1, column: 1, rows: 1, columns: 1 });
    return sheetHandle(run, sheet);
  };
  const deleteSheet = (handle: object): void => {
    run.refresh();
    const sheet = run.sheet(unwrap<number>(handle, "Sheet"));
    requireRight(book, run.request.user, wholeSheet(sheet));
    if (book.sheets().length === 1) throw new Error("You can't remove all the sheets in a document.");
    book.deleteSheet(sheet.id);
  };
  const toast = (message: string, title?: string, seconds?: number): void =>
    desk.show({ toast: { message: String(message), title: title ?? "", seconds: seconds ?? 5 } });

  return service(run, "Spreadsheet", {
    getNamedRanges: ["read", () => namedRanges(run)],
    getSheets: ["read", () => book.sheets().map((sheet) => sheetHandle(run, sheet.id))],
    getSheetByName: ["read", getSheetByName],
    getEditors: ["read", () => book.facts().editors.map((data) => service(run, "User", {}, { data }))],
    getSpreadsheetLocale: ["read", () => book.facts().locale],
    createTextFinder: ["handle", (text: string) => textFinder(run, text)],
    setNamedRange: ["write", (name: string, range: object) => setNamedRange(run, name, range)],
    insertSheet: ["write", insertSheet],
    deleteSheet: ["write", deleteSheet],
    toast: ["toast", toast],
  });
}

export function spreadsheetApp(run: Execution): object {
  const getActiveRange = (): object | null => {
    const { mode, cell, edit } = run.request;
    const [first] = mode === "visit" ? run.book.sheets() : [];
    const firstCell = first && { sheet: first.id, row: 1, column: 1, rows: 1, columns: 1 };
    const area = firstCell ?? cell ?? edit?.area ?? run.desk.selection();
    return area && rangeHandle(run, area);
  };
  const getActive = (): object | null =>
    run.request.mode === "visit" && run.book.facts().readings?.noFileInWebApp ? null : spreadsheetHandle(run);
  return service(
    run,
    "SpreadsheetApp",
    {
      getActive: ["handle", getActive],
      getActiveRange: ["read", getActiveRange],
      flush: ["read", () => run.refresh()],
      getUi: ["menu", () => uiHandle(run)],
      newDataValidation: ["handle", () => validationBuilder(run)],
      newConditionalFormatRule: ["handle", () => colorRuleBuilder(run)],
    },
    { constants: { ProtectionType: { SHEET: "SHEET" }, ColorType: { RGB: "RGB" }, WrapStrategy: { CLIP: "CLIP" } } },
  );
}
