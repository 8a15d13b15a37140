// The kinds of name that rules use, for `resolveName`. Scores are in language/columns.ts, and outcomes in outcomes.ts.

import { suggestion } from "../../common/nearest.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { nameKey, quote } from "../../common/text.ts";
import type { Fail } from "../../dice/tokens.ts";
import type { RowNames } from "../../tables/lookup.ts";
import { findRow, isGone, rowNames } from "../../tables/lookup.ts";
import type { NameKind } from "../../tables/names.ts";
import { resolveName } from "../../tables/names.ts";
import { FORMAT_VERSION } from "../../tables/settings.ts";
import { numberColumnNamed } from "../language/columns.ts";
import { TEMPLATES, TRIGGERS } from "../language/known-names.ts";
import type { Use } from "../language/vocabulary.ts";
import type { GameTables } from "./game-tables.ts";
import type { Rules } from "./rules.ts";
import { scoreColumn, scoreHeaders, scoresOf } from "./scores.ts";

export const organizationNames = oncePer((rules: Rules) => rowNames([rules.roster], "organization"));

/** The rows that an order or a rule can be aimed at. A name that an organization and a clock share is the former's. */
export const targetNames = oncePer((rules: Rules) => rules.rowNames());
const clockTargetNames = oncePer((rules: Rules) => rules.rowNames(rules.clocks));

/** For an action that moves a clock, such a name is the clock's. */
export function targetNamesFor(rules: Rules, uses: ReadonlySet<Use> | undefined): RowNames {
  return uses?.has("a clock") ? clockTargetNames(rules) : targetNames(rules);
}

export const actionNames = oncePer((rules: Rules) => rowNames([rules.draft.table("Actions")], "action"));

export const triggerNames = oncePer((rules: Rules) => rowNames([rules.draft.table(TRIGGERS)], "trigger"));

export const templateNames = oncePer((rules: Rules) => rowNames([rules.draft.table(TEMPLATES)], "template"));

/** What a campaign before format 3 could also call a turn. Its upgrade rewrites them. */
export function formerTurnWords({ settings }: GameTables): string[] {
  return [settings["Turn name"], "week", "month"];
}

/** The words for a turn, singular or plural. */
export function turnNames(rules: Rules): NameKind<string> {
  const among = (names: readonly string[], text: string): string[] =>
    names.some((name) => [nameKey(name), `${nameKey(name)}s`].includes(nameKey(text))) ? [rules.turnName] : [];
  return {
    present: (text) => among([rules.turnName, "turn"], text),
    former: (text) =>
      among(formerTurnWords(rules.tables), text).filter(
        () => Number(unlessRefused(() => rules.draft.setting(FORMAT_VERSION).whole())) < 3,
      ),
  };
}

export function isTurnWord(rules: Rules, text: string): boolean {
  return resolveName(turnNames(rules), text).thing !== undefined;
}

export function isTargetName(rules: Rules, text: string): boolean {
  return findRow(targetNames(rules), text) !== undefined;
}

export function isOrWasTargetName(rules: Rules, text: string): boolean {
  return isTargetName(rules, text) || isGone(targetNames(rules), text);
}

/** The key of the score or action that a bonus or a condition's modifier is for, or "" for every check. */
export function subjectKey(rules: Rules, text: string, fail: Fail): string {
  if (["", "all", "any"].includes(nameKey(text))) return "";
  const actions = actionNames(rules);
  const column = numberColumnNamed(rules.roster, text);
  const isScore = column !== undefined && scoresOf(rules).rows.some((row) => scoreColumn(rules, row) === column);
  const subject = (isScore ? undefined : findRow(actions, text)?.name) ?? column;
  if (subject !== undefined) return nameKey(subject);
  // No check has a deleted action's name, so this applies to none.
  if (isGone(actions, text)) return nameKey(text);
  const known = [...scoreHeaders(rules), ...actions.suggestions(text)];
  return fail(`names ${quote(text)}, which is no score or action: ${suggestion(text, known, "name one, or all")}`);
}

/** Whether a Who cell means every row. A row that is called All is just that row. */
export function meansEveryone(names: RowNames, text: string): boolean {
  return ["", "all", "everyone"].includes(nameKey(text)) && !findRow(names, text);
}
