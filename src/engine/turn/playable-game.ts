import type { Dice } from "../../dice/pool.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import type { Order } from "../resolve/orders.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import type { FirstRoll } from "../resolve/result.ts";
import type { Chain, Step } from "./step.ts";

/** What a score at its lowest has done to a row, such as `Exposed`. */
export interface Status {
  status: string;
  ends?: true;
}

/** What rolls and the turn loop ask of a game. The cells that it sets stay in the draft until the store writes them. */
export interface GamePlay {
  /** The one-roll cells of a row that belong to its waiting order, which another action must not use up. */
  reserved(actor: Row, action: string): readonly string[];
  prepare(draft: Draft, actor: Row, order: Order): PreparedRoll;
  reroll?: {
    /** What the sidebar offers, or nothing while the game has no rerolls. */
    offer(draft: Draft): { verb: string; cost: string } | undefined;
    /** Called once the first roll's changes have been taken back. */
    prepare(draft: Draft, actor: Row, first: FirstRoll, order: Order): PreparedRoll;
  };
  /** For a game in which one change can set off others. */
  startChain?(draft: Draft, first: PreparedRoll): Chain | undefined;
  /** Lazy, so that each step sees what the ones before it did. */
  endOfTurn(draft: Draft): Iterable<Step>;
  /** The last part of ending a turn. It is played under the next turn's number. */
  startOfTurn?(draft: Draft): Iterable<Step>;
  /** Sets what has to be fixed as the next turn begins. It is logged and undone with the end of this one. */
  beginTurn?(draft: Draft, dice: Dice): void;
  /** From the row's own scores, for the Log to say what a roll has done. */
  statusesOf?(draft: Draft, row: Row): Status[];
  /** Changes a number for the GM, along with any cells that must follow it. */
  adjust(draft: Draft, row: Row, column: Field, by: Field): void;
}

/** The part of a game that is needed to play it, with no set-up and no sidebar. */
export interface PlayableGame {
  name: string;
  /** The table whose rows take orders. A file holds one game for each such table. */
  actors: string;
  /** The label in Settings that counts its turns. */
  turnSetting: string;
  /** Such as `Week`. */
  turnName(draft: Draft): string;
  play: GamePlay;
}

/** Such as `End the week`. */
export function endTurnLabel(draft: Draft, game: PlayableGame): string {
  return `End the ${game.turnName(draft).toLowerCase()}`;
}
