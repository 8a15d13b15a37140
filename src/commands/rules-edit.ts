import { tidy } from "../common/text.ts";
import { ORGANIZATIONS, TABS_WITH_EFFECTS, TEMPLATES } from "../engine/language/known-names.ts";
import { hasCreateStep } from "../engine/language/text-steps.ts";
import { layoutsOfFile, tableGameIn } from "../games/index.ts";
import { followHeaderRename } from "../reconcile/header-renames.ts";
import { NAMED_RULES } from "../reconcile/rule-names.ts";
import { reconcileRuleNames } from "../reconcile/rule-renames.ts";
import { inventoryOfTab } from "../restore/record-columns.ts";
import { refreshNameLists } from "../setup/column-formats.ts";
import { syncAfterRulesEdit } from "../setup/sync-rules.ts";
import type { Transaction } from "../store/transaction.ts";
import { layoutOnSheet, type Tab, type Workbook } from "../store/workbook.ts";
import { transact } from "../store/write-path.ts";
import { covers } from "../tables/address.ts";
import { cellText, isEmpty } from "../tables/cell.ts";
import { matchHeaders, meaningOf } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import { SETTINGS } from "../tables/settings.ts";
import { type EditEvent, type EditOutcome, editedCell } from "./edit-event.ts";

/**
 * Whether a header has been typed over that rules may name. Until the game is edited, that is only a GM's own column:
 * another header on one of ours may as well be a slip, so set-up asks.
 */
export function isHeaderRenamed(book: Workbook, layout: Layout, { sheet, area, value, oldValue }: EditEvent): boolean {
  const { headerRow, columnOverrides } = book.tab(layout.name) as Tab;
  const { ownRules } = book.manifest();
  if (area.row !== headerRow || !value || !oldValue) return false;
  if (layout.name === TEMPLATES) return true;
  if (layout.name !== ORGANIZATIONS) return ownRules && ["Actions", "Events"].includes(layout.name);
  const header = sheet.wholeRow(headerRow).map((cell, n) => (n === area.column ? oldValue : cell));
  const [key] = [...matchHeaders(layout, header, columnOverrides)].find(([, at]) => at.includes(area.column)) ?? [];
  const ours = layout.columns.find((column) => column.header === key);
  return !ours || (ownRules && ours.optional === "unless a rule names it");
}

/** Whether the names' header has only been given another of its spellings, such as Faction. That needs no read. */
export function isHeaderRespelled(book: Workbook, { sheet, area, value, oldValue }: EditEvent): boolean {
  const layout = value && oldValue ? layoutOnSheet(book, sheet) : undefined;
  if (!layout || area.row !== book.tab(layout.name)?.headerRow) return false;
  const [before, after] = [oldValue, value].map((text) => meaningOf(layout, String(text))?.column);
  return before === layout.key && after === layout.key;
}

/**
 * Gives the event its old and new value when a header has been pasted over, or cleared and typed again. The old one is
 * in the tab's inventory. An empty column may be a new one in the same place, so it is left to repair.
 */
export function withOldHeader(book: Workbook, event: EditEvent): EditEvent {
  const { sheet, area } = event;
  const layout = event.oldValue || area.rows * area.columns > 1 ? undefined : layoutOnSheet(book, sheet);
  if (!layout || area.row !== book.tab(layout.name)?.headerRow) return event;
  const had = inventoryOfTab(book, layout.name)?.columns.filter(({ isGone }) => !isGone) ?? [];
  const [header = [], ...body] = sheet.rowsFrom(area.row);
  const isInPlace = had.every((each, n) => n === area.column || each.header === tidy(cellText(header[n] ?? "")));
  const [oldValue, value] = [had[area.column]?.header, tidy(cellText(header[area.column] ?? ""))];
  const hasValues = body.some((cells) => !isEmpty(cells[area.column]));
  return isInPlace && hasValues && oldValue && oldValue !== value ? { ...event, value, oldValue } : event;
}

/** Returns the name that was typed, if one was. */
function followTypedName(transaction: Transaction, layout: Layout, event: EditEvent): string | undefined {
  const game = tableGameIn(transaction.reader);
  const [row, column] = editedCell(transaction.draft.table(layout.name), event) ?? [];
  const isName = row && column === (layout === SETTINGS ? "Value" : layout.key);
  const oldName = tidy(event.oldValue ?? "");
  if (game) reconcileRuleNames(transaction, game, isName && oldName ? { row, oldName } : undefined);
  transaction.reader.log().saveHead();
  return isName && (layout.name === "Scores" || layout.name === "Outcomes") ? row.name : undefined;
}

/** Sheets takes a rule that starts with a sign, such as the Bonus `-Unrest/5`, for a formula. This makes it text again. */
export function keepSignedText({ sheet, area }: EditEvent, formula: string): void {
  if (!/^=[-+]/.test(formula) || !["#NAME?", "#ERROR!"].includes(cellText(sheet.values(area)[0]?.[0] ?? ""))) return;
  sheet.write(area.row, area.column, [formula.slice(1)]);
}

/** Adds the Templates tab, if the first rule that needs it has just been typed or pasted. Returns messages for the GM. */
export function addTemplatesIfNeeded(book: Workbook, layout: Layout, { sheet, area, value }: EditEvent): string[] {
  const { rivals, templates } = book.manifest();
  if (!rivals || templates || !TABS_WITH_EFFECTS.includes(layout.name)) return [];
  const texts = value === undefined ? sheet.values(area).flat().map(cellText) : [value];
  return texts.some(hasCreateStep) ? transact(book, (transaction) => syncAfterRulesEdit(transaction)) : [];
}

/** Handles an edit to a rules tab or a header, which may rename something or require new columns. */
export function handleRulesEdit(book: Workbook, layout: Layout, event: EditEvent, isHeader: boolean): EditOutcome {
  const { sheet, area, oldValue = "" } = event;
  const { headerRow, columnOverrides } = book.tab(layout.name) as Tab;
  const isEditable = layoutsOfFile(book).some(({ reshapesGame }) => reshapesGame);
  const reshapes = layout.reshapesGame || ((layout === SETTINGS || isHeader) && isEditable);
  const hitsNames = (): boolean => {
    const index = matchHeaders(layout, sheet.wholeRow(headerRow), columnOverrides).get(layout.key)?.[0];
    return area.row + area.rows - 1 > headerRow && covers(area, area.row, index ?? -1);
  };
  if (!reshapes && !isHeader && !(NAMED_RULES.includes(layout.name) && hitsNames())) return { messages: [] };

  const messages = transact(book, (transaction) => {
    const game = tableGameIn(transaction.reader);
    const before = transaction.draft;
    if (isHeader) followHeaderRename(transaction, before.table(layout.name), area.column, oldValue);
    const named = followTypedName(transaction, layout, event);
    // Each commit makes a new draft. Plans may have been rewritten, and their dropdown lists them.
    if (game && transaction.draft !== before) refreshNameLists(transaction, game);
    return [...transaction.notices, ...(reshapes ? syncAfterRulesEdit(transaction, named) : [])];
  });
  return { messages, isHandled: true, isReshaped: reshapes || undefined };
}
