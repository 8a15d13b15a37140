import { registerTab } from "../store/register-tab.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import type { Cells } from "../tables/cell.ts";
import { isEmpty } from "../tables/cell.ts";
import { screenOrder } from "../tables/first-screen.ts";
import { type ListedColumn, pinsFor, valuesIn } from "../tables/inventory.ts";
import { type Layout, START } from "../tables/layout.ts";
import { manifestKey } from "../tables/manifest.ts";
import { valuesUnder } from "../tables/memory.ts";
import type { SetUpReader } from "./draft.ts";
import type { TabState } from "./file-state.ts";
import { freeTabName } from "./sheets.ts";

/** The height of a new tab. Spare rows are kept few, since they slow down reads. */
const ROWS_BY_TAB = new Map([
  ["Log", 30],
  ["Settings", 30],
  ["Scores", 30],
  ["Outcomes", 25],
]);
const DEFAULT_ROWS = 200;
const SPARE_COLUMNS = 3;

export interface NewTab {
  layout: Layout;
  rows: readonly Cells[];
  /** The columns of a tab that was lost, in place of the layout's. */
  columns?: readonly ListedColumn[];
  /** An empty or half-built tab to fill in. */
  existing?: TabState;
  /** It goes before every other tab, so that the file opens on it. */
  isFirst?: boolean;
}

/** Sizes a tab, writes its headers and rows, and registers it. Cells that are already filled are skipped. */
function fill(book: Workbook, sheet: Sheet, { layout, rows, existing, columns: listed }: NewTab): void {
  const present = existing?.grid.values ?? [];
  const values = listed ? valuesIn(listed, rows) : valuesUnder({ ...layout, columns: screenOrder(layout) }, rows);
  const columns = (values[0]?.length ?? 0) + (layout.roster ? SPARE_COLUMNS : 0);
  const height = Math.max(ROWS_BY_TAB.get(layout.name) ?? DEFAULT_ROWS, values.length + 1, present.length);
  sheet.frame({ rows: height, columns: Math.max(columns, present[0]?.length ?? 0), colour: layout.colour, frozen: 1 });
  for (const [row, cells] of values.entries()) {
    const writes = cells
      .map((value, column) => ({ row, column, value }))
      .filter(({ column }) => isEmpty(present[row]?.[column]));
    writeCells(
      sheet,
      writes.filter(({ value }, n) => value !== "" || writes.slice(n).some((later) => later.value !== "")),
    );
  }
  registerTab(book, layout, sheet, 0, values[0] ?? [], listed ? pinsFor(layout, listed) : {});
}

/**
 * Creates tabs, or fills in those that exist but are empty or half built. Each is left flagged as unfinished, for the
 * caller to clear.
 */
export function createTabs(reader: SetUpReader, tabs: readonly NewTab[], beforeFilling: (sheet: Sheet) => void): void {
  if (tabs.length === 0) return;
  const { book } = reader;
  const sheets = reader.sheets();
  const positionOf = (table: string): number => sheets.findIndex((sheet) => sheet.id === book.tab(table)?.sheet.id);
  // Before the Log if there is one, or else after Start.
  let position = book.has("Log") ? positionOf("Log") : positionOf(START) + 1;

  for (const tab of tabs) {
    const { layout, existing, isFirst } = tab;
    book.showProgress(`Adding ${layout.name}…`);
    let sheet = sheets.find(({ id }) => id === existing?.sheetId);
    if (!sheet) {
      const at = isFirst ? 0 : position;
      sheet = book.addSheet(freeTabName(sheets, layout.name), at);
      sheets.splice(at, 0, sheet);
      position++;
    } else if (!book.has("Log") && !isFirst) position = sheets.indexOf(sheet) + 1;
    beforeFilling(sheet);
    book.addToManifest({ unfinishedTabs: [manifestKey(layout.name)] }, [sheet]);
    fill(book, sheet, tab);
  }
}
