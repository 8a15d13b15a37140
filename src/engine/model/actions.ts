import { nearestNames } from "../../common/nearest.ts";
import { unlessRefused } from "../../common/refusal.ts";
import type { Field } from "../../tables/field.ts";
import { needRow, rowNames } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import type { Choice } from "../game/view.ts";
import { numberColumnNamed } from "../language/vocabulary.ts";
import { targetsFor } from "./owners.ts";
import { asksFor, plainCheck, type Rule, readRule, readsDc } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { listedScores } from "./scores.ts";

/** The column that `Might` or `STR check` rolls. */
export function plainCheckNamed(rules: Rules, text: string): string | undefined {
  return numberColumnNamed(rules, text) ?? numberColumnNamed(rules, text.replace(/ (check|roll)$/i, ""));
}

/** The row of Actions that a field names or, if it names a number column, a plain check. */
export function actionNamed(rules: Rules, field: Field): Rule {
  const actions = rules.draft.table("Actions");
  if (field.blank) field.refuse("is empty: choose an action first.");
  const matches = actions.named(field.text());
  const column = matches.length === 0 && plainCheckNamed(rules, field.text());
  if (column) return plainCheck(rules, column);
  const known = (): string[] => [...nearestNames(field.text(), actions.rows), ...scoreHeaders(rules)];
  return readRule(rules, needRow({ ...rowNames([actions], "action"), suggestions: known }, field));
}

export function scoreHeaders(rules: Rules): string[] {
  return listedScores(rules).map(({ column }) => rules.roster.header(column));
}

function choiceOf(rules: Rules, rule: Rule, actor: Row): Omit<Choice, "action" | "description"> {
  const { roster } = rules;
  const { uses } = rule;
  const listed = rule.needs.flatMap((need) =>
    need.kind === "name" && need.name.kind === "detail" ? need.name.options : [],
  );
  const options =
    listed.length > 0 ? listed : uses.has("Detail") && roster.numberColumns().map((column) => roster.header(column));
  const detail = asksFor(rule, "Detail") ?? ((options || uses.has("Detail in a story")) && "the detail");
  const amount = asksFor(rule, "Amount") ?? (uses.has("Amount") && "the amount");
  return {
    tiered: rules.tiers().length > 0 && (uses.has("Tier") || (readsDc(rule) && !rule.against)),
    targets: uses.has("Target") ? targetsFor(rules, rule, actor).map(({ name }) => name) : undefined,
    detail: detail ? { asks: detail, options: options || undefined } : undefined,
    amount: amount ? { asks: amount } : undefined,
    extras: rule.dice ? [...(readsDc(rule) ? ["DC"] : []), "Modifier", "Die"] : [],
  };
}

/** A faulty action is still listed, so that choosing it shows what is wrong. */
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
