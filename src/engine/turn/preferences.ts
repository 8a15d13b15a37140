import { rounded } from "../../common/text.ts";
import { evaluate } from "../../dice/amount.ts";
import { weighing } from "../../dice/arithmetic.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import { expectation } from "../../dice/distribution.ts";
import type { Row } from "../../tables/table.ts";
import { diceIn, readNumber } from "../model/numbers.ts";
import type { Rules } from "../model/rules.ts";
import { scoresOf } from "../model/scores.ts";

const AVERAGE_STEPS = 10_000;

/**
 * A row's number, for `with the lowest HP`. Dice count as their average. Nothing if the row has no such number: its
 * table lacks the column, or the cell is blank and that score would end it.
 */
export function numberToCompare(rules: Rules, row: Row, column: string): number | undefined {
  if (row.table.indexOf(column) === undefined && !row.table.owns(column)) return undefined;
  const dice = diceIn(row, column);
  if (dice) {
    const chances = unlessTooLarge(() =>
      evaluate(
        dice,
        weighing(() => 0, new Budget(AVERAGE_STEPS)),
      ),
    );
    return rounded(expectation(chances ?? row.field(column).reject("which is too many dice to compare: use fewer.")));
  }
  const number = readNumber(rules, row, column);
  return number === 0 && !row.text(column) && scoresOf(rules).inColumn(column)?.atLowest === "Ends"
    ? undefined
    : number;
}
