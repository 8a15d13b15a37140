import type { Game } from "../../engine/game/game.ts";
import { powerExample } from "./example.ts";
import { ADVENTURE, MEMBERS, ORGANIZATIONS } from "./names.ts";
import {
  adjust,
  adjustable,
  choices,
  endOfAdventure,
  explainEdit,
  forms,
  glance,
  layouts,
  outlook,
  planOrder,
  profile,
  publicFacts,
  refreshCopies,
  reservedCells,
  rowChecks,
  settings,
} from "./play.ts";

const GUIDE = [
  "1. In Power Organizations, type a name and a Final Power.",
  "2. In Members, type a character's name, organization, two ratings and a Career.",
  "3. Choose Advance and tick Roll. Each character has one check in an adventure.",
  "After an adventure, tick its situations in Power Organizations and choose Guildsheet > End the adventure.",
];

export const power: Game = {
  name: "Power",
  source: 'After "Organizations (Action)" from the Action wiki at hastur.net.',
  guide: GUIDE,
  offered: "first",
  actors: MEMBERS,
  knownBy: [MEMBERS, ORGANIZATIONS],
  turnSetting: ADVENTURE,
  parts: [],
  layouts,
  settings,
  example: powerExample,

  turnName: () => ADVENTURE,
  tiers: () => [],
  outcomes: () => [
    ...["Decisive success", "Success"].map((name) => ({ name, countsAs: "Success" as const })),
    ...["Failure", "Setback", "Backfire"].map((name) => ({ name, countsAs: "Failure" as const })),
  ],
  forms,

  profile,
  choices,
  reserved: reservedCells,
  plan: planOrder,
  outlook,
  endOfTurn: endOfAdventure,
  glance,

  adjustable,
  adjust,
  publicFacts,
  refreshCopies,
  explainEdit,
  rowChecks,
  ruleChecks: () => [],
};
