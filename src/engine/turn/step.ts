import type { Refusal } from "../../common/refusal.ts";
import { orRefuse } from "../../common/refusal.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import type { Order } from "../resolve/orders.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";

/** Something that happens without being asked for: at the end of a turn, or as the result of another change. */
export interface Step {
  kind: "roll" | "event" | "trigger" | "clock" | "turn";
  actor?: Row;
  /** For the preview, such as `repeating order`. */
  why: string;
  /** The order that it rolls, whose cells are then cleared. */
  order?: Order;
  /** The row's plan chose the order. Its cells show no order, so the Log records `why`. */
  isPlanned?: true;
  /** It is rolled back, and not logged, if it changes nothing and has no story. */
  skipIfNoChange?: true;
  /** What to say before a refusal, such as `Wages could not be paid`. An order needs none. */
  failure?: string;
  /** The clock that it finishes. */
  fills?: Row;
  /** It is a trigger that fires every so many turns, and not by a test. */
  isTimed?: boolean;
  /** It stands for what the dice are sure to set off, so only a preview plays it. */
  isPreviewOnly?: true;
  /** Checked just before playing. True skips the step. */
  isCancelled?(): boolean;
  prepare(): PreparedRoll;
}

/** A step that only reports a fault, so that the turn can go on without it. */
export function refusedStep(
  kind: Step["kind"],
  actor: Row | undefined,
  why: string,
  refusal: Refusal,
  failure?: string,
): Step {
  return { kind, actor, why, failure, prepare: () => orRefuse<PreparedRoll>(refusal) };
}

/** A change that has just been made, for the game to say what it sets off. */
export interface Cause {
  kind: string;
  actor: Row | undefined;
  prepared: PreparedRoll;
  beforeDice: Checkpoint;
  /** How many times it rolled on Events. */
  events: number;
}

export interface FollowUps {
  steps: Step[];
  /** Each sets a bookkeeping cell. It is logged and undone with the latest entry. */
  bookkeeping: (() => void)[];
}

/** Follows one roll through all that it sets off. It is called for that roll, and then for each step that it returned. */
export type Chain = (cause: Cause) => FollowUps;
