import type { Effect, EffectStep, StoryPart, StoryVerb } from "../language/syntax.ts";
import { allSteps, isDetail } from "../language/syntax.ts";
import type { Bindings, Expression } from "./bindings.ts";
import type { Move } from "./moves.ts";
import { moveFor } from "./moves.ts";
import type { Slot } from "./slots.ts";

export interface LoadedMove {
  kind: "move";
  move: Move;
  slots: Slot[];
  amounts: Expression[];
  options?: undefined;
}

export interface StoryStep {
  kind: "story";
  verb?: StoryVerb;
  parts: readonly StoryPart[];
  options?: undefined;
}

export type BranchStep =
  | { kind: "either"; options: LoadedStep[][] }
  | { kind: "if"; test: Expression; words: string; options: LoadedStep[][] };

/** A step of an effect whose cells have been read for one roll. */
export type LoadedStep = LoadedMove | StoryStep | BranchStep;

function loadStep(bindings: Bindings, step: EffectStep): LoadedStep {
  switch (step.kind) {
    case "story":
      for (const part of step.parts)
        if (typeof part !== "string" && part.kind === "cell" && !isDetail(part.ref)) bindings.loadText(part.ref);
      return step;
    case "either":
      return { kind: "either", options: step.options.map((option) => loadEffect(bindings, option)) };
    case "if": {
      const test = bindings.load(step.test);
      const decided = bindings.decided(test);
      const yes = decided === false ? [] : loadEffect(bindings, step.options[0]);
      const no = decided === true ? [] : loadEffect(bindings, step.options[1]);
      return { kind: "if", test, words: step.words, options: [yes, no] };
    }
    default: {
      const move = moveFor(step);
      const slots = move.load(bindings);
      for (const slot of slots) slot.mayChange = true;
      return { kind: "move", move, slots, amounts: move.amounts.map((amount) => bindings.load(amount)) };
    }
  }
}

/** Reads every cell that an effect could need, so that a faulty one refuses before the dice. */
export function loadEffect(bindings: Bindings, effect: Effect): LoadedStep[] {
  return effect.map((step) => loadStep(bindings, step));
}

/** Whether an effect could tell the actor something. Its roll then has no reroll, which could not take that back. */
export function mayLearn(steps: readonly LoadedStep[]): boolean {
  return allSteps(steps).some((step) => step.kind === "story" && step.verb === "Learn");
}

/** Without repeats. */
export function slotsChangedBy(steps: readonly LoadedStep[], found: Slot[] = []): Slot[] {
  for (const step of steps) {
    if (step.kind === "move") for (const slot of step.slots) if (!found.includes(slot)) found.push(slot);
    if (step.options) for (const option of step.options) slotsChangedBy(option, found);
  }
  return found;
}
