import { groupBy, nonEmpty, total } from "../../common/lists.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import { tidyChance } from "../../dice/distribution.ts";
import type { CheckResult } from "./check-dice.ts";
import { checkBeforeRoll } from "./check-text.ts";
import type { LoadedRule } from "./load-rule.ts";
import { DONE, effectOf, possibilitiesByOutcome } from "./load-rule.ts";
import { mayLearn } from "./loaded-steps.ts";
import type { Odds } from "./prepared-roll.ts";
import { previewLines } from "./preview.ts";
import { VALUE_SLOT } from "./slots.ts";
import { stakesOf } from "./stakes.ts";
import { triggersSetOff } from "./trigger-tests.ts";

const ODDS_STEPS = 400_000;

function chanceOf(results: readonly CheckResult[]): number {
  return tidyChance(total(results.map(({ chance }) => chance)));
}

function chanceOfSuccess(results: readonly CheckResult[]): number {
  return chanceOf(results.filter(({ outcome }) => outcome.countsAs === "Success"));
}

/** Only a failure is rerolled. A reroll keeps the Against roll, so the two tries are independent only for each DC. */
function chanceWithReroll(loaded: LoadedRule, results: readonly CheckResult[]): number {
  const rerolled = loaded.outcomes.filter(
    (outcome) => outcome.countsAs === "Failure" && !mayLearn(effectOf(loaded, outcome).steps),
  );
  const chances = [...groupBy(results, ({ values }) => values[VALUE_SLOT.DC]).values()].map((some) => {
    const failure = chanceOf(some.filter(({ outcome }) => rerolled.includes(outcome)));
    return chanceOfSuccess(some) * (1 + failure / chanceOf(some));
  });
  return tidyChance(total(chances));
}

export function oddsOfRule(loaded: LoadedRule, shared?: Budget): Odds {
  const { bindings, rule, parsed, check, outcomes } = loaded;
  const { rules, slots } = bindings;
  const shown = check && checkBeforeRoll(check);
  const results = check ? check.results(shared) : [{ outcome: DONE, values: slots.values.slice(), chance: 1 }];
  if (!results) return { check: shown, outcomes: [] };
  const branches = outcomes
    .map((outcome) => ({
      outcome,
      steps: effectOf(loaded, outcome).steps,
      worlds: results.filter((result) => result.outcome === outcome),
    }))
    .filter(({ worlds }) => worlds.length > 0);
  const possibilities = possibilitiesByOutcome(loaded);
  const mayReroll = check && !parsed.cost && !rules.setting("Reroll cost").blank;
  const budget = new Budget(ODDS_STEPS, shared);
  return {
    success: check && chanceOfSuccess(results),
    withReroll: mayReroll ? chanceWithReroll(loaded, results) : undefined,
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
