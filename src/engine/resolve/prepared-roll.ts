import { checksum } from "../../common/hash.ts";
import { rounded } from "../../common/text.ts";
import type { Budget } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import type { ActionResult, Check, CountsAs } from "../../log/entry.ts";
import type { Row } from "../../tables/row.ts";

/** One cell of a roster. */
export type CellOf = [row: Row, column: string];

export interface Odds {
  /** Absent for an action that rolls nothing. */
  success?: number;
  /** The chance of success if anything less is rerolled, in a game that allows it. */
  withReroll?: number;
  check?: { dice: string } & Pick<Check, "modifiers" | "basis" | "against" | "againstFrom">;
  /** Best first. `triggers` are those that the outcome could set off. */
  outcomes: { name: string; countsAs?: CountsAs; chance: number; effects: string[]; triggers?: string[] }[];
  /** Absent when a house rule is too large to work out exactly. */
  stakes?: Stakes;
  notes?: string[];
}

export interface Stakes {
  /** `column` is as the GM would name it. A change that is `theirs` is to the target, so the actor gains by its fall. */
  expected: { column: string; change: number; theirs?: true }[];
  /** The chance that one of the actor's scores falls. */
  loss: number;
  /** Chances of the losses that change what a row may do. */
  dangers: { name: string; chance: number }[];
}

/** An order that has passed every check. Nothing has been rolled or changed yet. */
export interface PreparedRoll {
  action: string;
  /** Every cell that some outcome could change, so that protection is asked about before the dice fall. */
  touches: CellOf[];
  /** The cells that decide the roll. */
  reads?: CellOf[];
  /** Rows whose own orders are rolled with this one. */
  joined?: Row[];
  target?: Row;
  /** Other rows whose numbers the entry may give away. */
  about?: Row[];
  /** The order stays in its row, to be rolled with someone else's. */
  waits?: true;
  /** Something to say first. By checkbox, it takes a second tick. */
  warning?: string;
  /** The row for which this is a trigger's firing. */
  fires?: Row;
  /** Pass one budget to many plans to bound the work for all of them. */
  odds(budget?: Budget): Odds;
  /** Brings the draft to where the plan starts from. */
  rewind?(): void;
  roll(recorder: DiceRecorder): ActionResult;
  /** What happens whatever the dice show, such as using up the row's action. It follows `roll`. */
  always?(): void;
}

/** A plan that throws no dice and has no odds to show, such as an adjustment. */
export function plainRoll(action: string, touches: CellOf[], happen: () => Omit<ActionResult, "action">): PreparedRoll {
  return { action, touches, odds: () => ({ outcomes: [] }), roll: () => ({ action, ...happen() }) };
}

/** The same for the same odds, so that the server can tell whether it would roll what the sidebar has shown. */
export function oddsStamp({ check, outcomes }: Odds): string {
  return checksum(
    JSON.stringify([check, outcomes.map(({ name, chance, effects }) => [name, rounded(chance), effects])]),
  );
}
