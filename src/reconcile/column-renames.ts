// A score's values and an outcome's effects are in a column under its name, so renaming its row renames that column.
//
// Typing over a name may also be the first step of inserting a row: Partial over Failure, and then Failure below it.
// So until something is played, a name that comes back takes its column back.

import { unlessRefused } from "../common/refusal.ts";
import { ORGANIZATIONS } from "../engine/language/known-names.ts";
import { COLUMN, type Rename } from "../engine/names/rename.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { isSameHeader, matchHeaders } from "../tables/headers.ts";
import { outcomeKey } from "../tables/manifest.ts";
import type { Row, Table } from "../tables/table.ts";

export function headsColumns({ of }: Rename): boolean {
  return of === "Scores" || of === "Outcomes";
}

export function tablesHeadedBy(draft: Draft, of: string): Table[] {
  return (of === "Scores" ? [ORGANIZATIONS] : ["Actions", "Events"]).flatMap((name) => draft.optional(name) ?? []);
}

/** The rows of Scores or Outcomes that have this name. */
export function rowsHeading(draft: Draft, of: string, name: string): Row[] {
  return (unlessRefused(() => draft.table(of).rows) ?? []).filter((row) => isSameHeader(row.name, name));
}

function hasColumn(draft: Draft, of: string, name: string): boolean {
  return tablesHeadedBy(draft, of).some((table) => table.headed(name) !== undefined);
}

/** The renames that take back unplayed ones, whose old names are in use again. */
export function withdrawnRenames(draft: Draft, unplayed: readonly Rename[]): Rename[] {
  return unplayed
    .filter(({ of, from }) => rowsHeading(draft, of, from).length > 0 && !hasColumn(draft, of, from))
    .map(({ of, from, to }) => ({ of, from: to, to: from }));
}

/**
 * A name that was typed over another without moving its column, because the new name had one, may be a slip. If it is
 * then corrected, the rename is from the first name.
 */
export function corrected(draft: Draft, unplayed: readonly Rename[], rename: Rename): Rename {
  const { of } = rename;
  const slip = unplayed.find((each) => each.of === of && isSameHeader(each.to, rename.from));
  const isLeftBehind = slip && hasColumn(draft, of, slip.from) && rowsHeading(draft, of, slip.from).length === 0;
  const isTypedBack = slip && isSameHeader(slip.from, rename.to) && hasColumn(draft, of, slip.from);
  return isLeftBehind || isTypedBack ? { ...rename, from: slip.from } : rename;
}

/** Updates the renames that have not been played. Each keeps, in `from`, its column's header at the last play. */
export function unplayedAfter(
  { draft, book }: Transaction,
  unplayed: readonly Rename[],
  rename: Rename,
  isWithdrawal: boolean,
): Rename[] {
  const { of, from, to } = rename;
  const earlier = unplayed.find((each) => each.of === of && isSameHeader(each.to, from));
  const others = unplayed.filter((each) => each !== earlier && !(each.of === of && each.from === from));
  // Forget this outcome's column, so that set-up adds an empty one and reports no loss.
  if (isWithdrawal && of === "Outcomes") book.removeFromManifest({ outcomes: [outcomeKey(from)] });
  if (isWithdrawal || from === to) return others;
  if (!hasColumn(draft, of, from)) return [...others, { ...rename, from: earlier?.from ?? from }];
  return [...unplayed.filter((each) => !(each.of === of && each.from === from)), rename];
}

function headersWith({ grid, headerRow }: Table, index: number, text: string): Cell[] {
  return (grid.values[headerRow] ?? []).map((cell, n) => (n === index ? text : cell));
}

/** Writes a header. A column of ours is pinned by position, so that it keeps its part in the game and its history. */
export function writeHeader(
  { book, reader }: Transaction,
  table: Table,
  index: number,
  text: string,
  ours?: string,
): void {
  const { sheet } = reader.tab(table.name);
  const header = headersWith(table, index, text);
  if (ours)
    registerTab(book, table.layout, sheet, table.headerRow, header, { ...table.grid.columnOverrides, [ours]: index });
  sheet.write(table.headerRow, index, [text]);
}

/** What a column would be called, in rules and entries, if it had this header. */
export function keyUnder(table: Table, index: number, text: string): string | undefined {
  const header = headersWith(table, index, text);
  return [...matchHeaders(table.layout, header, table.grid.columnOverrides)].find(([, at]) => at.includes(index))?.[0];
}

/** The column that a renamed row had. One of ours may have been under another header. */
function columnOf(table: Table, { of, from }: Rename): string | undefined {
  const isOurs = of === "Scores" && table.owns(from) && table.indexOf(from) !== undefined;
  const column = table.headed(from) ?? (isOurs ? from : undefined);
  return column !== undefined && (!table.owns(column) || table.ours(column)?.optional) ? column : undefined;
}

/** `storeInCells` gives the new name to the rules' text. The headers go last, so that a retry finds the old ones. */
export function renameColumns(
  transaction: Transaction,
  rename: Rename,
  { unplayed, isWithdrawal }: { unplayed: readonly Rename[]; isWithdrawal: boolean },
  storeInCells: (rename: Rename) => void,
): void {
  const { of, from, to } = rename;
  const { draft, reader } = transaction;
  if (from === to) return;
  if (!isWithdrawal && !isSameHeader(from, to) && rowsHeading(draft, of, from).length > 0) return;

  // An outcome with several rows is renamed one row at a time, and its first row has been given an empty column.
  const isLastRow = unplayed.some((each) => each.of === of && each.from === from && each.to === to);
  const moves = tablesHeadedBy(draft, of).flatMap((table) => {
    const [column, taken] = [columnOf(table, rename), table.headed(to)];
    const spare = isLastRow && taken && table.allRows.every((row) => !row.text(taken)) ? taken : undefined;
    const isFree = taken === undefined || taken === column || spare;
    return column !== undefined && isFree ? [{ table, column, spare }] : [];
  });
  const [first] = moves;
  if (!first) return;

  const index = first.table.needIndex(first.column);
  const key = first.table.owns(first.column) ? undefined : keyUnder(first.table, index, to);
  storeInCells(
    of === "Scores"
      ? { of: COLUMN, from: first.table.header(first.column), to, key: key ? [first.column, key] : undefined }
      : rename,
  );
  for (const { table, column, spare } of moves) {
    const ours = table.layout.roster && table.owns(column) ? column : undefined;
    writeHeader(transaction, table, table.needIndex(column), to, ours);
    if (spare) reader.tab(table.name).sheet.deleteColumn(table.needIndex(spare));
    reader.reread(table.name);
  }
  transaction.commit();
}
