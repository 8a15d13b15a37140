import type { Game } from "../../engine/game/game.ts";
import { manifestKey } from "../../tables/manifest.ts";
import { adjust, adjustable, adjustedFrom } from "./adjust.ts";
import { endOfAdventure } from "./adventure.ts";
import { reservedCells } from "./allowance.ts";
import { explainEdit, rowChecks } from "./checks.ts";
import { choices, prepareOrder } from "./choices.ts";
import { refreshCopies } from "./copies.ts";
import { powerExample } from "./example.ts";
import { foresee, ownFacts, targets } from "./foresight.ts";
import { FORMS } from "./forms.ts";
import { glance } from "./glance.ts";
import { layouts, settings } from "./layouts.ts";
import { ADVENTURE, MEMBERS, NEXT_CHECK, ORGANIZATIONS } from "./names.ts";
import { outlook } from "./outlook.ts";
import { pendingChecks } from "./pending-checks.ts";
import { profile } from "./profile.ts";
import { publicFacts } from "./public-facts.ts";

const GUIDE = [
  "1. In Power Organizations, type a name and a Final Power.",
  "2. In Members, type a character's name, organization, two ratings and a Career.",
  "3. Choose Advance and tick Roll. Each character has one check in an adventure.",
  "After an adventure, tick its situations in Power Organizations and choose Guildsheet > End the adventure.",
];

export const power: Game = {
  name: "Power",
  actors: MEMBERS,
  turnSetting: ADVENTURE,
  turnName: () => ADVENTURE,
  play: { reserved: reservedCells, prepare: prepareOrder, endOfTurn: endOfAdventure, adjust },
  setup: {
    source: 'After "Organizations (Action)" from the Action wiki at hastur.net.',
    guide: GUIDE,
    offered: "first",
    knownBy: [MEMBERS, ORGANIZATIONS],
    features: { columns: [manifestKey(NEXT_CHECK)] },
    layouts,
    settings,
    example: powerExample,
  },
  view: {
    tiers: () => [],
    outcomes: () => [
      ...["Decisive success", "Success"].map((name) => ({ name, countsAs: "Success" as const })),
      ...["Failure", "Setback", "Backfire"].map((name) => ({ name, countsAs: "Failure" as const })),
    ],
    forms: () => FORMS,
    profile,
    choices,
    outlook,
    glance,
    adjustable,
    adjustedFrom,
    publicNumbers: (_, roster) => [roster.name === MEMBERS ? "Power" : "Final Power"],
    publicFacts,
  },
  players: { targets, foresee, ownFacts },
  cells: { refreshCopies, explainEdit, pendingChecks, rowChecks, ruleChecks: () => [] },
};
