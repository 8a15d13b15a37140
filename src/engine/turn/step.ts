import type { Row } from "../../tables/row.ts";
import type { Order } from "../resolve/orders.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";

/** One thing that happens unasked: at the end of a turn, or because something else did. */
export interface Step {
  kind: "roll" | "event" | "trigger" | "clock" | "turn";
  actor?: Row;
  why: string;
  /** The order that it rolls, whose cells it then uses up. */
  order?: Order;
  /** Nobody could tell from the row why it happened, so the Log says. */
  logsWhy?: true;
  prepare(): PreparedRoll;
  /** It leaves no entry if it changes and says nothing. */
  unlessIdle?: true;
  /** Called once it has been played without a refusal. */
  played?(): void;
}

/** What follows from a change. `note` logs bookkeeping with the entry before. */
export type Aftermath = (note: (work: () => void) => void) => Iterable<Step>;
