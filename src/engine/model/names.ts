// The kinds of name that rules use, for `resolveName`. Scores are in language/columns.ts, and outcomes in outcomes.ts.

import { oncePer } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { findRow, rowNames } from "../../tables/lookup.ts";
import type { NameKind } from "../../tables/names.ts";
import { resolveName } from "../../tables/names.ts";
import { TRIGGERS } from "../language/known-names.ts";
import type { Rules } from "./rules.ts";

export const organizationNames = oncePer((rules: Rules) => rowNames([rules.roster], "organization"));

/** The rows that an order or a rule can be aimed at. */
export const targetNames = oncePer((rules: Rules) =>
  rules.clocks ? rowNames([rules.roster, rules.clocks], "organization or clock") : organizationNames(rules),
);

export const actionNames = oncePer((rules: Rules) => rowNames([rules.draft.table("Actions")], "action"));

export const triggerNames = oncePer((rules: Rules) => rowNames([rules.draft.table(TRIGGERS)], "trigger"));

/** The words for a turn, singular or plural. Rules written before it was renamed may use the game's, or a usual one. */
export function turnNames(rules: Rules): NameKind<string> {
  const among = (names: readonly string[], text: string): string[] =>
    names.some((name) => [nameKey(name), `${nameKey(name)}s`].includes(nameKey(text))) ? [rules.turnName] : [];
  return {
    present: (text) => among([rules.turnName, "turn"], text),
    former: (text) => among([rules.tables.settings["Turn name"], "week", "month"], text),
  };
}

export function isTurnWord(rules: Rules, text: string): boolean {
  return resolveName(turnNames(rules), text).thing !== undefined;
}

export function isTargetName(rules: Rules, text: string): boolean {
  return findRow(targetNames(rules), text) !== undefined;
}
