import type { Game } from "../engine/game/game.ts";
import { Reader } from "../store/reader.ts";
import type { Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import { cellAt } from "../tables/address.ts";
import { START } from "../tables/layout.ts";
import { asWrite, blocksOf, cellsOf, DASHBOARD, rangeIn } from "./dashboard-blocks.ts";
import { draftForSetUp } from "./draft.ts";
import { ensurePlainTab } from "./sheets.ts";

const TOP = 3;
const ROWS = 400;
const GAP = 24;

/**
 * Adds the example's Dashboard, which shows off the read-only formulas. Blocks are side by side, so that each can grow
 * downwards.
 */
export function addDashboard(book: Workbook, game: Game): void {
  const draft = draftForSetUp(new Reader(book));
  const blocks = blocksOf(draft, game, rangeIn(draft));
  const widths = blocks.flatMap((block) => [...block.widths, GAP]);
  const position = book.sheets().findIndex(({ id }) => id === book.tab(START)?.sheet.id) + 1;
  const sheet = ensurePlainTab(book, DASHBOARD, { rows: ROWS, widths, position });
  sheet.style({ row: 0, column: 0, rows: ROWS, columns: widths.length }, { align: "left" });
  sheet.write(0, 0, [DASHBOARD]);
  sheet.style(cellAt(0, 0), { size: 18, bold: true });
  sheet.write(1, 0, [
    `These formulas change nothing, and stay up to date. Lists of odds show the first six rows. Select a cell to see how it is written.${blocks.length > 1 ? " There are more to the right." : ""}`,
  ]);

  let column = 0;
  for (const block of blocks) {
    const { title, widths: own, headerRow = 0, percentages = [] } = block;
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
    writeCells(sheet, cellsOf(block, TOP, left).map(asWrite));
    column += own.length + 1;
  }
}
