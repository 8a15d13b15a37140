// What follows `on` in a plan: the rows that an order could be aimed at, and which of them it prefers.

import { unlessRefused } from "../../common/refusal.ts";
import { quote } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import { findRow, isGone, needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { numberColumnNamed, refuseColumn } from "../language/columns.ts";
import { OWNER } from "../language/known-names.ts";
import { meansAnyone, type OrderSyntax, parsePreference, splitExceptions, splitPath } from "../language/plans.ts";
import type { Ref } from "../language/syntax.ts";
import { isOrWasTargetName, isTargetName, targetNames, targetNamesFor } from "./names.ts";
import type { Rule } from "./rule.ts";
import type { Rules } from "./rules.ts";

/** One row, the rows that a cell lists, or the actor's assets. */
export type Group = { row: Row } | { list: Ref } | "assets";

/** With no column, it is by the chance of success. */
export interface Preference {
  end: "lowest" | "highest";
  column?: string;
}

export interface Aim {
  among: Group | "anyone";
  except: Group[];
  prefers?: Preference;
}

function readList({ roster }: Rules, text: string): Ref | undefined {
  const whole = roster.column(text);
  const columns = whole ? [whole] : splitPath(text).map((header) => roster.column(header));
  const column = columns.pop();
  return column && !columns.includes(undefined) ? { path: columns as string[], column } : undefined;
}

function readGroup(rules: Rules, field: Field, rule: Rule): Group | "gone" {
  const name = field.text();
  if (!isTargetName(rules, name)) {
    const header = name.replace(/^one of /i, "");
    const list = readList(rules, header);
    if (list) return { list };
    if (/^assets$/i.test(header) && rules.roster.column(OWNER)) return "assets";
    if (isGone(targetNames(rules), name)) return "gone";
  }
  return { row: needRow(targetNamesFor(rules, rule.uses), field) };
}

/** The column of the rows that a rule is aimed at. */
export function targetColumn({ roster, clocks }: Rules, header: string): string | undefined {
  const ofClocks = unlessRefused(() => clocks?.headed(header));
  return numberColumnNamed(roster, header) ?? (ofClocks && clocks?.isNumberColumn(ofClocks) ? ofClocks : undefined);
}

function readPreference(rules: Rules, field: Field, rule: Rule): Preference {
  const { end = "highest", header } = parsePreference(field.text()) ?? {};
  if (header === undefined && !rule.dice)
    field.refuse(
      `has ${quote(`with ${field.text()}`)}, but ${rule.name} rolls nothing: choose by a column, as in with the lowest HP.`,
    );
  return { end, column: header && (targetColumn(rules, header) ?? refuseColumn(rules.roster, header, field)) };
}

/** Nothing for an order with no `on`. */
export function readAim(rules: Rules, field: Field, rule: Rule, syntax: OrderSyntax): Aim | "gone" | undefined {
  const { target, except, preference } = syntax;
  if (!target) return undefined;
  const isAnyone = meansAnyone(target.text, findRow(targetNames(rules), target.text)?.name);
  const among = isAnyone ? "anyone" : readGroup(rules, field.holding(target.text), rule);
  if (among === "gone") return among;
  const names = except ? splitExceptions(except.text, (text) => isOrWasTargetName(rules, text)) : [];
  return {
    among,
    except: names.map((name) => readGroup(rules, field.holding(name), rule)).filter((group) => group !== "gone"),
    prefers: preference && readPreference(rules, field.holding(preference.text), rule),
  };
}
