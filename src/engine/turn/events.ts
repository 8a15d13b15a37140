import { last } from "../../common/lists.ts";
import { rollDice } from "../../dice/arithmetic.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Row } from "../../tables/table.ts";
import type { EventTable } from "../model/events.ts";
import type { Rules } from "../model/rules.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { NO_ORDER } from "../resolve/references.ts";
import type { ActionResult } from "../resolve/result.ts";
import { checkNotEnded, isInPlay } from "../resolve/status.ts";
import type { Step } from "./step.ts";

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

export function* dueEvents(rules: Rules, rows: readonly Row[], table: EventTable): Iterable<Step> {
  for (const actor of rows.filter((row) => isInPlay(rules, row)))
    yield {
      kind: "event",
      actor,
      why: "events are due",
      failure: "Its event could not be rolled",
      prepare: () => prepareEvent(rules, actor, table),
    };
}
