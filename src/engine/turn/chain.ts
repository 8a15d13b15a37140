import { unique } from "../../common/lists.ts";
import { attempt, Refusal } from "../../common/refusal.ts";
import type { Row } from "../../tables/row.ts";
import { CLOCKS } from "../language/known-names.ts";
import { isDone } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { isInPlay } from "../resolve/status.ts";
import { fillingOf } from "./clocks.ts";
import type { Aftermath, Step } from "./step.ts";
import { faultyStep, firing, isMarked, isMet, mark, rowsAffected, testsOn } from "./triggers.ts";

/**
 * Follows a change through the triggers and clocks that it sets off, and those that they do. A trigger fires when its
 * test goes from false to true, and at most once for a row in one chain; a clock fills once. So a chain always ends.
 */
export function watchChain(rules: Rules, cause: PreparedRoll): Aftermath {
  const keyOf = (row: Row, name: string): string => `${row.index}\n${name}`;
  const fired = new Set(cause.fires ? [keyOf(cause.fires, cause.action)] : []);

  /** Notes how each test stands before a plan is rolled, and gives what is due once it has been. */
  function watch(plan: PreparedRoll): (note: Parameters<Aftermath>[0]) => Step[] {
    const rows = rowsAffected(rules, unique(plan.touches.map(([row]) => row)));
    const tests = rows
      .filter((row) => isInPlay(rules, row))
      .flatMap((row) =>
        testsOn(rules, row).map((trigger) => ({ row, trigger, was: attempt(() => isMet(rules, trigger, row)) })),
      );
    const clocks = rows.filter((row) => row.table.name === CLOCKS);

    return (note) => {
      const due = tests.flatMap(({ row, trigger, was }) => {
        const is = attempt(() => isMet(rules, trigger, row));
        if (is instanceof Refusal) return [faultyStep(is, row)];
        if (!is && isMarked(row, trigger)) note(() => mark(row, trigger, false));
        if (!is || was !== false) return [];
        const key = keyOf(row, trigger.name);
        if (!fired.has(key)) return fired.add(key) && [firing(rules, trigger, row)];
        note(() => mark(row, trigger, true));
        return [];
      });
      return [...due, ...clocks.flatMap((clock) => fillingOf(rules, clock) ?? [])];
    };
  }

  const first = watch(cause);
  return function* (note) {
    const queue = first(note);
    for (const step of queue) {
      const plan = attempt(step.prepare);
      if (plan instanceof Refusal) {
        yield step;
        continue;
      }
      // Two steps of the chain may have filled the same clock.
      if (plan.touches.some(([row, column]) => column === "Done" && isDone(row))) continue;
      const next = watch(plan);
      const outcome = { isPlayed: false };
      yield { ...step, prepare: () => plan, played: () => Object.assign(outcome, { isPlayed: true }) };
      if (!outcome.isPlayed) continue;
      // A trigger that came to nothing left no entry of its own to be marked in.
      if (plan.fires) note(() => plan.always?.());
      queue.push(...next(note));
    }
  };
}
