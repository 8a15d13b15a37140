import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { OWNER } from "../language/known-names.ts";
import { amountsOfStep, refsOfAmount, refsOfStep } from "../language/refs.ts";
import type { EffectStep, Ref } from "../language/syntax.ts";
import { allSteps, isDetail } from "../language/syntax.ts";
import type { Rule } from "./rule.ts";
import { readRule } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { listedScores } from "./scores.ts";
import { testsOf, triggersOf } from "./triggers.ts";

export function stepsOfRule({ effects }: Rule): EffectStep[] {
  return [...effects.values()].flatMap((effect) => allSteps(effect.steps));
}

function refsReadByRule(rule: Rule): Ref[] {
  const amounts = [rule.dice?.amount, rule.against?.amount, ...rule.needs, ...stepsOfRule(rule).flatMap(amountsOfStep)];
  return [...amounts.flatMap(refsOfAmount), ...(rule.score ? [rule.score] : [])];
}

/** The columns that a rule uses of the row that its Detail names, as in `Detail's Might -1`. Most rules have none. */
export const columnsThroughDetail = oncePer((rule: Rule): string[] => {
  const steps = stepsOfRule(rule);
  const setsOwner = steps.some(
    (step) => step.kind === "setText" && step.cell.column === OWNER && typeof step.to !== "string" && isDetail(step.to),
  );
  const columns = [...refsReadByRule(rule), ...steps.flatMap(refsOfStep)].flatMap(({ path: [first, next], column }) =>
    first === "Detail" ? String(next ?? column) : [],
  );
  return setsOwner ? [...columns, "Name"] : columns;
});

/** The texts that a rule's Needs allow in Detail, as in `Detail is Thule or Vega`. Most rules have no such list. */
export function listedDetails({ needs }: Rule): string[] {
  return needs.flatMap((need) => (need.kind === "name" && need.name.kind === "detail" ? need.name.options : []));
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
    ...[...timed, ...tested].flatMap(testsOf).map(({ test }) => test),
    ...listedScores(rules).flatMap(({ lowest, highest }) => [lowest, highest]),
  ];
  const refs = [...all.flatMap(refsReadByRule), ...amounts.flatMap(refsOfAmount)];
  return new Set(refs.flatMap(({ path, column }) => [...path.filter((hop) => typeof hop === "string"), column]));
}
