import { nameKey } from "../../common/text.ts";
import { type Amount, hasDice } from "../../dice/amount.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { isDetail, type Ref } from "../language/syntax.ts";
import { type Bonus, bonusesFor, LARGEST_BONUS } from "../model/bonuses.ts";
import { conditionModifiersFor } from "../model/conditions.ts";
import type { Modifier } from "../model/modifier.ts";
import { diceIn, readNumber } from "../model/numbers.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import { readsDc } from "../model/rule.ts";
import type { Bindings, Expression } from "./bindings.ts";
import { holdsFor } from "./needs.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import type { CellOf } from "./prepared-roll.ts";
import type { References } from "./references.ts";

/** What a check is rolled with and against. */
export interface CheckTerms {
  /** The score first, then the GM's modifier and each bonus. */
  score: Modifier[];
  /** Some bonus to the score reads another row. */
  readsOthers?: boolean;
  /** Set if the rolled column holds dice in place of a number. */
  scoreDice?: Amount<never>;
  /** A number, or the loaded Against. Absent if nothing reads it. */
  dc?: number | { amount: Expression; field: Field };
  /** Dice rolled at the table. */
  die: Field;
}

/** A row, and the subject keys of the bonuses and conditions that it brings to a check. */
export type BonusHolder = [row: Row, subjects: readonly string[]];

export function scoreCell(references: References, score: Ref): CellOf {
  return isDetail(score) ? references.cellInDetail() : references.cellAt(score);
}

/** The actor and, if the score is borrowed, its row, which lends what applies to all its checks too. */
export function holdersForScore({ rules, actor }: References, rule: Rule, cell: CellOf | undefined): BonusHolder[] {
  const own: BonusHolder = [actor, ["", nameKey(rule.name), ...(cell?.[0] === actor ? [nameKey(cell[1])] : [])]];
  const isBorrowed = cell && cell[0] !== actor && cell[0].table === rules.roster;
  return isBorrowed ? [own, [cell[0], ["", nameKey(cell[1])]]] : [own];
}

/** For a score in an Against. Only what names that score counts, and not what applies to all of that row's checks. */
export function holdersAgainst({ rules }: References, [row, column]: CellOf): BonusHolder[] {
  return row.table === rules.roster ? [[row, [nameKey(column)]]] : [];
}

function valueOfBonus(bindings: Bindings, { amount, field }: Bonus): number {
  if (amount.kind === "number") return amount.value;
  const loaded = bindings.load(amount);
  if (hasDice(loaded)) field.refuse("reads a column that holds dice, which a bonus cannot: take it out.");
  const [value] = bindings.rangeOf(loaded, field.fail);
  if (Math.abs(value) > LARGEST_BONUS)
    field.refuse(
      `comes to ${value} for ${bindings.subject.name}: keep it within ${LARGEST_BONUS}, as with lowest of (…, ${LARGEST_BONUS}).`,
    );
  return value;
}

/** The holders' bonuses and conditions. A bonus that two of them have counts once. */
export function modifiersOf(bindings: Bindings, holders: readonly BonusHolder[]): Modifier[] {
  const { rules, slots } = bindings;
  const counted: Bonus[] = [];
  const modifiers: Modifier[] = [];
  for (const [row, subjects] of holders) {
    for (const bonus of bonusesFor(rules, row, subjects)) {
      if (counted.includes(bonus) || (bonus.who && !holdsFor(bindings.of(row), bonus.who))) continue;
      const value = valueOfBonus(bindings.of(row), bonus);
      if (value === 0 && bonus.amount.kind !== "number") continue;
      counted.push(bonus);
      modifiers.push({ label: bonus.label, value });
    }
    const fromConditions = conditionModifiersFor(rules, row, subjects);
    if (fromConditions.length > 0) slots.reads.push([row, CONDITIONS]);
    modifiers.push(...fromConditions);
  }
  return modifiers;
}

function scoreOf(
  bindings: Bindings,
  rule: Rule,
  { modifier }: ParsedOrder,
  cell: CellOf | undefined,
  isDice: boolean,
): Modifier[] {
  const score = cell && !isDice ? [{ label: bindings.label(...cell), value: readNumber(bindings.rules, ...cell) }] : [];
  if (modifier) score.push({ label: "modifier", value: modifier });
  return [...score, ...modifiersOf(bindings, holdersForScore(bindings, rule, cell))];
}

function difficultyOf(bindings: Bindings, { against, name }: Rule, parsed: ParsedOrder): CheckTerms["dc"] {
  if (parsed.dc !== undefined) return parsed.dc;
  if (against)
    return {
      amount: bindings.load(against.amount, (cell) => modifiersOf(bindings, holdersAgainst(bindings, cell))),
      field: against.field,
    };
  const tier = bindings.rules.tiers()[Number(parsed.tier) - 1];
  return tier?.dc ?? parsed.field("DC").refuse(`is empty: type the DC for ${name}.`);
}

export function checkTermsOf(bindings: Bindings, rule: Rule, parsed: ParsedOrder): CheckTerms {
  const cell = rule.score && scoreCell(bindings, rule.score);
  const scoreDice = cell && diceIn(...cell);
  if (cell) bindings.slots.reads.push(cell);
  if (scoreDice && outcomesOf(bindings.rules).uses.has("Score"))
    cell[0].field(cell[1]).reject("but this game's outcomes compare with Score: type a number.");
  const { reads } = bindings.slots;
  const readBefore = reads.length;
  const score = parsed.score ?? scoreOf(bindings, rule, parsed, cell, scoreDice !== undefined);
  return {
    score,
    readsOthers: parsed.score
      ? parsed.borrowsScore
      : reads.some(([row], n) => n >= readBefore && row !== bindings.actor),
    scoreDice,
    dc: readsDc(rule) ? difficultyOf(bindings, rule, parsed) : undefined,
    die: parsed.field("Die"),
  };
}
