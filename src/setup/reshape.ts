import { refuse } from "../common/refusal.ts";
import { ORGANIZATIONS } from "../engine/language/known-names.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import type { TableGame } from "../engine/table-game/table-game.ts";
import { endTurnLabel } from "../engine/turn/playable-game.ts";
import { tableGameIn } from "../games/index.ts";
import { nameTab } from "../store/name-tab.ts";
import { Reader } from "../store/reader.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Tab, Workbook } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import { hasSoundName } from "../tables/renames.ts";
import type { Row } from "../tables/table.ts";
import { draftForSetUp } from "./draft.ts";
import type { Report } from "./report.ts";
import { joinReports } from "./report.ts";
import { growGame, refreshCopies, whileSettingUp } from "./set-up.ts";
import { appendRows } from "./sheets.ts";

function needTableGame(book: Workbook): TableGame {
  return tableGameIn(book) ?? refuse("This file has no game on an Organizations tab yet: set one up first.");
}

/** Writes the file's game into tabs and settings. Play does not change until the GM changes a cell. */
export function writeOutGame(book: Workbook): Report {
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
    growGame(book, game);
    return joinReports(
      "Organizations has Target, Conditions, Enemies and Plan, and there are tabs for Triggers and Clocks",
      ...reports,
      `Give a rival a Plan, and choose ${endTurnLabel(draft, game)}`,
    );
  });
}

/** A score or an outcome that is renamed keeps its columns. */
function renameColumns(book: Workbook, draft: Draft, row: Row, oldName: string): void {
  if (!hasSoundName(row) || row.table.named(oldName).length > 0) return;
  const tables = (row.table.name === "Scores" ? [ORGANIZATIONS] : ["Actions", "Events"]).flatMap(
    (name) => draft.optional(name) ?? [],
  );
  for (const table of tables) {
    const column = table.headed(oldName);
    const isFree = table.headed(row.name) === undefined && !(table.layout.roster && table.owns(row.name));
    if (column === undefined || !isFree || (table.owns(column) && !table.ours(column)?.optional)) continue;
    const { sheet } = book.tab(table.name) as Tab;
    const header = [...(table.grid.values[table.headerRow] ?? [])];
    const index = table.needIndex(column);
    header[index] = row.name;
    // Tied to its place, a starter's score is still the column that its actions and its history name.
    if (table.layout.roster && table.owns(column))
      nameTab(book, table.layout, sheet, table.headerRow, header, { ...table.grid.columnOverrides, [column]: index });
    sheet.write(table.headerRow, index, [row.name]);
  }
}

/** After the GM has edited the rules. `named` is a row whose name they have just typed. Returns what they should know. */
export function reshapeGames(
  { book, draft, reader, access }: Transaction,
  named?: { row: Row; oldName?: string },
): string[] {
  if (!access.isGm(draft)) return [];
  if (named?.oldName) renameColumns(book, draft, named.row, named.oldName);
  return reader.games
    .filter(({ setup }) => setup.wants)
    .flatMap((game) => {
      const reports = growGame(book, game, { named: named?.row.name });
      refreshCopies(book, game);
      return reports.map(({ message }) => message);
    });
}
