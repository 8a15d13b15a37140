import type { Area } from "../book/book.ts";
import type { Execution } from "./execution.ts";
import { rangeHandle } from "./range.ts";
import { service } from "./service.ts";

/** Searches every sheet, ignoring case. Only a search of formula text is imitated. */
export function textFinder(run: Execution, text: string): object {
  const { book } = run;
  let isInFormulas = false;
  const matchFormulaText = (match: boolean): void => {
    isInFormulas = match;
  };
  let pattern: RegExp | undefined;
  const setPattern = (use: boolean): void => {
    if (use && /\(\?<?[=!]|\\[1-9]/.test(text)) throw new Error(`Invalid regular expression: ${text}`);
    pattern = use ? new RegExp(text, "i") : undefined;
  };
  const matchesOn = (sheet: number): Area[] => {
    const [rows, columns] = [book.last(sheet, "row"), book.last(sheet, "column")];
    if (rows === 0) return [];
    const wanted = text.toLowerCase();
    const found: Area[] = [];
    for (const [down, cells] of book.entered({ sheet, row: 1, column: 1, rows, columns }).entries()) {
      for (const [across, { formula, value }] of cells.entries()) {
        const content = String(formula ?? value);
        if (content !== "" && (pattern ? pattern.test(content) : content.toLowerCase().includes(wanted)))
          found.push({ sheet, row: down + 1, column: across + 1, rows: 1, columns: 1 });
      }
    }
    return found;
  };
  const findAll = (): object[] => {
    if (!isInFormulas) run.stop("The local table does not imitate a search of displayed values.");
    return book.sheets().flatMap(({ id }) => matchesOn(id).map((area) => rangeHandle(run, area)));
  };
  return service(run, "TextFinder", {
    matchFormulaText: ["handle", matchFormulaText],
    useRegularExpression: ["handle", setPattern],
    findAll: ["read", findAll],
  });
}
