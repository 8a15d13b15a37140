import { tidy } from "../common/text.ts";
import { ORGANIZATIONS, TEMPLATES } from "../engine/language/known-names.ts";
import { COLUMN, type Rename, TEMPLATE_COLUMN } from "../engine/names/rename.ts";
import { tableGameIn } from "../games/index.ts";
import { recordColumns } from "../restore/record-columns.ts";
import type { Transaction } from "../store/transaction.ts";
import { cellText } from "../tables/cell.ts";
import type { Table } from "../tables/table.ts";
import { keyUnder, rowsHeading, tablesHeadedBy, writeHeader } from "./column-renames.ts";
import { mayFollow } from "./renames.ts";
import { storeInCells } from "./rule-renames.ts";

function renameRows({ draft, reader }: Transaction, of: string, from: string, to: string): void {
  const rows = rowsHeading(draft, of, from);
  for (const { table, index } of rows) reader.tab(of).sheet.write(index, table.needIndex(table.layout.key), [to]);
  if (rows.length > 0) reader.reread(of);
}

/**
 * Follows a header that has been typed over: in Organizations or Templates, or an outcome's in Actions or Events. The
 * row of Scores or Outcomes and the rules' text take the new name. It does nothing if either header is another column's.
 */
export function followHeaderRename(transaction: Transaction, table: Table, index: number, oldHeader: string): void {
  const { draft, reader } = transaction;
  const game = tableGameIn(reader);
  const [from, to] = [tidy(oldHeader), tidy(cellText(table.grid.values[table.headerRow]?.[index] ?? ""))];
  const isElsewhere = (header: string): boolean =>
    ![index, undefined].includes(table.indexOf(table.headed(header) ?? ""));
  const [oldKey, key] = [keyUnder(table, index, from), keyUnder(table, index, to)];
  if (!game || !oldKey || !key || from === to || isElsewhere(from) || isElsewhere(to)) return;

  if (table.name === TEMPLATES) {
    // Over a header that the roster shares, the GM may be choosing another column to fill in. Rules follow either way.
    storeInCells(transaction, game, { of: TEMPLATE_COLUMN, from, to });
    reader.log().saveHead();
    return;
  }
  if (table.name === ORGANIZATIONS) {
    const isOurs = table.owns(oldKey);
    // One of our headers has been typed back, or typed for the first time.
    if ((isOurs && !table.ours(oldKey)?.optional) || (table.owns(key) && key !== oldKey)) return;
    const rename: Rename = { of: COLUMN, from, to, key: isOurs ? undefined : [oldKey, key] };
    const isGm = transaction.access.isGm(draft);
    const isInTemplates = draft.optional(TEMPLATES)?.headed(from) !== undefined;
    if (
      !isGm &&
      (isOurs || isInTemplates || rowsHeading(draft, "Scores", from).length > 0 || !mayFollow(transaction, rename))
    ) {
      writeHeader(transaction, table, index, from);
      reader.reread(table.name);
      transaction.commit();
      transaction.notices.push(`The rules use ${from}, so only the GM can rename it.`);
      return;
    }
    if (isOurs) writeHeader(transaction, table, index, to, oldKey);
    if (isOurs) reader.reread(table.name);
    renameRows(transaction, "Scores", from, to);
    transaction.commit();
    storeInCells(transaction, game, rename);
    reader.log().saveHead();
    recordColumns(transaction.book, [transaction.draft.table(table.name)], () => isGm);
    return;
  }
  if (rowsHeading(draft, "Outcomes", from).length === 0 || rowsHeading(draft, "Outcomes", to).length > 0) return;
  storeInCells(transaction, game, { of: "Outcomes", from, to });
  for (const other of tablesHeadedBy(draft, "Outcomes")) {
    const column = other.headed(from);
    if (column === undefined || other.headed(to) !== undefined) continue;
    writeHeader(transaction, other, other.needIndex(column), to);
    reader.reread(other.name);
  }
  renameRows(transaction, "Outcomes", from, to);
  transaction.commit();
}
