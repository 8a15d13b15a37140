import { unlessRefused } from "../../common/refusal.ts";
import { type Amount, namesIn } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import type { Choice } from "../game/view.ts";
import { readsTarget } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import { columnsThroughDetail, listedDetails } from "../model/columns-read.ts";
import type { Rule } from "../model/rule.ts";
import { plainCheck, readRule, readsDc } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { listedScores } from "../model/scores.ts";
import { Bindings } from "../resolve/bindings.ts";
import { loadTest } from "../resolve/needs.ts";
import { NO_ORDER, type OrderValues } from "../resolve/references.ts";
import { targetsFor } from "../resolve/targets.ts";

/** The rows that a Detail may name, for a rule that reads it as one and has no list of its own. */
export function rowsForDetail({ roster, clocks }: Rules, rule: Rule): readonly Row[] | undefined {
  const columns = columnsThroughDetail(rule);
  if (columns.length === 0 || listedDetails(rule).length > 0) return undefined;
  return (columns.some((column) => !roster.column(column)) && clocks ? clocks : roster).rows;
}

/** The choices for a Detail that the rule reads as a column, a row or one of a list. Nothing if it is only words. */
export function detailOptions(rules: Rules, rule: Rule): string[] | undefined {
  const [listed, { roster }] = [listedDetails(rule), rules];
  if (listed.length > 0) return listed;
  if (rule.uses.has("Template")) return rules.templates?.rows.map(({ name }) => name);
  if (rule.uses.has("Detail")) return roster.numberColumns().map((column) => roster.header(column));
  return rowsForDetail(rules, rule)?.map(({ name }) => name);
}

/**
 * The Details that pass whichever of these Needs can be judged without the rest of an order. If none does, it is all of
 * them, so that choosing one says why not.
 */
export function passingDetails(
  rules: Rules,
  actor: Row,
  details: readonly string[],
  needsFor: (order: OrderValues) => readonly Amount<Term>[],
): string[] {
  const isOfOrder = (need: Amount<Term>): boolean =>
    readsTarget(need) || namesIn(need).some(({ kind }) => kind === "value");
  const passing = details.filter((detail) => {
    const order = { ...NO_ORDER, detail };
    const bindings = new Bindings(rules, actor, order);
    const fails = (need: Amount<Term>): boolean =>
      unlessRefused(() => loadTest(bindings, need, order.field("Needs")).holds) === false;
    return !needsFor(order).some((need) => !isOfOrder(need) && fails(need));
  });
  return passing.length > 0 ? passing : [...details];
}

/** Whether a rule's Detail is a template or a place, some of which the row may be unable to choose. */
export function offersPassingDetails(rule: Rule): boolean {
  return rule.uses.has("Template") || (rule.uses.has("Detail as text") && listedDetails(rule).length > 0);
}

function choiceOf(rules: Rules, rule: Rule, actor: Row): Omit<Choice, "action" | "description"> {
  const { uses } = rule;
  const all = detailOptions(rules, rule);
  const options = all && offersPassingDetails(rule) ? passingDetails(rules, actor, all, () => rule.needs) : all;
  const readsDetail = options || uses.has("Detail in a story") || uses.has("Detail as text");
  const detail = rule.asksFor.Detail ?? (readsDetail && (uses.has("Template") ? "the template" : "the detail"));
  const amount = rule.asksFor.Amount ?? (uses.has("Amount") && "the amount");
  return {
    tiered: rules.tiers().length > 0 && (uses.has("Tier") || (readsDc(rule) && !rule.against)),
    targets: uses.has("Target") ? targetsFor(rules, rule, actor).map(({ name }) => name) : undefined,
    detail: detail ? { asks: detail, options } : undefined,
    amount: amount ? { asks: amount } : undefined,
    extras: rule.dice ? [...(readsDc(rule) ? ["DC"] : []), "Modifier", "Die"] : [],
  };
}

/** A faulty action is still listed, so that choosing it shows the fault. */
export function choicesFor(rules: Rules, actor: Row): Choice[] {
  const described = (read: () => Rule): ReturnType<typeof choiceOf> =>
    unlessRefused(() => choiceOf(rules, read(), actor)) ?? { tiered: false, extras: [] };
  const actions = rules.draft.table("Actions").rows.filter((row) => row.name);
  return [
    ...actions.map((row) => ({
      action: row.name,
      description: row.text("Description"),
      ...described(() => readRule(rules, row)),
    })),
    ...listedScores(rules).map(({ column }) => ({
      action: `${rules.roster.header(column)} check`,
      alias: rules.roster.header(column),
      description: `Roll ${rules.roster.header(column)} with nothing at stake. It is logged, and is not an action.`,
      ...described(() => plainCheck(rules, column)),
      minor: true as const,
    })),
  ];
}
