import type { GameSetup } from "../../engine/game/setup.ts";

const ORDINARY_ABILITY = 8;
const HIGHEST_ABILITY = 30;

/** The games that Minions derives from write a score as 14, where Minions writes +2. */
export const ABILITY_SCORES: GameSetup["conversion"] = {
  label: "Play ability scores as modifiers: 14 is +2",
  suits: (scores) =>
    scores.every((score) => Number.isInteger(score) && score >= 1 && score <= HIGHEST_ABILITY) &&
    2 * scores.filter((score) => score >= ORDINARY_ABILITY).length > scores.length,
  convert: (score) => Math.floor((score - 10) / 2),
};
