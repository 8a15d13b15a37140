import { tableGame } from "../../engine/table-game/table-game.ts";
import { TABLES } from "./tables.ts";

export const moves = tableGame({ name: "2d6 moves", offered: "as another game" }, TABLES);
