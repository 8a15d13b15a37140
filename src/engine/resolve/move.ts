import type { Range } from "../../dice/range.ts";
import type { Bindings, Expression, Ranges } from "./bindings.ts";
import type { Slot, Values } from "./slots.ts";

/** What is known of the slots part way through an effect, before any dice. */
export interface Known {
  /** The value of each slot that has no range. A text slot holds its longest possible value. */
  values: Values;
  ranges: Ranges;
}

/**
 * What one verb of an effect does. It is made once for each step of a rule, and shared by every row and turn. The roll,
 * the check of its limits and the exact odds all call `apply`, so they cannot disagree.
 */
export interface Move {
  amounts: readonly Expression[];
  /** Loads the cells that it changes. They are passed back to `apply` and `words` as `slots`. */
  load(bindings: Bindings): Slot[];
  /**
   * Changes those slots in `values`. `results` are what its amounts came to. A number must only ever rise, or only ever
   * fall, with each number that this reads, since its range is found by trying the extremes.
   */
  apply(values: Values, results: readonly number[], slots: readonly Slot[], bindings: Bindings): void;
  /** The slot whose text it copies, once it is loaded. */
  source?(bindings: Bindings): Slot | undefined;
  /** For a move on a list of names: a length that the list is sure to stay within, if that is known yet. */
  longestList?(bindings: Bindings, slots: readonly Slot[]): number | undefined;
  /** For a move on text: what it does, for the odds. A move on numbers is described by its range. */
  words?(results: readonly Range[], slots: readonly Slot[], bindings: Bindings, after: Known): string;
  /** It sets a number, rather than adding to it. */
  sets?: true;
}
