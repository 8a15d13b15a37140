import { last } from "../../common/lists.ts";
import { attempt, isRefusal, orRefuse, Refusal, unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import { type Dice, seededDice } from "../../dice/dice.ts";
import type { Cells } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { rowsListedIn } from "../language/name-list.ts";
import { type PlannedOrder, type PlanPart, readPlan } from "../language/plans.ts";
import type { Term } from "../language/syntax.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { ownersOf, rowsOfTargetKind } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { stageFor } from "../model/scores.ts";
import { attemptAt, checkMayTake, prepareAction } from "../resolve/actions.ts";
import { type Bindings, rangeOf } from "../resolve/bindings.ts";
import type { Order } from "../resolve/orders.ts";
import { stageRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { endingOf } from "../resolve/status.ts";
import type { Step } from "./step.ts";

/** The items in an order that the dice decide, worked out only as far as it is read. */
function* shuffled<T>(items: readonly T[], dice: Dice): Iterable<T> {
  const moved = new Map<number, number>();
  for (let left = items.length; left > 0; left--) {
    const picked = dice(left) - 1;
    yield items[moved.get(picked) ?? picked] as T;
    moved.set(picked, moved.get(left - 1) ?? left - 1);
  }
}

/** Whether something that was tried is allowed. A fault is no mere "no", and is reported. */
function isAllowed(check: () => unknown): boolean {
  const result = attempt(check);
  return !isRefusal(result, "barred") && !isRefusal(result, "unmet") && orRefuse(result) !== false;
}

function isAboutTarget(test: Amount<Term>): boolean {
  return JSON.stringify(test).includes('"Target"');
}

function passes(stage: Bindings, tests: readonly Amount<Term>[], field: Field): boolean {
  return tests.every((test) => rangeOf(stage.bind(test), stage.values, field.fail)[0] !== 0);
}

function candidates(rules: Rules, actor: Row, { on, rule }: PlannedOrder): readonly (Row | undefined)[] {
  if (on === "anyone") return rowsOfTargetKind(rules, rule);
  return on && "list" in on ? rowsListedIn(rules, actor.field(on.list)) : [on?.row];
}

function isOnSameSide(rules: Rules, a: Row, b: Row): boolean {
  const side = (row: Row): Row => last(ownersOf(rules, row)) ?? row;
  return side(a) === side(b);
}

/** The order that one option of a plan comes to, if it is allowed against anyone. */
function tryOrder(rules: Rules, actor: Row, planned: PlannedOrder, part: PlanPart, dice: Dice): Order | undefined {
  const { rule, cells, on } = planned;
  const field = actor.field(PLAN);
  const orderAt = (target: Row | undefined): Order => {
    const given: Cells = { ...cells, Target: target?.name ?? "" };
    return (column) => (column in given ? field.holding(given[column] ?? "") : actor.own(column));
  };
  // What does not depend on the target is asked once, and not of every row in turn.
  const own = {
    ...rule,
    uses: new Set([...rule.uses].filter((use) => use !== "Target")),
    needs: rule.needs.filter((need) => !isAboutTarget(need)),
  };
  const isOpen = (): unknown => {
    checkMayTake(rules, rule, actor);
    return stageRule(rules, own, actor, attemptAt(rules, own, actor, orderAt(undefined)));
  };
  if (!isAllowed(isOpen)) return undefined;

  for (const target of shuffled(candidates(rules, actor, planned), dice)) {
    if (
      target === actor ||
      (on === "anyone" &&
        target?.table === actor.table &&
        unlessRefused(() => isOnSameSide(rules, actor, target)) !== false)
    )
      continue;
    const order = orderAt(target);
    const stage = (): Bindings => stageRule(rules, rule, actor, attemptAt(rules, rule, actor, order));
    if (isAllowed(() => passes(stage(), part.testsTarget ? part.tests : [], field))) return order;
  }
  return undefined;
}

/**
 * The first part of a row's plan that is allowed. Its choices come from the turn and the row's name alone, so the
 * preview, the turn and the turn played again after an undo all make the same ones.
 */
function choose(rules: Rules, actor: Row): { order: Order; why: string } | undefined {
  const dice = seededDice(`${rules.turn} ${nameKey(actor.name)}`);
  for (const part of readPlan(rules, actor)) {
    if (!part.testsTarget && !passes(stageFor(rules, actor), part.tests, actor.field(PLAN))) continue;
    for (const planned of shuffled(part.orders, dice)) {
      const order = tryOrder(rules, actor, planned, part, dice);
      if (order) return { order, why: `by its plan: ${part.text}` };
    }
  }
  return undefined;
}

/** `idle` are the rows that had no order when the turn began to end. */
export function* plannedOrders(rules: Rules, idle: readonly Row[]): Iterable<Step> {
  for (const actor of idle) {
    const chosen = attempt(() =>
      actor.field(PLAN).blank || endingOf(rules, actor) || actionsThisTurn(rules, actor) > 0
        ? undefined
        : choose(rules, actor),
    );
    if (chosen instanceof Refusal)
      yield { kind: "roll", actor, why: "by its plan", prepare: () => orRefuse<PreparedRoll>(chosen) };
    else if (chosen)
      yield {
        kind: "roll",
        actor,
        ...chosen,
        isPlanned: true,
        prepare: () => prepareAction(rules, actor, chosen.order),
      };
  }
}
