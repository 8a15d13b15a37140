import type { Refusal } from "../../common/refusal.ts";
import type { Dice } from "../../dice/pool.ts";
import type { Checkpoint, Draft } from "../../tables/draft.ts";
import type { Edit, Row } from "../../tables/table.ts";
import type { Applied } from "../resolve/apply.ts";
import type { Order } from "../resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../resolve/prepared-roll.ts";
import type { Step } from "./step.ts";

/** A roll that is about to be made, with the order cells that it will clear. */
export interface PendingRoll {
  /** The actor, then anyone who joins in. */
  who: readonly Row[];
  prepared: PreparedRoll;
  clearing: readonly CellOf[];
}

export type PlayKind = Step["kind"] | "sacrifice" | "adjust";

/** How a roll came about. */
export interface Occasion {
  kind: PlayKind;
  /** The order that is being rolled. The cells that it uses up are cleared, and so are its joiners'. */
  order?: Order;
  /** Other cells of the actor to clear. */
  clears?: readonly string[];
  /** Why it happened without an order, for the Log. */
  why?: string;
  /** The roll that set it off. */
  cause?: Played;
  skipIfNoChange?: true;
}

/** A roll that has been made: all that is needed to log it. */
export interface Played extends Applied {
  occasion: Occasion;
  who: readonly Row[];
  prepared: PreparedRoll;
  /** The draft's checkpoint before any of it. */
  start: Checkpoint;
  /** The order cells that it cleared. */
  cleared: Edit[];
}

/** How a step went. It has nothing but `step` if it was skipped for changing nothing. */
export interface StepResult {
  step: Step;
  played?: Played;
  refusal?: Refusal;
  /** Why a row does nothing, though nothing is wrong with it. */
  waits?: string;
  /** The triggers and clocks that it set off. */
  setOff?: StepResult[];
  reroll?: PlayResult;
}

export type RefusedStep = StepResult & { refusal: Refusal };

export interface PlayResult {
  /** Absent if `skipIfNoChange` was set and the roll changed nothing. */
  played?: Played;
  /** The triggers, clocks and sacrifice that it set off, but that were refused. The roll itself stands. */
  refused: StepResult[];
  /** Those that were played. */
  setOff: StepResult[];
  /** The sacrifice that has taken back the roll and all that it set off. */
  reroll?: PlayResult;
}

/** Hears of each roll. Any of these may refuse, and the draft is then left as it was. */
export interface PlayListener {
  beforeRoll(roll: PendingRoll): void;
  afterRoll(played: Played): void;
  afterBookkeeping(edits: readonly Edit[]): void;
  /** Rerolls the row's order, which has just failed. A reroll takes back logged changes, so only the Log can make one. */
  sacrifice?(actor: Row): PlayResult;
}

/** Where rolls are played. With no listener, nothing is logged: the draft's cells are the only result. */
export interface Session {
  draft: Draft;
  dice: Dice;
  /** Gives each row dice of its own in place of `dice`, so that a change to one row's orders leaves the others' rolls alone. */
  diceFor?(actor: Row, kind: PlayKind): Dice;
  listener?: PlayListener;
  /** In a preview, nothing that depends on dice is applied. */
  isPreview?: true;
}
