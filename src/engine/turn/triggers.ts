import { attempt, Refusal } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import { TRIGGERED } from "../language/known-names.ts";
import type { Rules } from "../model/rules.ts";
import type { Trigger } from "../model/triggers.ts";
import { appliesTo, isMarked, setMarked, triggersOf } from "../model/triggers.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { alsoSetting } from "../resolve/prepared-roll.ts";
import { isInPlay } from "../resolve/status.ts";
import { isMet } from "../resolve/trigger-tests.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";

export function firing(rules: Rules, trigger: Trigger, actor: Row): Step {
  const prepare = (): PreparedRoll => {
    const prepared = prepareRule(rules, trigger.rule, actor);
    return trigger.every
      ? prepared
      : alsoSetting(prepared, [actor, TRIGGERED], () => setMarked(rules, actor, trigger, true));
  };
  return { kind: "trigger", actor, why: trigger.why, skipIfNoChange: true, prepare };
}

export function faultyTrigger(refusal: Refusal, actor?: Row): Step {
  return refusedStep("trigger", actor, "a trigger", refusal);
}

/** The triggers that fire every so many turns, and then those whose tests were made true by typing. */
export function* endOfTurnTriggers(rules: Rules): Iterable<Step> {
  const { timed, tested, faults } = triggersOf(rules);
  yield* faults.map((refusal) => faultyTrigger(refusal));
  for (const trigger of timed.filter(({ every }) => rules.turn % Number(every) === 0))
    for (const row of rules.roster.rows)
      if (appliesTo(trigger, row) && isInPlay(rules, row)) yield firing(rules, trigger, row);
  for (const trigger of tested) {
    for (const row of rules.roster.rows) {
      if (!appliesTo(trigger, row) || isMarked(rules, row, trigger)) continue;
      const isDue = attempt(() => isMet(rules, trigger, row));
      if (isDue && isInPlay(rules, row))
        yield isDue instanceof Refusal ? faultyTrigger(isDue, row) : firing(rules, trigger, row);
    }
  }
}
