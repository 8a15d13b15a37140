import { oncePer, unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { EffectStep, Ref, Term } from "../language/syntax.ts";
import { allSteps, refsChangedBy, refsIn } from "../language/syntax.ts";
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

export function stepsOfRule({ effects }: Rule): EffectStep[] {
  return [...effects.values()].flatMap((effect) => allSteps(effect.steps));
}

function amountsOfRule(rule: Rule): MaybeAmount[] {
  return [rule.dice?.amount, rule.against?.amount, ...rule.needs, ...stepsOfRule(rule).flatMap(amountsOfStep)];
}

function refsOfAmounts(amounts: readonly MaybeAmount[]): Ref[] {
  return amounts.flatMap((amount) => (amount ? namesIn(amount) : [])).flatMap(refsIn);
}

/** The columns that a rule uses of the row that its Detail names, as in `Detail's Might -1`. Most rules have none. */
export const columnsThroughDetail = oncePer((rule: Rule): string[] => {
  const named = (step: EffectStep): Ref[] => {
    if (step.kind === "story") return step.parts.flatMap((part) => (typeof part === "string" ? [] : refsIn(part)));
    return step.kind === "list" ? [{ path: step.row, column: "Name" }] : [];
  };
  const inSteps = stepsOfRule(rule).flatMap((step) => [...refsChangedBy(step), ...named(step)]);
  const refs = [...refsOfAmounts(amountsOfRule(rule)), ...inSteps, ...(rule.score ? [rule.score] : [])];
  return refs.flatMap(({ path: [first, next], column }) => (first === "Detail" ? (next ?? column) : []));
});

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
  const refs = [...refsOfAmounts(amounts), ...all.flatMap(({ score }) => score ?? [])];
  return new Set(refs.flatMap(({ path, column }) => [...path, column]));
}
