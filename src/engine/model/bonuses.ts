import { groupBy } from "../../common/lists.ts";
import { attempt, oncePer, orRefuse, Refusal, refuse, unlessRefused } from "../../common/refusal.ts";
import { type Amount, constant, hasDice } from "../../dice/amount.ts";
import type { Field } from "../../tables/field.ts";
import { isGone, needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { NameList, WITH_COMMAS } from "../language/name-list.ts";
import type { Term } from "../language/syntax.ts";
import { parseAmountIn } from "../language/tests.ts";
import type { GameTables } from "./game-tables.ts";
import { meansEveryone, organizationNames, subjectKey } from "./names.ts";
import { parseForRow, type RowTest, readWho } from "./row-tests.ts";
import type { Rules } from "./rules.ts";

/** Each is named in the Log entry, which has to fit in one cell. */
const MOST_BONUSES = 50;
export const LARGEST_BONUS = 100;

export function untilColumn({ settings }: GameTables): string {
  return `Until ${settings["Turn name"].toLowerCase()}`;
}

export interface Bonus {
  label: string;
  /** It reads the columns of the row that gets it, as does `who`. */
  amount: Amount<Term>;
  field: Field;
  who?: RowTest;
}

/** A row of Bonuses. A part that is faulty is left out, so that the bonus matches every check it could be meant for. */
interface ListedBonus {
  row: Row;
  holder?: Row;
  subjects?: string[];
  until?: number;
  /** Or the first fault, if there is any. */
  bonus: Bonus | Refusal;
}

function readSubjects(rules: Rules, field: Field): string[] {
  const isSubject = (text: string): boolean => unlessRefused(() => subjectKey(rules, text, refuse)) !== undefined;
  const names = isSubject(field.text()) ? [field.text()] : NameList.parse(field.lines(), WITH_COMMAS, isSubject).names;
  return names.map((name) => subjectKey(rules, name, field.fail));
}

function readAmount(rules: Rules, field: Field): Amount<Term> {
  if (field.blank) field.refuse("is empty: type the bonus, or delete its row.");
  if (typeof field.raw !== "string" || !/\p{L}/u.test(field.raw))
    return constant(Number(field.whole(-LARGEST_BONUS, LARGEST_BONUS)));
  const amount = parseForRow(rules, field, parseAmountIn);
  return hasDice(amount) ? field.refuse("has dice, which a bonus cannot: put them in the action's Dice.") : amount;
}

function readBonus(rules: Rules, row: Row): ListedBonus {
  const until = attempt(() => row.field(untilColumn(rules.tables)).whole(0));
  const who = attempt(() => {
    const [names, field] = [organizationNames(rules), row.field("Who")];
    return readWho(rules, field, () => (meansEveryone(names, field.text()) ? undefined : needRow(names, field)));
  });
  const subjects = attempt(() => readSubjects(rules, row.field("Applies to")));
  const bonus = attempt((): Bonus => {
    for (const part of [until, who, subjects]) orRefuse(part);
    const field = row.field("Bonus");
    return {
      amount: readAmount(rules, field),
      label: row.field("Reason").text() || "bonus",
      field,
      who: orRefuse(who).test,
    };
  });
  const sound = <T>(part: T | Refusal): T | undefined => (part instanceof Refusal ? undefined : part);
  return { row, holder: sound(who)?.named, subjects: sound(subjects), until: sound(until), bonus };
}

function isRunning(rules: Rules, { until }: ListedBonus): boolean {
  return until === undefined || until >= rules.turn;
}

/** Such a bonus applies to nobody. */
function isHolderGone(rules: Rules, row: Row): boolean {
  const [names, who] = [organizationNames(rules), row.text("Who")];
  return !meansEveryone(names, who) && isGone(names, who);
}

/** Refuses if a bonus is faulty and has not expired. */
export function checkBonus(rules: Rules, row: Row): void {
  if (isHolderGone(rules, row)) return;
  const listed = readBonus(rules, row);
  if (isRunning(rules, listed)) orRefuse(listed.bonus);
}

export const bonusesByHolder = oncePer((rules: Rules) =>
  groupBy(
    rules.draft
      .table("Bonuses")
      .rows.filter((row) => !isHolderGone(rules, row))
      .map((row) => readBonus(rules, row)),
    ({ holder }) => holder,
  ),
);

/**
 * A row's bonuses for some subject keys, including any whose Who is a test that it may fail. A faulty bonus that could
 * be meant for them refuses, since rolling without it would give a wrong result.
 */
export function bonusesFor(rules: Rules, row: Row, subjects: readonly string[]): Bonus[] {
  const byHolder = bonusesByHolder(rules);
  if (byHolder.size === 0) return [];
  const bonuses = [...(byHolder.get(undefined) ?? []), ...(byHolder.get(row) ?? [])]
    .filter((each) => (each.subjects?.some((subject) => subjects.includes(subject)) ?? true) && isRunning(rules, each))
    .sort((a, b) => a.row.index - b.row.index)
    .map(({ bonus }) => orRefuse(bonus));
  if (bonuses.length > MOST_BONUSES)
    bonuses[0]?.field.refuse(`is one of more than ${MOST_BONUSES} bonuses to one check: add some of them together.`);
  return bonuses;
}
