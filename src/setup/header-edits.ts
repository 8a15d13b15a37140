// What the edit trigger does about headers.

import { gamesIn, layoutsOfFile } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { recognizeHeaders, sheetWithoutHeader } from "../restore/header-row.ts";
import { recordColumns } from "../restore/record-columns.ts";
import { Restorer } from "../restore/restorer.ts";
import { returnedColumns } from "../restore/returned-columns.ts";
import { Reader } from "../store/reader.ts";
import type { Selection, Sheet, Workbook } from "../store/workbook.ts";
import { holdingLock } from "../store/write-path.ts";
import { covers } from "../tables/address.ts";
import type { Layout } from "../tables/layout.ts";
import { draftForSetUp } from "./draft.ts";
import { putBackColumns } from "./put-back.ts";
import { reconcileAndCommit } from "./sync-rules.ts";

/** An edit. It has values only if a single cell was typed in. */
type Typing = Selection & { value?: string; oldValue?: string };

function afterHeaderTyped(book: Workbook, layout: Layout, { area, value, oldValue }: Typing): string[] {
  const isRetyped = Boolean(oldValue);
  if (isRetyped) {
    // Most retyped headers are renames, which need no lock.
    const reader = new Reader(book);
    const draft = draftForSetUp(reader);
    if (returnedColumns(book, new Restorer(reader, draft), draft.table(layout.name)).length === 0) return [];
  }
  return holdingLock(book, () => {
    const reader = new Reader(book);
    const how = value === undefined ? "pasted" : "typed";
    const isEntered = (index: number): boolean => !isRetyped && covers(area, reader.tab(layout.name).headerRow, index);
    const reports = putBackColumns(reader, layout.name, (index) => (isEntered(index) ? how : undefined));
    recordColumns(book, [draftForSetUp(reader).table(layout.name)], reader.isGm);
    if (reports.length > 0) for (const game of gamesIn(book)) reconcileAndCommit(book, game);
    return reports.map(({ message }) => message);
  });
}

function withoutHeaderRow(book: Workbook, layout: Layout, sheet: Sheet): string[] {
  // Wait for every header, since the GM may be typing them one by one.
  const isBack = holdingLock(book, () => recognizeHeaders(book, layout, sheet, sheet.values(), 1));
  return [
    isBack
      ? `${sheet.name()} has its header row back.`
      : `Nothing can be rolled: ${sheet.name()} has lost its header row. The GM can press Ctrl+Z, or run set-up again.`,
  ];
}

/**
 * Restores a column whose header has been typed back, keeps the inventory current, and explains an edit to a tab whose
 * header row was deleted. Returns what to tell the person. For any other edit it makes no call.
 */
export function repairAfterEdit(book: Workbook, event: Typing): string[] {
  const { sheet, area } = event;
  if (book.manifest().settingUp) return [];
  for (const layout of [...layoutsOfFile(book), LOG]) {
    const tab = book.tab(layout.name);
    if (tab?.sheet.id === sheet.id)
      return covers(area, tab.headerRow, area.column) ? afterHeaderTyped(book, layout, event) : [];
  }
  const lost = [...layoutsOfFile(book), LOG].find(({ name }) => sheetWithoutHeader(book, name)?.id === sheet.id);
  return lost ? withoutHeaderRow(book, lost, sheet) : [];
}
