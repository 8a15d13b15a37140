import { LIMITS } from "../../common/limits.ts";
import { oncePer, refuse, unlessRefused } from "../../common/refusal.ts";
import { grouped, rounded } from "../../common/text.ts";
import type { Arithmetic } from "../../dice/amount.ts";
import { evaluate, namesIn } from "../../dice/amount.ts";
import { Bounding } from "../../dice/arithmetic.ts";
import type { Range } from "../../dice/range.ts";
import { spanOf } from "../../dice/range.ts";
import type { Fail } from "../../dice/tokens.ts";
import { Conditions, checkConditionCount } from "../language/conditions.ts";
import type { Bindings, Ranges, Variable } from "./bindings.ts";
import { slotsReadByLimits } from "./limits.ts";
import type { BranchStep, LoadedMove, LoadedStep, StoryStep } from "./load-effect.ts";
import { slotsChangedBy } from "./loaded-steps.ts";
import type { Known, Move } from "./move.ts";
import type { Slot, Value } from "./slots.ts";
import { isSameValue } from "./slots.ts";

/** What one step could do. */
export type Possibility =
  | { kind: "number"; step: LoadedMove; slot: Slot; next: Range; moved: Range }
  | { kind: "text"; step: LoadedMove; results: Range[]; after: Known }
  | { kind: "story"; step: StoryStep; known: Known }
  | { kind: "branch"; step: BranchStep; options: Possibility[][] };

/** Stands in `ranges` for a text that depends on the dice. */
export const UNKNOWN_TEXT: Range = [0, 1];

/** Every way to take one end of each range. */
function cornersOf(ranges: readonly Range[]): number[][] {
  let corners = [ranges.map(([least]) => least)];
  ranges.forEach(([least, most], n) => {
    if (least !== most)
      corners = corners.concat(corners.map((corner) => corner.map((end, at) => (at === n ? most : end))));
  });
  return corners;
}

/** Refuses a list that its cell could not hold, or that could not be read back. */
function checkRoomFor({ row, column }: Slot, value: Value): void {
  const fail = (problem: string): never => row.field(column).refuse(problem);
  if (String(value).length > LIMITS.listLength)
    fail(`would hold more than ${grouped(LIMITS.listLength)} characters: shorten it.`);
  if (value instanceof Conditions) checkConditionCount(value.all.length, fail);
}

/** Walks an effect with a range in place of each roll. */
class RangeWalk {
  private readonly arithmetic: Arithmetic<Range, Variable>;

  constructor(
    private readonly bindings: Bindings,
    private known: Known,
    private readonly fail: Fail,
  ) {
    // One arithmetic for the whole effect, so that all of its dice count against the limit together.
    this.arithmetic = new Bounding((name) => bindings.rangeOfName(name, this.known.values, this.known.ranges), fail);
  }

  steps(steps: readonly LoadedStep[], found: Possibility[] = []): Possibility[] {
    for (const step of steps) {
      if (step.kind === "story") found.push({ kind: "story", step, known: this.known });
      else if (step.kind === "move") {
        const results = step.amounts.map((amount) => evaluate(amount, this.arithmetic));
        if (step.slots.every(({ kind }) => kind === "number")) this.numberMove(step, results, found);
        else this.textMove(step, results, found);
      } else {
        const [least, most] = step.kind === "if" ? evaluate(step.test, this.arithmetic) : [0, 1];
        if (least === most) this.steps(step.options[least ? 0 : 1] ?? [], found);
        else found.push({ kind: "branch", step, options: this.branches(step.options) });
      }
    }
    return found;
  }

  private update(index: number, value: Value, range: Range | undefined): void {
    const values = this.known.values.slice();
    const ranges = this.known.ranges.slice();
    values[index] = value;
    ranges[index] = range && range[0] !== range[1] ? range : undefined;
    this.known = { values, ranges };
  }

  private textMove(step: LoadedMove, results: Range[], found: Possibility[]): void {
    const { values, ranges } = this.known;

    const after = values.slice();
    step.move.apply(
      after,
      results.map(([, most]) => most),
      step.slots,
      this.bindings,
    );
    for (const slot of step.slots) checkRoomFor(slot, after[slot.index] as Value);
    const source = step.move.source?.(this.bindings);
    const copiesUnknown = source !== undefined && ranges[source.index] !== undefined;
    const mayChange =
      copiesUnknown || step.slots.some(({ index }) => ranges[index] || !isSameValue(after[index], values[index]));
    this.known = { values: after, ranges };
    // A list stays unknown once it is, but a text that is set is as well known as its source.
    for (const { index } of copiesUnknown || step.text !== undefined ? step.slots : [])
      this.update(index, after[index] as Value, copiesUnknown ? UNKNOWN_TEXT : undefined);
    if (mayChange) found.push({ kind: "text", step, results, after: this.known });
  }

  /** A move is monotonic in each number that it reads, so its extremes are found at the corners of their ranges. */
  private numberMove(step: LoadedMove, results: Range[], found: Possibility[]): void {
    const { values, ranges } = this.known;
    const slots = slotsChangedBy([step]);
    const open = [...slots.map(({ index }) => index), ...slotsReadByLimits(slots)].filter(
      (index, n, all) => ranges[index] && all.indexOf(index) === n,
    );
    const corners = cornersOf([...results, ...open.map((index) => ranges[index] as Range)]).map((ends) => {
      const before = values.slice();
      open.forEach((index, n) => {
        before[index] = ends[results.length + n] as number;
      });
      const after = before.slice();
      step.move.apply(after, ends.slice(0, results.length), step.slots, this.bindings);
      return { before, after };
    });
    for (const slot of slots) {
      const { index, row, column } = slot;
      const next = spanOf(corners.map(({ after }) => after[index] as number));
      const moved = spanOf(
        corners.map(({ before, after }) => rounded((after[index] as number) - (before[index] as number))),
      );
      if (Math.max(-next[0], next[1]) > LIMITS.number)
        this.fail(
          `could take ${this.bindings.label(row, column)} past ${grouped(LIMITS.number)}: use smaller numbers.`,
        );
      this.update(index, next[0], next);
      found.push({ kind: "number", step, slot, next, moved });
    }
  }

  /** Walks each option from the same start, and then merges what they leave. */
  private branches(options: readonly LoadedStep[][]): Possibility[][] {
    const start = this.known;
    const ends: Known[] = [];
    const possibilities = options.map((option) => {
      this.known = start;
      const found = this.steps(option);
      ends.push(this.known);
      return found;
    });
    for (const { index, kind } of slotsChangedBy(options.flat())) {
      const values = ends.map((end) => end.values[index] as Value);
      if (kind === "number") {
        const range = spanOf(ends.flatMap(({ ranges }, n) => ranges[index] ?? (values[n] as number)));
        this.update(index, range[0], range);
      } else {
        const longest = values.reduce((a, b) => (String(b).length > String(a).length ? b : a));
        const isOpen = ends.some(({ ranges }, n) => ranges[index] || !isSameValue(values[n], longest));
        this.update(index, longest, isOpen ? UNKNOWN_TEXT : undefined);
      }
    }
    return possibilities;
  }
}

/**
 * What an effect could do. It fails on anything that some roll of the dice would make impossible, so that an order is
 * never refused after its dice have been seen. `ranges` are those of the check's values.
 */
export function possibilitiesOf(
  bindings: Bindings,
  steps: readonly LoadedStep[],
  ranges: Ranges,
  fail: Fail,
): Possibility[] {
  return new RangeWalk(bindings, { values: bindings.slots.values, ranges }, fail).steps(steps);
}

/** Far enough from the largest number that the most steps of an effect cannot reach it. */
const SMALL = LIMITS.number / 1_000;

/** So few that the most steps of an effect and a cost together stay within the limit on dice. */
const FEW_DICE = 2;

/** Whether a move's amounts read nothing, throw few dice and are small, as `2d6*10` is. */
const hasSmallAmounts = oncePer(({ amounts }: Move): boolean => {
  if (amounts.some((amount) => namesIn(amount).length > 0)) return false;
  const arithmetic = new Bounding<Variable>(() => [0, 0], refuse);
  const ends = unlessRefused(() => amounts.flatMap((amount) => evaluate(amount, arithmetic)));
  return arithmetic.thrown <= FEW_DICE && Boolean(ends?.every((end) => Math.abs(end) < SMALL));
});

/** The moves of an effect, or nothing if it has an `if`, whose test may fail too. */
function movesIn(steps: readonly LoadedStep[], found: LoadedMove[] = []): LoadedMove[] | undefined {
  for (const step of steps) {
    if (step.kind === "move") found.push(step);
    else if (step.kind === "if" || step.options?.some((option) => !movesIn(option, found))) return undefined;
  }
  return found;
}

/** True of most effects, which have only stories, steps such as `Heat +1`, and short lists. Those need no walk. */
export function cannotFail(bindings: Bindings, steps: readonly LoadedStep[]): boolean {
  const { values } = bindings.slots;
  const isSmall = ({ kind, index }: Slot): boolean => kind === "number" && Math.abs(values[index] as number) < SMALL;
  let room: number = LIMITS.listLength;
  const isSafe = ({ move, slots }: LoadedMove): boolean => {
    const length = move.longestList?.(bindings, slots);
    if (length === undefined) return slots.every(isSmall) && hasSmallAmounts(move);
    room -= length;
    return room >= 0;
  };
  return movesIn(steps)?.every(isSafe) ?? false;
}
