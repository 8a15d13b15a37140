import type { Row } from "../../tables/table.ts";
import type { Modifier } from "../model/modifier.ts";
import type { CountsAs } from "../model/rule-tabs.ts";
import type { Telling } from "./telling.ts";

/** The arithmetic of a check that has been rolled. */
export interface Check {
  /** What the dice came to, and which dice they were. */
  dice: number;
  label: string;
  /** What was added to them. */
  modifiers: Modifier[];
  /** The score and its bonuses, when they are not added: the size of a pool, or a number to roll under. */
  basis?: Modifier[];
  total: number;
  /** The number that the total was compared with, if any. */
  difficulty?: number;
  /** Such as `DC 16` or `Power 12`. */
  against?: string;
  /** How that was worked out, such as `10 + 2 (Rats' Recon)`. */
  againstFrom?: string;
}

/** What a reroll keeps from the first roll. */
export interface Terms {
  tier?: number;
  dc?: number;
  detail: string;
  amount?: number;
  /** The score first, then the GM's modifier and each bonus. */
  score: Modifier[];
}

/** What happened in a roll, in words. */
export interface ActionResult {
  action: string;
  outcome: string;
  countsAs?: CountsAs;
  /** For the Log. */
  story: string;
  /** For everywhere else. A result that has none is told by its `story`. */
  telling?: Telling;
  /** Never in the recap: how the rules were applied, and anything that cites a cell or an entry. */
  remarks?: string;
  /** Why it happened without an order. */
  why?: string;
  /** How many times it rolls on Events. Each event is an entry of its own. */
  events?: number;
  check?: Check;
  /** Present if a sacrifice could reroll it. */
  terms?: Terms;
}

/** Builds a roll's result on demand, so that play with no Log spends nothing on sentences. */
export type Describe = () => ActionResult;

/** The roll that a sacrifice rerolls. */
export interface FirstRoll extends Pick<ActionResult, "action" | "terms"> {
  telling?: Pick<Telling, "borrowsScore">;
  /** Its number in the Log, for messages. */
  number: number;
  target: Row | undefined;
}
