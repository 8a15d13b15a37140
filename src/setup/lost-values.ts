import { groupBy, last } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { listed, nameKey, sentences } from "../common/text.ts";
import { type Entry, type RowRef, rowsOf } from "../log/entry.ts";
import { logCells, recordHeading } from "../log/record.ts";
import type { LogBook } from "../store/log-book.ts";
import type { Sheet } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import type { Cells } from "../tables/cell.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { LOST } from "../tables/field.ts";
import { idCell } from "../tables/id-cell.ts";
import type { Column } from "../tables/layout.ts";
import { FORMAT } from "../tables/settings.ts";
import type { Row, Table } from "../tables/table.ts";
import type { PendingColumn } from "./new-columns.ts";
import type { Report } from "./report.ts";

const MAX_LISTED_ROWS = 5;

/**
 * A column's last logged values by row ID, from the entries numbered above `after`. A cell that held a formula counts
 * as lost: its value is no substitute.
 */
function loggedValues(entries: readonly Entry[], table: string, column: string, after = 0): Map<string, Cell> {
  const values = new Map<string, Cell>();
  for (const { readings, changes } of entries.filter(({ number }) => number > after)) {
    for (const { id, numbers, calculated } of readings.filter((row) => row.table === table)) {
      const value = numbers.find(([each]) => each === column)?.[1];
      if (value !== undefined) values.set(id, calculated?.includes(column) ? LOST : value);
    }
    for (const { id, after, formula } of changes.filter((change) => change.table === table && change.column === column))
      values.set(id, formula ? LOST : after);
  }
  return values;
}

export function hasLoggedColumn(entries: readonly Entry[], table: string, column: string): boolean {
  return loggedValues(entries, table, column).size > 0;
}

/** Rebuilds ID cells by matching each row's name to the last name logged for an ID. */
function loggedIds(entries: readonly Entry[], table: Table): (row: Row) => Cell {
  const refs = entries.flatMap(rowsOf).filter((ref) => ref.table === table.name);
  const byId = [...groupBy(refs, ({ id }) => id).values()].sort(
    (a, b) => refs.lastIndexOf(last(a) as RowRef) - refs.lastIndexOf(last(b) as RowRef),
  );
  const byLabel = new Map(byId.map((own) => [nameKey(String(last(own)?.name)), own]));
  return (row) => {
    const own = table.named(row.label).length === 1 ? byLabel.get(nameKey(row.label)) : undefined;
    return own ? idCell(String(own[0]?.id), own.map(({ name }) => name).reverse()) : "";
  };
}

/** The built-in row of rules that this row equals in every column but the lost one. */
function builtInRow(row: Row, lost: string): Cells | undefined {
  const { layout } = row.table;
  const others = layout.columns
    .map(({ header }) => header)
    .filter((header) => header !== lost && row.table.indexOf(header) !== undefined);
  return layout.rows.find((builtIn) => others.every((header) => (builtIn[header] ?? "") === row.value(header)));
}

/** The number of the last entry deleted from the Log, or 0. Values logged before it may be out of date. */
function lastDeletedEntry({ lines, head }: LogBook): number {
  const present = new Set(lines.map(({ number }) => number));
  let number = head.last;
  while (present.has(number)) number--;
  return number;
}

/** Chooses how to recover each row's value for a lost column. */
function restorer(table: Table, column: Column, log: LogBook): (row: Row) => Cell {
  const entries = log.all();
  const { header, role, optional, clearedWith } = column;
  if (!table.layout.roster)
    return (row) =>
      builtInRow(row, header) ? (builtInRow(row, header)?.[header] ?? "") : optional === true ? "" : LOST;
  if (header === "ID") return loggedIds(entries, table);
  const logged = loggedValues(entries, table.name, header, lastDeletedEntry(log));
  if (role === "output") return (row) => (header === "Result" ? "" : (logged.get(row.id) ?? ""));
  // Only a row with a pending order can have lost part of one, such as its Tier or DC.
  if (role === "order") return (row) => (row.text("Action") && (clearedWith || header === "Repeat") ? LOST : "");
  if (optional === true) return () => "";
  // Text is edited by hand far more often than it is logged, so only numbers are restored.
  return (row) => (column.kind === "number" ? (logged.get(row.id) ?? LOST) : LOST);
}

/** Fills a re-added column with the values that can be recovered, and marks the other cells as lost. */
export function restoreColumn(sheet: Sheet, table: Table, { column, index }: PendingColumn, log: LogBook): Report {
  const { header } = column;
  const restored = restorer(table, column, log);
  const rows =
    unlessRefused(() => table.rows) ??
    table.allRows.filter((row) => table.columns().some((each) => !isEmpty(row.value(each))));
  const cells = rows.map((row) => ({ row, value: restored(row) })).filter(({ value }) => value !== "");
  writeCells(
    sheet,
    cells.map(({ row, value }) => ({ row: row.index, column: index, value })),
  );

  const lost = cells.filter(({ value }) => value === LOST).map(({ row }) => row.name || `row ${row.index + 1}`);
  const named = [
    ...lost.slice(0, MAX_LISTED_ROWS),
    ...(lost.length > MAX_LISTED_ROWS ? [`${lost.length - MAX_LISTED_ROWS} more`] : []),
  ];
  const source = table.layout.roster ? "its last logged values" : "the game's own values";
  const message = sentences(
    `${header} is back in ${table.tab}${cells.length > lost.length && header !== "ID" ? `, with ${source}` : ""}`,
    lost.length > 0 &&
      `It says ${LOST} for ${listed(named)}: type ${lost.length > 1 ? "those" : "that"} again, or clear the cell`,
  );
  return { message, hasLostValues: lost.length > 0 };
}

/**
 * Rebuilds a column of the Log from its records. Older formats were worded differently, so their cells are marked as
 * lost, except for the time.
 */
export function restoreLogColumn(log: LogBook, { column, index }: PendingColumn): void {
  log.all();
  for (const line of log.lines) {
    const entry = line.entry();
    const isCurrent = line.record && recordHeading(line.record).format === FORMAT;
    if (entry)
      log.sheet.write(line.row, index, [
        (isCurrent || column.kind === "time" ? logCells(entry)[column.header] : LOST) ?? "",
      ]);
  }
}
