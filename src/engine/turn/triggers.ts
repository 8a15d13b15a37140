import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import { TRIGGERED } from "../language/known-names.ts";
import type { Rules } from "../model/rules.ts";
import type { Trigger } from "../model/triggers.ts";
import { appliesTo, isMarked, setMarked, triggersOf } from "../model/triggers.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { alsoSetting } from "../resolve/prepared-roll.ts";
import { isInPlay } from "../resolve/status.ts";
import { isMet, rowsTestedBy } from "../resolve/trigger-tests.ts";
import { isBlamedOn } from "./blame.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";

export function firing(rules: Rules, trigger: Trigger, actor: Row): Step {
  const prepare = (): PreparedRoll => {
    const prepared = prepareRule(rules, trigger.rule, actor);
    if (trigger.who || trigger.when)
      prepared.about = [...(prepared.about ?? []), ...(unlessRefused(() => rowsTestedBy(rules, trigger, actor)) ?? [])];
    if (trigger.every) return prepared;
    return alsoSetting(prepared, [actor, TRIGGERED], () => setMarked(rules, actor, trigger, true));
  };
  const { why, failure, actsThrough } = trigger;
  // A trigger that only acts on a row's Owner has nothing to do for a row that has none.
  const isCancelled = (): boolean =>
    actsThrough.some((column) => {
      const refusal = !actor.text(column) && attempt(prepare);
      return refusal instanceof Refusal && isBlamedOn(refusal, actor, column);
    });
  const isTimed = trigger.every !== undefined;
  return { kind: "trigger", actor, why, failure, isTimed, skipIfNoChange: true, isCancelled, prepare };
}

export function faultyTest({ name, why }: Trigger, actor: Row, refusal: Refusal): Step {
  return refusedStep("trigger", actor, why, refusal, `${name} could not be tested`);
}

/** The step for a row, if it is in play and meets the trigger's tests. */
function firingIfMet(rules: Rules, trigger: Trigger, row: Row): Step | undefined {
  const isDue = attempt(() => isMet(rules, trigger, row));
  if (!isDue || !isInPlay(rules, row)) return undefined;
  return isDue instanceof Refusal ? faultyTest(trigger, row, isDue) : firing(rules, trigger, row);
}

/** Those of these triggers whose turn it is. */
export function* timedTriggers(rules: Rules, triggers: readonly Trigger[], rows: readonly Row[]): Iterable<Step> {
  for (const trigger of triggers.filter(({ every }) => rules.turn % Number(every) === 0)) {
    for (const row of rows) {
      const step = appliesTo(trigger, row) && firingIfMet(rules, trigger, row);
      if (step) yield step;
    }
  }
}

/** The triggers that fire every so many turns, and then those whose tests were made true by typing. */
export function* endOfTurnTriggers(rules: Rules, rows: readonly Row[]): Iterable<Step> {
  const { timed, tested, faults } = triggersOf(rules);
  yield* faults.map((refusal) =>
    refusedStep("trigger", undefined, "a trigger", refusal, "A trigger could not be read"),
  );
  yield* timedTriggers(
    rules,
    timed.filter(({ isAtStart }) => !isAtStart),
    rows,
  );
  for (const trigger of tested) {
    for (const row of rows) {
      const step = appliesTo(trigger, row) && !isMarked(rules, row, trigger) && firingIfMet(rules, trigger, row);
      if (step) yield step;
    }
  }
}
