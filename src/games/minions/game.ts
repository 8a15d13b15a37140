import { ORGANIZATIONS } from "../../engine/language/known-names.ts";
import { tableGame } from "../../engine/table-game/table-game.ts";
import { ABILITY_SCORES } from "./ability-scores.ts";
import { minionsExample } from "./example.ts";
import { MINIONS } from "./tables.ts";

export const minions = tableGame(
  {
    name: "Minions",
    offered: "first",
    knownBy: [ORGANIZATIONS, "Actions", "Bonuses", "Events"],
    conversion: ABILITY_SCORES,
    example: minionsExample,
  },
  MINIONS,
);
