import { groupBy, remember, total, unique } from "../../common/lists.ts";
import { nearestNames, suggestion } from "../../common/nearest.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { nameKey, quote } from "../../common/text.ts";
import type { Fail } from "../../dice/tokens.ts";
import type { Field } from "../../tables/field.ts";
import { needRow, rowNames } from "../../tables/lookup.ts";
import type { Row, Table } from "../../tables/table.ts";
import { numberColumnNamed } from "../language/vocabulary.ts";
import { scoreHeaders } from "./actions.ts";
import type { GameTables } from "./game-tables.ts";
import type { Modifier } from "./modifier.ts";
import type { Rules } from "./rules.ts";
import { scoreColumn } from "./scores.ts";

/** Each is named in the Log, whose entry has to fit in a cell. */
const MOST_BONUSES = 50;
const EVERYONE = "everyone";

export function untilColumn({ settings }: GameTables): string {
  return `Until ${settings["Turn name"].toLowerCase()}`;
}

/** The column or action that a bonus or a condition's modifier is for; "" for every check. */
export function subjectNamed(rules: Rules, text: string, fail: Fail): string {
  if (["", "all", "any"].includes(nameKey(text))) return "";
  const actions = rules.draft.table("Actions");
  const column = numberColumnNamed(rules, text);
  const isScore = column !== undefined && rules.scores().rows.some((row) => scoreColumn(rules, row) === column);
  if (!isScore && actions.named(text).length > 0) return text;
  const known = (): string[] => [...scoreHeaders(rules), ...nearestNames(text, actions.rows)];
  return (
    column ??
    fail(`names ${quote(text)}, which is no score or action: ${suggestion(text, known(), "name one, or all")}`)
  );
}

function subjectOf(rules: Rules, bonus: Row): string {
  const field = bonus.field("Applies to");
  return nameKey(subjectNamed(rules, field.text(), field.fail));
}

function holderOf({ roster }: Rules, bonus: Row): Row | typeof EVERYONE {
  const field = bonus.field("Who");
  const isEveryone = ["", "all", EVERYONE].includes(nameKey(field.text())) && roster.named(field.text()).length === 0;
  return isEveryone ? EVERYONE : needRow(rowNames([roster], "organization"), field);
}

function modifierOf(bonus: Row): Modifier {
  const field: Field = bonus.field("Bonus");
  const value = field.whole(-100, 100) ?? field.refuse("is empty: type the bonus, or delete its row.");
  return { label: bonus.field("Reason").text() || "bonus", value };
}

function hasExpired(rules: Rules, bonus: Row): boolean {
  const until = bonus.field(untilColumn(rules.tables)).whole(0);
  return until !== undefined && until < rules.turn;
}

export function checkBonus(rules: Rules, bonus: Row): void {
  if (hasExpired(rules, bonus)) return;
  holderOf(rules, bonus);
  subjectOf(rules, bonus);
  modifierOf(bonus);
}

function keyOf(holder: Row | typeof EVERYONE, subject: string | undefined): string {
  return `${typeof holder === "object" ? holder.index : holder}\n${subject}`;
}

const byTurn = new WeakMap<Table, Map<number, Map<string, Row[]>>>();

/** This turn's bonuses by holder and subject. One with a faulty Who could be anyone's, and one with a faulty subject for anything. */
function running(rules: Rules, bonuses: Table): Map<string, Row[]> {
  const turns = remember(byTurn, bonuses, () => new Map<number, Map<string, Row[]>>());
  return remember(turns, rules.turn, () =>
    groupBy(
      bonuses.rows.filter((bonus) => !unlessRefused(() => hasExpired(rules, bonus))),
      (bonus) =>
        keyOf(
          unlessRefused(() => holderOf(rules, bonus)) ?? EVERYONE,
          unlessRefused(() => subjectOf(rules, bonus)),
        ),
    ),
  );
}

/**
 * A row's bonuses for some subjects: columns, actions, and "" for those that count in every check. A faulty bonus that
 * could be meant for them refuses, since rolling without it would be a wrong result.
 */
export function bonusesFor(rules: Rules, row: Row, subjects: readonly string[]): Modifier[] {
  const bonuses = rules.draft.table("Bonuses");
  if (bonuses.rows.length === 0) return [];
  const all = running(rules, bonuses);
  const groups = [...unique(subjects.map(nameKey)), undefined].flatMap((subject) =>
    [keyOf(EVERYONE, subject), keyOf(row, subject)].map((key) => all.get(key) ?? []),
  );
  for (const [first] of groups) if (first) checkBonus(rules, first);
  if (total(groups.map((rows) => rows.length)) > MOST_BONUSES) {
    const first = groups.find((rows) => rows.length > 0)?.[0];
    first
      ?.field("Bonus")
      .refuse(`is one of more than ${MOST_BONUSES} bonuses to one check: add some of them together.`);
  }
  const rows = groups.flat().sort((a, b) => a.index - b.index);
  for (const bonus of rows) checkBonus(rules, bonus);
  return rows.map(modifierOf);
}
