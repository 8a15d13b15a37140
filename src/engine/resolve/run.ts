import type { DiceRecorder } from "../../dice/dice.ts";
import { type Bindings, type Values, worth } from "./bindings.ts";
import type { ReadyStep } from "./moves.ts";
import type { CellOf } from "./prepared-roll.ts";

export interface EffectResult {
  values: Values;
  stories: string[];
  /** The slots that a step tried to change, whether or not they moved. */
  tried: string[];
}

/** Steps run from left to right, each on the values that the ones before have left. */
export function runEffect(effect: readonly ReadyStep[], start: Values, recorder: DiceRecorder): EffectResult {
  const values = { ...start };
  const stories: string[] = [];
  const tried = new Set<string>();
  const run = (steps: readonly ReadyStep[] = []): void => {
    for (const step of steps) {
      if (step.kind === "story")
        stories.push(step.parts.map((part) => (typeof part === "string" ? part : part.text(values))).join(""));
      else if (step.kind === "either") run(step.options[recorder.pick(step.options.length) - 1]);
      else if (step.kind === "if") run(step.options[worth(step.test, values, recorder) ? 0 : 1]);
      else {
        const results = step.amounts.map((amount) => worth(amount, values, recorder));
        Object.assign(values, step.apply(values, results));
        for (const slot of step.changes) tried.add(slot);
      }
    }
  };
  run(effect);
  return { values, stories, tried: [...tried] };
}

/** Sets the cells that an effect has changed. */
export function storeValues(stage: Bindings, { values, tried }: EffectResult): void {
  for (const slot of tried) {
    const [row, column] = stage.cells.get(slot) as CellOf;
    const [before, after = ""] = [stage.values[slot], values[slot]];
    if (typeof after === "number") row.shift(column, Number(before), after);
    else if (after !== before) row.set(column, after);
  }
}
