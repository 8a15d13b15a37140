import { tableGame } from "../../engine/table-game/table-game.ts";
import { TABLES } from "./tables.ts";

export const pools = tableGame({ name: "Dice pools", offered: "as another game" }, TABLES);
