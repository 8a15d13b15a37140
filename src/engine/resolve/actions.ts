import { unlessRefused } from "../../common/refusal.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { isDetail, TEMPLATE } from "../language/syntax.ts";
import { actionNamed } from "../model/actions.ts";
import { checkAllowance, countAction } from "../model/allowance.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { scoreCell } from "./check-terms.ts";
import { checkDetailCanRise } from "./needs.ts";
import type { Order } from "./orders.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import { parseOrder } from "./parsed-order.ts";
import { prepareRule } from "./prepare.ts";
import type { PreparedRoll } from "./prepared-roll.ts";
import { alsoSetting } from "./prepared-roll.ts";
import { References } from "./references.ts";
import { checkNotBarred, checkNotEnded } from "./status.ts";

/** Refuses whatever rules an action out regardless of its target and the rest of its order. */
export function checkMayTake(rules: Rules, rule: Rule, actor: Row): void {
  checkNotEnded(rules, actor);
  if (!rule.row) return;
  // If the score's row cannot be found, Needs explains why, or else loading the check refuses.
  const { score } = rule;
  const first = score?.path[0] ?? score?.column;
  const isFromOrder = first === "Target" || first === "Detail" || first === TEMPLATE;
  const cell = score && !isFromOrder && unlessRefused(() => new References(rules, actor).cellAt(score));
  if (cell) checkNotBarred(rules, cell);
  checkAllowance(rules, actor, rule);
}

/** For an order that has passed `checkMayTake`. */
export function prepareParsedOrder(rules: Rules, rule: Rule, actor: Row, parsed: ParsedOrder): PreparedRoll {
  const prepared = prepareRule(rules, rule, actor, parsed);
  if (rule.score && isDetail(rule.score))
    checkNotBarred(rules, scoreCell(new References(rules, actor, parsed), rule.score));
  checkDetailCanRise(rules, rule, actor, parsed);
  // A plain check does not count as an action.
  return rule.row ? alsoSetting(prepared, [actor, ACTED], () => countAction(rules, actor, rule)) : prepared;
}

export function prepareAction(rules: Rules, actor: Row, order: Order): PreparedRoll {
  const rule = actionNamed(rules, order("Action"));
  checkMayTake(rules, rule, actor);
  return prepareParsedOrder(rules, rule, actor, parseOrder(rules, rule, actor, order));
}
