import { remember } from "../../common/lists.ts";
import { attempt, isRefusal, oncePer, orRefuse, unlessRefused } from "../../common/refusal.ts";
import { quote } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { findRow, isGone, needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import type { OrderSyntax } from "../language/plans.ts";
import { meansAnyone, parsePlan } from "../language/plans.ts";
import { rewordedPlans } from "../language/rewordings.ts";
import type { Term } from "../language/syntax.ts";
import { readsTarget } from "../language/syntax.ts";
import { parseTests } from "../language/tests.ts";
import type { Use } from "../language/vocabulary.ts";
import { Vocabulary } from "../language/vocabulary.ts";
import { actionNamed, isActionName } from "./actions.ts";
import { isTargetName, targetNames, targetNamesFor } from "./names.ts";
import { ORDER_NUMBERS } from "./order-numbers.ts";
import type { Rule } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { scoreHeaders } from "./scores.ts";
import { readTier } from "./tiers.ts";

/** One order of a plan. */
export interface PlannedOrder {
  rule: Rule;
  /** The rule without anything that depends on the target, to be checked once before any target is tried. */
  untargeted: Rule;
  /** The rest of the order, as a GM would type it in the row. */
  cells: Cells;
  on?: "anyone" | { row: Row } | { list: string };
}

/** If its tests hold, one of its allowed orders is taken, at even odds. */
export interface PlanPart {
  text: string;
  orders: PlannedOrder[];
  tests: Amount<Term>[];
  /** Its tests read the target, so they are checked for each candidate. */
  testsTarget: boolean;
}

function readAim(rules: Rules, field: Field, rule: Rule): PlannedOrder["on"] | "gone" {
  const name = field.text();
  if (meansAnyone(name, findRow(targetNames(rules), name)?.name)) return "anyone";
  if (!isTargetName(rules, name)) {
    const [, header] = /^one of (.+)$/i.exec(name) ?? [];
    const list = rules.roster.column(header ?? name);
    if (list) return { list };
    if (isGone(targetNames(rules), name)) return "gone";
  }
  return { row: needRow(targetNamesFor(rules, rule.uses), field) };
}

/** Refuses a Detail or Amount that the action never reads, since it is surely meant as something else. */
function checkAllIsRead(rules: Rules, rule: Rule, field: Field, { detail, amount }: OrderSyntax): void {
  const testsDetail = rule.needs.some((test) => namesIn(test).some(({ kind }) => kind === "detail"));
  const readsDetail =
    rule.asksFor.Detail || rule.uses.has("Detail") || rule.uses.has("Detail in a story") || testsDetail;
  if (detail && !readsDetail)
    field.refuse(
      `has ${quote(`with ${detail.text}`)}, but ${rule.name} takes no Detail: leave it out, or end with a test, as in ${rule.name} ${rule.uses.has("Target") ? "on anyone if Target's" : "if"} ${scoreHeaders(rules)[0] ?? "Gold"} below 3.`,
    );
  if (amount && !rule.asksFor.Amount && !rule.uses.has("Amount"))
    field.refuse(`has ${quote(`for ${amount.text}`)}, but ${rule.name} takes no Amount: leave it out.`);
}

/** Nothing for an order that is aimed at a deleted row. */
function readOrder(rules: Rules, field: Field, syntax: OrderSyntax): PlannedOrder | undefined {
  const { action, target, tier, amount, detail } = syntax;
  const rule = actionNamed(rules, field.holding(action.text));
  const on = target && readAim(rules, field.holding(target.text), rule);
  if (rule.uses.has("Target") !== (on !== undefined)) {
    const cure = on
      ? "which takes no target: leave out its on"
      : `which needs a target: write ${rule.name} on anyone, on one of Enemies, or on a name`;
    field.refuse(`has ${rule.name}, ${cure}.`);
  }
  const cells = { Action: action.text, Tier: tier?.text ?? "", Detail: detail?.text ?? "", Amount: amount?.text ?? "" };
  readTier(rules.tiers(), field.holding(cells.Tier).labelled("its tier"));
  ORDER_NUMBERS.Amount(field.holding(cells.Amount).labelled("its amount"));
  checkAllIsRead(rules, rule, field, syntax);
  if (on === "gone") return undefined;
  const untargeted = {
    ...rule,
    uses: new Set([...rule.uses].filter((use) => use !== "Target")),
    needs: rule.needs.filter((need) => !readsTarget(need)),
  };
  return { rule, untargeted, cells, on };
}

function readParts(rules: Rules, field: Field): PlanPart[] {
  const words = {
    isAction: (text: string) => isActionName(rules, text),
    isRow: (text: string) => isTargetName(rules, text) || isGone(targetNames(rules), text),
  };
  return parsePlan(field.lines(), words).map(({ text, orders, test }) => {
    const planned = orders.flatMap((order) => readOrder(rules, field, order) ?? []);
    const uses = new Set<Use>();
    const tests = test ? parseTests(new Vocabulary(rules, field.holding(test.text), uses, { values: [] })) : [];
    return { text, orders: planned, tests, testsTarget: uses.has("Target") };
  });
}

/** A refusal shows the nearest plan that works, if one does. */
function readPlan(rules: Rules, field: Field): PlanPart[] {
  const parts = attempt(() => readParts(rules, field));
  if (!isRefusal(parts, "invalid") || parts.blamed?.where !== field.where) return orRefuse(parts);
  const text = String(unlessRefused(() => field.lines()) ?? "");
  const nearest = rewordedPlans(text).find((each) => unlessRefused(() => readParts(rules, field.holding(each))));
  return nearest ? field.reject(`which Guildsheet cannot read: write ${nearest}.`) : orRefuse<PlanPart[]>(parts);
}

/** By text, since many rows share a plan. */
const plansOf = oncePer((_: Rules) => new Map<Cell, PlanPart[]>());

export function planOf(rules: Rules, row: Row): PlanPart[] {
  const field = row.field(PLAN);
  return remember(plansOf(rules), field.raw, () => readPlan(rules, field));
}
