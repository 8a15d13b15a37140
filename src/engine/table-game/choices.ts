import { unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import type { Choice } from "../game/view.ts";
import type { Rule } from "../model/rule.ts";
import { plainCheck, readRule, readsDc } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { listedScores } from "../model/scores.ts";
import { targetsFor } from "../resolve/targets.ts";

function choiceOf(rules: Rules, rule: Rule, actor: Row): Omit<Choice, "action" | "description"> {
  const { roster } = rules;
  const { uses } = rule;
  const listed = rule.needs.flatMap((need) =>
    need.kind === "name" && need.name.kind === "detail" ? need.name.options : [],
  );
  const options =
    listed.length > 0 ? listed : uses.has("Detail") && roster.numberColumns().map((column) => roster.header(column));
  const detail = rule.asksFor.Detail ?? ((options || uses.has("Detail in a story")) && "the detail");
  const amount = rule.asksFor.Amount ?? (uses.has("Amount") && "the amount");
  return {
    tiered: rules.tiers().length > 0 && (uses.has("Tier") || (readsDc(rule) && !rule.against)),
    targets: uses.has("Target") ? targetsFor(rules, rule, actor).map(({ name }) => name) : undefined,
    detail: detail ? { asks: detail, options: options || undefined } : undefined,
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
