import { counted, sentences } from "../common/text.ts";
import type { Cell, Cells } from "../tables/cell.ts";
import { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import { idCell } from "../tables/id-cell.ts";
import { withoutQualifier } from "../tables/identity.ts";
import { type ListedColumn, listedAs, pinsFor, valuesIn } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import type { Layout } from "../tables/layout.ts";
import type { LoggedRoster } from "./logged.ts";
import { ORIGINAL_VALUES, type Report, someRows } from "./report.ts";
import type { Restorer } from "./restorer.ts";
import { renamedColumns } from "./todays-names.ts";

export interface RestoredTab {
  columns: ListedColumn[];
  rows: readonly Cells[];
  /** For each row of a roster, the last entry that involved it. An empty row has none. */
  entries: (number | undefined)[];
  report: Report;
}

/**
 * The columns that a tab had, and any that it needs. The GM's own come back only in a roster, whose cells are logged. So
 * do its blank ones, or a formula would read another column.
 */
function columnsOf(restorer: Restorer, layout: Layout): ListedColumn[] {
  const usual = renamedColumns(layout, restorer.renames());
  const isOurs = (name: string): boolean => usual.some(({ column }) => column === name);
  const isNeeded = (name: string): boolean =>
    layout.columns.some(({ header, optional }) => header === name && !optional);
  const had = storedInventory(restorer.draft.manifest, layout.name)?.columns ?? restorer.likelyColumns(layout);
  return [
    ...had
      .filter(({ column, isGone }) => (isGone ? isNeeded(column) : isOurs(column) || layout.roster))
      .map((each) => (each.column ? each : listedAs(""))),
    ...usual.filter(({ column }) => !had.some((each) => each.column === column)),
  ];
}

/** Blank for a row whose creation was undone. */
function lastName({ key, qualifier }: Layout, logged: LoggedRoster, id: string, label: string): string {
  if (logged.cell(id, key)?.value === "") return "";
  if (!qualifier) return label;
  const suffix = ` (${logged.cell(id, qualifier)?.value})`;
  return label.endsWith(suffix) ? label.slice(0, -suffix.length) : withoutQualifier(label);
}

/** A draft in which a deleted tab has these rows, so that names in the logged text can be brought up to date. */
function draftWithRows(draft: Draft, layout: Layout, columns: readonly ListedColumn[], rows: readonly Cells[]): Draft {
  const { source, layouts } = draft;
  const grid = {
    tab: layout.name,
    headerRow: 0,
    columnOverrides: pinsFor(layout, columns),
    values: valuesIn(columns, rows),
  };
  return new Draft(
    {
      grid: (name) => (name === layout.name ? grid : source.grid(name)),
      has: (name) => name === layout.name || source.has(name),
      manifest: () => source.manifest(),
      decimalMark: () => source.decimalMark(),
    },
    layouts,
  );
}

/**
 * Puts each row where the Log last saw it, leaving gaps for those that it never saw. Of two in one place the later keeps
 * it, and rows that have no place go last.
 */
function inLastPlaces<T extends { id: string }>({ places }: LoggedRoster, rows: readonly T[]): (T | undefined)[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const placed: T[] = [];
  for (const [id, index] of places) {
    const row = byId.get(id);
    if (row && index > 0) placed[index - 1] = row;
  }
  const hasPlace = new Set(placed);
  return [...placed, ...rows.filter((row) => !hasPlace.has(row))];
}

function restoredRoster(restorer: Restorer, layout: Layout, columns: ListedColumn[]): RestoredTab {
  const logged = restorer.logged(layout);
  const named = [...logged.labels]
    .map(([id, labels]) => ({ id, labels, name: lastName(layout, logged, id, String(labels[0])) }))
    .filter(({ name }) => name);
  const placed = inLastPlaces(logged, named);
  const rows = placed.map(
    (row): Record<string, Cell> => (row ? { [layout.key]: row.name, ID: idCell(row.id, row.labels) } : {}),
  );
  const draft = draftWithRows(restorer.draft, layout, columns, rows);
  const [table, withRows] = [draft.table(layout.name), restorer.withDraft(draft)];
  for (const { column } of columns.filter((each) => ![layout.key, "ID", ""].includes(each.column)))
    for (const { row, value } of withRows.cells(table, column))
      Object.assign(rows[row.index - 1] ?? {}, { [column]: value });

  const lost = table.allRows.filter((row) => Object.values(rows[row.index - 1] ?? {}).includes(LOST));
  const message =
    rows.length === 0
      ? `${layout.name} was gone, and is back empty: the Log names none of its rows.`
      : sentences(
          `${layout.name} was gone, and is back with the ${counted(named.length, "row")} that the Log names, as it last saw them`,
          "Anything typed later is lost, as are waiting orders. Add any row that is missing, and delete any that you had deleted",
          "Rows may have moved, so check any formula of yours that points at one",
          lost.length > 0 && `Some cells say ${LOST} for ${someRows(lost)}: type those again, or clear them`,
        );
  const entries = placed.map((row) => row && logged.lastEntry.get(row.id));
  return { columns, rows, entries, report: { message, hasLostValues: true } };
}

/** What goes in a tab that was deleted: a roster's rows from the Log, or else the game's own rows. */
export function restoredTab(restorer: Restorer, layout: Layout): RestoredTab {
  const columns = columnsOf(restorer, layout);
  if (layout.roster) return restoredRoster(restorer, layout, columns);
  const rows = restorer.builtInRows(layout);
  const state = rows.length > 0 ? ORIGINAL_VALUES : "empty";
  const report = { message: `${layout.name} was gone, and is back ${state}.`, hasLostValues: true };
  return { columns, rows, entries: [], report };
}
