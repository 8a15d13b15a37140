import { tableGame } from "../../engine/table-game/table-game.ts";
import { TABLES } from "./tables.ts";

export const degrees = tableGame({ name: "Four degrees", offered: "as another game" }, TABLES);
