import type { Budget } from "../../dice/budget.ts";
import type { Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import type { Order } from "../resolve/orders.ts";
import type { Odds } from "../resolve/prepared-roll.ts";
import type { FirstRoll } from "../resolve/result.ts";

/** Stands in for an effect that a player cannot work out. */
export const NOT_KNOWN = "Not known";

/** Which rows and cells one player knows. */
export interface KnownCells {
  /** Whether they may know the row's numbers at all. */
  isOpen(row: Row): boolean;
  has(row: Row, column: string): boolean;
}

/** What a player can work out about an order. */
export interface Foresight {
  /** Absent if the chances would read something hidden. */
  odds?: Odds;
  /** Only the GM can say whether it is allowed, so it is never rolled at once. */
  mustWait?: true;
}

/** What a player's page asks of a game. No answer may depend on a cell that is not `known`. */
export interface GameForPlayers {
  /** The rows that an action could be aimed at, hidden or not. */
  targets(draft: Draft, actor: Row, action: string, known: KnownCells): readonly Row[];
  /** The same for an action whose Detail names a row. Nothing for any other. */
  rowsInDetail?(draft: Draft, actor: Row, action: string, known: KnownCells): readonly Row[] | undefined;
  /** For an action whose Detail names a template or a listed place: those that are not known to be ruled out. Nothing for any other. */
  detailsOnOffer?(draft: Draft, actor: Row, action: string, known: KnownCells): readonly string[] | undefined;
  /**
   * The order may lack its Detail or Amount. A refusal that is `barred` or `unmet`, or blames a part of the order, is for
   * the player. Any other is a fault.
   */
  foresee(draft: Draft, actor: Row, order: Order, known: KnownCells, budget?: Budget): Foresight;
  knowsRerollCost?(draft: Draft, actor: Row, known: KnownCells): boolean;
  /** The chance that a reroll succeeds, for a roll whose check the player knows. */
  rerollChance?(draft: Draft, actor: Row, first: FirstRoll): number | undefined;
  /** What a row's own player knows of it beyond its shown columns. */
  ownFacts?(draft: Draft, row: Row): Cells;
}
