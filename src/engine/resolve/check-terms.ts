import { unique } from "../../common/lists.ts";
import { nameKey } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { bonusesFor } from "../model/bonuses.ts";
import { conditionModifiersFor } from "../model/conditions.ts";
import type { Modifier } from "../model/modifier.ts";
import { diceIn, readNumber } from "../model/numbers.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import { readsDc } from "../model/rule.ts";
import type { Bindings, Expression } from "./bindings.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import type { CellOf } from "./prepared-roll.ts";

/** What a check is rolled with and against. */
export interface CheckTerms {
  /** The score first, then the GM's modifier and each bonus. */
  score: Modifier[];
  /** Set if the rolled column holds dice in place of a number. */
  scoreDice?: Amount<never>;
  /** A number, or the loaded Against. Absent if nothing reads it. */
  dc?: number | { amount: Expression; field: Field };
  /** Dice rolled at the table. */
  die: Field;
}

/** A row's bonuses and conditions for some subject keys. */
function modifiersFor({ rules, slots }: Bindings, row: Row, subjects: readonly string[]): Modifier[] {
  const fromConditions = conditionModifiersFor(rules, row, subjects);
  if (fromConditions.length > 0) slots.reads.push([row, CONDITIONS]);
  return [...bonusesFor(rules, row, subjects), ...fromConditions];
}

/** For a score in an Against. Only what names that score counts, and not what applies to all of that row's checks. */
function modifiersOfScore(bindings: Bindings, [row, column]: CellOf): Modifier[] {
  return row.table === bindings.rules.roster ? modifiersFor(bindings, row, [nameKey(column)]) : [];
}

function scoreOf(
  bindings: Bindings,
  rule: Rule,
  { modifier }: ParsedOrder,
  cell: CellOf | undefined,
  isDice: boolean,
): Modifier[] {
  const { rules, actor } = bindings;
  const score = cell && !isDice ? [{ label: bindings.label(...cell), value: readNumber(rules, ...cell) }] : [];
  if (modifier) score.push({ label: "modifier", value: modifier });
  const subjects = ["", nameKey(rule.name), ...(cell?.[0] === actor ? [nameKey(cell[1])] : [])];
  // A row whose score is borrowed lends what applies to all its checks too. A bonus for everyone counts once.
  const isBorrowed = cell && cell[0] !== actor && cell[0].table === rules.roster;
  const borrowed = isBorrowed ? modifiersFor(bindings, cell[0], ["", nameKey(cell[1])]) : [];
  return [...score, ...unique([...modifiersFor(bindings, actor, subjects), ...borrowed])];
}

function difficultyOf(bindings: Bindings, { against, name }: Rule, parsed: ParsedOrder): CheckTerms["dc"] {
  if (parsed.dc !== undefined) return parsed.dc;
  if (against)
    return { amount: bindings.load(against.amount, (cell) => modifiersOfScore(bindings, cell)), field: against.field };
  const tier = bindings.rules.tiers()[Number(parsed.tier) - 1];
  return tier?.dc ?? parsed.field("DC").refuse(`is empty: type the DC for ${name}.`);
}

export function checkTermsOf(bindings: Bindings, rule: Rule, parsed: ParsedOrder): CheckTerms {
  const cell = rule.score && bindings.cellAt(rule.score);
  const scoreDice = cell && diceIn(...cell);
  if (cell) bindings.slots.reads.push(cell);
  if (scoreDice && outcomesOf(bindings.rules).uses.has("Score"))
    cell[0].field(cell[1]).reject("but this game's outcomes compare with Score: type a number.");
  return {
    score: parsed.score ?? scoreOf(bindings, rule, parsed, cell, scoreDice !== undefined),
    scoreDice,
    dc: readsDc(rule) ? difficultyOf(bindings, rule, parsed) : undefined,
    die: parsed.field("Die"),
  };
}
