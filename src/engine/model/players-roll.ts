import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { PLAYERS_ROLL, WHEN_PLAYERS_ROLL } from "../../tables/settings.ts";

/** Whether an order from a player's page is rolled as it is given. */
export function playersRollAtOnce(draft: Draft): boolean {
  const field: Field = draft.setting(PLAYERS_ROLL);
  const when = field.oneOf(WHEN_PLAYERS_ROLL) ?? field.refuse("is empty: type At the end of the turn, or At once.");
  return when === "At once";
}
