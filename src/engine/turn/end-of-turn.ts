import { unlessRefused } from "../../common/refusal.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { expiringConditions } from "../model/conditions.ts";
import { type EventTable, eventsAreDue, prepareEvent, readEvents } from "../model/events.ts";
import type { Rules } from "../model/rules.ts";
import { prepareAction } from "../resolve/actions.ts";
import { orderIn } from "../resolve/orders.ts";
import { isInPlay } from "../resolve/status.ts";
import { tickingClocks } from "./clocks.ts";
import { plannedOrders } from "./plans.ts";
import type { Step } from "./step.ts";
import { endOfTurnTriggers } from "./triggers.ts";

function* waitingOrders(rules: Rules): Iterable<Step> {
  for (const actor of rules.roster.rows) {
    // A cell that cannot be read may hold an order, so it is planned, and its fault reported.
    if (unlessRefused(() => actor.field("Action").blank)) continue;
    const repeats = unlessRefused(() => actor.own("Repeat").ticked());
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

function* events(rules: Rules, table: EventTable): Iterable<Step> {
  for (const actor of rules.roster.rows.filter((row) => isInPlay(rules, row)))
    yield { kind: "event", actor, why: "events are due", prepare: () => prepareEvent(rules, actor, table) };
}

/** Waiting orders, plans, triggers, clocks and events, and then conditions expire. */
export function* endOfTurn(rules: Rules): Iterable<Step> {
  // Read first, so that a faulty table stops the turn before anything is rolled.
  const eventTable = eventsAreDue(rules) ? readEvents(rules) : undefined;
  rules.roster.needIndex("Action");
  const hasRivals = rules.draft.manifest.rivals;
  const idle = hasRivals ? rules.roster.rows.filter((row) => !row.text("Action")) : [];

  yield* waitingOrders(rules);
  if (hasRivals) {
    yield* plannedOrders(rules, idle);
    yield* endOfTurnTriggers(rules);
    yield* tickingClocks(rules);
  }
  if (eventTable) yield* events(rules, eventTable);
  if (hasRivals) yield* expiringConditions(rules);
}
