// What the example's Dashboard holds. The ranges that its formulas read are added afterwards, as for anyone's formula.

import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { DashboardBlock, DashboardRange } from "../engine/game/setup.ts";
import { plainCheck, readsDc } from "../engine/model/rule.ts";
import type { Rules } from "../engine/model/rules.ts";
import { listedScores } from "../engine/model/scores.ts";
import { isTableGame, type TableGame } from "../engine/table-game/table-game.ts";
import type { CellWrite } from "../store/write-cells.ts";
import { address, columnLetters, tabPrefix } from "../tables/address.ts";
import type { Draft } from "../tables/draft.ts";
import type { Table } from "../tables/table.ts";

export const DASHBOARD = "Dashboard";
/** Stands for a cell whose row or column the table lacks. */
export const NO_CELL = "#REF!";
/** In place of a row's number, for a column's header. */
const HEADER = -1;

/** A text or formula, at its place on the Dashboard. */
export interface BlockCell {
  row: number;
  column: number;
  text: string;
}

/** `rowsOf` gives the indexes of the rows to show. */
export function rangeIn(draft: Draft, rowsOf = (table: Table) => table.rows.map(({ index }) => index)): DashboardRange {
  return (name, column, nth) => {
    const table = draft.table(name);
    if (column === undefined || nth === undefined)
      return `${tabPrefix(table.tab)}A:${columnLetters((table.grid.values[0]?.length ?? 1) - 1)}`;
    const [row, index] = [nth === HEADER ? table.headerRow : rowsOf(table)[nth], table.indexOf(column)];
    return row === undefined || index === undefined ? NO_CELL : address(table.tab, row, index);
  };
}

const PLAIN = { label: " check", terms: '""' };

/** The check whose odds are shown: the words after the score's name, and the arguments after its value. */
function sampleCheck(rules: Rules, score: string): { label: string; terms: string } {
  if (rules.tiers().length > 1) return { label: ", tier 2", terms: "2" };
  return readsDc(plainCheck(rules, score)) ? { label: ", DC 10", terms: '""; 10' } : PLAIN;
}

function tableGameBlocks(draft: Draft, game: TableGame, range: DashboardRange): DashboardBlock[] {
  const cell = (column: string, nth: number): string => range(game.actors, column, nth);
  const log = range("Log");
  const score = unlessRefused(() => listedScores(game.rules(draft))[0]?.column) ?? "";
  const { label, terms } = unlessRefused(() => sampleCheck(game.rules(draft), score)) ?? PLAIN;
  const followed = game.view.money ?? score;
  // A world that makes rows takes several times as long to play.
  const turnsAhead = draft.manifest.templates ? 2 : 4;
  return [
    { title: "This turn", widths: [150, 270, 210, 170], cells: () => [['=ORG_OVERVIEW("turn")']] },
    { title: "Clocks", widths: [160, 140, 170], cells: () => [['=ORG_OVERVIEW("clocks")']] },
    {
      title: "Every option",
      widths: [250, 50, 70, 100, 280, 260],
      headerRow: 1,
      percentages: [2],
      cells: (here) => [
        [`=${cell("Name", 0)}`, "Type another organization's name on the left."],
        [`=ORG_OPTIONS(${range(game.actors)}; ${range("Actions")}; ${here(0, 0)})`],
      ],
    },
    {
      title: "Over time",
      widths: [150, 80],
      headerRow: 1,
      cells: (here) => [
        [`=${cell("Name", 0)}`],
        [`=ORG_HISTORY(${log}; ${here(0, 0)}; "${followed.replace(/"/g, '""')}")`],
      ],
    },
    {
      title: "The turns to come",
      widths: [150, 80, 70, 70, 70],
      headerRow: 1,
      cells: (here) => [
        [`=${cell("Name", 0)}`, `=${cell(followed, HEADER)}`],
        [`=ORG_FORECAST(${here(0, 0)}; ${here(0, 1)}; ${turnsAhead})`],
      ],
    },
    {
      title: "Odds, omens and last rolls",
      widths: [170, 100, 90, 110],
      percentages: [1],
      // Use one formula per row, so that inserting an organization cannot misalign names and odds.
      cells: (here) => [
        ["Name", `=${cell(score, HEADER)}&"${label}"`, "Omen (d20)", "Last outcome"],
        ...[0, 1, 2, 3, 4, 5].map((n) => [
          `=${cell("Name", n)}`,
          `=ORG_ODDS(${cell(score, n)}; ${terms})`,
          ...(n === 0
            ? [
                `=ORG_ROLL("1d20"; ${here(1, 0)}:${here(6, 0)})`,
                `=ORG_LAST(${log}; ${here(1, 0)}:${here(6, 0)}; "outcome")`,
              ]
            : []),
        ]),
        ["Odds are for the score alone, without conditions or bonuses."],
      ],
    },
  ];
}

export function blocksOf(draft: Draft, game: Game, range: DashboardRange): DashboardBlock[] {
  return isTableGame(game) ? tableGameBlocks(draft, game, range) : (game.setup.example?.().dashboard?.(range) ?? []);
}

/** The cells of a block whose title is at this place. */
export function cellsOf({ cells }: DashboardBlock, top: number, left: number): BlockCell[] {
  const here = (row: number, column: number): string => `${columnLetters(left + column)}${top + 2 + row}`;
  return cells(here).flatMap((line, row) =>
    line.flatMap((text, column) => (text ? [{ row: top + 1 + row, column: left + column, text }] : [])),
  );
}

export function asWrite({ row, column, text }: BlockCell): CellWrite {
  return { row, column, value: text.includes(NO_CELL) ? "" : text.startsWith("=") ? { formula: text } : text };
}
