// What a loaded effect could do, whatever the dice.

import { total } from "../../common/lists.ts";
import type { StoryVerb } from "../language/syntax.ts";
import type { Bindings } from "./bindings.ts";
import type { LoadedStep } from "./load-effect.ts";
import { newRowIn } from "./new-rows.ts";
import type { Slot } from "./slots.ts";

/** The most rows that one run of an effect could make. */
export function mostRowsMade(bindings: Bindings, steps: readonly LoadedStep[]): number {
  const most = (step: LoadedStep): number => {
    if (step.kind === "move") return Number(newRowIn(bindings, step.slots[0]) !== undefined);
    return Math.max(0, ...(step.options ?? []).map((option) => mostRowsMade(bindings, option)));
  };
  return total(steps.map(most));
}

export function hasVerb(steps: readonly LoadedStep[], verb: StoryVerb): boolean {
  return steps.some((step) =>
    step.kind === "story" ? step.verb === verb : step.options?.some((each) => hasVerb(each, verb)),
  );
}

/** Whether an effect could tell the actor something. Its roll then has no reroll, which could not take that back. */
export function mayLearn(steps: readonly LoadedStep[]): boolean {
  return hasVerb(steps, "Learn");
}

/** Without repeats. */
export function slotsChangedBy(steps: readonly LoadedStep[], found: Slot[] = []): Slot[] {
  for (const step of steps) {
    if (step.kind === "move") for (const slot of step.slots) if (!found.includes(slot)) found.push(slot);
    if (step.options) for (const option of step.options) slotsChangedBy(option, found);
  }
  return found;
}
