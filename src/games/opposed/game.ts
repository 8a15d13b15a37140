import { OWNER } from "../../engine/language/known-names.ts";
import { tableGame } from "../../engine/table-game/table-game.ts";
import { TABLES } from "./tables.ts";

// Nearly every action reads an Owner, so players who were not shown it would get no odds.
export const opposed = tableGame({ name: "Opposed d10", offered: "as another game", alsoShown: OWNER }, TABLES);
