import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import type { Selection } from "../store/workbook.ts";
import type { Cell } from "../tables/cell.ts";
import type { Table } from "../tables/table.ts";

export interface EditEvent extends Selection {
  /** Only for a single cell, and not always then: a paste may come without. */
  value?: string;
  oldValue?: string;
}

export interface EditOutcome {
  /** What to tell the person, if anything. */
  messages: string[];
  /** The edit was handled, under the lock. */
  isHandled?: true;
  /** The rules were edited, so the menu may need rebuilding. */
  isReshaped?: true;
}

/** Nothing if several cells were edited. */
export function editedCell(table: Table, { area }: EditEvent): CellOf | undefined {
  const row = table.allRows.find(({ index }) => index === area.row);
  const column = table.columns().find((each) => table.indexOf(each) === area.column);
  return area.rows * area.columns === 1 && row && column !== undefined ? [row, column] : undefined;
}

/** What a cell held before it was edited, from the texts of the edit event. A paste comes with neither. */
export function valueBefore({ value, oldValue }: EditEvent): Cell | undefined {
  if (oldValue === undefined) return value === undefined ? undefined : "";
  return /^-?\d+(\.\d+)?$/.test(oldValue) ? Number(oldValue) : oldValue;
}
