import { attempt, orRefuse, unlessRefused } from "../../common/refusal.ts";
import { constant, namesIn } from "../../dice/amount.ts";
import { isBlank } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { parseAmountIn } from "../language/effects.ts";
import { OWNER } from "../language/known-names.ts";
import { allSteps } from "../language/syntax.ts";
import { Vocabulary } from "../language/vocabulary.ts";
import { isDone, ownerOf, ownersOf } from "../model/owners.ts";
import { type Rule, ruleOfEffect } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { readNumber, stageFor } from "../model/scores.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { reworded } from "../resolve/prepared-roll.ts";
import { endingOf, isInPlay } from "../resolve/status.ts";
import type { Step } from "./step.ts";

/** A longer clock's bar is drawn to scale. */
const BAR_LENGTH = 12;

export function progressOf(rules: Rules, clock: Row): { progress: number; size: number } {
  return { size: readNumber(rules, clock, "Size"), progress: readNumber(rules, clock, "Progress") };
}

/** `●●●○○○`, or "" while either number is faulty. It looks full or empty only if it is. */
export function barOf(clock: Row): string {
  const [progress, size = 0] = [
    isBlank(clock.value("Progress")) ? 0 : numberIn(clock.value("Progress")),
    numberIn(clock.value("Size")),
  ];
  if (progress === undefined || size < 1) return "";
  const length = Math.min(Math.floor(size), BAR_LENGTH);
  const scaled = Math.max(1, Math.min(length - 1, Math.round((progress / size) * length)));
  const filled = progress >= size ? length : progress <= 0 ? 0 : scaled;
  return "●".repeat(filled) + "○".repeat(length - filled);
}

/** Its effects are on its owner. With none, they can only be story. */
function planOn(rules: Rules, clock: Row, rule: Rule): PreparedRoll {
  const owner = ownerOf(rules, clock);
  return prepareRule(rules, rule, owner ?? clock, {
    ...stageFor(rules, clock).order,
    target: owner && clock,
    field: () => clock.field(OWNER),
  });
}

function planTick(rules: Rules, clock: Row): PreparedRoll {
  const field = clock.field("Each turn");
  const words = new Vocabulary(rules, field, new Set(), { values: [] });
  const amount = typeof field.raw === "number" ? constant(Number(field.whole())) : parseAmountIn(words);
  const cell = { path: ownerOf(rules, clock) ? ["Target"] : [], column: "Progress" };
  const effects: Rule["effects"] = new Map([["", { steps: [{ kind: "shift", cell, amount }], field }]]);
  const { target: _, ...plan } = planOn(rules, clock, { name: "Time passes", effects, needs: [], uses: words.uses });
  // The amount is read from the owner's row, but the entry is the clock's own.
  const about = namesIn(amount).length > 0 ? ownersOf(rules, clock) : [];
  return reworded({ ...plan, about }, (result) => ({ ...result, story: "" }));
}

function planFilling(rules: Rules, clock: Row): PreparedRoll {
  const rule = ruleOfEffect(rules, `${clock.name} is full`, clock.field("When full"));
  const isStory = allSteps(rule.effects.get("")?.steps ?? []).every(
    ({ kind }) => kind === "story" || kind === "either",
  );
  if (!isStory && !ownerOf(rules, clock))
    clock.field(OWNER).refuse("is empty, but When full is more than story: choose whose clock it is.");
  const plan = planOn(rules, clock, rule);
  return {
    ...plan,
    touches: [...plan.touches, [clock, "Done"]],
    always: () => clock.set("Done", `${rules.turnName} ${rules.turn}`),
  };
}

/** What a clock does now that it is full, or nothing if it is not, or has done it. */
export function fillingOf(rules: Rules, clock: Row): Step | undefined {
  const isDue = attempt(() => {
    const { progress, size } = progressOf(rules, clock);
    return progress >= size && !endingOf(rules, clock);
  });
  if (isDone(clock) || isDue === false) return undefined;
  const actor = unlessRefused(() => ownerOf(rules, clock)) ?? clock;
  const plan = (): PreparedRoll => {
    orRefuse(isDue);
    checkName(clock);
    return planFilling(rules, clock);
  };
  return {
    kind: "clock",
    actor: isDue === true ? actor : clock,
    why: "it has filled",
    isCancelled: () => isDone(clock),
    prepare: plan,
  };
}

/** A clock that fills as it ticks does so at once. One that is still full after that was filled by hand. */
export function* tickingClocks(rules: Rules): Iterable<Step> {
  for (const clock of rules.clocks?.rows ?? []) {
    if (isDone(clock) || !isInPlay(rules, clock)) continue;
    if (!unlessRefused(() => clock.field("Each turn").blank))
      yield { kind: "clock", actor: clock, why: "each turn", unlessIdle: true, prepare: () => planTick(rules, clock) };
    const filling = fillingOf(rules, clock);
    if (filling) yield filling;
  }
}

export function clockChecks(rules: Rules, clock: Row): (() => unknown)[] {
  return [
    () => progressOf(rules, clock),
    () => ownersOf(rules, clock),
    () => isDone(clock) || clock.field("Each turn").blank || planTick(rules, clock),
    () => isDone(clock) || planFilling(rules, clock),
  ];
}
