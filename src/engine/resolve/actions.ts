import { oncePer, refuse, unlessRefused } from "../../common/refusal.ts";
import { DiceRecorder } from "../../dice/dice.ts";
import { type Field, looseField } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { actionNamed, plainCheckNamed } from "../model/actions.ts";
import { checkAllowance, countAction } from "../model/allowance.ts";
import { targetIn } from "../model/owners.ts";
import { type Rule, ruleOfEffect } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { readNumber, stageFor } from "../model/scores.ts";
import { readTier } from "../model/tiers.ts";
import type { Order } from "./orders.ts";
import { type Attempt, prepareRule } from "./prepare.ts";
import type { PreparedRoll } from "./prepared-roll.ts";
import { reworded } from "./prepared-roll.ts";
import type { FirstRoll } from "./result.ts";
import { checkNotBarred, checkNotEnded, endingOf } from "./status.ts";

function readAmount(field: Field): number | undefined {
  const amount = field.number();
  return amount !== undefined && amount < 0 ? field.reject("which is below 0: type it without the minus.") : amount;
}

/** How each number of an order is read, both for a roll and for the list of faulty cells. */
export const ORDER_NUMBERS = {
  Amount: readAmount,
  DC: (field: Field): number | undefined => field.whole(-1000, 1000),
  Modifier: (field: Field): number | undefined => field.whole(-100, 100),
};

/** All that an order says, read for one rule. The Target may be given in Detail. */
export function attemptAt(rules: Rules, rule: Rule, actor: Row, order: Order): Attempt {
  const aim = order(order("Target").blank && !order("Detail").blank ? "Detail" : "Target");
  const target = rule.uses.has("Target") ? targetIn(rules, actor, aim) : undefined;
  return {
    tier: readTier(rules.tiers(), order("Tier"))?.tier,
    dc: ORDER_NUMBERS.DC(order("DC")),
    detail: target && order("Target").blank ? "" : order("Detail").text(),
    amount: ORDER_NUMBERS.Amount(order("Amount")),
    modifier: ORDER_NUMBERS.Modifier(order("Modifier")),
    target,
    field: (part) => (part === "Target" ? aim : order(part)),
  };
}

/** What rules an action out, whatever its target and the rest of its order. */
export function checkMayTake(rules: Rules, rule: Rule, actor: Row): void {
  checkNotEnded(rules, actor);
  if (!rule.row) return;
  // A score that belongs to no row is left for Needs to explain, or else refused as it is read.
  const cell = unlessRefused(
    () => rule.score?.path[0] !== "Target" && rule.score && stageFor(rules, actor).cellAt(rule.score),
  );
  if (cell) checkNotBarred(rules, cell);
  checkAllowance(rules, actor);
}

export function prepareAction(rules: Rules, actor: Row, order: Order): PreparedRoll {
  const rule = actionNamed(rules, order("Action"));
  checkMayTake(rules, rule, actor);
  const plan = prepareRule(rules, rule, actor, attemptAt(rules, rule, actor, order));
  // A plain check uses no action.
  if (!rule.row) return plan;
  return { ...plan, touches: [...plan.touches, [actor, ACTED]], always: () => countAction(rules, actor) };
}

export const rerollCost = oncePer((rules: Rules) => ruleOfEffect(rules, "Reroll cost", rules.setting("Reroll cost")));

/** Refuses a cost that the row has nothing left to pay, and warns of one that could end it. */
function weighCost(rules: Rules, actor: Row): string | undefined {
  const cost = rerollCost(rules);
  const plan = prepareRule(rules, cost, actor, stageFor(rules, actor).order);
  const { stakes } = plan.odds();
  const [first] = plan.touches;
  if (first && stakes?.expected.length && stakes.expected.every(({ change }) => change === 0))
    first[0]
      .field(first[1])
      .refuse(`has nothing left to pay for a reroll (${rules.setting("Reroll cost").text()}): the roll stands.`);
  return rules.draft.supposing(() => {
    const worst = new DiceRecorder((sides) => sides);
    plan.roll(worst);
    const ending = endingOf(rules, actor);
    if (!ending) return undefined;
    const { column } = ending.score;
    const fall = `${ending.row.table.header(column)} to ${readNumber(rules, ending.row, column)}`;
    return `This sacrifice ${worst.throws.length > 0 ? "can take" : "takes"} ${fall}, which ends ${actor.name} after the reroll.`;
  });
}

/** The cost, and the check again on its first terms. */
export function prepareSacrifice(rules: Rules, actor: Row, first: FirstRoll, order: Order): PreparedRoll {
  const name = looseField(first.action, "Action", "Action");
  const isKnown = rules.draft.table("Actions").named(first.action).length > 0 || plainCheckNamed(rules, first.action);
  const rule = isKnown ? actionNamed(rules, name) : undefined;
  if (!first.terms || !rule?.dice)
    refuse(
      `Entry ${first.number} rolled ${first.action}, which is no longer a check in Actions: put its row back first.`,
    );
  checkNotEnded(rules, actor);
  const aimed = first.target;
  if (rule.uses.has("Target") && !aimed)
    refuse(`Entry ${first.number} has no target that is still there, so it stands.`);

  const warning = weighCost(rules, actor);
  const tier = first.terms.tier ?? readTier(rules.tiers(), looseField("", "Tier", "Tier"))?.tier;
  const plan = prepareRule(rules, rule, actor, {
    ...first.terms,
    tier,
    target: aimed,
    cost: rerollCost(rules),
    field: order,
  });
  const paid = `${rules.tables.sacrifice?.paid ?? "A price is paid"} for entry ${first.number}`;
  return reworded({ ...plan, warning }, (result) => ({ ...result, remarks: paid }));
}
