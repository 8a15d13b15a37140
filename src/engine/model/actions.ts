import type { Field } from "../../tables/field.ts";
import { findRow, needRow } from "../../tables/lookup.ts";
import { numberColumnNamed } from "../language/columns.ts";
import { actionNames } from "./names.ts";
import { plainCheck, type Rule, readRule } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { scoreHeaders } from "./scores.ts";

function withoutCheck(text: string): string {
  return text.replace(/ (check|roll)$/i, "");
}

/** The column that `Might` or `STR check` rolls. */
function plainCheckNamed({ roster }: Rules, text: string): string | undefined {
  return numberColumnNamed(roster, text) ?? numberColumnNamed(roster, withoutCheck(text));
}

/** Whether a text names a row of Actions or a plain check. */
export function isActionName(rules: Rules, text: string): boolean {
  return Boolean(findRow(actionNames(rules), text) ?? plainCheckNamed(rules, text));
}

/** The row of Actions that a field names or, if it names a number column, a plain check. */
export function actionNamed(rules: Rules, field: Field): Rule {
  const actions = actionNames(rules);
  if (field.blank) field.refuse("is empty: choose an action first.");
  const column = !findRow(actions, field.text()) && plainCheckNamed(rules, field.text());
  if (column) return plainCheck(rules, column);
  if (!findRow(actions, field.text())) rules.checkNotDeletedColumn(withoutCheck(field.text()));
  const suggestions = (text: string): string[] => [...actions.suggestions(text), ...scoreHeaders(rules)];
  return readRule(rules, needRow({ ...actions, suggestions }, field));
}
