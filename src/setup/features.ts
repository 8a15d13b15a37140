import { refuse } from "../common/refusal.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import type { TableGame } from "../engine/table-game/table-game.ts";
import { endTurnLabel } from "../engine/turn/playable-game.ts";
import { tableGameIn } from "../games/index.ts";
import { appendRows } from "../store/append-rows.ts";
import { Reader } from "../store/reader.ts";
import type { Workbook } from "../store/workbook.ts";
import { draftForSetUp } from "./draft.ts";
import type { Report } from "./report.ts";
import { joinReports } from "./report.ts";
import { whileSettingUp } from "./run.ts";
import { syncWithRules } from "./sync-rules.ts";

function needTableGame(book: Workbook): TableGame {
  return tableGameIn(book) ?? refuse("This file has no game on an Organizations tab yet: set one up first.");
}

/** Edit the game: copies the built-in rules into tabs and settings. Play is unchanged until the GM edits a cell. */
export function makeGameEditable(book: Workbook): Report {
  return whileSettingUp(book, ({ add }) => {
    const reports = add(needTableGame(book), { features: { ownRules: true, columns: ["Dice", "Against"] } });
    book.tab("Scores")?.sheet.select(1, 0);
    return joinReports(
      "The game is in Scores, Outcomes and Settings, and each action can have its own Dice and Against",
      ...reports,
      "Change any cell, and play follows",
    );
  });
}

/** Add rivals and clocks: adds their tabs and columns, and any of their actions that the Actions tab lacks. */
export function addRivals(book: Workbook): Report {
  return whileSettingUp(book, ({ add }) => {
    const game = needTableGame(book);
    const reports = add(game, { features: { rivals: true, columns: ["Against"] } });
    const draft = draftForSetUp(new Reader(book));
    const actions = draft.table("Actions");
    const rows = rivalActions(game.rules(draft)).filter(({ Action }) => actions.named(String(Action)).length === 0);
    appendRows(
      book,
      actions,
      rows.map((row) =>
        Object.fromEntries(Object.entries(row).map(([header, cell]) => [actions.column(header) ?? header, cell])),
      ),
    );
    syncWithRules(book, game);
    return joinReports(
      "Organizations has Target, Conditions, Enemies and Plan, and there are tabs for Triggers and Clocks",
      ...reports,
      `Give a rival a Plan, and choose ${endTurnLabel(draft, game)}`,
    );
  });
}
