import { unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import { actionNamed } from "../model/actions.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { eventsAreDue, eventsOf, whoGetsEvents } from "../model/events.ts";
import type { Rules } from "../model/rules.ts";
import { triggersOf } from "../model/triggers.ts";
import { prepareAction } from "../resolve/actions.ts";
import { orderIn } from "../resolve/orders.ts";
import { tickingClocks } from "./clocks.ts";
import { expiringConditions } from "./conditions.ts";
import type { Draw } from "./draw.ts";
import { drawForTurn } from "./draw.ts";
import { dueEvents } from "./events.ts";
import { plannedOrders } from "./plans.ts";
import type { Step } from "./step.ts";
import { endOfTurnTriggers, timedTriggers } from "./triggers.ts";

/** Shuffled, orders with no target go first, so that a defence is up before any attack, wherever its row falls. */
function rowsWithOrders(rules: Rules, { rows, isShuffled }: Draw): Row[] {
  // A faulty Action cell is not skipped, so that its fault gets reported.
  const waiting = rows.filter((row) => !unlessRefused(() => row.field("Action").blank));
  if (!isShuffled) return waiting;
  const isAimed = (row: Row): unknown =>
    unlessRefused(() => actionNamed(rules, row.field("Action")).uses.has("Target"));
  return [...waiting.filter((row) => !isAimed(row)), ...waiting.filter(isAimed)];
}

function* waitingOrders(rules: Rules, draw: Draw): Iterable<Step> {
  for (const actor of rowsWithOrders(rules, draw)) {
    // A capture earlier in the turn has cleared its order.
    if (unlessRefused(() => actor.field("Action").blank)) continue;
    const repeats = unlessRefused(() => actor.fieldIfOurs("Repeat").ticked());
    if (repeats && unlessRefused(() => actionsThisTurn(rules, actor) > 0)) continue;
    // A player's page may have chosen the tier, so the GM is shown it before the turn ends.
    const tier = rules.draft.manifest.playerLinks && actor.table.owns("Tier") && actor.text("Tier");
    const why = `${repeats ? "repeating" : "waiting"} order${tier ? `, tier ${tier}` : ""}`;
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
  const whoGets = events && whoGetsEvents(rules);
  rules.roster.needIndex("Action");
  const draw = drawForTurn(rules);
  // Listed now, since rolling a waiting order clears it.
  const withoutOrders = draw.rows.filter((row) => !row.text("Action"));

  yield* waitingOrders(rules, draw);
  if (rules.hasRivals) {
    yield* plannedOrders(rules, draw, withoutOrders);
    yield* endOfTurnTriggers(rules, draw.rows);
    yield* tickingClocks(rules);
  }
  if (events) yield* dueEvents(rules, draw.rows, events, whoGets);
  if (rules.hasRivals) yield* expiringConditions(rules);
}

/** What happens as a turn begins, before anyone acts. */
export function startOfTurn(rules: Rules): Iterable<Step> {
  const triggers = triggersOf(rules).timed.filter(({ isAtStart }) => isAtStart);
  return triggers.length > 0 ? timedTriggers(rules, triggers, drawForTurn(rules).rows) : [];
}
