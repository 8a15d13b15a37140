import { unlessRefused } from "../../common/refusal.ts";
import { allOf, named, operation } from "../../dice/amount.ts";
import type { Budget } from "../../dice/budget.ts";
import { unlessTooLarge } from "../../dice/budget.ts";
import type { Row } from "../../tables/table.ts";
import { CLOCKS, TRIGGERED } from "../language/known-names.ts";
import { CHECK_VALUES } from "../language/syntax.ts";
import { testFor } from "../model/row-tests.ts";
import type { Rules } from "../model/rules.ts";
import type { Trigger } from "../model/triggers.ts";
import { isMarked, rowsAffected, setMarked, testsOf, testsOn } from "../model/triggers.ts";
import type { Expression } from "./bindings.ts";
import { Bindings } from "./bindings.ts";
import { slotsChangedBy } from "./loaded-steps.ts";
import { holdsFor, loadTest } from "./needs.ts";
import { isInRoster } from "./slots.ts";
import type { Branch } from "./stakes.ts";
import type { World } from "./weigh.ts";
import { weighEffect } from "./weigh.ts";

export function isMet(rules: Rules, { who, when }: Trigger, row: Row): boolean {
  return (!who || holdsFor(new Bindings(rules, row), who)) && (!when || holdsFor(new Bindings(rules, row), when));
}

/** The other rows that a trigger's tests read. That it fired says something of their numbers. */
export function rowsTestedBy(rules: Rules, trigger: Trigger, row: Row): Row[] {
  const bindings = new Bindings(rules, row);
  for (const each of testsOf(trigger)) bindings.load(testFor(row, each));
  return bindings.slots.rows;
}

/** Unmarks the triggers whose tests typing has made false, so that they can fire again. */
export function refreshTriggered(rules: Rules, row: Row): void {
  if (!row.text(TRIGGERED)) return;
  for (const trigger of testsOn(rules, row))
    if (isMarked(rules, row, trigger) && !isMet(rules, trigger, row)) setMarked(rules, row, trigger, false);
}

const cellOfClock = (column: string): Expression => named({ kind: "cell", ref: { path: [], column } });
const IS_FULL = operation(">=", cellOfClock("Progress"), cellOfClock("Size"));

/** The triggers and clocks that one outcome of a roll could set off directly. */
export function triggersSetOff(bindings: Bindings, { steps, worlds }: Branch, budget: Budget): string[] {
  const { rules, actor, slots } = bindings;

  function couldBecomeTrue(own: Bindings, test: Expression): boolean {
    if (own.numberOf(test)) return false;
    // Loading the test may have added slots since the worlds were made. They differ only in the check's values.
    const start = worlds.map(({ values, chance }) => ({
      values: [...values.slice(0, CHECK_VALUES.length), ...slots.values.slice(CHECK_VALUES.length)],
      chance,
    }));
    const after = (): World[] => weighEffect(bindings, steps, start, own.slotsIn(test), budget);
    return unlessTooLarge(() => after().some(({ values }) => own.numberOf(test, values))) ?? true;
  }

  const loaded = (own: Bindings, trigger: Trigger): Expression =>
    allOf(testsOf(trigger).map((each) => loadTest(own, testFor(own.subject, each), each.field).loaded));
  const changed = slotsChangedBy(steps)
    .map(({ row }) => row)
    .filter(isInRoster);
  return rowsAffected(rules, changed).flatMap((row) => {
    const own = bindings.of(row);
    if (row.table.name === CLOCKS)
      return unlessRefused(() => couldBecomeTrue(own, own.load(IS_FULL))) ? [`${row.name} fills`] : [];
    return testsOn(rules, row)
      .filter((trigger) => unlessRefused(() => couldBecomeTrue(own, loaded(own, trigger))))
      .map(({ name }) => (row === actor ? name : `${name} for ${row.name}`));
  });
}
