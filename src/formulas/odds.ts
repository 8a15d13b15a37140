import { remember } from "../common/lists.ts";
import { evaluate } from "../dice/amount.ts";
import { weighing } from "../dice/arithmetic.ts";
import { Budget, unlessTooLarge } from "../dice/budget.ts";
import { chanceThat, type Distribution, tidyChance } from "../dice/distribution.ts";
import { ORDER_NUMBERS } from "../engine/model/order-numbers.ts";
import { plainCheck } from "../engine/model/rule.ts";
import { constantValueOf, listedScores } from "../engine/model/scores.ts";
import { readTier } from "../engine/model/tiers.ts";
import { prepareRule } from "../engine/resolve/prepare.ts";
import type { TableGame } from "../engine/table-game/table-game.ts";
import { draftOf } from "../games/index.ts";
import { RULES_OF_CHECKS } from "../store/formula-inputs.ts";
import { checkFormat, type Reader } from "../store/reader.ts";
import { spread, type Value } from "../tables/arguments.ts";
import type { Grid } from "../tables/columns.ts";
import type { Draft } from "../tables/draft.ts";
import { type Field, looseField } from "../tables/field.ts";
import { manifestOf } from "../tables/manifest.ts";
import { draftInMemory, valuesUnder } from "../tables/memory.ts";
import { SETTINGS } from "../tables/settings.ts";
import { Row } from "../tables/table.ts";
import { diceArgument } from "./dice.ts";
import { tableGameOrDefault } from "./ranges.ts";

const CHANCE_STEPS = 3_000_000;

/** The file's rules of checks and its roster's headers. All other tabs are empty, so that they are never read. */
function rulesOnly(reader: Reader, game: TableGame): Draft {
  const layouts = game.setup.layouts(reader.manifest());
  const grid = (table: string): Grid | undefined => {
    if (RULES_OF_CHECKS.includes(table)) return reader.grid(table);
    const roster = table === game.actors ? reader.grid(table) : undefined;
    if (roster) return { ...roster, values: roster.values.slice(0, roster.headerRow + 1) };
    const layout = layouts.find(({ name }) => name === table);
    return layout && { tab: table, headerRow: 0, columnOverrides: {}, values: valuesUnder(layout, []) };
  };
  const draft = draftOf({
    grid,
    has: (table) => reader.has(table),
    manifest: () => reader.manifest(),
    decimalMark: () => reader.decimalMark(),
    merges: (table) => (RULES_OF_CHECKS.includes(table) ? reader.merges(table) : []),
  });
  checkFormat(draft);
  return draft;
}

/** The chance that a plain check of the file's game succeeds, with this score and every other column blank. */
export function checkOdds(
  reader: Reader,
  score: unknown,
  tier: unknown,
  dc: unknown,
  sacrifice: unknown,
): Value | Value[][] {
  const { game, source } = tableGameOrDefault(reader);
  // An unedited game is the same in every file, so skip reading this one.
  const draft = source.manifest().ownRules
    ? rulesOnly(reader, game)
    : draftInMemory([...game.setup.layouts(manifestOf()), SETTINGS], { Settings: game.setup.settings(manifestOf()) });
  const rules = game.rules(draft);
  const scores = listedScores(rules);
  const bound = (ends: (number | undefined)[], widest: (...values: number[]) => number): number | undefined =>
    ends.length === 0 || ends.includes(undefined) ? undefined : widest(...ends.map(Number));
  const [least, most] = [
    bound(
      scores.map(({ lowest }) => constantValueOf(lowest)),
      Math.min,
    ),
    bound(
      scores.map(({ highest }) => constantValueOf(highest)),
      Math.max,
    ),
  ];
  const rule = { ...plainCheck(rules, "Score"), score: undefined };
  const nobody = new Row(rules.roster, -1, []);

  return spread({ score, tier, dc, sacrifice }, (given) => {
    const field = (part: string): Field => (part === "DC" ? given.dc : looseField("", part, part));
    const terms = {
      tier: readTier(rules.tiers(), given.tier)?.tier,
      dc: ORDER_NUMBERS.DC(given.dc),
      detail: "",
      field,
    };
    const odds = prepareRule(rules, rule, nobody, {
      ...terms,
      score: [{ label: "score", value: given.score.whole(least, most) ?? 0 }],
    }).odds();
    const chance = given.sacrifice.ticked() ? (odds.withReroll ?? odds.success) : odds.success;
    return chance ?? given.score.reject("which makes too many dice to work out exactly: use fewer.");
  });
}

export function chanceOfAtLeast(dice: unknown, atLeast: unknown): Value | Value[][] {
  const budget = new Budget(CHANCE_STEPS);
  const cache = new Map<string, Distribution | undefined>();
  return spread({ dice, at_least: atLeast }, (given) => {
    const target: Field = given.at_least;
    // Empty rows at the end of a range stay empty.
    if ((Array.isArray(dice) && given.dice.blank) || (Array.isArray(atLeast) && target.blank)) return "";
    const distribution = (): Distribution | undefined =>
      unlessTooLarge(() =>
        evaluate(
          diceArgument(given.dice),
          weighing(() => 0, budget),
        ),
      );
    const chances =
      remember(cache, given.dice.text(), distribution) ??
      given.dice.reject("which is too large to work out exactly: use fewer dice.");
    const least = target.number() ?? target.refuse("is empty: give it the number to reach.");
    return tidyChance(chanceThat(chances, (value) => value >= least));
  });
}
