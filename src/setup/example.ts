import { fingerprint } from "../common/hash.ts";
import { refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { orderFrom } from "../engine/turn/given-orders.ts";
import { GAMES, gameManifest } from "../games/index.ts";
import { type Entry, rowAt } from "../log/entry.ts";
import type { LogTarget } from "../log/logged-play.ts";
import { logInMemory, playOrder, runLoggedTurn } from "../log/logged-play.ts";
import { logCells } from "../log/record.ts";
import type { Workbook } from "../store/workbook.ts";
import { writesOf } from "../store/writes.ts";
import type { Cells } from "../tables/cell.ts";
import { keepIds } from "../tables/ids.ts";
import { manifestOf } from "../tables/manifest.ts";
import { draftInMemory } from "../tables/memory.ts";
import { resultAfter } from "../tables/result-cell.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { addDashboard } from "./dashboard.ts";
import { whileSettingUp } from "./run.ts";

/** Plays the example's first turns in memory with the real rules, and returns the rows for each table. */
function playedExample(book: Workbook, games: readonly Game[]): Record<string, Cells[]> {
  const manifest = manifestOf(...games.map((game) => gameManifest(game, game.setup.example?.().features)));
  const layouts = [...games.flatMap((game) => game.setup.layouts(manifest)), SETTINGS];
  const settings = [...games.flatMap((game) => game.setup.settings(manifest)), ...SETTINGS.rows];
  const startingRows: Record<string, readonly Cells[]> = Object.assign(
    { Settings: settings },
    ...games.map(({ setup }) => setup.example?.().rows),
  );
  const draft = draftInMemory(layouts, startingRows, manifest);
  for (const game of games.filter(isTableGame))
    for (const cells of manifest.rivals ? rivalActions(game.rules(draft)) : []) draft.table("Actions").add(cells);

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
    for (const write of writesOf(entries).filter(({ kind }) => kind === "result")) {
      const row = rowAt(draft, write);
      if (row?.table.owns("Result")) row.set("Result", resultAfter(row.value("Result"), String(write.after)));
    }
    log.push(...entries);
  }
  for (const game of games) {
    for (const orders of game.setup.example?.().turns ?? []) {
      for (const { Name, ...order } of orders)
        for (const row of draft.table(game.actors).named(String(Name)))
          played((target) => playOrder(target, game, row, orderFrom(game, row, order)));
      played((target) => runLoggedTurn(target, game));
    }
    game.cells.refreshCopies(draft);
  }

  let ids = 0;
  for (const table of draft.rosters()) keepIds(table, () => `g${fingerprint(["example", ids++]).slice(0, 9)}`);
  const rowsOfTable = (table: Table): Cells[] =>
    table.rows.map((row) => Object.fromEntries(table.columns().map((column) => [column, row.value(column)])));
  return {
    ...Object.fromEntries(layouts.map(({ name }) => [name, rowsOfTable(draft.table(name))])),
    Log: log.map(logCells),
  };
}

/** Sets up every game that has an example, with some turns played so that the Log has entries. */
export function loadExample(book: Workbook): void {
  book.showProgress("Loading the example campaign…");
  whileSettingUp(book, ({ add, isResuming }) => {
    const isExampleUnfinished = isResuming && (book.manifest().loadingExample || !book.has("Log"));
    if ((book.has("Settings") || book.has("Log")) && !isExampleUnfinished)
      refuse("This file has a campaign already: try the example in a new spreadsheet.");
    const games = GAMES.filter(({ setup }) => setup.example);
    const rows = playedExample(book, games);
    book.addToManifest({ loadingExample: true }, book.sheets().slice(0, 1));
    for (const game of games) add(game, { ...game.setup.example?.(), rows });
    addDashboard(book, games);
    book.tab(String(games[0]?.actors))?.sheet.select(1, 0);
  });
}
