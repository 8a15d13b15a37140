// All that a player's page is sent. It is plain data, and holds no ID, entry number or cell address.

import type { Choice } from "../../engine/game/view.ts";
import type { Tier } from "../../engine/model/tiers.ts";
import type { Odds } from "../../engine/resolve/prepared-roll.ts";
import type { TurnStory } from "../paragraphs.ts";

/** The parts of an order that a player may set. */
export interface PlayerOrder {
  action: string;
  tier?: number;
  target?: string;
  detail?: string;
  amount?: number;
  /** Spend what the game offers for one roll, such as a Fortune point. */
  boost?: boolean;
  sacrificeIfItFails?: boolean;
}

/** What a player is told of an order before giving it. */
export interface Prospect {
  /** Why it cannot be given. */
  refusal?: string;
  /** Absent if they are not known. */
  odds?: Odds;
  /** It would be rolled as soon as it is given. */
  isAtOnce?: true;
}

/** The chance of success. It is null until more of the order is filled in. */
export type Chance = number | "no roll" | "not known" | null;

export interface Offer extends Pick<Choice, "action" | "description" | "targets" | "detail" | "amount"> {
  /** Why it cannot be taken now. */
  barred?: string;
  isTiered: boolean;
  /** The label of the box for a boost, if it takes one. */
  boost?: string;
  maySacrifice: boolean;
  /** By tier and then by target, with one of each if it has none. */
  chances: Chance[][];
  /** For the usual tier, if the action needs nothing more, so that choosing it costs no call. */
  prospect?: Prospect;
}

export interface SacrificeOffer {
  /** How many rolls the row has made, which tells the server that it is still the same one. */
  rolls: number;
  chance?: number;
}

/** One of the player's rows that takes orders. */
export interface Actor {
  label: string;
  /** `parts` is absent if the GM has typed an order that the page could not give. */
  order?: { text: string; parts?: PlayerOrder };
  /** Which was refused when its time came, if either. */
  refused?: "order" | "sacrifice";
  /** Present if it was rolled in this turn, or may be rolled again. */
  lastRoll?: { text: string; sacrifice?: SacrificeOffer };
  /** Absent until asked for, for a player with many rows. */
  offers?: Offer[];
  /** Why it can be given no order at all. */
  refusal?: string;
}

export interface ShownRow {
  label: string;
  numbers: [label: string, value: string][];
  texts: [label: string, text: string][];
  clock?: { progress: number; size: number };
}

export interface PlayerPage {
  player: string;
  turn: number;
  /** Such as `Week`. */
  turnName: string;
  tiers: readonly Tier[];
  usualTier?: number;
  /** What a sacrifice costs, in a game that has them. */
  sacrificeCost?: string;
  own: ShownRow[];
  actors: Actor[];
  /** Latest first. */
  news: TurnStory[];
  /** How many turns the news covers, if there are earlier ones. */
  turnsOfNews?: number;
  others: ShownRow[];
}
