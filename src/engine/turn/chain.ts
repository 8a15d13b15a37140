import { unique } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { CLOCKS } from "../language/known-names.ts";
import { isNew } from "../model/allowance.ts";
import { hasRestarted } from "../model/clocks.ts";
import { ownerOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import type { Trigger } from "../model/triggers.ts";
import { isMarked, rowsAffected, setMarked, testsOn, triggersOf } from "../model/triggers.ts";
import { isInPlay } from "../resolve/status.ts";
import { isMet } from "../resolve/trigger-tests.ts";
import { fillingOf } from "./clocks.ts";
import { eventOnDemand } from "./events.ts";
import type { Cause, Chain, FollowUps } from "./step.ts";
import { faultyTest, firing } from "./triggers.ts";

/**
 * Follows a change through the triggers and clocks that it sets off, and those that they do. A trigger fires when its
 * test goes from false to true, and at most once for a row in one chain; a clock fills once; and a row has a limited
 * number of events. So a chain always ends.
 */
export function startChain(rules: Rules): Chain {
  const fired: { row: Row; trigger: string }[] = [];
  const filled: Row[] = [];
  const hadEvents: Row[] = [];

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

  /** The rows that a roll could have changed, and the owners that any of them has just lost. */
  function rowsChanged({ prepared, beforeDice }: Cause): Row[] {
    const rows = prepared.touches.map(([row]) => row);
    if (!triggersOf(rules).testsAssets) return rows;
    const owners = (): Row[] => unique(rows).flatMap((row) => unlessRefused(() => ownerOf(rules, row)) ?? []);
    return [...rows, ...rules.draft.asOf(beforeDice, owners)];
  }

  function followClock(clock: Row, found: FollowUps): void {
    if (hasRestarted(clock)) found.bookkeeping.push(() => clock.set("Done", ""));
    const filling = !filled.includes(clock) && fillingOf(rules, clock);
    if (!filling) return;
    filled.push(clock);
    found.steps.push(filling);
  }

  return (cause) => {
    const { kind, actor, prepared, beforeDice } = cause;
    // A chain may start with a trigger, at the end of a turn.
    if (kind === "trigger" && actor) fired.push({ row: actor, trigger: prepared.action });
    const found: FollowUps = { steps: [], bookkeeping: [] };
    // A Create that was not reached leaves a free row among those touched.
    const rows = rules.hasRivals
      ? rowsAffected(rules, rowsChanged(cause)).filter((row) => row.name && !isNew(rules, row))
      : [];
    for (const row of rows) for (const trigger of testsOn(rules, row)) follow(trigger, row, beforeDice, found);
    for (const row of rows) if (row.table.name === CLOCKS) followClock(row, found);
    for (let n = 0; actor && n < cause.events; n++) {
      hadEvents.push(actor);
      found.steps.push(eventOnDemand(rules, actor, hadEvents.filter((row) => row === actor).length));
    }
    return found;
  };
}
