import { LIMITS } from "../../common/limits.ts";
import { last } from "../../common/lists.ts";
import { attempt, Refusal, refuse } from "../../common/refusal.ts";
import { rollDice } from "../../dice/arithmetic.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Row } from "../../tables/table.ts";
import { type EventTable, eventsOf } from "../model/events.ts";
import type { RowTest } from "../model/row-tests.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import { holdsFor } from "../resolve/needs.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { NO_ORDER } from "../resolve/references.ts";
import type { ActionResult } from "../resolve/result.ts";
import { checkNotEnded, isInPlay } from "../resolve/status.ts";
import { refusedStep, type Step } from "./step.ts";

/** What comes before an event's name in the Log. */
export const EVENT = "Event: ";

/** Every event is prepared before the die is thrown, so that no refusal depends on which one comes up. */
function prepareEvent(rules: Rules, actor: Row, { events, dice }: EventTable): PreparedRoll {
  checkNotEnded(rules, actor);
  const rolls = events.map(({ rule, tier }) => prepareRule(rules, rule, actor, { ...NO_ORDER, tier }));
  return {
    action: "Event",
    touches: rolls.flatMap(({ touches }) => touches),
    about: rolls.flatMap(({ about = [] }) => about),
    mayRollEvents: rolls.some(({ mayRollEvents }) => mayRollEvents),
    odds: () => ({ outcomes: [] }),
    roll(recorder) {
      const sides = Number(last(events)?.to);
      const result = dice ? rollDice(dice, recorder, "Event ") : recorder.pick(sides, `Event d${sides}`);
      const describe = (rolls[events.findIndex(({ to }) => result <= to)] as PreparedRoll).roll(recorder);
      return () => asEvent(describe());
    },
  };
}

/** Drops a story that only repeats the event's name. An event has no reroll, so no terms. */
function asEvent(result: ActionResult): ActionResult {
  const story = isSameText(result.story, `${result.action}.`) ? "" : result.story;
  const telling = story ? result.telling : { ...result.telling, stories: undefined };
  const outcome = result.check ? result.outcome : "Event";
  return { ...result, action: EVENT + result.action, outcome, story, telling, terms: undefined };
}

const FAILURE = "Its event could not be rolled";

export function* dueEvents(rules: Rules, rows: readonly Row[], table: EventTable, who?: RowTest): Iterable<Step> {
  const why = "events are due";
  for (const actor of rows.filter((row) => isInPlay(rules, row))) {
    const isFor = !who || attempt(() => holdsFor(new Bindings(rules, actor), who));
    if (isFor instanceof Refusal) yield refusedStep("event", actor, why, isFor, FAILURE);
    else if (isFor)
      yield { kind: "event", actor, why, failure: FAILURE, prepare: () => prepareEvent(rules, actor, table) };
  }
}

/** For `Roll on Events`. It is the row's `nth` in one chain, since an event may bring on another. */
export function eventOnDemand(rules: Rules, actor: Row, nth: number): Step {
  const prepare = (): PreparedRoll =>
    nth > LIMITS.eventsInAChain
      ? refuse(
          `${rules.draft.table("Events").tab} has given ${actor.name} ${LIMITS.eventsInAChain} events in a row, which is the limit: make Roll on Events rarer there.`,
        )
      : prepareEvent(rules, actor, eventsOf(rules));
  return {
    kind: "event",
    actor,
    why: "a rule rolls on Events",
    failure: FAILURE,
    isCancelled: () => !isInPlay(rules, actor),
    prepare,
  };
}
