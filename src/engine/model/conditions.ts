import { LIMITS } from "../../common/limits.ts";
import { oncePer } from "../../common/refusal.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import type { ConditionWords } from "../language/conditions.ts";
import { Conditions } from "../language/conditions.ts";
import { CONDITIONS } from "../language/known-names.ts";
import type { Modifier } from "./modifier.ts";
import { isTurnWord, subjectKey } from "./names.ts";
import type { Rules } from "./rules.ts";

export const conditionWords = oncePer(
  (rules: Rules): ConditionWords => ({
    turnWord: () => rules.turnName.toLowerCase(),
    isTurnWord: (text) => isTurnWord(rules, text),
    subjectKey: (text, fail) => subjectKey(rules, text, fail),
  }),
);

export const conditionsParser = oncePer(
  (rules: Rules): CellParser<Conditions> =>
    (field) =>
      Conditions.parse(conditionWords(rules), field.lines(LIMITS.listLength), field.fail),
);

/** Nothing for a row whose table has no Conditions. */
export function conditionsOf(rules: Rules, row: Row): Conditions | undefined {
  return row.table.owns(CONDITIONS) ? row.read(CONDITIONS, conditionsParser(rules)) : undefined;
}

/** What a row's conditions add to a check with these subject keys, each under its condition's name. */
export function conditionModifiersFor(rules: Rules, row: Row, subjects: readonly string[]): Modifier[] {
  const conditions = conditionsOf(rules, row);
  if (!conditions?.all.length) return [];
  return conditions
    .runningIn(rules.turn)
    .flatMap(({ name, modifiers }) =>
      modifiers.filter(({ key }) => subjects.includes(key)).map(({ value }) => ({ label: name, value })),
    );
}
