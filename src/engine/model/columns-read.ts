import { unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { EffectStep, Term } from "../language/syntax.ts";
import { allSteps, refsIn } from "../language/syntax.ts";
import type { Rule } from "./rule.ts";
import { readRule } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { listedScores } from "./scores.ts";
import { triggersOf } from "./triggers.ts";

type MaybeAmount = Amount<Term> | undefined;

export function amountsOfStep(step: EffectStep): MaybeAmount[] {
  if (step.kind === "if") return [step.test];
  if (step.kind === "gain") return [step.turns];
  return "amount" in step ? [step.amount, step.kind === "shift" ? step.limit?.to : undefined] : [];
}

function amountsOfRule({ dice, against, needs, effects }: Rule): MaybeAmount[] {
  const steps = [...effects.values()].flatMap((effect) => allSteps(effect.steps));
  return [dice?.amount, against?.amount, ...needs, ...steps.flatMap(amountsOfStep)];
}

/** The columns on which some action, event, trigger or score's bound depends. Faulty rules are left out. */
export function columnsRead(rules: Rules): Set<string> {
  const rows = ["Actions", "Events"].flatMap((table) => unlessRefused(() => rules.draft.table(table).rows) ?? []);
  const { timed, tested } = triggersOf(rules);
  const all = [
    ...rows.flatMap((row) => unlessRefused(() => readRule(rules, row)) ?? []),
    ...[...timed, ...tested].map(({ rule }) => rule),
  ];
  const amounts = [
    ...all.flatMap(amountsOfRule),
    ...tested.map(({ test }) => test),
    ...listedScores(rules).flatMap(({ lowest, highest }) => [lowest, highest]),
  ];
  const refs = [
    ...amounts.flatMap((amount) => (amount ? namesIn(amount) : [])).flatMap(refsIn),
    ...all.flatMap(({ score }) => score ?? []),
  ];
  return new Set(refs.flatMap(({ path, column }) => [...path, column]));
}
