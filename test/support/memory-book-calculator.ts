import { overlaps, parseA1 } from "../../local/book/area.ts";
import type { Area, Cell } from "../../local/book/book.ts";
import { hasDecimalComma } from "../../local/book/typing.ts";
import { cellValue, literal, type Value } from "../../local/book/values.ts";
import type { Result } from "../../local/google/custom-functions.ts";
import { ResultCache } from "../../local/result-cache.ts";
import type { MemoryBook } from "./memory-book.ts";
import { evaluate, FormulaError, type Operand } from "./memory-book-formula.ts";
import { tabName } from "./memory-book-references.ts";

/** Runs a custom function, or gives undefined if the script has none of that name. */
export type CallFunction = (name: string, args: unknown[], cell: Area) => Result | undefined;

const LOADING: Partial<Cell> = { value: "Loading..." };
const CIRCULAR = "Circular dependency detected.";
const key = (row: number, column: number): number => row * 20_000 + column;

/** Works out the memory book's formulas when they are read. */
export class Calculator {
  cache = new ResultCache();
  private results = new Map<number, Map<number, Partial<Cell>>>();
  /** The sheets whose formulas have all been worked out, or are being. */
  private begun = new Set<number>();
  private isInFunction = false;
  private slow: { area: Area; reads: number; shown: Partial<Cell> }[] = [];

  constructor(
    private readonly book: MemoryBook,
    private readonly call: CallFunction,
  ) {}

  changed(): void {
    this.results.clear();
    this.begun.clear();
  }

  delay(area: Area, reads: number, shown = LOADING): void {
    this.slow.push({ area, reads, shown });
  }

  read(area: Area): Cell[][] {
    this.calculate(area.sheet);
    const cells = this.cells(area);
    for (const slow of this.slow.filter((each) => each.reads > 0 && overlaps(each.area, area))) {
      slow.reads--;
      const row = cells[slow.area.row - area.row];
      const column = slow.area.column - area.column;
      if (row[column].formula) row[column] = { ...row[column], ...slow.shown };
    }
    return cells;
  }

  spillExtent(sheet: number): { rows: number; columns: number } {
    const extent = { rows: 0, columns: 0 };
    for (const place of this.calculate(sheet).keys()) {
      extent.rows = Math.max(extent.rows, Math.floor(place / key(1, 0)));
      extent.columns = Math.max(extent.columns, place % key(1, 0));
    }
    return extent;
  }

  calculate(sheet: number): Map<number, Partial<Cell>> {
    if (!this.begun.has(sheet)) {
      this.begun.add(sheet);
      this.calculateUpTo(sheet, Infinity, Infinity);
    }
    return this.resultsOf(sheet);
  }

  private resultsOf(sheet: number): Map<number, Partial<Cell>> {
    return this.results.get(sheet) ?? (this.results.set(sheet, new Map()).get(sheet) as Map<number, Partial<Cell>>);
  }

  private calculateUpTo(sheet: number, lastRow: number, columns: number): void {
    const { rows, hasFormulas } = this.book.sheet(sheet);
    for (let row = 0; hasFormulas && row < Math.min(lastRow, rows.length); row++) {
      if (rows[row].some((cell) => cell.formula)) this.cells({ sheet, row: row + 1, column: 1, rows: 1, columns });
    }
  }

  private cells(area: Area): Cell[][] {
    const cells = this.book.entered(area);
    if (!this.book.sheet(area.sheet).hasFormulas) return cells;
    const results = this.resultsOf(area.sheet);
    return cells.map((line, down) =>
      line.map((cell, across) => {
        const [row, column] = [area.row + down, area.column + across];
        if (cell.formula && !results.has(key(row, column))) {
          this.work(cell.formula, { sheet: area.sheet, row, column, rows: 1, columns: 1 }, results);
        }
        const result = results.get(key(row, column));
        return result ? { ...cell, ...result } : cell;
      }),
    );
  }

  private work(formula: string, at: Area, results: Map<number, Partial<Cell>>): void {
    results.set(key(at.row, at.column), { ...LOADING, error: CIRCULAR });
    try {
      const result = evaluate(formula, {
        decimalComma: hasDecimalComma(this.book.facts().locale),
        reference: (prefix, cells) => this.reference(prefix, cells, at),
        call: (name, args) => this.custom(name, args, at),
      });
      const rows = Array.isArray(result) ? result : [[result]];
      const covered = this.book.entered({ ...at, rows: rows.length, columns: rows[0].length }).flat();
      if (covered.slice(1).some((cell) => cell.value !== "" || cell.formula)) {
        throw new FormulaError("#REF!", "Array result was not expanded because it would overwrite data.");
      }
      for (const [down, values] of rows.entries()) {
        for (const [across, each] of values.entries()) {
          const { value, numberFormat } = literal(each, this.book.facts());
          results.set(key(at.row + down, at.column + across), {
            value,
            ...(numberFormat && { format: { numberFormat } }),
          });
        }
      }
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      results.set(key(at.row, at.column), { value: error.code, error: error.message });
    }
  }

  private reference(prefix: string | undefined, text: string, at: Area): Value[][] {
    const sheet = this.book.sheets().find((each) => (prefix ? each.name === tabName(prefix) : each.id === at.sheet));
    const area = sheet && parseA1(text, sheet);
    if (!sheet || !area || area.row > sheet.rows) throw new FormulaError("#REF!", "Reference does not exist.");
    if (overlaps(area, at)) throw new FormulaError("#REF!", CIRCULAR);
    // Only what is above or left of the area can spill into it. The rest may depend on this formula.
    if (!this.begun.has(area.sheet))
      this.calculateUpTo(area.sheet, area.row + area.rows - 1, area.column + area.columns - 1);
    const cells = this.cells(area);
    if (cells.some((row) => row.some((cell) => cell.error === CIRCULAR))) throw new FormulaError("#REF!", CIRCULAR);
    const [[first]] = cells;
    if (area.rows * area.columns === 1 && first?.error) throw new FormulaError(String(first.value), first.error);
    return cells.map((row) => row.map((cell) => cellValue(cell, this.book.facts())));
  }

  /** A function that reads cells for itself does not wait for other functions, and what it sees there is not kept. */
  private run(name: string, args: Operand[], at: Area): Result | undefined {
    if (this.isInFunction) throw new FormulaError(String(LOADING.value), "Loading data.");
    const { results, begun } = this;
    Object.assign(this, { results: new Map(), begun: new Set(), isInFunction: true });
    try {
      return this.call(name, args, at);
    } finally {
      Object.assign(this, { results, begun, isInFunction: false });
    }
  }

  private custom(name: string, args: Operand[], at: Area): Operand {
    const result = this.cache.resultOf(at, [name, args], () => this.run(name, args, at));
    if (!result) throw new FormulaError("#NAME?", `Unknown function: '${name}'.`);
    if ("error" in result) throw new FormulaError("#ERROR!", result.error);
    const rows = result.rows.map((row) =>
      row.map(({ value, numberFormat }) => cellValue({ value, format: { numberFormat } }, this.book.facts())),
    );
    return rows.length === 1 && rows[0].length === 1 ? rows[0][0] : rows;
  }
}
