import { groupBy, last, once } from "../common/lists.ts";
import { type Area, cellAt, covers } from "../tables/address.ts";
import { functionsIn } from "../tables/formula-syntax.ts";
import { FILE_READERS } from "./formula-inputs.ts";
import { mayMakeLoop } from "./formula-loops.ts";
import { FormulaRanges } from "./formula-ranges.ts";
import { layoutOnSheet, type Selection, type Sheet, type Workbook } from "./workbook.ts";
import { writeCells } from "./write-cells.ts";

/** The most characters that a cell holds. */
const LONGEST_FORMULA = 50_000;

function readsFile(formula: string): boolean {
  return functionsIn(formula).some((name) => FILE_READERS.has(name));
}

function enclosing(cells: readonly { row: number; column: number }[]): Area {
  const span = (axis: "row" | "column"): [number, number] => {
    const sorted = cells.map((cell) => cell[axis]).sort((a, b) => a - b);
    return [Number(sorted[0]), Number(last(sorted)) - Number(sorted[0]) + 1];
  };
  const [[row, rows], [column, columns]] = [span("row"), span("column")];
  return { row, column, rows, columns };
}

function completeArea(book: Workbook, sheet: Sheet, area: Area, ranges: () => FormulaRanges): void {
  const changes = sheet.formulas(area).flatMap((formulas, down) =>
    formulas.flatMap((before, across) => {
      const formula = readsFile(before) ? ranges().complete(before, sheet.name()) : before;
      if (formula === before || formula.length > LONGEST_FORMULA) return [];
      return { row: area.row + down, column: area.column + across, before, value: { formula } };
    }),
  );
  if (changes.length === 0) return;
  // Each check is a round trip, so try them all at once, and then by column.
  const allowed = sheet.canEdit(enclosing(changes))
    ? changes
    : [...groupBy(changes, ({ column }) => column).values()].filter((some) => sheet.canEdit(enclosing(some))).flat();
  // Someone may have typed or moved rows while the ranges were worked out.
  book.dropCache(sheet);
  const now = sheet.formulas(area);
  writeCells(
    sheet,
    allowed.filter(({ row, column, before }) => now[row - area.row]?.[column - area.column] === before),
  );
}

/**
 * Gives each formula that reads the file the ranges that it reads, so that Sheets recalculates it when they change.
 * It skips cells that this user may not edit. A file with no such formula costs one round trip.
 */
export function completeFormulas(book: Workbook): void {
  const ranges = once(() => new FormulaRanges(book));
  const cells = book.search([...FILE_READERS.keys()].join("|"));
  for (const [sheet, found] of groupBy(cells, ({ sheet }) => sheet))
    completeArea(book, sheet, enclosing(found.map(({ area }) => area)), ranges);
}

/**
 * Completes the file's formulas if an edit has entered one, changed a header, or put a formula among the cells that
 * they read. Returns the formula that is then in the edited cell, if it is a single one below the headers.
 */
export function completeAfterEdit(book: Workbook, { sheet, area, value }: Selection & { value?: string }): string {
  const isSingle = area.rows * area.columns === 1;
  // Ticks and numbers are most of play, so spare them the read.
  if (isSingle && /^(TRUE|FALSE|[+-]?[\d.,]+)$/.test(value ?? "")) return "";
  const layout = layoutOnSheet(book, sheet);
  const tab = layout && book.tab(layout.name);
  if (tab && covers(area, tab.headerRow, area.column)) {
    completeFormulas(book);
    return "";
  }
  if (!isSingle && area.columns === 1 && tab?.tickColumns.includes(area.column)) return "";

  const formulas = sheet.formulas(area).flat().filter(Boolean);
  // ORG_ACTION is about to be replaced by its result.
  const staysInTab = (formula: string): boolean => tab !== undefined && !functionsIn(formula).includes("ORG_ACTION");
  if (formulas.some((formula) => readsFile(formula) || (staysInTab(formula) && mayMakeLoop(formula))))
    completeFormulas(book);
  const [entered = ""] = isSingle ? formulas : [];
  return readsFile(entered) ? (sheet.formulas(cellAt(area.row, area.column))[0]?.[0] ?? "") : entered;
}
