import { groupBy, nonEmpty, total } from "../../common/lists.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import { tidyChance } from "../../dice/distribution.ts";
import { spanOf } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import { CHECK_VALUES } from "../language/syntax.ts";
import type { Outcome } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import type { Attempt } from "./attempt.ts";
import type { Bindings, Ranges } from "./bindings.ts";
import type { PreparedCheck } from "./check.ts";
import type { CheckResult } from "./check-dice.ts";
import { checkBeforeRoll } from "./check-text.ts";
import type { LoadedStep } from "./load-effect.ts";
import type { Odds } from "./prepared-roll.ts";
import { previewLines } from "./preview.ts";
import type { Possibility } from "./ranges.ts";
import { possibilitiesOf } from "./ranges.ts";
import { VALUE_SLOT } from "./slots.ts";
import { stakesOf } from "./stakes.ts";
import { triggersSetOff } from "./trigger-tests.ts";

const ODDS_STEPS = 400_000;

/** The outcome of a rule that rolls nothing. */
export const DONE: Outcome = { name: "", countsAs: "Success" };

export interface LoadedEffect {
  steps: LoadedStep[];
  /** The cell to name if the effect is refused. */
  field: Field;
}

/** A rule with all of its cells read for one actor and one order. */
export interface LoadedRule {
  bindings: Bindings;
  rule: Rule;
  attempt: Attempt;
  check: PreparedCheck | undefined;
  /** Best first. Outcomes that have the same effect share one. */
  effects: Map<Outcome, LoadedEffect>;
}

function rangesOver(results: readonly CheckResult[]): Ranges {
  return CHECK_VALUES.map((name) => spanOf(results.map(({ values }) => values[VALUE_SLOT[name]] as number)));
}

/**
 * What each outcome could do. An effect that reads the check, such as one that adds Margin, is judged only by the
 * results that give its outcome.
 */
export function possibilitiesByOutcome({ bindings, rule, check, effects }: LoadedRule): Map<Outcome, Possibility[]> {
  const results = rule.uses.has("the check in an effect") ? check?.results() : undefined;
  return new Map(
    [...effects].map(([outcome, { steps, field }]) => {
      const own = results?.filter((result) => result.outcome === outcome);
      const ranges = own?.length ? rangesOver(own) : (check?.ranges ?? []);
      return [outcome, own?.length === 0 ? [] : possibilitiesOf(bindings, steps, ranges, field.fail)];
    }),
  );
}

function chanceOf(results: readonly CheckResult[]): number {
  return tidyChance(total(results.map(({ chance }) => chance)));
}

function chanceOfSuccess(results: readonly CheckResult[]): number {
  return chanceOf(results.filter(({ outcome }) => outcome.countsAs === "Success"));
}

/** A reroll keeps the Against roll, so the two tries are independent only for each DC. */
function chanceWithReroll(results: readonly CheckResult[]): number {
  const byDc = [...groupBy(results, ({ values }) => values[VALUE_SLOT.DC]).values()];
  return tidyChance(
    total(byDc.map((some) => chanceOf(some) * (1 - (1 - chanceOfSuccess(some) / chanceOf(some)) ** 2))),
  );
}

export function oddsOfRule(loaded: LoadedRule, shared?: Budget): Odds {
  const { bindings, rule, attempt, check, effects } = loaded;
  const { rules, slots } = bindings;
  const shown = check && checkBeforeRoll(check);
  const results = check ? check.results(shared) : [{ outcome: DONE, values: slots.values.slice(), chance: 1 }];
  if (!results) return { check: shown, outcomes: [] };
  const branches = [...effects]
    .map(([outcome, { steps }]) => ({ outcome, steps, worlds: results.filter((result) => result.outcome === outcome) }))
    .filter(({ worlds }) => worlds.length > 0);
  const possibilities = possibilitiesByOutcome(loaded);
  const mayReroll = check && !attempt.cost && !rules.setting("Reroll cost").blank;
  const budget = new Budget(ODDS_STEPS, shared);
  return {
    success: check && chanceOfSuccess(results),
    withReroll: mayReroll ? chanceWithReroll(results) : undefined,
    check: shown,
    stakes: unlessTooLarge(() => stakesOf(bindings, branches, budget)),
    outcomes: branches.map((branch) => ({
      name: branch.outcome.name || "Done",
      countsAs: check && branch.outcome.countsAs,
      chance: chanceOf(branch.worlds),
      effects: previewLines(bindings, rule, possibilities.get(branch.outcome) ?? []),
      triggers: rules.hasRivals ? nonEmpty(triggersSetOff(bindings, branch, budget)) : undefined,
    })),
  };
}
