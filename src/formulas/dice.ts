import { type Amount, evaluate } from "../dice/amount.ts";
import { Bounding, rollDice } from "../dice/arithmetic.ts";
import { DiceRecorder, seededDice } from "../dice/dice.ts";
import { parseDice } from "../dice/notation.ts";
import { spread, type Value } from "../tables/arguments.ts";
import { cellText } from "../tables/cell.ts";
import type { Field } from "../tables/field.ts";

/** Parses a dice argument, refusing if any possible roll could not be evaluated. */
export function diceArgument(notation: Field): Amount<never> {
  if (notation.blank) notation.refuse('is empty: give it dice, such as "2d6+1".');
  const amount = parseDice(notation.text(), notation.fail);
  evaluate(amount, new Bounding(() => [0, 0], notation.fail));
  return amount;
}

/** Seeded by the key, so that every viewer and every reload gets the same dice. */
export function keyedRoll(dice: unknown, key: unknown): Value | Value[][] {
  return spread({ dice, key }, (given) => {
    // Empty rows at the end of a range stay empty.
    if ((Array.isArray(dice) && given.dice.blank) || (Array.isArray(key) && given.key.blank)) return "";
    const amount = diceArgument(given.dice);
    if (given.key.blank) given.key.refuse("is empty: give it any text or number, and change that to roll again.");
    const { raw } = given.key;
    const seed = JSON.stringify([amount, typeof raw === "object" ? raw.date : cellText(raw)]);
    return rollDice(amount, new DiceRecorder(seededDice(seed)));
  });
}
