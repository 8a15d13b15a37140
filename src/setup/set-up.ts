import { refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Workbook } from "../store/workbook.ts";
import type { Report } from "./report.ts";
import { joinReports } from "./report.ts";
import { conflictingGame, retireGame } from "./retire.ts";
import { whileSettingUp } from "./run.ts";

/** Sets up or repairs a game. `replaces`: the GM has agreed to retire any other game on the same roster. */
export function setUp(book: Workbook, game: Game, replaces = false): Report {
  book.showProgress(`Setting up the ${game.name} rules…`);
  return whileSettingUp(book, ({ add }) => {
    const other = conflictingGame(book, game);
    if (other && !replaces)
      refuse(`This file plays the ${other.name} rules: choose that game under Guildsheet > Set up.`);
    if (other) retireGame(book, other);
    const reports = add(game);
    const tab = book.tab(game.actors);
    tab?.sheet.select(tab.headerRow + 1, 0);
    return joinReports(
      !reports.some(({ isIncomplete }) => isIncomplete) && `The ${game.name} rules are ready`,
      ...reports,
      reports.length === 0 && `Choose an action in ${tab?.sheet.name()} and tick Roll`,
    );
  });
}
