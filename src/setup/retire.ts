import type { Game } from "../engine/game/game.ts";
import { layoutsIn, rostersOf, storedName } from "../engine/game/game.ts";
import { gamesIn } from "../games/index.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Tab, Workbook } from "../store/workbook.ts";
import { areaOfValues } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import type { Manifest } from "../tables/manifest.ts";
import { manifestKey, manifestWithout } from "../tables/manifest.ts";
import { isRetiredName, retiredName } from "../tables/retired.ts";
import { SETTINGS, skipRowsLabel } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { draftForSetUp } from "./draft.ts";
import { freeTabName } from "./sheets.ts";
import { removeGuide } from "./start.ts";

/** Greys out a tab that is no longer used and adds (old) to its name, so that nobody tries to roll on it. */
export function retireTab(book: Workbook, { grid, headerRow }: Table, sheet: Sheet, note: string): void {
  const area = { ...areaOfValues(grid.values), row: headerRow, rows: Math.max(1, grid.values.length - headerRow) };
  sheet.style(area, { colour: "#80868b", background: "#f1f3f4" });
  sheet.setNote(headerRow, 0, `Guildsheet no longer uses this tab. ${note}`);
  if (!isRetiredName(sheet.name())) sheet.rename(freeTabName(book.sheets(), retiredName(sheet.name())));
}

/** The file's game that uses the same roster as this one. A roster can have only one game. */
export function conflictingGame(book: Workbook, game: Game): Game | undefined {
  return gamesIn(book).find((other) => other.actors === game.actors && other !== game);
}

/**
 * Retires a game's tabs, clears its settings except the turn, and removes it from the manifest. `staying` is a sheet
 * that the next game will use, and is left as it is.
 */
export function retireGame(book: Workbook, game: Game, staying?: Sheet): void {
  const draft = draftForSetUp(new Reader(book));
  const settings = draft.optional(SETTINGS.name);
  const others = gamesIn(book).filter((other) => other !== game);
  const kept: Partial<Manifest> = {
    settingUp: true,
    playerLinks: book.manifest().playerLinks,
    games: others.map((other) => manifestKey(storedName(other))),
    skipRows: others.flatMap((other) => rostersOf(draft, other).map(manifestKey)),
    unknown: book.manifest().unknown,
  };
  for (const label of [
    ...game.setup.settings(book.manifest()).map(({ Setting }) => String(Setting)),
    skipRowsLabel(game.actors),
  ]) {
    const [row] = settings?.named(label) ?? [];
    const cells =
      row && label !== game.turnSetting
        ? SETTINGS.columns.flatMap(({ header }) => settings?.indexOf(header) ?? [])
        : [];
    writeCells(
      (book.tab(SETTINGS.name) as Tab)?.sheet,
      cells.map((column) => ({ row: Number(row?.index), column, value: "" })),
    );
  }
  for (const { name } of [...layoutsIn(draft, game)].reverse()) {
    const [table, sheet] = [draft.optional(name), book.tab(name)?.sheet];
    if (table && sheet && sheet.id !== staying?.id)
      retireTab(book, table, sheet, `It belongs to the ${game.name} rules, which were put aside.`);
    book.unregisterTab(name);
  }
  removeGuide(book, game);
  book.removeFromManifest(manifestWithout(book.manifest(), kept));
}
