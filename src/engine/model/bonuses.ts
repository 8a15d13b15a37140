import { groupBy } from "../../common/lists.ts";
import { attempt, oncePer, orRefuse, Refusal } from "../../common/refusal.ts";
import type { Field } from "../../tables/field.ts";
import { isGone, needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import type { GameTables } from "./game-tables.ts";
import type { Modifier } from "./modifier.ts";
import { meansEveryone, organizationNames, subjectKey } from "./names.ts";
import type { Rules } from "./rules.ts";

/** Each is named in the Log entry, which has to fit in one cell. */
const MOST_BONUSES = 50;
export function untilColumn({ settings }: GameTables): string {
  return `Until ${settings["Turn name"].toLowerCase()}`;
}

/** A row of Bonuses. A part that is faulty is left out, so that the bonus matches every check it could be meant for. */
interface Bonus {
  row: Row;
  holder?: Row;
  subject?: string;
  until?: number;
  /** The first fault, if there is any. */
  modifier: Modifier | Refusal;
}

function readBonus(rules: Rules, row: Row): Bonus {
  const until = attempt(() => row.field(untilColumn(rules.tables)).whole(0));
  const holder = attempt(() => {
    const [names, field] = [organizationNames(rules), row.field("Who")];
    return meansEveryone(names, field.text()) ? undefined : needRow(names, field);
  });
  const subject = attempt(() => subjectKey(rules, row.field("Applies to").text(), row.field("Applies to").fail));
  const modifier = attempt(() => {
    for (const part of [until, holder, subject]) orRefuse(part);
    const field: Field = row.field("Bonus");
    const value = field.whole(-100, 100) ?? field.refuse("is empty: type the bonus, or delete its row.");
    return { label: row.field("Reason").text() || "bonus", value };
  });
  const sound = <T>(part: T | Refusal): T | undefined => (part instanceof Refusal ? undefined : part);
  return { row, holder: sound(holder), subject: sound(subject), until: sound(until), modifier };
}

function isRunning(rules: Rules, { until }: Bonus): boolean {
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
  const bonus = readBonus(rules, row);
  if (isRunning(rules, bonus)) orRefuse(bonus.modifier);
}

const bonusesByHolder = oncePer((rules: Rules) =>
  groupBy(
    rules.draft
      .table("Bonuses")
      .rows.filter((row) => !isHolderGone(rules, row))
      .map((row) => readBonus(rules, row)),
    ({ holder }) => holder,
  ),
);

/**
 * A row's bonuses for some subject keys. A faulty bonus that could be meant for them refuses, since rolling without it
 * would give a wrong result.
 */
export function bonusesFor(rules: Rules, row: Row, subjects: readonly string[]): Modifier[] {
  const byHolder = bonusesByHolder(rules);
  if (byHolder.size === 0) return [];
  const bonuses = [...(byHolder.get(undefined) ?? []), ...(byHolder.get(row) ?? [])]
    .filter((bonus) => (bonus.subject === undefined || subjects.includes(bonus.subject)) && isRunning(rules, bonus))
    .sort((a, b) => a.row.index - b.row.index);
  const modifiers = bonuses.map(({ modifier }) => orRefuse(modifier));
  if (bonuses.length > MOST_BONUSES)
    bonuses[0]?.row
      .field("Bonus")
      .refuse(`is one of more than ${MOST_BONUSES} bonuses to one check: add some of them together.`);
  return modifiers;
}
