import type { Amount } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import type { ConditionModifier } from "./conditions.ts";

/** The template that the order's Detail names. */
export const TEMPLATE = { word: "Template" } as const;
/** The row that the effect has just made. */
export const NEW = { word: "New" } as const;
/** The clock in whose cell the rule is written. */
export const THIS_CLOCK = { word: "clock" } as const;
/** Each of some `Assets` in turn. */
export const ASSET = { word: "asset" } as const;

export type Start = typeof TEMPLATE | typeof NEW | typeof THIS_CLOCK | typeof ASSET;

/** A column that names the next row. The first hop may instead be a `Start`, or a row that the rule names. */
export type Hop = string | Start | { row: Row };

/** A column of some row. The path `[]` is the actor, and `["Target", "Owner"]` is the target's owner. */
export interface Ref {
  path: Hop[];
  column: string;
}

/** The living organizations that a row owns. The paths in `test` start at `ASSET`. */
export interface Assets {
  owner: Hop[];
  test?: Amount<Term>;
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
export type TurnTerm = { kind: "turn" };
/** The sum of an amount over some assets. A count is the sum of 1. */
export type AssetsTerm = { kind: "assets"; assets: Assets; amount: Amount<Term> };

/** What a name in an amount or test stands for. */
export type Term = ValueTerm | CellTerm | TurnTerm | AssetsTerm | Question;

export type StoryPart = string | ValueTerm | CellTerm | TurnTerm;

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
  /** `to` is the text itself, or the cell to copy. */
  | { kind: "setText"; cell: Ref; to: string | Ref }
  | { kind: "create"; template: Row | typeof TEMPLATE }
  | { kind: "transfer"; from: Ref; to: Ref; amount: Amount<Term> }
  | { kind: "gain"; conditions: Ref; name: string; modifiers: ConditionModifier[]; turns?: Amount<Term> }
  | { kind: "lose"; conditions: Ref; name: string }
  /** `row` is the path to the row whose name is added or removed. */
  | { kind: "list"; adds: boolean; row: Hop[]; list: Ref };

/** The steps that say what gets out, and the one that brings on an event. */
export type StoryVerb = "Rumour" | "Learn" | "Unseen" | "Roll on Events";

export type EffectStep =
  | VerbStep
  /** It changes no cell. A plain story has no verb, and only a rumour or what is learned has parts too. */
  | { kind: "story"; verb?: StoryVerb; parts: StoryPart[] }
  /** Each option has even odds. */
  | { kind: "either"; options: Effect[] }
  /** `words` is the test as it was written. */
  | { kind: "if"; test: Amount<Term>; words: string; options: [yes: Effect, no: Effect] }
  /** Its one option is done for each asset. */
  | { kind: "each"; assets: Assets; options: [Effect] };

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

/** The path to the row that a cell names. `Name` names its own row. */
export function pathTo({ path, column }: Ref): Hop[] {
  return column === "Name" ? path : [...path, column];
}

/** The row that a rule names at the start of a path, if it does. */
export function namedRowIn([first]: readonly Hop[]): Row | undefined {
  return typeof first === "object" && "row" in first ? first.row : undefined;
}

export const EFFECT_HELP = 'Steps with ; between them, such as: Treasury +2d6*10; Secrecy -1; "The watch is bribed"';

export function isDetail({ path, column }: Ref): boolean {
  return path.length === 0 && column === "Detail";
}
