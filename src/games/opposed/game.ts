import { tableGame } from "../../engine/table-game/table-game.ts";
import { FIRST_EDITION } from "./first-edition/tables.ts";
import { TABLES } from "./tables.ts";

export const opposed = tableGame(
  {
    name: "Opposed d10",
    storedAs: "Opposed d10 with a shop",
    offered: "as another game",
    // Nearly every action reads these, so players who were not shown them would get no odds.
    alsoShown: "Owner, Location, Kind, Goal",
  },
  TABLES,
);

/** For the files that were set up with it, whose deleted tabs and columns have to come back as they were. */
export const opposedFirstEdition = tableGame(
  { name: "Opposed d10 (first edition)", storedAs: "Opposed d10" },
  FIRST_EDITION,
);
