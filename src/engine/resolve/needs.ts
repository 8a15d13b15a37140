import { refuse } from "../../common/refusal.ts";
import { capitalized, listed, sentences } from "../../common/text.ts";
import type { Amount, Relation } from "../../dice/amount.ts";
import { hasDice } from "../../dice/amount.ts";
import { relationWords } from "../../dice/relations.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { numberColumnNamed } from "../language/columns.ts";
import { readsTarget } from "../language/refs.ts";
import type { EffectStep, Term } from "../language/syntax.ts";
import { isDetail, TEMPLATE } from "../language/syntax.ts";
import type { Need } from "../language/tests.ts";
import { stepsOfRule } from "../model/columns-read.ts";
import { type RowTest, testFor } from "../model/row-tests.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import type { Expression } from "./bindings.ts";
import { Bindings } from "./bindings.ts";
import { ceilingOf, loadChangeable } from "./limits.ts";
import type { OrderValues } from "./references.ts";

/** Loads a test that is checked with no roll, and evaluates it. `field` is the cell that it is written in. */
export function loadTest(bindings: Bindings, test: Expression, field: Field): { loaded: Expression; holds: boolean } {
  const loaded = bindings.load(test);
  if (hasDice(loaded)) field.refuse("reads a column that holds dice, but it is checked before any roll: take it out.");
  return { loaded, holds: bindings.alwaysHolds(loaded, field.fail) };
}

/** Whether a test holds for the row that paths start from. */
export function holdsFor(bindings: Bindings, rowTest: RowTest): boolean {
  return loadTest(bindings, testFor(bindings.subject, rowTest), rowTest.field).holds;
}

/** Gives the test's own reason. If it has none, names the cell at fault where the test is simple enough, or else the test. */
function refuseNeed(bindings: Bindings, rule: Rule, need: Amount<Term>, needs: Field): never {
  const { order } = bindings;
  const { words, reason } = (rule.writtenNeeds ?? []).find(({ test }) => test === need) as Need;
  if (reason) refuse(sentences(capitalized(reason)), "unmet");
  if (need.kind === "name" && need.name.kind === "detail")
    order
      .field("Detail")
      .refuse(`must name ${listed(need.name.options, "or")} for ${rule.name}: type one of them.`, "unmet");
  const subject = need.kind === "operation" && need.left.kind === "name" ? need.left.name : undefined;
  if (
    need.kind === "operation" &&
    (subject?.kind === "value" || (subject?.kind === "cell" && subject.ref.path[0] !== TEMPLATE))
  ) {
    const value = (amount: Amount<Term>): number => bindings.numberOf(bindings.load(amount));
    const cell = subject.kind === "cell" ? bindings.cellAt(subject.ref) : undefined;
    const name = String(bindings.labelOf(subject));
    const wanted = `${relationWords(need.operator as Relation)} ${value(need.right)}`;
    const field = cell ? cell[0].field(cell[1]) : order.field(name);
    field.refuse(
      `has ${name} at ${value(need.left)}, but ${rule.name} needs ${wanted}: change that or the order.`,
      "unmet",
    );
  }
  const other = readsTarget(need) ? "target or action" : "action";
  return needs.refuse(`is not met (${words}): choose another ${other}.`, "unmet");
}

/** Binds a rule to an order, once the order has every part that the rule reads and passes its Needs. */
export function bindOrder(rules: Rules, rule: Rule, actor: Row, order: OrderValues): Bindings {
  const bindings = new Bindings(rules, actor, order);
  if (order.amount === undefined && rule.uses.has("Amount"))
    order.field("Amount").refuse(`is empty: type ${rule.asksFor.Amount ?? "an amount"}.`);
  if (!order.detail && rule.uses.has("Template")) order.field("Detail").refuse("is empty: name the template.");
  for (const need of rule.needs) {
    const needs = (rule.row as Row).field("Needs");
    if (!loadTest(bindings, need, needs).holds) refuseNeed(bindings, rule, need, needs);
  }
  if (!order.detail && rule.uses.has("Detail"))
    order
      .field("Detail")
      .refuse(
        `is empty: name the column that ${rule.name} ${rule.score && isDetail(rule.score) ? "rolls" : "changes"}.`,
      );
  if (!order.detail && rule.uses.has("Detail as text"))
    order.field("Detail").refuse(`is empty: type ${rule.asksFor.Detail ?? "the detail"}.`);
  return bindings;
}

/** Refuses an action that raises the score named in Detail, if that can rise no further: it would be paid for in vain. */
export function checkDetailCanRise(rules: Rules, rule: Rule, actor: Row, { detail }: OrderValues): void {
  const column = rule.uses.has("Detail") && numberColumnNamed(rules.roster, detail);
  if (!column) return;
  const onDetail = stepsOfRule(rule).filter((step) => "cell" in step && step.cell === "Detail");
  const raises = (step: EffectStep): boolean =>
    step.kind === "shift" && !step.limit && step.amount.kind === "number" && step.amount.value > 0;
  if (onDetail.length === 0 || !onDetail.every(raises)) return;
  const bindings = new Bindings(rules, actor);
  const slot = loadChangeable(bindings, [actor, column]);
  const { values } = bindings.slots;
  if (ceilingOf(slot, values) > Number(values[slot.index])) return;
  const state = `has ${rules.roster.header(column)} at ${values[slot.index]}, which is its highest`;
  actor.field(column).refuse(`${state}: choose another score for ${rule.name}.`, "unmet");
}
