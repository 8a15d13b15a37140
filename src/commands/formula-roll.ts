import { findLast, once } from "../common/lists.ts";
import { attempt, Refusal } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import type { Entry, Origin } from "../log/entry.ts";
import { activeEntries } from "../log/history.ts";
import { playOrder } from "../log/logged-play.ts";
import { setOurNote, showResults } from "../store/formula-cells.ts";
import type { Transaction } from "../store/transaction.ts";
import { sameFormula } from "../tables/formula-text.ts";
import { noteMark } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";
import { type FormulaCell, resolveOrder, type ShownOrder, TO_RETRY_FORMULA } from "./formula-order.ts";
import { refusalText } from "./roll.ts";
import { settleBeforeRolling } from "./ticks.ts";

export interface FormulaOrder extends FormulaCell {
  formula: string;
  shown: ShownOrder;
}

/**
 * This formula's earlier roll in this turn, if any. Ctrl+Z can restore a rolled formula, and a trigger can fire twice.
 */
function earlierRoll(transaction: Transaction, game: Game, actor: Row, cell: FormulaOrder): Entry | undefined {
  const recent = transaction.reader.log().recent();
  const turn = turnNumber(transaction.draft, game);
  // With no arguments the formula is the same for every order, so a new order in the row is a new roll.
  if (cell.shown.args.length === 0 && !actor.field("Action").blank && !actor.fieldIfOurs("Repeat").ticked())
    return undefined;
  // The note moves with its cell when rows are inserted or sorted.
  const note = once(() => cell.sheet.note(cell.row, cell.column));
  const isHere = ({ row, column }: Origin, number: number): boolean =>
    (row === cell.row && column === cell.column) || note().includes(noteMark(number));
  const matches = activeEntries(recent).filter(
    ({ origin, ...entry }) =>
      origin?.sheet === cell.sheet.id &&
      origin.order === cell.shown.mark &&
      sameFormula(origin.formula, cell.formula) &&
      entry.during?.turn === turn &&
      entry.who[0]?.id === actor.id,
  );
  return findLast(matches, ({ origin, number }) => isHere(origin as Origin, number));
}

/** Rolls an ORG_ACTION cell's order into the batch. Returns the entry, or a message saying why nothing was rolled. */
export function rollFormula(transaction: Transaction, cell: FormulaOrder): Entry | string {
  const { reader } = transaction;
  const { sheet, row, column, formula, shown } = cell;
  const result = attempt(() => {
    const resolve = (): ReturnType<typeof resolveOrder> => resolveOrder(reader, transaction.draft, shown.args, cell);
    settleBeforeRolling(transaction, resolve().game);
    const { game, actor, order } = resolve();
    const earlier = earlierRoll(transaction, game, actor, cell);
    const origin = { sheet: sheet.id, row, column, formula, order: shown.mark };
    if (!earlier) return playOrder(transaction, game, actor, order, { origin });
    const remark = `This formula was already rolled in this cell, as entry ${earlier.number}. For a new roll, use another cell.`;
    showResults(transaction.book, [{ origin, shown: earlier, replaces: [], remark }], true);
    return remark;
  });
  if (!(result instanceof Refusal)) return result;
  setOurNote(sheet, row, column, `${refusalText(result)} ${TO_RETRY_FORMULA}`);
  return refusalText(result);
}
