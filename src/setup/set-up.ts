import { attempt, orRefuse, Refusal, refuse, unlessRefused } from "../common/refusal.ts";
import { type Game, layoutsIn, rostersOf } from "../engine/game/game.ts";
import type { Example } from "../engine/game/setup.ts";
import { draftOf, gamesIn, layoutsOfFile } from "../games/index.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { checkFormat, Reader } from "../store/reader.ts";
import { recover } from "../store/recovery.ts";
import { Transaction } from "../store/transaction.ts";
import type { Sheet, Tab, Workbook } from "../store/workbook.ts";
import { writeCells } from "../store/write-cells.ts";
import { holdingLock } from "../store/write-path.ts";
import type { Draft } from "../tables/draft.ts";
import type { Manifest } from "../tables/manifest.ts";
import { isEmptyManifest, manifestKey, manifestWithout } from "../tables/manifest.ts";
import { SETTINGS, skipRowsLabel } from "../tables/settings.ts";
import { Table } from "../tables/table.ts";
import { addMissing } from "./add-missing.ts";
import { draftForSetUp } from "./draft.ts";
import { refreshLooks } from "./looks.ts";
import type { Wanted } from "./missing.ts";
import type { Report } from "./report.ts";
import { joinReports } from "./report.ts";
import { watchRights } from "./rights.ts";
import { retire } from "./sheets.ts";
import { ensureStart } from "./start.ts";

export function checkMaySetUp(book: Workbook): void {
  const reader = new Reader(book);
  checkFormat(draftOf(reader));
  if (!reader.isGm()) refuse("Only the GM can set up: ask whoever may edit the Settings tab.");
}

/** What a set-up needs in order to add a game. */
export interface SettingUp {
  /** It was interrupted before, so what it finds may be half made. */
  isResuming: boolean;
  /** `addMissing`, with the game's guide on Start and the columns that its rules ask for. */
  add(game: Game, wanted?: Wanted & Pick<Example, "tour">): Report[];
}

/** Makes a game's copied facts true, and gives its rows their IDs. */
export function refreshCopies(book: Workbook, game: Game): void {
  const transaction = new Transaction(book);
  unlessRefused(() => {
    recover(transaction);
    reconcileHandEdits(transaction, game);
    transaction.commit();
  });
}

/**
 * Adds the columns that a game's rules have come to need, and makes its lists and colours follow them. After an
 * `edit` it adds only new ones, which include that of a name just typed, whatever had that name before.
 */
export function growGame(book: Workbook, game: Game, edit?: { named?: string }): Report[] {
  const read = (): Draft => draftForSetUp(new Reader(book));
  const draft = read();
  const wants = unlessRefused(() => game.setup.wants?.(draft));
  const isWanting = wants !== undefined && (!isEmptyManifest(wants.features) || wants.columns.length > 0);
  const columns = wants?.columns.map(({ table, column }) => ({
    table,
    column: column.header === edit?.named ? { ...column, isNew: true as const } : column,
  }));
  const reports = isWanting ? addMissing(book, game, { ...wants, columns, onlyNew: edit && true }) : [];
  const now = isWanting ? read() : draft;
  for (const { name } of [...layoutsIn(now, game), LOG]) {
    const table = name === LOG.name ? logHeaderTable(book, now) : now.optional(name);
    if (table) refreshLooks(book, now, table);
  }
  return reports;
}

/** The Log's header alone, since a long Log is slow to read and its colours need no more. */
function logHeaderTable(book: Workbook, draft: Draft): Table | undefined {
  const tab = book.tab(LOG.name);
  if (!tab) return undefined;
  const values = [...Array(tab.headerRow).fill([]), withoutHead(tab.sheet.wholeRow(tab.headerRow))];
  return new Table(
    LOG,
    { tab: tab.sheet.name(), headerRow: tab.headerRow, columnOverrides: {}, values },
    draft.table("Settings").context,
  );
}

/**
 * Runs one of the Set up menu's items. Until it has finished the campaign is marked, and nothing is rolled on tabs that may
 * be half made. Choosing the item again finishes it.
 */
export function whileSettingUp<T>(book: Workbook, work: (settingUp: SettingUp) => T): T {
  return holdingLock(book, () => {
    checkMaySetUp(book);
    const isResuming = book.manifest().settingUp;
    const mark = (sheet: Sheet | undefined): void => {
      if (sheet && !book.manifest().settingUp) book.addToManifest({ settingUp: true }, [sheet]);
    };
    mark(
      layoutsOfFile(book)
        .map(({ name }) => book.tab(name)?.sheet)
        .find(Boolean),
    );
    const games = new Set<Game>();
    const add: SettingUp["add"] = (game, wanted) => {
      const isJoining = book.has(LOG.name) && !gamesIn(book).includes(game);
      games.add(game);
      ensureStart(book, game, wanted?.tour, isResuming, mark);
      const reports = addMissing(book, game, wanted, mark);
      const mayGrow = isJoining || isResuming || layoutsOfFile(book).some(({ reshapesGame }) => reshapesGame);
      return [...reports, ...(mayGrow ? growGame(book, game) : [])];
    };
    const result = attempt(() => work({ isResuming, add }));
    if (!(result instanceof Refusal && isResuming)) book.removeFromManifest({ settingUp: true });
    const done = orRefuse(result);
    for (const game of games) refreshCopies(book, game);
    watchRights(book);
    return done;
  });
}

/** The game that another would take the place of. */
export function rivalGame(book: Workbook, game: Game): Game | undefined {
  return gamesIn(book).find((other) => other.actors === game.actors && other !== game);
}

/** Keeps a game's tabs, marked as old, and stops playing it. `staying` is a tab that the next game will play on. */
export function putAside(book: Workbook, game: Game, staying?: Sheet): void {
  const draft = draftForSetUp(new Reader(book));
  const settings = draft.optional(SETTINGS.name);
  const others = gamesIn(book).filter((other) => other !== game);
  const kept: Partial<Manifest> = {
    settingUp: true,
    games: others.map(({ name }) => manifestKey(name)),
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
      retire(book, table, sheet, `It belongs to the ${game.name} rules, which were put aside.`);
    book.unnameTab(name);
  }
  book.removeFromManifest(manifestWithout(book.manifest(), kept));
}

/** `replaces` says that the GM has agreed to put the file's other game for the same tab aside. */
export function setUp(book: Workbook, game: Game, replaces = false): Report {
  book.showProgress(`Setting up the ${game.name} rules…`);
  return whileSettingUp(book, ({ add }) => {
    const other = rivalGame(book, game);
    if (other && !replaces)
      refuse(`This file plays the ${other.name} rules: choose that game under Guildsheet > Set up.`);
    if (other) putAside(book, other);
    const reports = add(game);
    const tab = book.tab(game.actors);
    tab?.sheet.select(tab.headerRow + 1, 0);
    return joinReports(
      `The ${game.name} rules are ready`,
      ...reports,
      reports.length === 0 && `Choose an action in ${tab?.sheet.name()} and tick Roll`,
    );
  });
}
