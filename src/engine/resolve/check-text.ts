// A check's arithmetic in words: before the roll for the odds, and after it for the Log.

import { nonEmpty, total } from "../../common/lists.ts";
import { hasDice, namesIn, partsOf, termsOf } from "../../dice/amount.ts";
import { poolText } from "../../dice/pool.ts";
import type { Field } from "../../tables/field.ts";
import type { Modifier } from "../model/modifier.ts";
import type { Bindings, Expression } from "./bindings.ts";
import { isValue } from "./bindings.ts";
import type { CheckDice } from "./check-dice.ts";
import { fixPool, poolLabel } from "./check-dice.ts";
import type { CheckTerms } from "./check-terms.ts";
import type { Odds } from "./prepared-roll.ts";
import type { Check } from "./result.ts";
import type { Values } from "./slots.ts";
import { VALUE_SLOT } from "./slots.ts";

export interface ShownCheck {
  bindings: Bindings;
  /** The cell that the Dice are written in. */
  field: Field;
  dice: CheckDice;
  terms: CheckTerms;
}

/** What a check's dice came to. */
export interface Thrown {
  values: Values;
  /** The value of each of the dice's addends, and of each term of the Against. */
  added: readonly number[];
  against: readonly number[];
}

/** What to call one term of a sum. A plain number has no label. */
function termLabel(bindings: Bindings, term: Expression, values: Values): string | undefined {
  if (term.kind === "dice" && !partsOf(term).slice(1).some(hasDice)) return poolText(fixPool(bindings, term, values));
  return hasDice(term)
    ? "dice"
    : namesIn(term)
        .map((name) => bindings.labelOf(name))
        .find(Boolean);
}

/** `10 + 3 (Rats' Recon)`. Dice that have not been rolled are shown as written. */
function sumText(bindings: Bindings, amount: Expression, rolled: readonly number[] = []): string {
  const texts = termsOf(amount).map(({ term, sign }, n) => {
    const label = termLabel(bindings, term, bindings.slots.values);
    if (rolled[n] === undefined && hasDice(term)) return `${sign < 0 ? "-" : "+"} ${label}`;
    const value = rolled[n] ?? sign * bindings.numberOf(term);
    return `${value < 0 ? "-" : "+"} ${Math.abs(value)}${label ? ` (${label})` : ""}`;
  });
  return texts.join(" ").replace(/^\+ /, "").replace(/^- /, "-");
}

function opposition(
  { bindings, terms: { dc } }: ShownCheck,
  rolled?: readonly number[],
): Pick<Check, "against" | "againstFrom"> {
  if (typeof dc !== "object") return { against: dc === undefined ? undefined : `DC ${dc}` };
  const text = sumText(bindings, dc.amount, rolled);
  if (hasDice(dc.amount) && !rolled) return { against: text };
  const sum = rolled ? total(rolled) : bindings.numberOf(dc.amount);
  const isPlainNumber = termsOf(dc.amount).length === 1 && !termLabel(bindings, dc.amount, bindings.slots.values);
  return {
    against: hasDice(dc.amount) ? `a roll of ${sum}` : `DC ${sum}`,
    againstFrom: isPlainNumber ? undefined : text,
  };
}

/** What is added to the first dice. Before the roll, other dice are left out. */
function modifiersOf({ bindings, dice, terms }: ShownCheck, thrown?: Thrown): Modifier[] {
  const values = thrown?.values ?? bindings.slots.values;
  return (dice.addends ?? []).flatMap(({ term, sign }, n) => {
    if (sign > 0 && isValue(term, "Score")) return terms.score;
    if ((sign > 0 && isValue(term, "Natural")) || (hasDice(term) && !thrown)) return [];
    return [
      {
        label: termLabel(bindings, term, values) ?? "always",
        value: thrown?.added[n] ?? sign * bindings.numberOf(term),
      },
    ];
  });
}

/** The score and its bonuses, unless they are among the modifiers. */
function basisOf({ dice, terms }: ShownCheck): Modifier[] | undefined {
  return dice.addends?.some(({ term, sign }) => sign > 0 && isValue(term, "Score")) ? undefined : nonEmpty(terms.score);
}

export function checkBeforeRoll(check: ShownCheck): NonNullable<Odds["check"]> {
  const { bindings, field, dice } = check;
  const otherDice = dice.addends
    ?.filter(({ term }) => hasDice(term))
    .map(({ term, sign }) => ` ${sign < 0 ? "-" : "+"} ${termLabel(bindings, term, bindings.slots.values)}`);
  return {
    dice: otherDice ? poolLabel(dice.pool) + otherDice.join("") : field.text(),
    modifiers: modifiersOf(check),
    basis: basisOf(check),
    ...opposition(check),
  };
}

export function checkAfterRoll(check: ShownCheck, thrown: Thrown): Check {
  const { addends, pool } = check.dice;
  const sum = thrown.values[VALUE_SLOT.Total] as number;
  return {
    dice: addends ? (thrown.values[VALUE_SLOT.Natural] as number) : sum,
    label: addends ? poolLabel(pool) : check.field.text(),
    modifiers: modifiersOf(check, thrown),
    basis: basisOf(check),
    total: sum,
    difficulty: check.terms.dc === undefined ? undefined : (thrown.values[VALUE_SLOT.DC] as number),
    ...opposition(check, thrown.against),
  };
}
