import { groupBy, remember } from "../../common/lists.ts";
import { attempt } from "../../common/refusal.ts";
import { spanOf } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { CHECK_VALUES } from "../language/syntax.ts";
import type { Outcome } from "../model/outcomes.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule, WrittenEffect } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import type { Bindings, Ranges } from "./bindings.ts";
import { PreparedCheck } from "./check.ts";
import type { CheckResult } from "./check-dice.ts";
import { checkTermsOf } from "./check-terms.ts";
import type { LoadedStep } from "./load-effect.ts";
import { loadEffect } from "./load-effect.ts";
import { mostRowsMade } from "./loaded-steps.ts";
import { bindOrder } from "./needs.ts";
import { checkRoomForRows } from "./new-rows.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import type { Possibility } from "./ranges.ts";
import { cannotFail, possibilitiesOf } from "./ranges.ts";
import { checkPossibleTexts } from "./settable.ts";
import { VALUE_SLOT } from "./slots.ts";

/** The outcome of a rule that rolls nothing. */
export const DONE: Outcome = { name: "", countsAs: "Success" };

export interface LoadedEffect {
  /** Several outcomes may share one effect. */
  outcomes: readonly Outcome[];
  steps: LoadedStep[];
  /** The cell to name if the effect is refused. */
  field: Field;
}

/** A rule with all of its cells read for one actor and one order. */
export interface LoadedRule {
  bindings: Bindings;
  rule: Rule;
  parsed: ParsedOrder;
  check: PreparedCheck | undefined;
  /** Best first. */
  outcomes: readonly Outcome[];
  effects: LoadedEffect[];
}

const effectsByRule = new WeakMap<Rule, [WrittenEffect | undefined, Outcome[]][]>();

/** A rule's distinct effects, each with the outcomes that lead to it. */
function distinctEffects(rule: Rule, outcomes: readonly Outcome[]): [WrittenEffect | undefined, Outcome[]][] {
  return remember(effectsByRule, rule, () => [...groupBy(outcomes, ({ name }) => rule.effects.get(name))]);
}

export function loadCheck(bindings: Bindings, rule: Rule, parsed: ParsedOrder): PreparedCheck | undefined {
  return rule.dice && new PreparedCheck(bindings, rule.dice, rule.uses, checkTermsOf(bindings, rule, parsed));
}

export function loadRule(rules: Rules, rule: Rule, actor: Row, parsed: ParsedOrder): LoadedRule {
  const bindings = bindOrder(rules, rule, actor, parsed);
  const check = loadCheck(bindings, rule, parsed);
  const cost = parsed.cost?.effects.get("");
  const paid = cost && loadEffect(bindings, cost.steps);
  const outcomes = check ? outcomesOf(rules).ranked : [DONE];
  const effects = distinctEffects(rule, outcomes).map(([written, sharing]) => {
    const steps = loadEffect(bindings, written?.steps ?? []);
    const field = (written ?? cost)?.field ?? parsed.field("Action");
    return { outcomes: sharing, steps: paid ? [...paid, ...steps] : steps, field };
  });
  return { bindings, rule, parsed, check, outcomes, effects };
}

export function effectOf({ effects }: LoadedRule, outcome: Outcome): LoadedEffect {
  return effects.find(({ outcomes }) => outcomes.includes(outcome)) as LoadedEffect;
}

function rangesOver(results: readonly CheckResult[]): Ranges {
  return CHECK_VALUES.map((name) => spanOf(results.map(({ values }) => values[VALUE_SLOT[name]] as number)));
}

/**
 * What each outcome could do. An effect that reads the check, such as one that adds Margin, is judged only by the
 * results that give its outcome.
 */
export function possibilitiesByOutcome(loaded: LoadedRule): Map<Outcome, Possibility[]> {
  const { bindings, rule, check, outcomes } = loaded;
  const results = rule.uses.has("the check in an effect") ? check?.results() : undefined;
  return new Map(
    outcomes.map((outcome) => {
      const { steps, field } = effectOf(loaded, outcome);
      const own = results?.filter((result) => result.outcome === outcome);
      const ranges = own?.length ? rangesOver(own) : (check?.ranges ?? []);
      return [outcome, own?.length === 0 ? [] : possibilitiesOf(bindings, steps, ranges, field.fail)];
    }),
  );
}

/** Refuses if some roll of the dice would make an effect impossible. */
export function checkEffects(loaded: LoadedRule): void {
  const { bindings, check, effects } = loaded;
  const { slots } = bindings;
  for (const { steps, field } of slots.hasWords ? effects : []) {
    checkPossibleTexts(bindings, steps, field);
    if (slots.newRows.length > 0) checkRoomForRows(bindings, mostRowsMade(bindings, steps), field.fail);
  }
  const refusal = attempt(() => {
    for (const { steps, field } of effects)
      if (!cannotFail(bindings, steps)) possibilitiesOf(bindings, steps, check?.ranges ?? [], field.fail);
  });
  // The check's whole range is quick to try, but may hold results that never give that outcome.
  if (refusal) possibilitiesByOutcome(loaded);
}
