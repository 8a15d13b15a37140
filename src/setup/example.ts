import { fingerprint } from "../common/hash.ts";
import { refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Example } from "../engine/game/setup.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { orderFrom } from "../engine/turn/given-orders.ts";
import { gameManifest, gamesIn } from "../games/index.ts";
import { type Entry, rowAt } from "../log/entry.ts";
import type { LogTarget } from "../log/logged-play.ts";
import { logInMemory, playOrder, runLoggedTurn } from "../log/logged-play.ts";
import { logCells } from "../log/record.ts";
import type { Workbook } from "../store/workbook.ts";
import { writesOf } from "../store/writes.ts";
import type { Cells } from "../tables/cell.ts";
import { keepIds } from "../tables/ids.ts";
import { draftInMemory } from "../tables/memory.ts";
import { resultAfter } from "../tables/result-cell.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { addDashboard } from "./dashboard.ts";
import { whileSettingUp } from "./run.ts";
import { deleteDefaultTab } from "./sheets.ts";

/** Plays the example's first turns in memory with the real rules, and returns the rows for each table. */
function playedExample(book: Workbook, game: Game, example: Example): Record<string, Cells[]> {
  const manifest = gameManifest(game, example.features);
  const layouts = [...game.setup.layouts(manifest), SETTINGS];
  const settings = [...game.setup.settings(manifest), ...SETTINGS.rows];
  const draft = draftInMemory(layouts, { Settings: settings, ...example.rows }, manifest);
  if (isTableGame(game) && manifest.rivals)
    for (const cells of rivalActions(game.rules(draft))) draft.table("Actions").add(cells);

  const log: Entry[] = [];
  /** The seed is fixed, so that the manual can quote the results. */
  function played(work: (target: LogTarget) => void): void {
    const target = logInMemory(draft, {
      firstNumber: () => log.length + 1,
      seed: () => `example ${log.length}`,
      now: () => book.now(),
    });
    work(target);
    const entries = target.batch.sealed();
    for (const write of writesOf(entries, log).filter(({ kind }) => kind === "result")) {
      const row = rowAt(draft, write);
      if (row?.table.owns("Result")) row.set("Result", resultAfter(row.value("Result"), String(write.after)));
    }
    log.push(...entries);
  }
  for (const orders of example.turns) {
    for (const { Name, ...order } of orders)
      for (const row of draft.table(game.actors).named(String(Name)))
        played((target) => playOrder(target, game, row, orderFrom(game, row, order)));
    played((target) => runLoggedTurn(target, game));
  }
  game.cells.refreshCopies(draft);

  let ids = 0;
  for (const table of draft.rosters()) keepIds(table, () => `g${fingerprint(["example", ids++]).slice(0, 9)}`);
  const rowsOfTable = (table: Table): Cells[] =>
    table.rows.map((row) => Object.fromEntries(table.columns().map((column) => [column, row.value(column)])));
  return {
    ...Object.fromEntries(layouts.map(({ name }) => [name, rowsOfTable(draft.table(name))])),
    Log: log.map(logCells),
  };
}

/** Sets up a game with its example, and some turns played so that the Log has entries. */
export function loadExample(book: Workbook, game: Game): void {
  const example = game.setup.example?.() ?? refuse(`The ${game.name} rules have no example.`);
  book.showProgress("Loading the example campaign…");
  whileSettingUp(book, ({ add, isResuming }) => {
    const isExampleUnfinished = isResuming && (book.manifest().loadingExample || !book.has("Log"));
    const hasOtherGame = gamesIn(book).some((other) => other !== game);
    if (hasOtherGame || ((book.has("Settings") || book.has("Log")) && !isExampleUnfinished))
      refuse("This file has a campaign already: try the example in a new spreadsheet.");
    add(game, { features: example.features, rows: playedExample(book, game, example), opensOn: game.actors }, example);
    addDashboard(book, game);
    deleteDefaultTab(book);
    book.tab(game.actors)?.sheet.select(1, 0);
  });
}
