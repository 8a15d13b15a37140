import type { Amount } from "../../dice/amount.ts";

/** A column of some row. `[]` is the actor, and `["Target", "Owner"]` is the target's owner. */
export interface Ref {
  path: string[];
  column: string;
}

/** From the order. */
export const ORDER_VALUES = ["Tier", "Amount"] as const;
/** From the check. */
export const CHECK_VALUES = ["Score", "Natural", "Total", "DC", "Margin", "Matches"] as const;
export type ValueName = (typeof ORDER_VALUES)[number] | (typeof CHECK_VALUES)[number];

/** What a name in an amount or test stands for. All but the first two are questions, worth 1 or 0. */
export type Term =
  | { kind: "value"; name: ValueName }
  | { kind: "cell"; ref: Ref }
  | { kind: "blank"; ref: Ref }
  /** `Detail is Might or Recon` */
  | { kind: "detail"; options: string[] }
  /** `Target is "Guarded"`: the cell holds that text, or names a row with that condition. */
  | { kind: "says"; ref: Ref; text: string }
  /** `Target is in Enemies` */
  | { kind: "among"; ref: Ref; list: Ref }
  /** `Target is Owner` */
  | { kind: "same"; ref: Ref; other: Ref };

export interface ConditionModifier {
  /** A score, an action or `all`. */
  subject: string;
  value: number;
}

export type EffectStep =
  /** A `cell` of "Detail" is the column that the order names. */
  | {
      kind: "shift";
      cell: Ref | "Detail";
      amount: Amount<Term>;
      limit?: { direction: "up" | "down"; to: Amount<Term> };
    }
  | { kind: "set"; cell: Ref | "Detail"; amount: Amount<Term> }
  | { kind: "transfer"; from: Ref; to: Ref; amount: Amount<Term> }
  | { kind: "gain"; path: string[]; name: string; modifiers: ConditionModifier[]; turns?: Amount<Term> }
  | { kind: "lose"; path: string[]; name: string }
  | { kind: "list"; adds: boolean; ref: Ref; list: Ref }
  | { kind: "story"; parts: (string | Term)[] }
  /** Each option has even odds. */
  | { kind: "either"; options: Effect[] }
  | { kind: "if"; test: Amount<Term>; words: string; options: [yes: Effect, no: Effect] };

export type Effect = EffectStep[];

/** Every step, those inside an `or` or `if` too. */
export function allSteps<T extends { kind: string; options?: readonly (readonly T[])[] }>(
  steps: readonly T[],
  found: T[] = [],
): T[] {
  for (const step of steps) {
    found.push(step);
    for (const option of step.options ?? []) allSteps(option, found);
  }
  return found;
}

export const EFFECT_HELP = 'Steps with ; between them, such as: Treasury +2d6*10; Secrecy -1; "The watch is bribed"';
