import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { ConditionModifier } from "./conditions.ts";

/** A column of some row. The path `[]` is the actor, and `["Target", "Owner"]` is the target's owner. */
export interface Ref {
  path: string[];
  column: string;
}

/** The values that come from the order. */
export const ORDER_VALUES = ["Tier", "Amount"] as const;
/** The values that come from the check. */
export const CHECK_VALUES = ["Score", "Natural", "Total", "DC", "Margin", "Matches"] as const;
export type ValueName = (typeof ORDER_VALUES)[number] | (typeof CHECK_VALUES)[number];

/** A test that is not about numbers. It counts as 1 if it holds, and otherwise 0. */
export type Question =
  | { kind: "blank"; ref: Ref }
  /** `Detail is Might or Recon` */
  | { kind: "detail"; options: string[] }
  /** `Target is "Guarded"`: the cell holds that text, or names a row with that condition. */
  | { kind: "says"; ref: Ref; text: string }
  /** `Target is in Enemies` */
  | { kind: "among"; ref: Ref; list: Ref }
  /** `Target is Owner` */
  | { kind: "same"; ref: Ref; other: Ref };

export type ValueTerm = { kind: "value"; name: ValueName };
export type CellTerm = { kind: "cell"; ref: Ref };

/** What a name in an amount or test stands for. */
export type Term = ValueTerm | CellTerm | Question;

export type StoryPart = string | ValueTerm | CellTerm;

/** A step that changes cells. */
export type VerbStep =
  /** The `cell` "Detail" is the column that the order names. */
  | {
      kind: "shift";
      cell: Ref | "Detail";
      amount: Amount<Term>;
      limit?: { direction: "up" | "down"; to: Amount<Term> };
    }
  | { kind: "set"; cell: Ref | "Detail"; amount: Amount<Term> }
  | { kind: "transfer"; from: Ref; to: Ref; amount: Amount<Term> }
  | { kind: "gain"; conditions: Ref; name: string; modifiers: ConditionModifier[]; turns?: Amount<Term> }
  | { kind: "lose"; conditions: Ref; name: string }
  /** `row` is the path to the row whose name is added or removed. */
  | { kind: "list"; adds: boolean; row: string[]; list: Ref };

/** The steps that say what gets out. */
export type StoryVerb = "Rumour" | "Learn" | "Unseen";

export type EffectStep =
  | VerbStep
  /** It changes no cell. A plain story has no verb, and Unseen has no parts. */
  | { kind: "story"; verb?: StoryVerb; parts: StoryPart[] }
  /** Each option has even odds. */
  | { kind: "either"; options: Effect[] }
  /** `words` is the test as it was written. */
  | { kind: "if"; test: Amount<Term>; words: string; options: [yes: Effect, no: Effect] };

export type Effect = EffectStep[];

/** Every step, including those nested in an `or` or `if`. */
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

/** The cells that a term reads. */
export function refsIn(term: Term): Ref[] {
  if (term.kind === "among") return [term.ref, term.list];
  if (term.kind === "same") return [term.ref, term.other];
  return "ref" in term ? [term.ref] : [];
}

/** The cells that a step changes, apart from a column that Detail names. */
export function refsChangedBy(step: EffectStep): Ref[] {
  if ("cell" in step) return step.cell === "Detail" ? [] : [step.cell];
  if ("from" in step) return [step.from, step.to];
  return "conditions" in step ? [step.conditions] : "list" in step ? [step.list] : [];
}

/** The path to the row that a cell names. `Name` names its own row. */
export function pathTo({ path, column }: Ref): string[] {
  return column === "Name" ? path : [...path, column];
}

/** Whether a test reads the order's Target, or a cell of that row. */
export function readsTarget(test: Amount<Term>): boolean {
  return namesIn(test)
    .flatMap(refsIn)
    .some(({ path, column }) => (path[0] ?? column) === "Target");
}

export const EFFECT_HELP = 'Steps with ; between them, such as: Treasury +2d6*10; Secrecy -1; "The watch is bribed"';

export function isDetail({ path, column }: Ref): boolean {
  return path.length === 0 && column === "Detail";
}
