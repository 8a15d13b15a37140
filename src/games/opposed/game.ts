import { tableGame } from "../../engine/table-game/table-game.ts";
import { TABLES } from "./tables.ts";

export const opposed = tableGame({ name: "Opposed d10", offered: "as another game" }, TABLES);
