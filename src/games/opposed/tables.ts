import { OWNER } from "../../engine/language/known-names.ts";
import type { GameTables } from "../../engine/model/game-tables.ts";
import { type Column, numberColumn } from "../../tables/layout.ts";
import { ACTIONS, PLACES } from "./actions.ts";
import { FIRST_EDITION } from "./first-edition/tables.ts";
import { CLOCKS, PLANS, SAMPLES, TEMPLATES, TRIGGERS } from "./rows.ts";

function wordColumn(header: string, note: string, width: number): Column {
  return { header, note, width, optional: "unless a rule names it" };
}

const ADDED_COLUMNS = [
  wordColumn(
    "Location",
    `A faction's home, or where an asset is: ${PLACES.join(", ")}. Move's Needs lists the places.`,
    64,
  ),
  wordColumn("Kind", "For an asset: Troops, Agents or Traders, each of which has its own attack.", 60),
  wordColumn("Goal", "What earns a faction its next Renown: Riches, War or Host. See Triggers.", 56),
  numberColumn("Renown", "Earned by meeting goals, and spent to Grow.", 56),
  numberColumn("Kills", "Assets that a faction has destroyed since its last triumph.", 40),
];

/** The dice, scores and outcomes are the first edition's. */
export const TABLES: GameTables = {
  ...FIRST_EDITION,
  features: { ownRules: true, rivals: true, templates: true },
  guide: [
    "1. In Organizations, a faction has three scores, HP, Credits, a home and a Goal. An asset is a row with an Owner, and fights only where it is.",
    "2. Choose an Action, and a Target or Detail, and tick Roll. Factions Buy what Templates lists, and assets Move and attack. Both sides roll d10 and a score.",
    "3. Choose Guildsheet > End the turn. Rows with a Plan act by themselves, assets cost Upkeep, goals earn Renown, and factions get their income.",
    "To play a faction yourself, give it orders, or clear its Plan. For the odds, choose Guildsheet > Open sidebar. The whole game is in the tabs, and yours to change.",
  ],
  rivals: { plans: PLANS, triggers: TRIGGERS, clocks: CLOCKS, templates: TEMPLATES },
  columns: FIRST_EDITION.columns.flatMap((column) => (column === "Detail" ? [...ADDED_COLUMNS, column] : column)),
  firstScreen: {
    widths: { ...FIRST_EDITION.firstScreen?.widths, Name: 212 },
    first: [
      "Max HP",
      "Credits",
      "Location",
      OWNER,
      "Kind",
      "Damage",
      "Counter",
      "Upkeep",
      "Goal",
      "Renown",
      "Kills",
      "Status",
      "Visibility",
    ],
  },
  samples: SAMPLES,
  actions: ACTIONS,
};
