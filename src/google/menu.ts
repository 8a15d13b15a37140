import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { endTurnLabel } from "../engine/turn/playable-game.ts";
import { draftOf, GAMES, gamesIn } from "../games/index.ts";
import { Reader } from "../store/reader.ts";
import type { Workbook } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import { manifestOf } from "../tables/manifest.ts";
import { endTurnFunction, exampleItems, setUpFunction } from "./entry-points.ts";

type Menu = GoogleAppsScript.Base.Menu;

/** With no workbook there are no games, so a file that cannot be read still gets the Set up menu. */
function gamesForMenu(book: Workbook | undefined): { game: Game; endLabel: string }[] {
  const draft = book && draftOf(new Reader(book));
  return (draft ? gamesIn(draft.source) : []).map((game) => ({
    game,
    endLabel: unlessRefused(() => endTurnLabel(draft as Draft, game)) ?? "End the turn",
  }));
}

function setUpMenu(book: Workbook | undefined, inFile: readonly Game[]): Menu {
  const ui = SpreadsheetApp.getUi();
  const [menu, others] = [ui.createMenu("Set up"), ui.createMenu("Set up another game")];
  const isTaken = (game: Game): boolean => inFile.some((other) => other !== game && other.actors === game.actors);
  for (const game of GAMES) {
    if (inFile.includes(game) || (game.setup.offered === "first" && !isTaken(game)))
      menu.addItem(`Set up ${game.name} rules`, setUpFunction(game));
    else if (game.setup.offered) others.addItem(game.name, setUpFunction(game));
  }
  menu.addSubMenu(others).addItem("Use this tab as organizations", "adoptThisTab_");
  const manifest = book?.manifest() ?? manifestOf();
  if (inFile.length === 0 || manifest.settingUp)
    for (const { game, label, name } of exampleItems())
      if (inFile.every((other) => other === game)) menu.addItem(label, name);
  menu.addSeparator();
  if (inFile.some(isTableGame)) {
    menu.addItem("Edit the game", "editTheGame_");
    if (!manifest.rivals || manifest.settingUp) menu.addItem("Add rivals and clocks", "addRivalsAndClocks_");
  }
  if (inFile.length > 0) menu.addItem("Give players their own pages", "showPlayerPages_");
  return menu.addItem("Check installation", "checkInstallation_");
}

/** Adds or replaces the menu. It shows only the items that the file's games use. */
export function addMenu(book: Workbook | undefined): void {
  const games = gamesForMenu(book);
  const menu = SpreadsheetApp.getUi().createMenu("Guildsheet").addItem("Open sidebar", "openSidebar_");
  if (games.length > 0) {
    menu.addItem("Roll selected", "rollSelected_").addSeparator();
    for (const { game, endLabel } of games) menu.addItem(endLabel, endTurnFunction(game));
    menu.addItem("Undo last roll", "undoLastRoll_").addSeparator();
    menu.addItem("Update players' view", "updatePlayersView_").addItem("Audit the log", "auditTheLog_");
  }
  menu
    .addSeparator()
    .addSubMenu(
      setUpMenu(
        book,
        games.map(({ game }) => game),
      ),
    )
    .addToUi();
}
