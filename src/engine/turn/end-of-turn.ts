import { unlessRefused } from "../../common/refusal.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { eventsAreDue, eventsOf } from "../model/events.ts";
import type { Rules } from "../model/rules.ts";
import { prepareAction } from "../resolve/actions.ts";
import { orderIn } from "../resolve/orders.ts";
import { tickingClocks } from "./clocks.ts";
import { expiringConditions } from "./conditions.ts";
import { dueEvents } from "./events.ts";
import { plannedOrders } from "./plans.ts";
import type { Step } from "./step.ts";
import { endOfTurnTriggers } from "./triggers.ts";

function* waitingOrders(rules: Rules): Iterable<Step> {
  for (const actor of rules.roster.rows) {
    // A faulty Action cell is not skipped, so that its fault gets reported.
    if (unlessRefused(() => actor.field("Action").blank)) continue;
    const repeats = unlessRefused(() => actor.fieldIfOurs("Repeat").ticked());
    if (repeats && unlessRefused(() => actionsThisTurn(rules, actor) > 0)) continue;
    const why = repeats ? "repeating order" : "waiting order";
    yield {
      kind: "roll",
      actor,
      why,
      order: orderIn(actor),
      prepare: () => prepareAction(rules, actor, orderIn(actor)),
    };
  }
}

/** The order of a turn. */
export function* endOfTurn(rules: Rules): Iterable<Step> {
  // Read first, so that a faulty table or a missing column stops the turn before anything is rolled.
  const events = eventsAreDue(rules) ? eventsOf(rules) : undefined;
  rules.roster.needIndex("Action");
  // Listed now, since rolling a waiting order clears it.
  const withoutOrders = rules.roster.rows.filter((row) => !row.text("Action"));

  yield* waitingOrders(rules);
  if (rules.hasRivals) {
    yield* plannedOrders(rules, withoutOrders);
    yield* endOfTurnTriggers(rules);
    yield* tickingClocks(rules);
  }
  if (events) yield* dueEvents(rules, events);
  if (rules.hasRivals) yield* expiringConditions(rules);
}
