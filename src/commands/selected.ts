import { chunks, unique } from "../common/lists.ts";
import { Refusal, refuse } from "../common/refusal.ts";
import { counted } from "../common/text.ts";
import { isTicked } from "../engine/resolve/checkboxes.ts";
import { orderIn } from "../engine/resolve/orders.ts";
import { resultText } from "../knowledge/result.ts";
import type { Entry } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import { areaOfValues, type Selection, type Workbook } from "../store/workbook.ts";
import { covers } from "../tables/address.ts";
import type { Row } from "../tables/table.ts";
import { isActionFormula, readShownOrder } from "./formula-order.ts";
import { type FormulaOrder, rollFormula } from "./formula-roll.ts";
import { refusalText, rollOrder } from "./roll.ts";
import { runCommand } from "./run-command.ts";
import { rollTicks, settleBeforeRolling, TIME_FOR_A_BATCH } from "./ticks.ts";

/** Kept small, because each formula's cell needs its own round trips. */
const FORMULAS_IN_A_BATCH = 10;
const MOST_LISTED_REFUSALS = 3;

function formulasIn({ sheet, area }: Selection): (Omit<FormulaOrder, "shown"> & Partial<FormulaOrder>)[] {
  const values = sheet.values();
  const found = sheet
    .formulas(areaOfValues(values))
    .flatMap((cells, row) => cells.map((formula, column) => ({ sheet, row, column, formula })))
    .filter(({ row, column, formula }) => covers(area, row, column) && isActionFormula(formula));
  return found.map((cell) => ({ ...cell, shown: readShownOrder(values[cell.row]?.[cell.column] ?? "") }));
}

function rollFormulas(transaction: Transaction, cells: ReturnType<typeof formulasIn>): (Entry | string)[] {
  return chunks(cells, FORMULAS_IN_A_BATCH).flatMap((some) => {
    if (transaction.book.timeLeft() < FORMULAS_IN_A_BATCH * TIME_FOR_A_BATCH)
      return some.map(() => "There were too many to roll at once: use Roll selected again.");
    const results = some.map(({ shown, ...cell }) => {
      if (!shown) return "A formula shows no order yet: wait for it to load, or mend its arguments.";
      const mayEdit = cell.sheet.canEdit({ ...cell, rows: 1, columns: 1 });
      return mayEdit
        ? rollFormula(transaction, { ...cell, shown })
        : "A formula's cell is protected: ask the GM to roll it.";
    });
    transaction.commit();
    return results;
  });
}

/** Shows a refusal in the row's Result. If the order is waiting for the GM, ticks it for the GM's next roll. */
export function leaveTicked(transaction: Transaction, row: Row, refusal: Refusal, box = "Roll"): void {
  transaction.addRemark(row, refusalText(refusal));
  if (refusal.code === "waiting") transaction.editUnlogged(() => row.copy(box, true));
}

function rollRows(transaction: Transaction, { sheet, area }: Selection): (Entry | string)[] {
  const game = transaction.reader.games.find(({ actors }) => transaction.book.tab(actors)?.sheet.id === sheet.id);
  if (!game) return [];
  settleBeforeRolling(transaction, game);
  const rows = transaction.draft.table(game.actors).rows.filter((row) => covers(area, row.index, area.column));
  const ordered = rows.filter((row) => row.text("Action"));
  const results = (ordered.length > 0 ? ordered : rows.slice(0, 1)).map((row) => {
    const result = rollOrder(transaction, game, row, orderIn(row));
    if (!(result instanceof Refusal)) return result;
    // A row that is already ticked gets its message from the `rollTicks` that follows.
    if (!isTicked(row, "Roll")) leaveTicked(transaction, row, result);
    return refusalText(result);
  });
  transaction.commit();
  return results;
}

export function summary(results: readonly (Entry | string)[]): string[] {
  const entries = results.filter((result): result is Entry => typeof result !== "string");
  const refusals = unique(results.filter((result): result is string => typeof result === "string"));
  const [only] = entries;
  return [
    ...(only && entries.length === 1 ? [`${only.who[0]?.name}: ${resultText(only)}`] : []),
    ...(entries.length > 1 ? [`Rolled ${counted(entries.length, "order")}.`] : []),
    ...refusals.slice(0, MOST_LISTED_REFUSALS),
    ...(refusals.length > MOST_LISTED_REFUSALS
      ? [`${refusals.length - MOST_LISTED_REFUSALS} more were not rolled: see their cells.`]
      : []),
  ];
}

/** Rolls the selected ORG_ACTION cells or, if there are none, the orders of the selected rows; then any ticks. */
export function rollSelection(book: Workbook, selection: Selection): string[] {
  book.showProgress("Rolling…");
  return runCommand(book, (transaction) => {
    const formulas = formulasIn(selection);
    const results = formulas.length > 0 ? rollFormulas(transaction, formulas) : rollRows(transaction, selection);
    const lines = [
      ...summary([...results, ...rollTicks(transaction, transaction.reader.games)]),
      ...transaction.notices,
    ];
    return lines.length > 0
      ? lines
      : refuse("Nothing was rolled: select a row that has an order, or an ORG_ACTION cell.");
  });
}
