import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { grouped, rounded, signed } from "../../common/text.ts";
import { evaluate } from "../../dice/amount.ts";
import { bounding, endsOf } from "../../dice/arithmetic.ts";
import { everyChoice } from "../../dice/distribution.ts";
import { type Range, spanOf } from "../../dice/range.ts";
import type { Fail } from "../../dice/tokens.ts";
import { checkRoomFor } from "../model/conditions.ts";
import { type Bindings, rangeOfName, type Values, type Variable } from "./bindings.ts";
import { type Move, type ReadyStep, slotsChangedBy } from "./moves.ts";
import type { CellOf } from "./prepared-roll.ts";

/** What is known of the slots part way through an effect. */
interface Prospect {
  /** A slot that is not in `ranges` has this value. A text has the longest that it could. */
  values: Values;
  ranges: ReadonlyMap<string, Range>;
}

/** Stands in `ranges` for a text that depends on the dice. */
const UNSETTLED: Range = [0, 1];

export function rangeText([least, most]: Range, write: (value: number) => string = String): string {
  return least === most ? write(least) : `${write(least)} to ${write(most)}`;
}

/**
 * Says in plain words what an effect can do from these values. It fails on anything that some roll of the dice would
 * make impossible, so that an order is never refused after its dice have been seen.
 */
export function previewEffect(stage: Bindings, effect: readonly ReadyStep[], start: Prospect, fail: Fail): string[] {
  let now = start;
  const rangeIn = (slot: string, { values, ranges } = now): Range =>
    ranges.get(slot) ?? spanOf([values[slot] as number]);
  const arithmetic = bounding<Variable>((name) => rangeOfName(name, now.values, now.ranges), fail);
  const labelOf = (slot: string): string => stage.label(stage.cells.get(slot) as CellOf);

  function settle(slot: string, value: number | string, range?: Range): void {
    const ranges = new Map(now.ranges);
    if (range && range[0] !== range[1]) ranges.set(slot, range);
    else ranges.delete(slot);
    now = { values: { ...now.values, [slot]: value }, ranges };
  }

  function textMove(step: Move, results: Range[]): string[] {
    const [slot = ""] = step.changes;
    const text = String(
      step.apply(
        now.values,
        results.map(([, most]) => most),
      )[slot],
    );
    checkRoomFor(stage.rules, stage.cells.get(slot) as CellOf, text);
    const isIdle = text === now.values[slot] && !now.ranges.has(slot);
    settle(slot, text, now.ranges.get(slot));
    return isIdle ? [] : [String(step.words?.(results))];
  }

  /** A move only ever rises or only ever falls with each number that it reads, so its extremes are at their ends. */
  function numberMove(step: Move, results: Range[]): string[] {
    const open = unique([...step.changes, ...step.reads]).filter((slot) => now.ranges.has(slot));
    const corners = everyChoice([...results, ...open.map((slot) => rangeIn(slot))].map(endsOf)).map(([ends]) => {
      const values = {
        ...now.values,
        ...Object.fromEntries(open.map((slot, n) => [slot, Number(ends[results.length + n])])),
      };
      return { values, after: step.apply(values, ends) };
    });
    return step.changes.map((slot) => {
      const next = spanOf(corners.map(({ after }) => after[slot] as number));
      const moved = spanOf(corners.map(({ values, after }) => rounded(Number(after[slot]) - Number(values[slot]))));
      if (next.some((value) => Math.abs(value) > LIMITS.number))
        fail(`could take ${labelOf(slot)} past ${grouped(LIMITS.number)}: use smaller numbers.`);
      settle(slot, next[0], next);
      if (moved.every((by) => by === 0))
        return `${labelOf(slot)} stays ${next[0] === next[1] ? `at ${next[0]}` : "as it is"}`;
      return step.sets ? `${labelOf(slot)} becomes ${rangeText(next)}` : `${labelOf(slot)} ${rangeText(moved, signed)}`;
    });
  }

  /** The words for each option, leaving the slots as any of them could. */
  function branches(options: readonly ReadyStep[][]): string[] {
    const before = now;
    const tried = options.map((option) => {
      now = before;
      return { words: preview(option).join(", ") || "nothing", after: now };
    });
    for (const slot of slotsChangedBy(options.flat())) {
      const texts = unique(tried.map(({ after }) => after.values[slot])).filter((value) => typeof value === "string");
      const [longest] = texts.sort((a, b) => b.length - a.length);
      const isOpen = texts.length > 1 || tried.some(({ after }) => after.ranges.has(slot));
      if (longest !== undefined) settle(slot, longest, isOpen ? UNSETTLED : undefined);
      else {
        const range = spanOf(tried.flatMap(({ after }) => rangeIn(slot, after)));
        settle(slot, range[0], range);
      }
    }
    return tried.map(({ words }) => words);
  }

  function told(part: Extract<ReadyStep, { kind: "story" }>["parts"][number]): string {
    if (typeof part === "string") return part;
    const open = part.slots.map((slot) => now.ranges.get(slot)).find((range) => range && range !== UNSETTLED);
    return open ? rangeText(open) : part.text(now.values);
  }

  function preview(steps: readonly ReadyStep[] = []): string[] {
    return steps.flatMap((step) => {
      if (step.kind === "story") return step.parts.map(told).join("");
      if (step.kind === "either") return `Even odds: ${branches(step.options).join(" / ")}`;
      if (step.kind === "move")
        return (step.words ? textMove : numberMove)(
          step,
          step.amounts.map((amount) => evaluate(amount, arithmetic)),
        );
      const [least, most] = evaluate(step.test, arithmetic);
      if (least === most) return preview(step.options[least ? 0 : 1]);
      const [yes, no] = branches(step.options);
      return `If ${step.words}: ${yes}${step.options[1]?.length ? `; otherwise ${no}` : ""}`;
    });
  }

  return preview(effect);
}
