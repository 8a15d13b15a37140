import type { Game } from "../engine/game/game.ts";
import type { DashboardRange } from "../engine/game/setup.ts";
import { Reader } from "../store/reader.ts";
import { areaOfValues, type Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import { address, cellAt, columnLetters, tabPrefix } from "../tables/address.ts";
import type { Table } from "../tables/table.ts";
import { draftForSetUp } from "./draft.ts";
import { ensurePlainTab } from "./sheets.ts";

const DASHBOARD = "Dashboard";
const TOP = 3;
const ROWS = 400;
const GAP = 24;

/**
 * Adds the example's Dashboard, which shows off the read-only formulas. Blocks are side by side, so that each can grow
 * downwards.
 */
export function addDashboard(book: Workbook, games: readonly Game[]): void {
  const draft = draftForSetUp(new Reader(book));
  const range: DashboardRange = (name, column, nth) => {
    const table = draft.table(name);
    if (column !== undefined && nth !== undefined)
      return address(table.tab, table.headerRow + 1 + nth, table.needIndex(column));
    return wholeColumns(table);
  };
  const blocks = games.flatMap((game) => game.setup.example?.().dashboard(range) ?? []);
  const widths = blocks.flatMap((block) => [...block.widths, GAP]);
  const sheet = ensurePlainTab(book, DASHBOARD, { rows: ROWS, widths, position: 1 });
  sheet.style({ row: 0, column: 0, rows: ROWS, columns: widths.length }, { align: "left" });
  sheet.write(0, 0, [DASHBOARD]);
  sheet.style(cellAt(0, 0), { size: 18, bold: true });
  sheet.write(1, 0, [
    "These formulas change nothing, and grow with the campaign. Select a cell to see how it is written. There are more to the right.",
  ]);

  let column = 0;
  for (const { title, widths: own, cells, headerRow = 0, percentages = [] } of blocks) {
    const left = column;
    const body = { row: TOP + 2 + headerRow, rows: ROWS - TOP - 2 - headerRow };
    sheet.write(TOP, left, [title]);
    sheet.style(cellAt(TOP, left), { size: 12, bold: true, colour: draft.layouts[0]?.colour });
    sheet.style(
      { row: TOP + 1 + headerRow, column: left, rows: 1, columns: own.length },
      { bold: true, background: "#f1f3f4" },
    );
    sheet.style({ ...body, column: left, columns: own.length }, { wrap: true });
    for (const n of percentages) sheet.style({ ...body, column: left + n, columns: 1 }, { numberFormat: "0%" });
    const here = (row: number, n: number): string => `${columnLetters(left + n)}${TOP + 2 + row}`;
    for (const [row, line] of cells(here).entries())
      writeCells(
        sheet,
        line.flatMap((text, n) =>
          text
            ? [{ row: TOP + 1 + row, column: left + n, value: text.startsWith("=") ? { formula: text } : text }]
            : [],
        ),
      );
    column += own.length + 1;
  }
}

function wholeColumns(table: Table): string {
  return `${tabPrefix(table.tab)}A:${columnLetters((table.grid.values[0]?.length ?? 1) - 1)}`;
}

/**
 * Points the Dashboard's formulas at the tab that replaces a roster. A formula is cleared if its column has no
 * counterpart there.
 */
export function repointDashboard(book: Workbook, old: Table, next: Table): void {
  const sheet = book.tab(DASHBOARD)?.sheet ?? book.sheets().find((each) => each.name() === DASHBOARD);
  const prefix = tabPrefix(old.tab);
  const repointed = (reference: string): string | undefined => {
    const [, letters, row] = /^([A-Z]+)(\d+)$/.exec(reference) ?? [];
    if (!row) return wholeColumns(next);
    const index = next.indexOf(
      old.columns().find((column) => columnLetters(Number(old.indexOf(column))) === letters) ?? "",
    );
    return index === undefined ? undefined : address(next.tab, Number(row) - 1 - old.headerRow + next.headerRow, index);
  };
  for (const [row, formulas] of (sheet?.formulas(areaOfValues(sheet.values())) ?? []).entries()) {
    for (const [column, formula] of formulas.entries()) {
      const [start = "", ...rest] = formula.split(prefix);
      // Change only formulas in the forms that the example writes: a bare reference, or an ORG_ call.
      if (rest.length === 0 || !/^=(ORG_\w+\((.*[;,] ?)?)?$/.test(start)) continue;
      const parts = rest.map((text) => /^([A-Z]+\d+|[A-Z]+:[A-Z]+)([\s\S]*)$/.exec(text) ?? []);
      const canRepoint = parts.every(([, reference]) => reference && repointed(reference));
      sheet?.write(row, column, [
        canRepoint
          ? { formula: start + parts.map(([, reference = "", after]) => repointed(reference) + String(after)).join("") }
          : "",
      ]);
    }
  }
}
