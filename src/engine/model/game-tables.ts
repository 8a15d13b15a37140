import type { Cells } from "../../tables/cell.ts";
import type { Column, FirstScreen } from "../../tables/layout.ts";
import type { Features } from "../../tables/manifest.ts";

export const RULE_SETTINGS = ["Dice", "Tier DCs", "Reroll cost", "Turn name", "Event dice"] as const;

/** A game defined as data: the cells that a GM sees after Edit the game, and its help text. */
export interface GameTables {
  /** The credit for the rules, shown on Start. */
  source: string;
  /** Its lines on the Start tab. */
  guide: readonly string[];
  /** The column that counts as gold. */
  money?: string;
  features: Features;
  colour: string;
  settings: Record<(typeof RULE_SETTINGS)[number], string>;
  /** Used only while Tier DCs lists the same number of tiers. */
  tierNames?: readonly string[];
  scores: readonly Cells[];
  outcomes: readonly Cells[];
  /** The columns of Organizations in order: a header for one of the engine's, or the game's own definition. */
  columns: readonly (string | Column)[];
  /** Adds to the engine's first screen. `first` is what follows the scores. */
  firstScreen?: Pick<FirstScreen, "first"> & Partial<FirstScreen>;
  /** Overrides the header notes of the engine's columns. */
  notes?: Readonly<Record<string, string>>;
  /** Columns other than scores that hold whole numbers from 0 up, each with the message for a blank cell. */
  required?: Readonly<Record<string, string>>;
  /** The game's wording for a reroll. */
  sacrifice?: { verb: string; paid: string };
  /** The first rows of Organizations, Actions and Events. */
  samples: readonly Cells[];
  actions: readonly Cells[];
  events: readonly Cells[];
  /** What Add rivals and clocks uses. `roles` maps each role in the added actions to one of the game's scores. */
  rivals?: {
    roles?: Partial<Record<"force" | "watch" | "stealth" | "charm" | "craft" | "health", string>>;
    /** `defence` is the DC of a target whose score is 0, and `loot` is how much a theft takes. */
    defence?: number;
    loot?: string;
    plans?: readonly string[];
    triggers?: readonly Cells[];
    clocks?: readonly Cells[];
    templates?: readonly Cells[];
  };
}
