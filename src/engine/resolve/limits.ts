import { oncePer } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import { CLOCKS } from "../language/known-names.ts";
import type { Term } from "../language/syntax.ts";
import type { NumberColumn } from "../model/numbers.ts";
import { numberColumnOf } from "../model/numbers.ts";
import type { Rules } from "../model/rules.ts";
import type { Score } from "../model/scores.ts";
import { scoresOf } from "../model/scores.ts";
import type { Bindings } from "./bindings.ts";
import type { CellOf } from "./prepared-roll.ts";
import type { Limit, Limits, Slot, Values } from "./slots.ts";

function fixedLimit(value: number | undefined): Limit | undefined {
  return value === undefined ? undefined : { reads: [], at: () => value };
}

const fixedLimits = oncePer(
  ({ least, most, isWhole }: NumberColumn): Limits => ({
    lowest: fixedLimit(least),
    highest: fixedLimit(most),
    isWhole,
  }),
);

/** A bound that reads a blank cell does not apply: a faction listed among its assets has no Max HP. */
function loadLimit(bindings: Bindings, row: Row, column: string, bound: Amount<Term>): Limit | undefined {
  const own = bindings.of(row);
  const cells = namesIn(bound).flatMap((term) => (term.kind === "cell" ? [own.cellAt(term.ref)] : []));
  if (row.table.name !== CLOCKS && cells.some(([each, header]) => each.field(header).blank)) return undefined;
  // As numbers first, so that dice in one of them are refused. A bound is loaded once, so a later step may change them.
  for (const [each, header] of cells) own.slots.number(each, header).mayChange = true;
  const loaded = own.load(bound);
  own.rangeOf(loaded, row.field(column).fail);
  return { reads: own.slotsIn(loaded), at: (values) => own.numberOf(loaded, values) };
}

/** The bounds on a number cell. */
export function limitsOf(bindings: Bindings, row: Row, column: string): Limits {
  const numbers = numberColumnOf(bindings.rules, row.table, column);
  const { lowest, highest, least, most, isWhole } = numbers;
  const fixed = fixedLimits(numbers);
  if ((!lowest || least !== undefined) && (!highest || most !== undefined)) return fixed;
  return {
    lowest: fixed.lowest ?? (lowest && loadLimit(bindings, row, column, lowest)),
    highest: fixed.highest ?? (highest && loadLimit(bindings, row, column, highest)),
    isWhole,
  };
}

/** Loads a number that a step will change, with its bounds. */
export function loadChangeable(bindings: Bindings, [row, column]: CellOf): Slot {
  const slot = bindings.slots.number(row, column);
  slot.limits ??= limitsOf(bindings, row, column);
  return slot;
}

/** How far a number may fall. One that is already past its bound stays there, and goes no further. */
export function floorOf({ index, limits }: Slot, values: Values): number {
  return limits?.lowest ? Math.min(limits.lowest.at(values), values[index] as number) : Number.NEGATIVE_INFINITY;
}

export function ceilingOf({ index, limits }: Slot, values: Values): number {
  return limits?.highest ? Math.max(limits.highest.at(values), values[index] as number) : Number.POSITIVE_INFINITY;
}

export function setWithinLimits(slot: Slot, values: Values, wanted: number): void {
  const next = slot.limits?.isWhole ? Math.floor(wanted) : wanted;
  // Adding 0 turns -0 into 0.
  values[slot.index] = Math.max(floorOf(slot, values), Math.min(ceilingOf(slot, values), next)) + 0;
}

/** The slots that some slots' bounds read. */
export function slotsReadByLimits(slots: readonly Slot[]): number[] {
  const reads: number[] = [];
  for (const { limits } of slots) reads.push(...(limits?.lowest?.reads ?? []), ...(limits?.highest?.reads ?? []));
  return reads;
}

/** The slots that hold an organization's score, each with its row of Scores. */
export function scoresAmong(rules: Rules, slots: readonly Slot[]): { slot: Slot; score: Score }[] {
  return slots.flatMap((slot) => {
    const score = slot.row.table === rules.roster ? scoresOf(rules).inColumn(slot.column) : undefined;
    return score ? [{ slot, score }] : [];
  });
}

export function fellToLowest({ index, limits }: Slot, before: Values, after: Values): boolean {
  const value = after[index] as number;
  return value < (before[index] as number) && limits?.lowest !== undefined && value <= limits.lowest.at(after);
}
