// Works out which cells must not be added to a custom function's arguments.

import { last, once, remember } from "../common/lists.ts";
import { type Area, cellAt } from "../tables/address.ts";
import { functionsIn, hasHiddenReferences, OPEN, type Reference, referencesIn } from "../tables/formula-syntax.ts";
import { FILE_READERS } from "./formula-inputs.ts";
import type { Sheet, Workbook } from "./workbook.ts";

/** Sheets refuses to pass a custom function any cell that depends on one of these. */
const VOLATILE = ["NOW", "TODAY", "RAND", "RANDARRAY", "RANDBETWEEN"];

interface FormulaCell {
  /** In lower case, as are the tabs of `reads`. */
  tab: string;
  row: number;
  column: number;
  formula: string;
  functions: string[];
  reads: Reference[];
}

function overlap(a: Area, b: Area): boolean {
  return (
    a.row < b.row + b.rows &&
    b.row < a.row + a.rows &&
    a.column < b.column + b.columns &&
    b.column < a.column + a.columns
  );
}

/** A set of cells. Areas that continue a column are merged, so that a filled column is quick to test. */
class Cells {
  private readonly tabs = new Map<string, Map<number, Area[]>>();

  add(tab: string, area: Area): void {
    const byColumn = remember(this.tabs, tab, () => new Map<number, Area[]>());
    const areas = remember(byColumn, area.column, () => []);
    const above = last(areas);
    if (above?.columns === area.columns && above.row <= area.row && area.row <= above.row + above.rows)
      above.rows = Math.max(above.rows, area.row + area.rows - above.row);
    else areas.push({ ...area });
  }

  touches(reference: Reference): boolean {
    const columns = this.tabs.get(String(reference.tab).toLowerCase())?.values() ?? [];
    return [...columns].some((areas) => areas.some((area) => overlap(area, reference)));
  }
}

/** The cells that are filled by some formulas, and by all that depend on them. */
function dependents(
  formulas: readonly FormulaCell[],
  isSource: (cell: FormulaCell) => boolean,
  fills: (cell: FormulaCell) => Area,
): Cells {
  const found = new Cells();
  let [rest, before] = [formulas, -1];
  while (rest.length !== before) {
    before = rest.length;
    rest = rest.filter((cell) => {
      const depends = isSource(cell) || cell.reads.some((reference) => found.touches(reference));
      if (depends) found.add(cell.tab, fills(cell));
      return !depends;
    });
  }
  return found;
}

/** Whether an area would make a circular reference, or be refused by Sheets: surely, or for all that can be told. */
export type LoopRisk = (area: Reference) => "sure" | "possible" | undefined;

/** Whether entering this formula in a tab can change the risk of that tab's cells. */
export function mayMakeLoop(formula: string): boolean {
  const isVolatile = functionsIn(formula).some((name) => VOLATILE.includes(name));
  return isVolatile || referencesIn(formula).length > 0 || hasHiddenReferences(formula);
}

/** The formulas of a file, read one tab at a time as they are needed. */
export class FileFormulas {
  readonly sheets = once(() => new Map(this.book.sheets().map((sheet) => [sheet.name().toLowerCase(), sheet])));
  private readonly byTab = new Map<string, FormulaCell[]>();

  constructor(private readonly book: Workbook) {}

  /**
   * The risk in some tabs, for the functions that read whole rosters or else for the others. Those others are never
   * given a cell that depends on any reader of the file, so the first kind can safely be given their results.
   */
  riskIn(tabs: readonly string[], readsWholeRosters: boolean): LoopRisk {
    const formulas = this.reachedFrom(tabs);
    const isReader = ({ functions }: FormulaCell): boolean =>
      functions.some((name) => (readsWholeRosters ? FILE_READERS.get(name)?.width : FILE_READERS.has(name)));
    const sure = dependents(
      formulas,
      (cell) => isReader(cell) || cell.functions.some((name) => VOLATILE.includes(name)),
      ({ row, column, formula }) => {
        const width = FILE_READERS.get(/^=\s*(\w+)/.exec(formula.toUpperCase())?.[1] ?? "")?.width;
        return width ? { row, column, rows: OPEN, columns: width } : cellAt(row, column);
      },
    );
    // Any formula may give an array, which spills right and down.
    const possible = dependents(
      formulas,
      (cell) => isReader(cell) || hasHiddenReferences(cell.formula),
      ({ row, column }) => ({ row, column, rows: OPEN, columns: OPEN }),
    );
    return (area) => (sure.touches(area) ? "sure" : possible.touches(area) ? "possible" : undefined);
  }

  private reachedFrom(tabs: readonly string[]): FormulaCell[] {
    const reached = new Set(tabs.map((tab) => tab.toLowerCase()));
    for (const tab of reached)
      for (const { reads } of this.on(tab)) for (const reference of reads) reached.add(String(reference.tab));
    return [...reached].flatMap((tab) => this.on(tab));
  }

  private on(tab: string): FormulaCell[] {
    return remember(this.byTab, tab, () => {
      const sheet = this.sheets().get(tab);
      // The Log is long, and only Guildsheet writes to it.
      return sheet && sheet.id !== this.book.tab("Log")?.sheet.id ? formulasOn(sheet, tab) : [];
    });
  }
}

function formulasOn(sheet: Sheet, tab: string): FormulaCell[] {
  const grid = sheet.formulas({ row: 0, column: 0, rows: sheet.maxRows(), columns: sheet.maxColumns() });
  return grid.flatMap((formulas, row) =>
    formulas.flatMap((formula, column) => {
      if (!formula) return [];
      const reads = referencesIn(formula).map((each) => ({ ...each, tab: each.tab?.toLowerCase() ?? tab }));
      return { tab, row, column, formula, functions: functionsIn(formula), reads };
    }),
  );
}
