import { withoutHead } from "../log/head.ts";
import type { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import type { Cells } from "../tables/cell.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { headerCount } from "../tables/headers.ts";
import { type Layout, START } from "../tables/layout.ts";
import { manifestKey } from "../tables/manifest.ts";
import { valuesUnder } from "../tables/memory.ts";
import { freeTabName, isEmptyTab, nameTab, unnamedTab } from "./sheets.ts";

/** Rows in a new tab. Few spare rows keep it quick to read. */
const NEW_ROWS = new Map([
  ["Log", 30],
  ["Settings", 30],
  ["Scores", 30],
  ["Outcomes", 25],
]);
const USUAL_ROWS = 200;
const SPARE_COLUMNS = 3;
const OUR_SHARE_OF_HEADERS = 0.8;

/** Headers, and the rows in their own places. A cell that holds anything by now is left as it is. */
function fill(book: Workbook, layout: Layout, sheet: Sheet, rows: readonly Cells[], present: Cell[][]): void {
  const values = valuesUnder(layout, rows);
  const columns = (values[0]?.length ?? 0) + (layout.roster ? SPARE_COLUMNS : 0);
  const height = Math.max(NEW_ROWS.get(layout.name) ?? USUAL_ROWS, values.length + 1, present.length);
  sheet.frame({ rows: height, columns: Math.max(columns, present[0]?.length ?? 0), colour: layout.colour, frozen: 1 });
  for (const [row, cells] of values.entries()) {
    const due = cells
      .map((value, column) => ({ row, column, value }))
      .filter(({ column }) => isEmpty(present[row]?.[column]));
    writeCells(
      sheet,
      due.filter(({ value }, n) => value !== "" || due.slice(n).some((later) => later.value !== "")),
    );
  }
  nameTab(book, layout, sheet, 0, values[0] ?? [], {});
}

/**
 * Makes each tab that is missing, empty or half made, and says which those were. `rowsFor` gives a new tab's rows, and
 * `begun` hears of each sheet before anything is written to it.
 */
export function makeTabs(
  book: Workbook,
  reader: Reader,
  layouts: readonly Layout[],
  rowsFor: (layout: Layout) => readonly Cells[],
  begun: (sheet: Sheet) => void,
): Layout[] {
  const sheets = book.sheets();
  const positionOf = (table: string): number => sheets.findIndex((sheet) => sheet.id === book.tab(table)?.sheet.id);
  // Before the Log if there is one, or else after Start.
  let position = book.has("Log") ? positionOf("Log") : positionOf(START) + 1;

  return layouts.filter((layout) => {
    const { name, columns } = layout;
    const isOurs = (values: Cell[][]): boolean =>
      isEmptyTab(values) || headerCount(layout, values[0] ?? []) >= columns.length * OUR_SHARE_OF_HEADERS;
    const named = book.tab(name)?.sheet;
    const found = named ?? unnamedTab(sheets, name, isOurs);
    const present = named ? (reader.grid(name)?.values ?? []) : (found?.values() ?? []);
    const isMade = !isEmptyTab(present) && !book.manifest().unfinishedTabs.includes(manifestKey(name));
    if (isMade) {
      // Its named range was lost, as it is when a file is downloaded and uploaded again.
      if (found && !named) nameTab(book, layout, found, 0, withoutHead(present[0] ?? []), {});
      return false;
    }
    book.showProgress(`Adding ${name}…`);
    const sheet = found ?? book.addSheet(freeTabName(sheets, name), position);
    position = found && !book.has("Log") ? sheets.indexOf(found) + 1 : position + Number(!found);
    if (!found) sheets.splice(position - 1, 0, sheet);
    begun(sheet);
    book.addToManifest({ unfinishedTabs: [manifestKey(name)] }, [sheet]);
    fill(book, layout, sheet, rowsFor(layout), present);
    reader.grids.delete(name);
    return true;
  });
}
