// The phone apps may show no toast, so a tick or formula that could not be handled at all is also answered in the
// sheet. The campaign may be locked or unreadable, so this takes no lock and reads only cells.

import { findLast } from "../common/lists.ts";
import { type Refusal, unlessRefused } from "../common/refusal.ts";
import { TICK_COLUMNS } from "../engine/resolve/checkboxes.ts";
import { draftOf } from "../games/index.ts";
import { setOurNote } from "../store/formula-cells.ts";
import { Reader, storedFormat } from "../store/reader.ts";
import { layoutOnSheet, type Selection, type Tab, type Workbook } from "../store/workbook.ts";
import { writesOf } from "../store/writes.ts";
import { covers } from "../tables/address.ts";
import type { Cell } from "../tables/cell.ts";
import { looseField } from "../tables/field.ts";
import { matchHeaders } from "../tables/headers.ts";
import { idIn } from "../tables/id-cell.ts";
import type { Layout } from "../tables/layout.ts";
import { entryShownIn, WARNING } from "../tables/marks.ts";
import { resultAfter, withRemark } from "../tables/result-cell.ts";
import { FORMAT } from "../tables/settings.ts";
import { isActionFormula, TO_RETRY_FORMULA } from "./formula-order.ts";
import { refusalText } from "./roll.ts";

const TO_RETRY_TICK = "Clear the box, and tick it again.";
/** Keeps a paste of many ticks within the time that the trigger has left. */
const MOST_ROWS = 100;

/** An edited row of a roster, as its cells are now. */
interface EditedRow {
  index: number;
  id: string;
  result: Cell;
  isTicked: boolean;
}

/** The Result cells of the rows whose boxes an edit touched. */
class ResultCells {
  private readonly columns: Map<string, number[]>;
  private readonly boxes: number[];

  constructor(
    private readonly book: Workbook,
    private readonly layout: Layout,
    private readonly edit: Selection,
  ) {
    const { headerRow, columnOverrides, tickColumns } = book.tab(layout.name) as Tab;
    this.columns = matchHeaders(layout, edit.sheet.wholeRow(headerRow), columnOverrides);
    const byHeader = TICK_COLUMNS.filter((column) => layout.columns.some(({ header }) => header === column)).flatMap(
      (column) => this.columns.get(column) ?? [],
    );
    this.boxes = [...byHeader, ...tickColumns].filter((column) => covers(edit.area, edit.area.row, column));
  }

  /** Reads afresh. Leaves out a row whose Result is missing or holds a formula. */
  rows(): EditedRow[] {
    const { sheet, area } = this.edit;
    const [result, id = -1] = [this.indexOf("Result"), this.indexOf("ID")];
    if (result === undefined || this.boxes.length === 0) return [];
    const rows = { row: area.row, rows: Math.min(area.rows, MOST_ROWS) };
    this.book.dropCache(sheet);
    const formulas = sheet.formulas({ ...rows, column: result, columns: 1 });
    const values = sheet.values({ ...rows, column: 0, columns: Math.max(result, id, ...this.boxes) + 1 });
    const isTicked = (cell: Cell | undefined): boolean =>
      unlessRefused(() => looseField(cell, "Roll", "Roll").ticked()) === true;
    return values
      .map((cells, n) => ({
        index: area.row + n,
        id: idIn(cells[id] ?? ""),
        result: cells[result] ?? "",
        isTicked: this.boxes.some((box) => isTicked(cells[box])),
      }))
      .filter((_, n) => !formulas[n]?.[0]);
  }

  write({ index }: EditedRow, text: string): void {
    this.edit.sheet.write(index, Number(this.indexOf("Result")), [text]);
  }

  /** What Result should show, if the Log has a later roll for the row than the cell does. */
  fromLog({ id, result }: EditedRow): string | undefined {
    const recent = unlessRefused(() => new Reader(this.book).log().recent()) ?? [];
    const later = recent.filter(({ number }) => number > entryShownIn(result));
    const own = findLast(later, ({ who }) => who[0]?.id === id);
    const write = writesOf(
      later.filter(({ batch }) => batch[0] === own?.batch[0]),
      recent,
    ).find((each) => each.kind === "result" && each.table === this.layout.name && each.id === id);
    return write && resultAfter(result, String(write.after));
  }

  private indexOf(column: string): number | undefined {
    const found = this.columns.get(column);
    return found?.length === 1 ? found[0] : undefined;
  }
}

function showInResults(cells: ResultCells, refusal: Refusal, wasTicked: boolean): void {
  const remark =
    refusal.code === "waiting" ? refusalText(refusal) : `${WARNING.waiting}: ${refusal.message} ${TO_RETRY_TICK}`;
  const waiting = cells.rows().filter(({ isTicked }) => isTicked);
  for (const row of waiting) cells.write(row, withRemark(remark, row.result));

  // A cleared box was handled after all: by this run before it failed, or by the lock's holder, whose Result the
  // remark may just have overwritten.
  for (const row of cells.rows().filter(({ isTicked }) => !isTicked)) {
    const hasRemark = String(row.result).startsWith(remark);
    const logged = (hasRemark || wasTicked) && cells.fromLog(row);
    if (logged) cells.write(row, logged);
    else if (hasRemark) cells.write(row, withRemark(`${WARNING.notRolled}: tick the box again.`, row.result));
  }
}

/** Such a file's cells may mean something else, so none is written. */
function isFromNewerScript(book: Workbook): boolean {
  return Number(unlessRefused(() => storedFormat(draftOf(new Reader(book)))?.whole(1))) > FORMAT;
}

/**
 * Says why an edit rolled nothing: in the Result of each row that it ticked, or in the note of its formula. Returns the
 * text for the toast.
 */
export function showFailedEdit(book: Workbook, edit: Selection & { value?: string }, refusal: Refusal): string {
  const { sheet, area } = edit;
  const layout = layoutOnSheet(book, sheet);
  const isFormula = area.rows * area.columns === 1 && isActionFormula(sheet.formulas(area)[0]?.[0] ?? "");
  const text = isFormula ? `${refusal.message} ${TO_RETRY_FORMULA}` : refusal.message;
  if (isFromNewerScript(book)) return text;
  if (isFormula) setOurNote(sheet, area.row, area.column, text);
  else if (layout?.roster) showInResults(new ResultCells(book, layout, edit), refusal, edit.value === "TRUE");
  book.flush();
  return text;
}
