import type { Cells } from "../../tables/cell.ts";
import type { Column } from "../../tables/layout.ts";
import type { Features } from "../../tables/manifest.ts";

export const RULE_SETTINGS = ["Dice", "Tier DCs", "Reroll cost", "Turn name", "Event dice"] as const;

/** A game that needs no code: the cells that a GM would see after Edit the game, and the words around them. */
export interface GameTables {
  /** Whose rules these are. */
  source: string;
  /** Its lines on the Start tab. */
  guide: readonly string[];
  /** The column that counts as gold. */
  money?: string;
  features: Features;
  colour: string;
  settings: Record<(typeof RULE_SETTINGS)[number], string>;
  /** They name the tiers as long as Tier DCs has as many. */
  tierNames?: readonly string[];
  scores: readonly Cells[];
  outcomes: readonly Cells[];
  /** The columns of Organizations in order: the engine's by their headers, and the game's own in full. */
  columns: readonly (string | Column)[];
  /** Notes for the engine's columns, where the game has better words. */
  notes?: Readonly<Record<string, string>>;
  /** Whole numbers from 0 up that are not scores, and what to say when a rule reads one that is blank. */
  required?: Readonly<Record<string, string>>;
  /** What a reroll is in the story. */
  sacrifice?: { verb: string; paid: string };
  /** The first rows of Organizations, Actions and Events. */
  samples: readonly Cells[];
  actions: readonly Cells[];
  events: readonly Cells[];
  /** What it has once it has rivals and clocks. `roles` are the scores that the actions added then should use. */
  rivals?: {
    roles?: Partial<Record<"force" | "watch" | "stealth" | "charm" | "craft" | "health", string>>;
    /** The DC of a target whose score is 0, and how much a theft takes. */
    defence?: number;
    loot?: string;
    plans?: readonly string[];
    triggers?: readonly Cells[];
    clocks?: readonly Cells[];
  };
}
