import { groupBy, nonEmpty, total } from "../../common/lists.ts";
import { listed, nameKey, sentences } from "../../common/text.ts";
import { type Amount, hasDice, type Relation } from "../../dice/amount.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import { tidyChance } from "../../dice/distribution.ts";
import { relationWords } from "../../dice/notation.ts";
import { spanOf } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { CHECK_VALUES, type Term } from "../language/syntax.ts";
import { bonusesFor } from "../model/bonuses.ts";
import { conditionModifiersFor } from "../model/conditions.ts";
import type { Modifier } from "../model/modifier.ts";
import { bestFirst, type Outcome } from "../model/outcomes.ts";
import { asksFor, type Rule, readsDc } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { diceIn, readNumber, scoresAmong } from "../model/scores.ts";
import { triggersSetOff } from "../turn/triggers.ts";
import { Bindings, type Particulars, rangeOf } from "./bindings.ts";
import { type CheckResult, type CheckTerms, readyCheck } from "./check.ts";
import { type ReadyStep, readyEffect, slotsChangedBy } from "./moves.ts";
import type { CellOf, Odds, PreparedRoll } from "./prepared-roll.ts";
import { described } from "./prepared-roll.ts";
import { previewEffect } from "./preview.ts";
import type { Describe } from "./result.ts";
import { type EffectResult, runEffect, storeValues } from "./run.ts";
import { stakesOf } from "./stakes.ts";
import { isAtLowest } from "./status.ts";

const STORY_LENGTH = 2_000;
const ODDS_STEPS = 400_000;
const DONE: Outcome = { name: "", countsAs: "Success" };

/** One actor's try at a rule. */
export interface Attempt extends Particulars {
  /** The GM's DC, or a reroll's. It replaces Against. */
  dc?: number;
  /** The GM's modifier. */
  modifier?: number;
  /** A reroll's score and bonuses, in place of today's. */
  score?: Modifier[];
  /** An effect that comes before any outcome's. */
  cost?: Rule;
}

function checkNeed(stage: Bindings, rule: Rule, need: Amount<Term>): void {
  const needs: Field = (rule.row as Row).field("Needs");
  const value = (amount: Amount<Term>): number => {
    const bound = stage.bind(amount);
    if (hasDice(bound)) needs.refuse("reads a column that holds dice, but it is checked before any roll: take it out.");
    return rangeOf(bound, stage.values, needs.fail)[0];
  };
  if (value(need)) return;
  if (need.kind === "name" && need.name.kind === "detail")
    stage.order
      .field("Detail")
      .refuse(`must name ${listed(need.name.options, "or")} for ${rule.name}: type one of them.`, "unmet");
  const subject = need.kind === "operation" && need.left.kind === "name" ? need.left.name : undefined;
  if (need.kind === "operation" && (subject?.kind === "value" || subject?.kind === "cell")) {
    const cell = subject.kind === "cell" ? stage.cellAt(subject.ref) : undefined;
    const name = subject.kind === "value" ? subject.name : stage.label(cell as CellOf);
    const field = cell ? cell[0].field(cell[1]) : stage.order.field(name);
    const wanted = `${relationWords(need.operator as Relation)} ${value(need.right)}`;
    field.refuse(
      `has ${name} at ${value(need.left)}, but ${rule.name} needs ${wanted}: change that or the order.`,
      "unmet",
    );
  }
  needs.refuse(
    `is not met (${needs.text()}): choose another ${rule.uses.has("Target") ? "target or " : ""}action.`,
    "unmet",
  );
}

/** The stage for a rule, once the order has all that the rule needs and passes its Needs. */
export function stageRule(rules: Rules, rule: Rule, actor: Row, order: Particulars): Bindings {
  const stage = new Bindings(rules, actor, order);
  if (rule.uses.has("Amount") && order.amount === undefined)
    order.field("Amount").refuse(`is empty: type ${asksFor(rule, "Amount") ?? "an amount"}.`);
  for (const need of rule.needs) checkNeed(stage, rule, need);
  if (rule.uses.has("Detail") && !order.detail)
    order.field("Detail").refuse(`is empty: name the column that ${rule.name} changes.`);
  return stage;
}

function checkTerms(stage: Bindings, rule: Rule, attempt: Attempt): CheckTerms {
  const { rules, actor } = stage;
  const cell = rule.score && stage.cellAt(rule.score);
  const scoreDice = cell && diceIn(...cell);
  if (cell) stage.reads.push(cell);
  if (scoreDice && rules.outcomes().uses.has("Score"))
    cell[0].field(cell[1]).reject("but this game's outcomes compare with Score: type a number.");
  const modifiers = (row: Row, subjects: readonly string[]): Modifier[] => {
    const fromConditions = conditionModifiersFor(rules, row, subjects);
    if (fromConditions.length > 0) stage.reads.push([row, CONDITIONS]);
    return [...bonusesFor(rules, row, subjects), ...fromConditions];
  };
  const onScore = ([row, column]: CellOf): Modifier[] => (row.table === rules.roster ? modifiers(row, [column]) : []);
  const score = attempt.score ?? [
    ...(cell && !scoreDice ? [{ label: stage.label(cell), value: readNumber(rules, ...cell) }] : []),
    ...(attempt.modifier ? [{ label: "modifier", value: attempt.modifier }] : []),
    ...modifiers(actor, ["", rule.name, ...(cell?.[0] === actor ? [cell[1]] : [])]),
    ...(cell && cell[0] !== actor ? onScore(cell) : []),
  ];

  function difficulty(): CheckTerms["dc"] {
    if (attempt.dc !== undefined) return attempt.dc;
    if (rule.against) return { ...rule.against, amount: stage.bind(rule.against.amount, actor, onScore) };
    const tier = rules.tiers()[Number(attempt.tier) - 1];
    return tier?.dc ?? attempt.field("DC").refuse(`is empty: type the DC for ${rule.name}.`);
  }
  return { score, scoreDice, dc: readsDc(rule) ? difficulty() : undefined, die: attempt.field("Die") };
}

/** What the story does not say by itself: a Detail that it leaves out, steps that came to nothing, and scores that fell. */
function storyOf(stage: Bindings, rule: Rule, { values, stories, tried }: EffectResult, isOrdered: boolean): string {
  const { rules, order } = stage;
  const isSaid = (text: string): boolean => stories.some((story) => nameKey(story).includes(nameKey(text)));
  const unmoved = tried.filter((slot) => values[slot] === stage.values[slot]);
  const movesTarget = (slot: string): boolean =>
    stage.cells.get(slot)?.[0] === order.target && typeof values[slot] === "number" && !unmoved.includes(slot);
  const stuck = scoresAmong(stage, unmoved).filter(({ score }) => score.lowest && score.highest);
  const fallen = scoresAmong(stage, tried).filter(
    ({ slot, cell, score }) =>
      score.status && Number(values[slot]) < Number(stage.values[slot]) && isAtLowest(rules, cell[0], score),
  );
  return sentences(
    ...stories,
    order.target && !isSaid(order.target.name) && !tried.some(movesTarget) && `Target: ${order.target.name}`,
    order.detail && !rule.uses.has("Detail") && !isSaid(order.detail) && `Detail: ${order.detail}`,
    isOrdered && stories.length === 0 && tried.length > 0 && unmoved.length === tried.length && "Nothing changed",
    isOrdered && listed(stuck.map(({ slot, cell }) => `${stage.label(cell)} stays at ${values[slot]}`)),
    ...fallen.map(({ slot, cell, score }) => `${stage.label(cell)} is at ${values[slot]} (${score.status})`),
  ).slice(0, STORY_LENGTH);
}

/** The plan for one check and its effects, whether it is an action, an event, a reroll, a trigger or a clock. */
export function prepareRule(rules: Rules, rule: Rule, actor: Row, attempt: Attempt): PreparedRoll {
  const stage = stageRule(rules, rule, actor, attempt);
  const terms = rule.dice && checkTerms(stage, rule, attempt);
  const check = rule.dice && terms && readyCheck(stage, rule.dice, rule.uses, terms);
  const outcomes = check ? bestFirst(rules.outcomes().all) : [DONE];
  const cost = attempt.cost?.effects.get("");
  const paid = cost ? readyEffect(stage, cost.steps) : [];
  const standIn = asksFor(rule, "Detail");
  const effects = new Map(
    outcomes.map((outcome) => [
      outcome,
      [...paid, ...readyEffect(stage, rule.effects.get(outcome.name)?.steps ?? [], standIn)],
    ]),
  );
  const effectOf = (outcome: Outcome): ReadyStep[] => effects.get(outcome) ?? [];

  // An effect that reads Margin is told for the margins that give its outcome, and not for all that the dice can give.
  const falls = rule.uses.has("the check in an effect") ? check?.falls() : undefined;
  const previews = new Map(
    outcomes.map((outcome) => {
      const own = falls?.filter((fall) => fall.outcome === outcome);
      if (own?.length === 0) return [outcome, []];
      const ranges = own
        ? new Map(CHECK_VALUES.map((name) => [name, spanOf(own.map(({ values }) => Number(values[name])))]))
        : check?.ranges;
      const { fail } = rule.effects.get(outcome.name)?.field ?? cost?.field ?? attempt.field("Action");
      return [
        outcome,
        previewEffect(stage, effectOf(outcome), { values: stage.values, ranges: ranges ?? new Map() }, fail),
      ];
    }),
  );
  const touches = slotsChangedBy([...effects.values()].flat()).map((slot) => stage.cells.get(slot) as CellOf);
  const [reads, about] = [[...stage.reads], [...stage.rows]];

  function odds(shared?: Budget): Odds {
    const all = check ? check.falls(shared) : [{ outcome: DONE, values: stage.values, chance: 1 }];
    if (!all) return { check: check?.shown, outcomes: [] };
    const chanceOf = (some: readonly CheckResult[]): number => tidyChance(total(some.map(({ chance }) => chance)));
    const successes = (some: readonly CheckResult[]): CheckResult[] =>
      some.filter(({ outcome }) => outcome.countsAs === "Success");
    const branches = outcomes
      .map((outcome) => ({
        outcome,
        effect: effectOf(outcome),
        worlds: all.filter((fall) => fall.outcome === outcome),
      }))
      .filter(({ worlds }) => worlds.length > 0);
    // A reroll keeps the Against roll, so its two tries are alike only against the same DC.
    const twice = (some: CheckResult[]): number =>
      chanceOf(some) * (1 - (1 - chanceOf(successes(some)) / chanceOf(some)) ** 2);
    const mayReroll = check && !attempt.cost && !rules.setting("Reroll cost").blank;
    const budget = new Budget(ODDS_STEPS, shared);
    return {
      success: check && chanceOf(successes(all)),
      withReroll: mayReroll
        ? tidyChance(total([...groupBy(all, ({ values }) => values.DC).values()].map(twice)))
        : undefined,
      check: check?.shown,
      stakes: unlessTooLarge(() => stakesOf(stage, branches, budget)),
      outcomes: branches.map((branch) => ({
        name: branch.outcome.name || "Done",
        countsAs: check && branch.outcome.countsAs,
        chance: chanceOf(branch.worlds),
        effects: previews.get(branch.outcome) ?? [],
        triggers: rules.draft.manifest.rivals ? nonEmpty(triggersSetOff(stage, branch, budget)) : undefined,
      })),
    };
  }

  function roll(recorder: DiceRecorder): Describe {
    const rolled = check?.roll(recorder);
    const outcome = rolled?.outcome ?? DONE;
    const after = runEffect(effectOf(outcome), rolled?.values ?? stage.values, recorder);
    storeValues(stage, after);
    const { tier, detail, amount } = attempt;
    const dc = terms?.dc === undefined ? undefined : Number(rolled?.values.DC);
    return described({
      action: rule.name,
      outcome: outcome.name || "Done",
      countsAs: rolled && outcome.countsAs,
      story: storyOf(stage, rule, after, rule.row !== undefined),
      check: rolled?.check,
      terms: terms && { tier, dc, detail, amount, score: terms.score },
    });
  }

  return { action: rule.name, touches, reads, target: attempt.target, about, odds, roll };
}
