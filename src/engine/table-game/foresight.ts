import { deepEqual } from "../../common/equal.ts";
import { attempt, isRefusal, orRefuse, Refusal, refuse } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import type { Budget } from "../../dice/budget.ts";
import { looseField } from "../../tables/field.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import type { Foresight, KnownCells } from "../game/players.ts";
import type { Use } from "../language/vocabulary.ts";
import { actionNamed } from "../model/actions.ts";
import { actionsThisTurn, allowanceOf } from "../model/allowance.ts";
import { columnsThroughDetail } from "../model/columns-read.ts";
import { targetNames, targetNamesFor } from "../model/names.ts";
import { type Rule, rerollCost } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { namesSecretTemplate } from "../model/templates.ts";
import { checkMayTake, prepareParsedOrder } from "../resolve/actions.ts";
import { bindOrder } from "../resolve/needs.ts";
import type { Order } from "../resolve/orders.ts";
import { type ParsedOrder, parseOrder } from "../resolve/parsed-order.ts";
import { prepareRule } from "../resolve/prepare.ts";
import { NO_ORDER, References } from "../resolve/references.ts";
import type { FirstRoll } from "../resolve/result.ts";
import { mayBeTarget, rowsOfTargetKind } from "../resolve/targets.ts";
import { rowBlamed } from "../turn/blame.ts";
import { detailOptions, offersPassingDetails, passingDetails, rowsForDetail } from "./choices.ts";
import { KnownRule } from "./known-rule.ts";

const LEFT_OUT_SO_FAR: readonly Use[] = ["Amount", "Detail", "Detail as text", "Template"];

function ruleNamed(rules: Rules, action: string): Rule {
  return actionNamed(rules, looseField(action, "Action", "Action"));
}

/** A row whose numbers are hidden stays on offer after it has ended, or the list would give that away. */
function isOnOffer(rules: Rules, actor: Row, row: Row, known: KnownCells): boolean {
  return !known.isOpen(row) || mayBeTarget(rules, actor, row);
}

export function targetsOnOffer(rules: Rules, actor: Row, action: string, known: KnownCells): Row[] {
  return rowsOfTargetKind(rules, ruleNamed(rules, action)).filter((row) => isOnOffer(rules, actor, row, known));
}

export function rowsOnOfferInDetail(rules: Rules, actor: Row, action: string, known: KnownCells): Row[] | undefined {
  const rows = rowsForDetail(rules, ruleNamed(rules, action));
  return rows?.filter((row) => row === actor || isOnOffer(rules, actor, row, known));
}

export function detailsOnOffer(rules: Rules, actor: Row, action: string, known: KnownCells): string[] | undefined {
  const rule = ruleNamed(rules, action);
  if (!offersPassingDetails(rule)) return undefined;
  const isSecret = (name: string): boolean => rule.uses.has("Template") && namesSecretTemplate(rules.templates, name);
  const details = (detailOptions(rules, rule) ?? []).filter((name) => !isSecret(name));
  return passingDetails(rules, actor, details, (order) =>
    new KnownRule(rule, new References(rules, actor, order), known).needs(),
  );
}

/** The Detail came from a list, so if it names no single row, that is the GM's fault and not the order's. */
function rowInDetail(rules: Rules, rule: Rule, { detail, field }: ParsedOrder): Row | undefined {
  if (!detail || columnsThroughDetail(rule).length === 0) return undefined;
  const row = attempt(() => needRow(targetNames(rules), field("Detail")));
  return row instanceof Refusal ? refuse(row.message) : row;
}

/** With no limit set, a page has one action in a turn, since no GM is watching to say when enough is enough. */
function checkPageAllowance(rules: Rules, actor: Row): void {
  const limit = allowanceOf(rules) ?? 1;
  if (actionsThisTurn(rules, actor) < limit) return;
  const actions = limit === 1 ? "its action" : `its ${counted(limit, "action")}`;
  refuse(`${actor.name} has used ${actions} for this ${rules.turnName.toLowerCase()}.`, "barred");
}

/** An owner that is hidden may bar or end a row. Its player finds that out only when the order is refused. */
function checkKnownBars(rules: Rules, rule: Rule, actor: Row, known: KnownCells): void {
  checkPageAllowance(rules, actor);
  const refusal = attempt(() => checkMayTake(rules, rule, actor));
  const blamed = isRefusal(refusal, "barred") && rowBlamed(rules.draft, refusal);
  if (!blamed || known.isOpen(blamed)) orRefuse(refusal);
}

/** Does not ask whether the target has ended. */
function parseUnchecked(rules: Rules, rule: Rule, actor: Row, order: Order): ParsedOrder {
  const uses = new Set([...rule.uses].filter((use) => use !== "Target"));
  const target = rule.uses.has("Target") ? needRow(targetNamesFor(rules, rule.uses), order("Target")) : undefined;
  return { ...parseOrder(rules, { ...rule, uses }, actor, order), target };
}

/** An order that still lacks its Amount or its listed Detail gets the rule with no effects, which gives chances alone. */
function ruleSoFar(rules: Rules, rule: Rule, { amount, detail }: ParsedOrder): Rule {
  const lacksAmount = amount === undefined && rule.uses.has("Amount");
  if (!lacksAmount && (detail || !detailOptions(rules, rule))) return rule;
  return {
    ...rule,
    uses: new Set([...rule.uses].filter((use) => !LEFT_OUT_SO_FAR.includes(use))),
    effects: new Map([...rule.effects].map(([name, { field }]) => [name, { field, steps: [] }])),
  };
}

export function foresee(rules: Rules, actor: Row, order: Order, known: KnownCells, budget?: Budget): Foresight {
  const written = actionNamed(rules, order("Action"));
  checkKnownBars(rules, written, actor, known);
  const parsed = parseUnchecked(rules, written, actor, order);
  const rule = ruleSoFar(rules, written, parsed);
  const aimedAt = [parsed.target, rowInDetail(rules, written, parsed)];
  const knownRule = new KnownRule(rule, new References(rules, actor, parsed), known);
  const needs = knownRule.needs();
  bindOrder(rules, { ...rule, needs }, actor, parsed);
  // Whether it rolled at once would tell the player whether that row has ended, or has an owner.
  if (aimedAt.some((row) => row && !known.isOpen(row))) return { mustWait: true };
  // Nothing counts a plain check, so rolling one at once could be repeated for ever.
  const mustWait = needs.length < rule.needs.length || !rule.row || undefined;
  if (!knownRule.knowsCheck()) return { mustWait };

  const { effects, isWhole } = knownRule.effects();
  const odds = attempt(() => prepareParsedOrder(rules, { ...rule, needs, effects }, actor, parsed).odds(budget));
  if (odds instanceof Refusal) {
    // The GM has yet to type the DC.
    return odds.blamed?.label === "DC" && order("DC").blank ? { mustWait: true } : orRefuse<Foresight>(odds);
  }
  return {
    mustWait,
    odds: isWhole ? odds : { ...odds, stakes: undefined, withReroll: undefined, areStakesHidden: true },
  };
}

export function knowsRerollCost(rules: Rules, actor: Row, known: KnownCells): boolean {
  const cost = rerollCost(rules);
  const { effects } = new KnownRule(cost, new References(rules, actor), known).effects();
  return deepEqual(effects.get("")?.steps, cost.effects.get("")?.steps);
}

export function rerollChance(rules: Rules, actor: Row, { action, terms, target }: FirstRoll): number | undefined {
  const check = { ...ruleNamed(rules, action), needs: [], effects: new Map() };
  return terms && prepareRule(rules, check, actor, { ...NO_ORDER, ...terms, target }).odds().success;
}
