import { groupBy } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { orderColumns } from "../engine/resolve/orders.ts";
import { rowKey } from "../log/entry.ts";
import { address } from "../tables/address.ts";
import { type Cell, isEmpty, sameCell, shown } from "../tables/cell.ts";
import { numberIn } from "../tables/field.ts";
import { formulaPlus, sameFormula } from "../tables/formula-text.ts";
import { entryShownIn } from "../tables/marks.ts";
import { resultAfter, withRemark } from "../tables/result-cell.ts";
import type { Row, Table } from "../tables/table.ts";
import { locator } from "./locate.ts";
import type { Written } from "./workbook.ts";
import type { CellWrite } from "./write-cells.ts";
import type { Write } from "./writes.ts";

/** A write, with the cell that it will go to. */
export interface PlacedWrite extends CellWrite {
  line: Row;
  write: Write;
}

/**
 * Compare-and-set for one cell: "done" if it has the new value, the value to write if it has the old, else "conflict".
 */
function compareCell(row: Row, write: Write): "done" | "foreign" | { value: Written } {
  const value = row.value(write.column);
  const formula = write.formula && row.formula(write.column);
  if (formula && write.formula && write.by !== undefined) {
    // Compare the formula's text, since its value may have changed with its inputs.
    if (sameFormula(formula, formulaPlus(write.formula, write.by))) return "done";
    return sameFormula(formula, write.formula) ? { value: { formula: formulaPlus(formula, write.by) } } : "foreign";
  }
  if (write.kind === "result") {
    const text = write.replaces ? write.after : resultAfter(value, String(write.after));
    return text === value ? "done" : { value: text };
  }
  const isSameNumber = numberIn(value) !== undefined && numberIn(value) === write.after;
  if (sameCell(value, write.after) || (isEmpty(value) && write.after === false) || isSameNumber) return "done";
  // `holds` also matches an ID cell that has gained names since the entry.
  if (!row.holds(write.column, write.before)) return row.holds(write.column, write.after) ? "done" : "foreign";
  return { value: write.restores ? { formula: write.restores } : write.after };
}

/** Whether a new order was typed after this row showed the entry. If so, its order and tick must not be cleared. */
function hasNewOrder(row: Row, writes: readonly Write[]): boolean {
  const isNew = (write: Write): boolean =>
    orderColumns(row.table).includes(write.column) &&
    ![write.before, write.after].some((value) => sameCell(row.value(write.column), value));
  return writes.some((write) => write.entry && isNew(write) && entryShownIn(row.value("Result")) >= write.entry);
}

/**
 * Write order within a row. A new ID goes first and a cleared ID last, so that a half-written row can still be found.
 */
function writeOrder({ column, kind, after }: Write): number {
  if (column === "ID") return after === "" ? 4 : 0;
  return { change: 1, housekeeping: 2, result: 3 }[kind];
}

export function couldNotChange({ entry, column, header = column, name, before, after }: Write, reason: string): string {
  return `Entry ${entry} could not change ${header} of ${name} from ${shown(before)} to ${shown(after)}, because ${reason}.`;
}

/**
 * Resolves writes to cell positions and overlays them on the table. `problems` describes the changes that cannot be
 * made.
 */
export function placeWrites(table: Table, writes: readonly Write[]): { placed: PlacedWrite[]; problems: string[] } {
  const locate = locator(table);
  const placed: PlacedWrite[] = [];
  const problems: string[] = [];
  const report = (write: Write, reason: string): void => {
    if (write.kind === "change") problems.push(couldNotChange(write, reason));
  };

  for (const group of groupBy(writes, (write) => (write.id ? rowKey(write) : write.at)).values()) {
    const row = locate(group);
    if (!row) {
      for (const write of group)
        if (!group.some((each) => each.column === "ID" && each.after === "")) report(write, "its row is gone");
      continue;
    }
    const kinds = hasNewOrder(row, group)
      ? ["change"]
      : ["change", "housekeeping", ...(table.owns("Result") ? ["result"] : [])];
    const due = group.filter((write) => kinds.includes(write.kind));
    const earlier = problems.length;
    const position = (write: Write): number => table.indexOf(write.column) ?? -1;
    for (const write of [...due].sort((a, b) => writeOrder(a) - writeOrder(b) || position(a) - position(b))) {
      const at = unlessRefused(() => table.needIndex(write.column));
      const where = at === undefined ? undefined : address(table.tab, row.index, at);
      const verdict = where ? compareCell(row, write) : "foreign";
      if (verdict === "foreign") {
        report(write, where ? `${where} now holds ${shown(row.value(write.column))}` : "its column is gone");
      } else if (verdict !== "done") {
        // Result is the row's last write, and must not claim a change that could not be made.
        const lost = write.kind === "result" && problems.slice(earlier).join(" ");
        const value = lost ? withRemark(lost, verdict.value as Cell) : verdict.value;
        placed.push({ row: row.index, column: position(write), value, line: row, write });
        row.overlay(write.column, write.kind === "result" ? (value as Cell) : write.after);
      }
    }
  }
  return { placed, problems };
}
