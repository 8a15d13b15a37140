import type { Field } from "../../tables/field.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { isDone } from "../model/clocks.ts";
import { targetNamesFor } from "../model/names.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { endingOf, isInPlay } from "./status.ts";

/** The row that an order is aimed at. */
export function targetIn(rules: Rules, actor: Row, field: Field, rule?: Rule): Row {
  if (field.blank) field.refuse("is empty: choose a target.");
  const target = needRow(targetNamesFor(rules, rule?.uses), field);
  if (target === actor) field.reject("which is the actor itself: choose another target.");
  const end = isDone(target) ? "is done" : endingOf(rules, target) && "has ended";
  return end ? field.refuse(`names ${target.name}, which ${end}: choose another target.`, "barred") : target;
}

/** The organizations, the clocks or both, by which of the target's columns the rule reads. */
export function rowsOfTargetKind({ roster, clocks }: Rules, { uses }: Rule): readonly Row[] {
  if (!uses.has("a clock")) return roster.rows;
  const clockRows = clocks?.rows ?? [];
  return uses.has("an organization") ? [...roster.rows, ...clockRows] : clockRows;
}

export function mayBeTarget(rules: Rules, actor: Row, row: Row): boolean {
  return row !== actor && !isDone(row) && isInPlay(rules, row);
}

export function targetsFor(rules: Rules, rule: Rule, actor: Row): Row[] {
  return rowsOfTargetKind(rules, rule).filter((row) => mayBeTarget(rules, actor, row));
}
