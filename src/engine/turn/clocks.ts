import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { hasDice } from "../../dice/amount.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { OWNER } from "../language/known-names.ts";
import { refsOfStep } from "../language/refs.ts";
import type { EffectStep } from "../language/syntax.ts";
import { isNew } from "../model/allowance.ts";
import { isDone, progressOf, tickOf, whenFullOf } from "../model/clocks.ts";
import { stepsOfRule } from "../model/columns-read.ts";
import { ownerOf, ownersOf } from "../model/owners.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { alsoSetting, reworded } from "../resolve/prepared-roll.ts";
import { NO_ORDER } from "../resolve/references.ts";
import { endingOf, isInPlay } from "../resolve/status.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";

const EACH_TURN = "each turn";
const FILLED = "it has filled";
const STUCK = "The clock could not move";

function noEffect(clock: Row): string {
  return `${clock.name} is full, but could not take effect`;
}

/** A clock's rules act for its owner, with the clock as their target. */
function prepareForOwner(rules: Rules, clock: Row, rule: Rule): PreparedRoll {
  const owner = ownerOf(rules, clock);
  return prepareRule(rules, rule, owner ?? clock, {
    detail: "",
    target: owner && clock,
    clock,
    field: () => clock.field(OWNER),
  });
}

function prepareTick(rules: Rules, clock: Row): PreparedRoll {
  const { rule, readsCells } = tickOf(rules, clock);
  const prepared = prepareForOwner(rules, clock, rule);
  // The entry is the clock's own. It involves the owners only if the amount read their numbers.
  const about = readsCells ? [...ownersOf(rules, clock), ...(prepared.about ?? [])] : [];
  return reworded({ ...prepared, target: undefined, about }, (result) => ({ ...result, story: "" }));
}

/** Whether a step needs the clock to have an owner. */
function needsOwner(step: EffectStep): boolean {
  if (step.kind === "story") return step.verb === "Learn" || step.verb === "Roll on Events";
  return step.kind === "create" || refsOfStep(step).some(({ path }) => typeof path[0] !== "object");
}

function prepareFilling(rules: Rules, clock: Row): PreparedRoll {
  const rule = whenFullOf(rules, clock);
  if (!ownerOf(rules, clock) && stepsOfRule(rule).some(needsOwner))
    clock.field(OWNER).refuse("is empty, but When full acts on an owner: choose whose clock it is.");
  const markDone = (): void => {
    if (isFull(rules, clock)) clock.set("Done", `${rules.turnName} ${rules.turn}`);
  };
  return alsoSetting(prepareForOwner(rules, clock, rule), [clock, "Done"], markDone);
}

function isFull(rules: Rules, clock: Row): boolean {
  const { progress, size } = progressOf(rules, clock);
  return progress >= size;
}

function filling(rules: Rules, clock: Row, isPreviewOnly?: true): Step {
  return {
    kind: "clock",
    actor: ownerOf(rules, clock) ?? clock,
    why: FILLED,
    failure: noEffect(clock),
    fills: clock,
    isPreviewOnly,
    // An earlier step of the chain may have set it back.
    isCancelled: () => isDone(clock) || (!isPreviewOnly && unlessRefused(() => isFull(rules, clock)) === false),
    prepare() {
      checkName(clock);
      return prepareFilling(rules, clock);
    },
  };
}

/** The step that runs a clock's When full, if it is full and not yet done. */
export function fillingOf(rules: Rules, clock: Row): Step | undefined {
  if (isDone(clock)) return undefined;
  const state = attempt(() => isFull(rules, clock));
  if (state instanceof Refusal) return refusedStep("clock", clock, EACH_TURN, state, STUCK);
  if (!state) return undefined;
  const ending = attempt(() => endingOf(rules, clock));
  if (ending instanceof Refusal) return refusedStep("clock", clock, FILLED, ending, noEffect(clock));
  return ending ? undefined : filling(rules, clock);
}

/** Whether a clock's Each turn has dice, whose lowest roll would fill it. */
function isSureToFill(rules: Rules, clock: Row): boolean {
  const bindings = new Bindings(rules, ownerOf(rules, clock) ?? clock, { ...NO_ORDER, clock });
  const amount = bindings.load(tickOf(rules, clock).amount);
  const { progress, size } = progressOf(rules, clock);
  return hasDice(amount) && progress + bindings.rangeOf(amount, clock.field("Each turn").fail)[0] >= size;
}

/** A clock that is full already was filled by typing, and goes off before it can move. A tick's own chain fills others. */
export function* tickingClocks(rules: Rules): Iterable<Step> {
  for (const clock of rules.clocks?.rows ?? []) {
    if (isDone(clock) || isNew(rules, clock) || !isInPlay(rules, clock)) continue;
    const full = fillingOf(rules, clock);
    if (full) yield full;
    if (full || unlessRefused(() => clock.field("Each turn").blank)) continue;
    const willFill = unlessRefused(() => isSureToFill(rules, clock));
    const prepare = (): PreparedRoll => prepareTick(rules, clock);
    yield { kind: "clock", actor: clock, why: EACH_TURN, failure: STUCK, skipIfNoChange: true, prepare };
    if (willFill) yield filling(rules, clock, true);
  }
}

/** For the health check. */
export function clockChecks(rules: Rules, clock: Row): (() => unknown)[] {
  return [
    () => progressOf(rules, clock),
    () => ownersOf(rules, clock),
    () => isDone(clock) || clock.field("Each turn").blank || prepareTick(rules, clock),
    () => isDone(clock) || prepareFilling(rules, clock),
  ];
}
