import { attempt, Refusal } from "../../common/refusal.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { CLOCKS } from "../language/known-names.ts";
import type { Rules } from "../model/rules.ts";
import type { Trigger } from "../model/triggers.ts";
import { isMarked, rowsAffected, setMarked, testsOn } from "../model/triggers.ts";
import { isInPlay } from "../resolve/status.ts";
import { isMet } from "../resolve/trigger-tests.ts";
import { fillingOf } from "./clocks.ts";
import type { Chain, FollowUps } from "./step.ts";
import { faultyTest, firing } from "./triggers.ts";

/**
 * Follows a change through the triggers and clocks that it sets off, and those that they do. A trigger fires when its
 * test goes from false to true, and at most once for a row in one chain; a clock fills once. So a chain always ends.
 */
export function startChain(rules: Rules): Chain {
  const fired: { row: Row; trigger: string }[] = [];

  function follow(trigger: Trigger, row: Row, beforeDice: Checkpoint, found: FollowUps): void {
    const isTrue = attempt(() => isMet(rules, trigger, row));
    if (isTrue === false && !isMarked(rules, row, trigger)) return;
    const before = <T>(read: () => T): T => rules.draft.asOf(beforeDice, read);
    // A true test fires only if it was false before the dice.
    if (isTrue === true && before(() => attempt(() => isMet(rules, trigger, row))) !== false) return;
    if (!before(() => isInPlay(rules, row))) return;
    if (isTrue instanceof Refusal) found.steps.push(faultyTest(trigger, row, isTrue));
    else if (!isTrue) found.bookkeeping.push(() => setMarked(rules, row, trigger, false));
    else if (fired.some((each) => each.row === row && each.trigger === trigger.name))
      found.bookkeeping.push(() => setMarked(rules, row, trigger, true));
    else {
      fired.push({ row, trigger: trigger.name });
      found.steps.push(firing(rules, trigger, row));
    }
  }

  return ({ kind, actor, prepared, beforeDice }) => {
    // A chain may start with a trigger, at the end of a turn.
    if (kind === "trigger" && actor) fired.push({ row: actor, trigger: prepared.action });
    const found: FollowUps = { steps: [], bookkeeping: [] };
    const rows = rowsAffected(
      rules,
      prepared.touches.map(([row]) => row),
    );
    for (const row of rows) for (const trigger of testsOn(rules, row)) follow(trigger, row, beforeDice, found);
    for (const row of rows) {
      const filling = row.table.name === CLOCKS && fillingOf(rules, row);
      if (filling) found.steps.push(filling);
    }
    return found;
  };
}
