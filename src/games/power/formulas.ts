// Each function here with JSDoc becomes a custom function. Sheets shows its description and @param lines as help.

import { orError, spread } from "../../tables/arguments.ts";
import type { Field } from "../../tables/field.ts";
import { bandOf, MOST_RATING, readPower } from "./bands.ts";
import { advanceOdds } from "./outlook.ts";

function fromBand(power: unknown, column: "clout" | "class"): unknown {
  return orError(() =>
    spread({ power }, (given) => {
      const value = readPower(given.power);
      return value === undefined ? "" : bandOf(value)[column];
    }),
  );
}

/**
 * How many people a Power sways.
 * @param {13} power A Power, or a range of them.
 * @customfunction
 */
export function ORG_CLOUT(power: unknown): unknown {
  return fromBand(power, "clout");
}

/**
 * The social class that a Power gives.
 * @param {13} power A Power, or a range of them.
 * @customfunction
 */
export function ORG_CLASS(power: unknown): unknown {
  return fromBand(power, "class");
}

/**
 * The exact odds of an Advance, in one row: success, Setback and the expected change in Power.
 * @param {12} skill The skill rating, or a column of them.
 * @param {6} attribute The attribute rating, or a column of them.
 * @param {12} power The Power, or a column of them.
 * @param {-2} modifier Optional. Situations, penalties and the GM's modifier, added up.
 * @param {TRUE} fortune Optional. TRUE if Fortune is spent.
 * @customfunction
 */
export function ORG_ADVANCE_ODDS(
  skill: unknown,
  attribute: unknown,
  power: unknown,
  modifier: unknown,
  fortune: unknown,
): unknown {
  const needed = (field: Field, value: number | undefined): number =>
    value ?? field.refuse("is empty: give it a number.");
  return orError(() =>
    spread({ skill, attribute, power, modifier, fortune }, (given) => {
      if (given.skill.blank && given.attribute.blank && given.power.blank) return ["", "", ""];
      return advanceOdds(
        needed(given.skill, given.skill.whole(0, MOST_RATING)) + (given.modifier.whole(-MOST_RATING, MOST_RATING) ?? 0),
        needed(given.attribute, given.attribute.whole(0, MOST_RATING)),
        needed(given.power, readPower(given.power)),
        given.fortune.ticked(),
      );
    }),
  );
}
