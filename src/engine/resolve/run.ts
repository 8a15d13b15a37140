import { nameKey } from "../../common/text.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import type { Row } from "../../tables/table.ts";
import type { Bindings } from "./bindings.ts";
import { clear } from "./checkboxes.ts";
import type { LoadedStep, StoryStep } from "./load-effect.ts";
import { addNewRows } from "./new-rows.ts";
import { isOwnerCell, ordersLostWith } from "./set-text.ts";
import type { Slot, Value, Values } from "./slots.ts";

export interface EffectResult {
  values: Values;
  /** Each story that was reached, with the values at that point. */
  stories: { step: StoryStep; values: Values }[];
  /** The slots that a step tried to change, whether or not they moved. */
  tried: Slot[];
  /** The slots whose texts were put in others. */
  copied: Slot[];
  /** The rows that it made, by their stand-ins. */
  made: ReadonlyMap<Row, Row>;
}

const NONE_MADE: EffectResult["made"] = new Map();

function runSteps(
  bindings: Bindings,
  steps: readonly LoadedStep[],
  recorder: DiceRecorder,
  result: EffectResult,
): void {
  const { values, stories, tried } = result;
  for (const step of steps) {
    if (step.kind === "story") stories.push({ step, values: values.slice() });
    else if (step.kind === "move") {
      const results = step.amounts.map((amount) => bindings.numberOf(amount, values, recorder));
      step.move.apply(values, results, step.slots, bindings);
      for (const slot of step.slots) if (!tried.includes(slot)) tried.push(slot);
      const source = step.move.source?.(bindings);
      if (source && !result.copied.includes(source)) result.copied.push(source);
    } else {
      const taken =
        step.kind === "either"
          ? recorder.pick(step.options.length) - 1
          : bindings.numberOf(step.test, values, recorder)
            ? 0
            : 1;
      runSteps(bindings, step.options[taken] ?? [], recorder, result);
    }
  }
}

/** Runs the steps from left to right, each on the values left by those before, and stores the changes in the draft. */
export function runEffect(
  bindings: Bindings,
  steps: readonly LoadedStep[],
  start: Values,
  recorder: DiceRecorder,
): EffectResult {
  const result: EffectResult = { values: start.slice(), stories: [], tried: [], copied: [], made: NONE_MADE };
  const { rules, slots } = bindings;
  runSteps(bindings, steps, recorder, result);
  if (slots.newRows.length > 0) result.made = addNewRows(bindings, result.values);
  for (const slot of result.tried) {
    const value = result.values[slot.index] as Value;
    slots.store(slot, value, result.made.get(slot.row));
    if (slot.kind === "words" && isOwnerCell(rules, slot) && nameKey(String(value)) !== nameKey(slot.text ?? ""))
      for (const [row, column] of ordersLostWith(rules, slot.row)) clear(row, column);
  }
  return result;
}
