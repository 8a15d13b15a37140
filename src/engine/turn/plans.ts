import { last } from "../../common/lists.ts";
import { attempt, isRefusal, orRefuse, Refusal, unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { seededDice } from "../../dice/dice.ts";
import type { Dice } from "../../dice/pool.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { rowsListedIn } from "../model/lists.ts";
import { ownersOf } from "../model/owners.ts";
import type { PlannedOrder, PlanPart } from "../model/plans.ts";
import { planOf } from "../model/plans.ts";
import type { Rules } from "../model/rules.ts";
import { checkMayTake, prepareParsedOrder } from "../resolve/actions.ts";
import { Bindings } from "../resolve/bindings.ts";
import { bindOrder } from "../resolve/needs.ts";
import type { Order } from "../resolve/orders.ts";
import type { ParsedOrder } from "../resolve/parsed-order.ts";
import { parseOrder } from "../resolve/parsed-order.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { endingOf } from "../resolve/status.ts";
import { mayBeTarget, rowsOfTargetKind, targetIn } from "../resolve/targets.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";

interface ChosenOrder {
  order: Order;
  parsed: ParsedOrder;
}

/** A lazy Fisher-Yates shuffle: it throws a die only for each item that is read. */
function* shuffled<T>(items: readonly T[], dice: Dice): Iterable<T> {
  const swapped = new Map<number, number>();
  for (let left = items.length; left > 0; left--) {
    const picked = dice(left) - 1;
    yield items[swapped.get(picked) ?? picked] as T;
    swapped.set(picked, swapped.get(left - 1) ?? left - 1);
  }
}

/** The result, or nothing if the rules forbid it. Any other refusal is a faulty cell, and is thrown on. */
function ifAllowed<T>(check: () => T): T | undefined {
  const result = attempt(check);
  return isRefusal(result, "barred") || isRefusal(result, "unmet") ? undefined : orRefuse(result);
}

/** Unlike Needs, a plan may test a cell that holds dice. The test then passes if it holds for every roll. */
function passes(bindings: Bindings, { tests }: PlanPart): boolean {
  return tests.every((test) => bindings.rangeOf(bindings.load(test), bindings.actor.field(PLAN).fail)[0] !== 0);
}

function candidates(rules: Rules, actor: Row, { on, rule }: PlannedOrder): readonly (Row | undefined)[] {
  if (on === "anyone") return rowsOfTargetKind(rules, rule);
  return on && "list" in on ? rowsListedIn(rules, actor, on.list) : [on?.row];
}

/** Whether two organizations have the same top owner. Rows with faulty owners count as allies, so they are not attacked. */
function isOnSameSide(rules: Rules, a: Row, b: Row): boolean {
  const side = (row: Row): Row => last(ownersOf(rules, row)) ?? row;
  return a.table === b.table && (unlessRefused(() => side(a) === side(b)) ?? true);
}

/** Picks a target for one order of a plan, if the order is allowed against any. */
function tryOrder(
  rules: Rules,
  actor: Row,
  planned: PlannedOrder,
  part: PlanPart,
  dice: Dice,
): ChosenOrder | undefined {
  const { rule, untargeted, cells, on } = planned;
  const field = actor.field(PLAN);
  const orderAt =
    (target: Row | undefined): Order =>
    (column) => {
      const given = column === "Target" ? (target?.name ?? "") : cells[column];
      return given === undefined ? actor.fieldIfOurs(column) : field.holding(given);
    };
  // What does not depend on the target is checked once, not for every candidate.
  const common = ifAllowed(() => {
    checkMayTake(rules, rule, actor);
    const parsed = parseOrder(rules, untargeted, actor, orderAt(undefined));
    bindOrder(rules, untargeted, actor, parsed);
    return parsed;
  });
  if (!common) return undefined;

  for (const candidate of shuffled(candidates(rules, actor, planned), dice)) {
    if (
      candidate &&
      (!mayBeTarget(rules, actor, candidate) || (on === "anyone" && isOnSameSide(rules, actor, candidate)))
    )
      continue;
    const order = orderAt(candidate);
    const chosen = ifAllowed(() => {
      const parsed = { ...common, target: candidate && targetIn(rules, actor, order("Target")), field: order };
      const bindings = bindOrder(rules, rule, actor, parsed);
      return !part.testsTarget || passes(bindings, part) ? { order, parsed } : undefined;
    });
    if (chosen) return chosen;
  }
  return undefined;
}

/**
 * The step for the first part of a row's plan that is allowed. Its choices are seeded by the turn and the row's name, so
 * the preview, the turn itself and the same turn after an undo all choose alike.
 */
function followPlan(rules: Rules, actor: Row): Step | undefined {
  if (actor.field(PLAN).blank || endingOf(rules, actor) || actionsThisTurn(rules, actor) > 0) return undefined;
  const dice = seededDice(`${rules.turn} ${nameKey(actor.name)}`);
  for (const part of planOf(rules, actor)) {
    if (!part.testsTarget && part.tests.length > 0 && !passes(new Bindings(rules, actor), part)) continue;
    for (const planned of shuffled(part.orders, dice)) {
      const chosen = tryOrder(rules, actor, planned, part, dice);
      if (!chosen) continue;
      const prepare = (): PreparedRoll => prepareParsedOrder(rules, planned.rule, actor, chosen.parsed);
      return { kind: "roll", actor, why: `by its plan: ${part.text}`, order: chosen.order, isPlanned: true, prepare };
    }
  }
  return undefined;
}

export function* plannedOrders(rules: Rules, withoutOrders: readonly Row[]): Iterable<Step> {
  for (const actor of withoutOrders) {
    const step = attempt(() => followPlan(rules, actor));
    if (step) yield step instanceof Refusal ? refusedStep("roll", actor, "by its plan", step) : step;
  }
}
