import { unique } from "../common/lists.ts";
import { attempt, isRefusal, orRefuse, refuse, unlessRefused } from "../common/refusal.ts";
import { tidy } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { TRIGGERED } from "../engine/language/known-names.ts";
import { TICK_COLUMNS } from "../engine/resolve/checkboxes.ts";
import { gameOf, layoutsOfFile } from "../games/index.ts";
import { resultText } from "../knowledge/result.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { reportOverwritten } from "../reconcile/overwritten.ts";
import { markNamesTaken, rememberOldName } from "../reconcile/renames.ts";
import { hasNameList, refreshNameLists } from "../setup/column-formats.ts";
import { repairAfterEdit } from "../setup/header-edits.ts";
import { refreshFormulas } from "../setup/refresh-formulas.ts";
import { completeAfterEdit } from "../store/complete-formulas.ts";
import type { Transaction } from "../store/transaction.ts";
import { layoutOnSheet, type Tab, type Workbook } from "../store/workbook.ts";
import { covers } from "../tables/address.ts";
import { numberIn } from "../tables/field.ts";
import { matchHeaders } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import { WARNING } from "../tables/marks.ts";
import type { Table } from "../tables/table.ts";
import { type EditEvent, type EditOutcome, editedCell, valueBefore } from "./edit-event.ts";
import { isActionFormula, readShownOrder } from "./formula-order.ts";
import { type FormulaOrder, rollFormula } from "./formula-roll.ts";
import {
  addTemplatesIfNeeded,
  handleRulesEdit,
  isHeaderRenamed,
  isHeaderRespelled,
  keepSignedText,
  withOldHeader,
} from "./rules-edit.ts";
import { runCommand } from "./run-command.ts";
import { answerStrayTick } from "./stray-tick.ts";
import { checkBoxHasHeader, rollTicks } from "./ticks.ts";

/** Backoff in milliseconds while a custom function loads. The total leaves time to wait for the lock and roll. */
const RETRY_DELAYS = [250, 500, 750, 1000, 1500, 2000];
const NOT_READY = "Your formula had given no order yet, so nothing was rolled.";

function isNumberText(value: string | undefined): value is string {
  return value !== undefined && /^[+-]?[\d.,]+$/.test(value);
}

/**
 * Reads the order from an edited ORG_ACTION cell. Retries on any other value, since `Loading...` and transient errors
 * are localized.
 */
function formulaOrderIn(
  book: Workbook,
  { sheet, area }: EditEvent,
  formula: string,
): FormulaOrder | "unready" | undefined {
  if (!isActionFormula(formula)) return undefined;
  for (const pause of [0, ...RETRY_DELAYS]) {
    if (pause > 0) {
      book.sleep(pause);
      book.dropCache();
    }
    const value = sheet.values(area)[0]?.[0] ?? "";
    const shown = readShownOrder(value);
    if (shown) return { sheet, row: area.row, column: area.column, formula, shown };
    // It has answered with no order, and the cell says why.
    if (String(value).startsWith(WARNING.notRolled)) return undefined;
  }
  return "unready";
}

type EditKind = "tick" | "typing";

/** Classifies a roster edit, without taking the lock: a ticked box, typing that needs reconciling, or neither. */
function editKindOf(book: Workbook, layout: Layout, { sheet, area, value }: EditEvent): EditKind | undefined {
  const tab = book.tab(layout.name) as Tab;
  if (area.row + area.rows - 1 <= tab.headerRow) return undefined;
  const isHit = (column: number): boolean => covers(area, area.row, column);
  const isCleared = value === "FALSE";
  if (!isCleared && tab.tickColumns.some(isHit)) return area.columns === 1 ? "tick" : "typing";

  const hit = [...matchHeaders(layout, sheet.wholeRow(tab.headerRow), tab.columnOverrides)].filter(([, at]) =>
    at.some(isHit),
  );
  // Once the game is editable, any of the GM's columns may be a score.
  const mayBeScore = layoutsOfFile(book).some(({ reshapesGame }) => reshapesGame);
  // A trigger may test any cell but an order's, and has to be unmarked as soon as its test is false.
  const hasTriggers = layout.columns.some(({ header }) => header === TRIGGERED);
  const isWatched = (header: string): boolean => {
    const ours = layout.columns.find((column) => column.header === header);
    if (hasTriggers && !ours?.role) return true;
    return Boolean(ours?.watched) || (mayBeScore && (!ours || (ours.kind === "number" && !ours.role)));
  };
  if (hit.some(([header]) => isWatched(header))) return "typing";
  if (!isCleared && hit.some(([header]) => TICK_COLUMNS.some((column) => column === header))) return "tick";
  // If the cell no longer holds the typed number, a roll may have overwritten it.
  const isOverwritten = isNumberText(value) && numberIn(sheet.values(area)[0]?.[0]) !== numberIn(value);
  return isOverwritten ? "typing" : undefined;
}

/** Stores what only the event knows of a rename. Returns whether there is anything to commit. */
function recordTypedNames(transaction: Transaction, table: Table, { area, oldValue }: EditEvent): boolean {
  if (area.columns > 1 || table.indexOf(table.layout.key) !== area.column) return false;
  const rows = table.allRows.filter(({ index }) => covers(area, index, area.column));
  const oldName = oldValue === undefined ? undefined : tidy(oldValue);
  const isFirstSeen = rows[0] !== undefined && oldName && rememberOldName(transaction, rows[0], oldName);
  return markNamesTaken(transaction, rows, oldName) || Boolean(isFirstSeen);
}

/** Updates the rest of the file after an edit to a roster. */
function handleTyping(transaction: Transaction, layout: Layout, event: EditEvent): string[] {
  const { area, value } = event;
  const game = gameOf(transaction.draft, layout.name) as Game;
  transaction.wasJustEdited = (row, column) =>
    row.table.name === layout.name && covers(area, row.index, row.table.indexOf(column) ?? -1);

  const [row, column] = editedCell(transaction.draft.table(layout.name), event) ?? [];
  const explanation = row && column && unlessRefused(() => game.cells.explainEdit?.(transaction.draft, row, column));
  if (row && column && isNumberText(value) && reportOverwritten(transaction, row, column, value)) transaction.commit();
  if (recordTypedNames(transaction, transaction.draft.table(layout.name), event)) transaction.commit();
  reconcileHandEdits(transaction, game, {
    covers: transaction.wasJustEdited,
    before: valueBefore(event),
    isByGm: () => transaction.access.isGm(transaction.draft),
  });
  transaction.commit();
  transaction.wasJustEdited = undefined;
  const inDropdowns = layout.columns.filter((each) => each.header === layout.key || (hasNameList(each) && !each.role));
  const table = transaction.draft.table(layout.name);
  if (inDropdowns.some(({ header }) => covers(area, area.row, table.indexOf(header) ?? -1)))
    refreshNameLists(transaction, game);
  return explanation ? [explanation] : [];
}

function handleRosterEdit(
  book: Workbook,
  event: EditEvent,
  formula: FormulaOrder | undefined,
  layout?: Layout,
  editKind?: EditKind,
): string[] {
  if (formula || editKind === "tick") book.showProgress("Rolling…");
  const messages = attempt(() =>
    runCommand(book, (transaction) => {
      const lines: string[] = [];
      if (formula) {
        const result = rollFormula(transaction, formula);
        transaction.commit();
        lines.push(typeof result === "string" ? result : resultText(result));
      } else if (layout && editKind === "typing") lines.push(...handleTyping(transaction, layout, event));
      // Skip another game that has lost a tab or column, but let the edited game report its own fault.
      const own = layout && gameOf(transaction.draft, layout.name);
      const games = transaction.reader.games.filter(
        (game) => game === own || unlessRefused(() => transaction.draft.table(game.actors).rows),
      );
      rollTicks(transaction, formula ? [...transaction.reconciled] : games);
      if (layout && editKind === "tick" && event.value === "TRUE")
        checkBoxHasHeader(transaction.draft.table(layout.name), event.area.column);
      return unique([...transaction.notices, ...lines]);
    }),
  );
  if (!isRefusal(messages, "busy")) return orRefuse(messages);
  if (formula) refuse("Someone else's roll took too long, so nothing was rolled.", "busy");
  if (editKind === "tick")
    refuse("Someone else's roll is still being written. Your tick stays, and rolls with the next one.", "busy");
  return isNumberText(event.value)
    ? [`A roll was being written as you typed ${event.value}: check that the cell still holds it.`]
    : [];
}

function handleCellEdit(book: Workbook, event: EditEvent): EditOutcome {
  const entered = completeAfterEdit(book, event);
  const formula = formulaOrderIn(book, event, entered);
  if (formula === "unready") refuse(NOT_READY);
  const layout = formula ? undefined : layoutOnSheet(book, event.sheet);
  if (!formula && !layout) return { messages: answerStrayTick(book, event) };
  if (layout && !layout.roster) keepSignedText(event, entered);
  const isHeader = layout !== undefined && isHeaderRenamed(book, layout, event);
  const editKind = layout?.roster && !isHeader ? editKindOf(book, layout, event) : undefined;
  let outcome: EditOutcome = { messages: [] };
  if (layout && (isHeader || !layout.roster)) outcome = handleRulesEdit(book, layout, event, isHeader);
  else if (formula || editKind)
    outcome = { messages: handleRosterEdit(book, event, formula, layout, editKind), isHandled: true };
  const added = layout ? addTemplatesIfNeeded(book, layout, event) : [];
  return added.length > 0 ? { ...outcome, messages: [...outcome.messages, ...added], isHandled: true } : outcome;
}

/** The simple edit trigger. */
export function handleEdit(book: Workbook, reported: EditEvent): EditOutcome {
  const event = withOldHeader(book, reported);
  if (isHeaderRespelled(book, event)) return { messages: [] };
  const repairs = repairAfterEdit(book, event);
  if (repairs.length === 0) return handleCellEdit(book, event);
  refreshFormulas(book);
  return { messages: repairs, isHandled: true };
}
