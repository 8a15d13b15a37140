// Brings the file's formulas up to date with what set-up has added, restored or retired.

import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { DashboardBlock } from "../engine/game/setup.ts";
import { completeFormulas } from "../store/complete-formulas.ts";
import { Reader } from "../store/reader.ts";
import { areaOfValues, type Sheet, type Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import { type Cell, cellText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { asReference, callsIn, isDeadReference, referencesIn, withArguments } from "../tables/formula-syntax.ts";
import { isRetiredName } from "../tables/retired.ts";
import type { Table } from "../tables/table.ts";
import { asWrite, type BlockCell, blocksOf, cellsOf, DASHBOARD, NO_CELL, rangeIn } from "./dashboard-blocks.ts";
import { draftForSetUp } from "./draft.ts";

/** Titles that earlier Dashboards have, by today's. */
const FORMER_TITLES: Record<string, string> = { "This turn": "This week", "Over time": "Gold over time" };

/** The function that a formula starts with, or "" for one that starts with a reference. */
function leadingCall(formula: string): string {
  return /^=(\w+)\(/.exec(formula)?.[1] ?? "";
}

/** Mends the cells that the example wrote, wherever their blocks are now. The GM's other cells are left alone. */
class DashboardRepair {
  private readonly values: Cell[][];
  private readonly formulas: string[][];

  constructor(
    private readonly sheet: Sheet,
    private readonly draft: Draft,
  ) {
    this.values = sheet.values();
    this.formulas = sheet.formulas(areaOfValues(this.values));
  }

  mend(game: Game): void {
    const found = blocksOf(this.draft, game, rangeIn(this.draft)).flatMap((block, n) => {
      const title = this.titleOf(block);
      return title ? [{ n, title, cells: cellsOf(block, title.row, title.column) }] : [];
    });
    const isRetired = found.some(({ cells }) => cells.some((cell) => this.readsRetiredTab(cell)));
    for (const { n, title, cells } of found) {
      if (isRetired) this.write([title, ...cells.filter((cell) => this.isReplaceable(cell, game))]);
      else if (cells.some((cell) => this.formulaAt(cell).includes(NO_CELL))) {
        const range = rangeIn(this.draft, (table) => this.rowsShown(table, cells));
        const block = blocksOf(this.draft, game, range)[n] as DashboardBlock;
        this.write(cellsOf(block, title.row, title.column).flatMap((cell) => this.withDeadReferencesMended(cell)));
      }
    }
  }

  private write(cells: readonly BlockCell[]): void {
    writeCells(this.sheet, cells.map(asWrite));
  }

  private formulaAt({ row, column }: BlockCell): string {
    return this.formulas[row]?.[column] ?? "";
  }

  private titleOf({ title }: DashboardBlock): BlockCell | undefined {
    const isTitle = (cell: Cell): boolean => cell === title || cell === FORMER_TITLES[title];
    const row = this.values.findIndex((cells) => cells.some(isTitle));
    return row < 0 ? undefined : { row, column: Number(this.values[row]?.findIndex(isTitle)), text: title };
  }

  private readsRetiredTab(cell: BlockCell): boolean {
    const isInPlay = (tab: string): boolean => this.draft.rosters().some((table) => table.tab === tab);
    return referencesIn(this.formulaAt(cell)).some(({ tab = "" }) => isRetiredName(tab) && !isInPlay(tab));
  }

  /** Whether a cell still has our formula, or nothing, or in place of a name one that is no longer in play. */
  private isReplaceable(cell: BlockCell, game: Game): boolean {
    if (!cell.text.startsWith("=")) return false;
    const [formula, typed] = [this.formulaAt(cell), cellText(this.values[cell.row]?.[cell.column] ?? "")];
    if (formula) return leadingCall(formula) === leadingCall(cell.text);
    return !typed || (!leadingCall(cell.text) && this.draft.table(game.actors).named(typed).length === 0);
  }

  /** The row that each line of a block shows. A line whose row was deleted gets the first that is not shown. */
  private rowsShown(table: Table, cells: readonly BlockCell[]): number[] {
    const shown = cells
      .filter(({ text }) => asReference(text.slice(1)) || isDeadReference(text.slice(1)))
      .map((cell) => asReference(this.formulaAt(cell).slice(1))?.row);
    const others = table.rows.map(({ index }) => index).filter((index) => !shown.includes(index));
    return shown.map((row) => row ?? (others.shift() as number));
  }

  /** Keeps each argument that still works, since the GM may have changed it. */
  private withDeadReferencesMended(cell: BlockCell): BlockCell[] {
    const formula = this.formulaAt(cell);
    if (!formula.includes(NO_CELL) || leadingCall(formula) !== leadingCall(cell.text)) return [];
    const mark = this.draft.source.decimalMark() ?? ".";
    const [[call], [fresh]] = [callsIn(formula, mark), callsIn(cell.text, mark)];
    if (!call || !fresh) return [cell];
    // A dead argument after the block's own was added for recalculation, and completing the formula replaces it.
    const args = call.args.flatMap((text, n) => (isDeadReference(text) ? (fresh.args[n] ?? []) : text));
    return [{ ...cell, text: withArguments(formula, call, args, mark) }];
  }
}

/** Runs at the end of every set-up command. */
export function refreshFormulas(book: Workbook): void {
  const sheet = book.tab(DASHBOARD)?.sheet;
  if (sheet) {
    const reader = new Reader(book);
    const repair = new DashboardRepair(sheet, draftForSetUp(reader));
    // A game that still lacks a tab or column is mended when its own set-up is run.
    for (const game of reader.games) unlessRefused(() => repair.mend(game));
  }
  completeFormulas(book);
}
