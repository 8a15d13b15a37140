// Sheets marks every value that is not in a column's dropdown, so the Plan dropdown has to list each valid plan in use.

import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { refusalsOf } from "../../common/refusal.ts";
import { cellText } from "../../tables/cell.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { planOf } from "../model/plans.ts";
import type { Rules } from "../model/rules.ts";

/** What is wrong with a cell, if it is a faulty plan. */
export function planFault(rules: Rules, row: Row, column: string): string | undefined {
  if (column !== PLAN || !row.table.owns(PLAN) || !row.text(PLAN)) return undefined;
  return refusalsOf([() => planOf(rules, row)])[0]?.message;
}

/** The ready plans and those that have been typed, without the faulty ones. */
export function planChoices(rules: Rules): string[] {
  const { roster } = rules;
  const textOf = (row: Row): string => cellText(row.value(PLAN));
  const planned = roster.rows.filter((row) => row.text(PLAN));
  const faulty = new Set(planned.filter((row) => planFault(rules, row, PLAN)).map(textOf));
  const plans = unique([...(roster.ours(PLAN)?.choices ?? []), ...planned.map(textOf)]);
  return plans.filter((plan) => !faulty.has(plan)).slice(0, LIMITS.dropdownItems);
}
