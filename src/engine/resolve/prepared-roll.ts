import { checksum } from "../../common/hash.ts";
import { rounded } from "../../common/text.ts";
import type { Budget } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import type { Row } from "../../tables/table.ts";
import type { CountsAs } from "../model/rule-tabs.ts";
import type { ActionResult, Check, Describe } from "./result.ts";

/** One cell of a roster. */
export type CellOf = [row: Row, column: string];

export interface Odds {
  /** Absent for an action that rolls nothing. */
  success?: number;
  /** The chance of success if any other result is rerolled, in a game that has rerolls. */
  withReroll?: number;
  check?: { dice: string } & Pick<Check, "modifiers" | "basis" | "against" | "againstFrom">;
  /** Best first. `triggers` are those that the outcome could set off. */
  outcomes: { name: string; countsAs?: CountsAs; chance: number; effects: string[]; triggers?: string[] }[];
  /** Absent when a house rule is too large to work out exactly. */
  stakes?: Stakes;
  /** For a player: the stakes are absent because they would read something hidden. */
  areStakesHidden?: true;
  notes?: string[];
}

export interface Stakes {
  /** `column` is a label, such as `Rats' Recon`. `theirs` marks a change to the target, where a fall is good for the actor. */
  expected: { column: string; change: number; theirs?: true }[];
  /** The chances of the rows that it could make and the texts that it could set. */
  changes?: { name: string; chance: number }[];
  /** The chance that one of the actor's scores falls. */
  loss: number;
  /** Chances of the losses that change what a row may do. */
  dangers: { name: string; chance: number }[];
}

/** An order that has passed every check, so that rolling it cannot be refused. Nothing has been changed yet. */
export interface PreparedRoll {
  action: string;
  /** Every cell that some outcome could change, so that protection is checked before the dice are thrown. */
  touches: CellOf[];
  /** The cells that decide the roll. */
  reads?: CellOf[];
  /** Rows whose own orders are rolled with this one. */
  joined?: Row[];
  target?: Row;
  /** Other rows whose numbers the result may reveal. */
  about?: Row[];
  /** Some outcome brings on an event. The result says whether this one did. */
  mayRollEvents?: boolean;
  /** The order stays in its row, to be rolled with someone else's. */
  waits?: true;
  /** To be confirmed first. By checkbox, that takes a second tick. */
  warning?: string;
  /** Share one budget between many rolls to bound their total work. */
  odds(budget?: Budget): Odds;
  /** For a reroll: takes the first roll's changes back. It runs before `roll`. */
  rewind?(): void;
  /** Throws the dice and sets the cells. */
  roll(recorder: DiceRecorder): Describe;
  /** Changes that do not depend on the dice, such as counting the row's action. It runs after `roll`. */
  always?(): void;
}

/** A change with no dice and no odds to show, such as an adjustment. */
export function plainRoll(action: string, touches: CellOf[], happen: () => Omit<ActionResult, "action">): PreparedRoll {
  return { action, touches, odds: () => ({ outcomes: [] }), roll: () => described({ action, ...happen() }) };
}

/** For a result that is worded already. */
export function described(result: ActionResult): Describe {
  return () => result;
}

/** Makes a roll also set one cell, whatever the dice show. It changes `prepared`, since copying that is slow. */
export function alsoSetting(prepared: PreparedRoll, cell: CellOf, always: () => void): PreparedRoll {
  prepared.touches.push(cell);
  const earlier = prepared.always;
  prepared.always = () => {
    earlier?.();
    always();
  };
  return prepared;
}

/** The same roll, with its result reworded. */
export function reworded(prepared: PreparedRoll, change: (result: ActionResult) => ActionResult): PreparedRoll {
  return {
    ...prepared,
    roll(recorder) {
      const describe = prepared.roll(recorder);
      return () => change(describe());
    },
  };
}

/** A checksum of the odds, so that the server can tell whether it would roll what the sidebar has shown. */
export function oddsStamp({ check, outcomes }: Odds): string {
  return checksum(
    JSON.stringify([check, outcomes.map(({ name, chance, effects }) => [name, rounded(chance), effects])]),
  );
}
