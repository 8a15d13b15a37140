import { deepEqual } from "../common/equal.ts";
import { groupBy } from "../common/lists.ts";
import { address } from "../tables/address.ts";
import { type Cell, cellText, sameCell, shown } from "../tables/cell.ts";
import { sameFormula } from "../tables/formula-text.ts";
import { idIn } from "../tables/id-cell.ts";
import type { Row, Table } from "../tables/table.ts";
import type { PlacedWrite } from "./place-writes.ts";
import type { Written } from "./workbook.ts";
import type { CellWrite } from "./write-cells.ts";

/** A set of writes, with the table (writes overlaid) and formulas as they were when the writes were placed. */
export interface Placement {
  table: Table;
  formulas: string[][];
  placed: PlacedWrite[];
}

function headerOf(table: Table, column: number): string {
  return cellText(table.grid.values[table.headerRow]?.[column] ?? "");
}

function lineAt(table: Table, row: number): Row | undefined {
  return table.allRows[row - table.headerRow - 1];
}

/** Whether a sort or insert has changed the row or column at any written position. */
export function hasMoved({ table, placed }: Placement, after: Table): boolean {
  return placed.some(({ row, column, line }) => {
    const now = lineAt(after, row);
    const isSameRow = (now?.label ?? "") === line.label && (now?.text("ID") ?? "") === line.text("ID");
    return !isSameRow || headerOf(after, column) !== headerOf(table, column);
  });
}

/**
 * Returns a function that maps a current row to the same row before the write, even if a stray write replaced its ID or
 * name.
 */
function rowMatcher({ table: before, placed }: Placement, after: Table): (row: Row) => Row | undefined {
  const known = before.allRows.filter((row) => row.stored(before.layout.key) !== "");
  const byId = groupBy(known, (row) => idIn(row.stored("ID")));
  const byLabel = groupBy(known, (row) => row.storedLabel);
  const byName = groupBy(known, (row) => row.name);
  const only = (rows: Row[] | undefined): Row | undefined => (rows?.length === 1 ? rows[0] : undefined);
  const newIds = new Set(placed.filter(({ write }) => write.column === "ID").map(({ row }) => row));
  const direct = (row: Row): Row | undefined =>
    (row.text("ID") && !newIds.has(row.index) ? only(byId.get(row.text("ID"))) : undefined) ??
    only(byLabel.get(row.label)) ??
    only(byName.get(row.name));
  const found = new Set(after.allRows.map(direct));
  const vanished = only(known.filter((row) => !found.has(row)));
  return (row) =>
    direct(row) ?? (row.name ? (vanished ?? before.allRows.find((line) => line.label === row.label)) : undefined);
}

/** The writes that hit the wrong cell, each with the value to restore and a description for the user. */
export function misplacedWrites(
  placement: Placement,
  after: Table,
  formulasNow: () => string[][],
): (CellWrite & { description: string })[] {
  const { table: before, formulas, placed } = placement;
  const originalOf = rowMatcher(placement, after);
  const headers = (before.grid.values[before.headerRow] ?? []).map(cellText);
  const valueFor = new Map(placed.map((each) => [`${each.row} ${each.column}`, each.value]));

  return placed.flatMap(({ row, column, value }) => {
    const holdsOurValue =
      typeof value === "object" && "formula" in value
        ? sameFormula(formulasNow()[row]?.[column] ?? "", value.formula)
        : sameCell(after.grid.values[row]?.[column] ?? "", value);
    const line = lineAt(after, row);
    // A row inserted above can push the header, or a title, into a written position.
    const was = line ? originalOf(line)?.index : before.headerRow - (after.headerRow - row);
    const header = headerOf(after, column);
    const wasIn = !line || header === headers[column] ? column : headers.indexOf(header || "\n");
    const earlier: Cell = before.grid.values[was ?? -1]?.[wasIn] ?? "";
    const formula = formulas[was ?? -1]?.[wasIn];
    const restored: Written = formula ? { formula } : earlier;
    // A row that already has its new ID was written before the sort, so keep values that match its own writes.
    const hadOwnWrites = line?.text("ID") === lineAt(before, was ?? -1)?.text("ID");
    const isOwnWrite = hadOwnWrites && deepEqual(valueFor.get(`${was} ${wasIn}`), value);
    const isCorrect = isOwnWrite || deepEqual(restored, value) || (formula && deepEqual(earlier, value));
    if (!holdsOurValue || isCorrect) return [];
    return [
      {
        row,
        column,
        value: restored,
        description: `${address(after.tab, row, column)} to ${formula || shown(earlier)}`,
      },
    ];
  });
}
