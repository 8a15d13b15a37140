import type { Game } from "../../engine/game/game.ts";
import type { Report } from "../../setup/report.ts";
import { conflictingGame } from "../../setup/retire.ts";
import { checkMaySetUp } from "../../setup/run.ts";
import { setUp } from "../../setup/set-up.ts";
import { addMenu } from "../menu.ts";
import { ask, tell, toast } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

export function confirmAndSetUp(book: GoogleWorkbook, game: Game): void {
  const other = conflictingGame(book, game);
  if (other) {
    checkMaySetUp(book);
    const kept = "Their tabs are kept, marked (old), and the Log keeps their entries.";
    if (
      !ask(
        `Play the ${game.name} rules?`,
        `A file holds one game on Organizations, so the ${other.name} rules will be put aside. ${kept}`,
      )
    )
      return;
  }
  tellAfterSetUp(book, setUp(book, game, true));
}

/** A toast is easy to miss, so lost values are also reported in a dialog. */
export function tellAfterSetUp(book: GoogleWorkbook, { message, hasLostValues }: Report): void {
  addMenu(book);
  toast([message]);
  if (hasLostValues) tell("Set up", message);
}
