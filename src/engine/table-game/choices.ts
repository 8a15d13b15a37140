import { unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import type { Choice } from "../game/view.ts";
import { columnsThroughDetail } from "../model/columns-read.ts";
import type { Rule } from "../model/rule.ts";
import { plainCheck, readRule, readsDc } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { listedScores } from "../model/scores.ts";
import { targetsFor } from "../resolve/targets.ts";

function listedDetails({ needs }: Rule): string[] {
  return needs.flatMap((need) => (need.kind === "name" && need.name.kind === "detail" ? need.name.options : []));
}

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
  if (rule.uses.has("Detail")) return roster.numberColumns().map((column) => roster.header(column));
  return rowsForDetail(rules, rule)?.map(({ name }) => name);
}

function choiceOf(rules: Rules, rule: Rule, actor: Row): Omit<Choice, "action" | "description"> {
  const { uses } = rule;
  const options = detailOptions(rules, rule);
  const detail = rule.asksFor.Detail ?? ((options || uses.has("Detail in a story")) && "the detail");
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
