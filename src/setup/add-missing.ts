import { refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { gameManifest, gamesIn, layoutsOfFile } from "../games/index.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import type { LogBook } from "../store/log-book.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import type { Cells } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import { Draft } from "../tables/draft.ts";
import type { Column, Layout } from "../tables/layout.ts";
import type { Features, Manifest } from "../tables/manifest.ts";
import { manifestKey, manifestOf, manifestWithout } from "../tables/manifest.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { formatColumns, placedColumns } from "./looks.ts";
import { hasLoggedColumn, restoreColumn, restoreLogColumn } from "./lost-values.ts";
import {
  type Addition,
  headColumns,
  isPlaceholder,
  type PendingColumn,
  reserveColumns,
  writeHeaders,
} from "./new-columns.ts";
import { makeTabs } from "./new-tabs.ts";
import { addHead, addSettings, findRecordColumn } from "./settings.ts";
import { isEmptyTab, nameTab } from "./sheets.ts";

export interface Wanted {
  /** Features to add, beyond the game's own. */
  features?: Features;
  /** Columns that the rules have come to need, beyond those in the layouts. */
  columns?: readonly { table: string; column: Column }[];
  /** The rows for tabs that have to be made, in place of the game's own. */
  rows?: Readonly<Record<string, readonly Cells[]>>;
  /** A first section for Start. */
  tour?: readonly string[];
  /** Adds only what is new, and leaves what has been deleted for set-up to bring back. */
  onlyNew?: true;
}

/** Reads the file as it will be once it has been given some more parts. */
class PlannedReader extends Reader {
  constructor(
    book: Workbook,
    private readonly planned: Manifest,
  ) {
    super(book);
  }

  override manifest(): Manifest {
    return this.planned;
  }
}

/** Every table, the Log among them, with no check that the campaign is fit to play. */
export function draftForSetUp(reader: Reader): Draft {
  const grid = (name: string): Grid | undefined => {
    const read = reader.grid(name);
    return read && name === LOG.name
      ? { ...read, values: read.values.map((cells, row) => (row === read.headerRow ? withoutHead(cells) : cells)) }
      : read;
  };
  const source = {
    grid,
    has: (name: string) => reader.has(name),
    manifest: () => reader.manifest(),
    decimalMark: reader.decimalMark,
  };
  return new Draft(source, [...layoutsOfFile(reader), LOG]);
}

/** The columns that a tab in use lacks. One that the layout has only now gained is added even beside a GM's namesake. */
function additionsTo(table: Table, before: Layout | undefined, wanted: Wanted, log: () => LogBook): Addition[] {
  const isGained = ({ header }: Column): boolean =>
    before !== undefined && !before.columns.some((column) => column.header === header);
  const isBegun = ({ header }: Column): boolean =>
    Boolean(
      table.grid.values[table.headerRow]?.some((cell) => isPlaceholder(cell) && String(cell).endsWith(`: ${header}`)),
    );
  const isMissing = (column: Column): boolean =>
    table.indexOf(column.header) === undefined && column.optional !== "unless a rule names it";
  const own = table.layout.columns.filter((column) => isGained(column) || isBegun(column) || isMissing(column));
  const more = (wanted.columns ?? []).filter((each) => each.table === table.name).map(({ column }) => column);
  const wasThere = (column: Column): boolean =>
    table.layout.roster
      ? table.owns(column.header) || hasLoggedColumn(log().all(), table.name, column.header)
      : !column.isNew;
  const isNamedAnew = ({ header }: Column): boolean =>
    !table.layout.roster && more.some((column) => column.header === header && column.isNew);
  return [
    ...own.map((column) => ({ column, wasLost: !isGained(column) && !isNamedAnew(column) })),
    ...more
      .filter(({ header }) => !own.some((column) => column.header === header))
      .map((column) => ({ column: table.ours(column.header) ?? column, wasLost: wasThere(column) })),
  ].filter(({ column, wasLost }) => !wanted.onlyNew || !wasLost || isBegun(column));
}

function checkHasNames(table: Table): void {
  const { layout, tab, grid, headerRow } = table;
  if (!layout.roster || table.indexOf(layout.key) !== undefined || isEmptyTab(grid.values.slice(headerRow + 1))) return;
  refuse(
    `${tab} has rows but no ${layout.key} column: type ${layout.key} above the names, or choose Use this tab as organizations there.`,
  );
}

/** Finishes the tabs that have just been made. */
function finishTabs(book: Workbook, draft: Draft, made: readonly Layout[]): void {
  for (const { name, columns, protection } of made) {
    const table = draft.table(name);
    formatColumns(book, draft, table, placedColumns(table, columns), { isNewTab: true });
    if (protection) book.tab(name)?.sheet.protect(protection);
  }
}

/**
 * Adds whatever a game lacks, and changes nothing that is there. Each step can be done again after an interruption.
 * Call it under the lock. Returns what the GM should know.
 */
export function addMissing(
  book: Workbook,
  game: Game,
  wanted: Wanted = {},
  begun: (sheet: Sheet) => void = () => {},
): string[] {
  const had = book.manifest();
  const before = game.setup.layouts(had);
  const isNewGame =
    !gamesIn(book).includes(game) ||
    before.slice(0, 2).some(({ name }) => had.unfinishedTabs.includes(manifestKey(name))) ||
    !before.slice(1).some(({ name }) => book.has(name));
  const planned = manifestOf(had, gameManifest(game, wanted.features));
  let reader = new PlannedReader(book, planned);
  const layouts = [...game.setup.layouts(planned), LOG, SETTINGS];
  const isWanted = ({ name }: Layout): boolean => !wanted.onlyNew || book.has(name);
  const wasThere = (layout: Layout): boolean =>
    !isNewGame && (before.some(({ name }) => name === layout.name) || layout === LOG);
  for (const { name } of layouts.filter(
    (layout) => layout.roster && book.has(layout.name) && !had.unfinishedTabs.includes(manifestKey(layout.name)),
  ))
    checkHasNames(draftForSetUp(reader).table(name));

  const rowsFor = (layout: Layout): readonly Cells[] =>
    wanted.rows?.[layout.name] ?? (layout === SETTINGS || (layout.roster && wasThere(layout)) ? [] : layout.rows);
  const made = makeTabs(book, reader, layouts.filter(isWanted), rowsFor, (sheet) => {
    begun(sheet);
    // From its first tab on, the file must not be taken for another game's.
    if (isNewGame) book.addToManifest(manifestWithout(gameManifest(game), book.manifest()), [sheet]);
  });
  const notes = made
    .filter(wasThere)
    .map(
      ({ name, rows, roster }) =>
        `${name} was gone, and is back ${rows.length > 0 && !roster ? "as the game comes, without your changes" : "empty"}.`,
    );
  for (const { name } of layouts) if (!reader.grids.get(name)) reader.grids.delete(name);
  if (!wanted.onlyNew) findRecordColumn(reader);

  const inUse = layouts.filter(
    (layout) => !made.includes(layout) && book.has(layout.name) && !(wanted.onlyNew && layout === LOG),
  );
  const log = (): LogBook => reader.log();
  const widened = inUse.flatMap((layout) => {
    const table = draftForSetUp(reader).table(layout.name);
    const additions = additionsTo(
      table,
      isNewGame ? undefined : before.find(({ name }) => name === layout.name),
      wanted,
      log,
    );
    const { sheet } = reader.tab(layout.name);
    return additions.length > 0 ? [{ layout, sheet, ...reserveColumns(sheet, table, additions) }] : [];
  });
  if (widened.length > 0) {
    book.forgetTabs();
    reader = new PlannedReader(book, planned);
  }

  // Columns that were lost are finished first, since the settings and the looks are read through them.
  const finish = (which: (column: PendingColumn) => boolean): void => {
    for (const each of widened.filter(({ pending }) => pending.some(which))) {
      const { layout, sheet, pending } = each;
      const { headerRow, grid } = draftForSetUp(reader).table(layout.name);
      const { header, overrides } = headColumns(layout, each.header, pending.filter(which), grid.columnOverrides);
      nameTab(book, layout, sheet, headerRow, header, {
        ...Object.fromEntries(Object.entries(grid.columnOverrides).filter(([, index]) => index >= 0)),
        ...overrides,
      });
      writeHeaders(sheet, headerRow, header, pending.filter(which));
      each.header = header;
      reader = new PlannedReader(book, planned);
    }
  };
  const format = (which: (column: PendingColumn) => boolean): void => {
    const draft = draftForSetUp(reader);
    for (const { layout, pending } of widened)
      formatColumns(book, draft, draft.table(layout.name), pending.filter(which));
  };
  for (const isNow of [
    ({ column }: PendingColumn) => ["ID", "Record"].includes(column.header),
    ({ column }: PendingColumn) => !["ID", "Record"].includes(column.header),
  ]) {
    const isDue = (each: PendingColumn): boolean => each.wasLost && isNow(each);
    for (const { layout, sheet, pending } of widened) {
      for (const column of pending.filter((each) => isDue(each) && each.column.header !== "Record")) {
        if (layout === LOG) restoreLogColumn(log(), column);
        else notes.push(restoreColumn(sheet, draftForSetUp(reader).table(layout.name), column, log()));
      }
    }
    format(isDue);
    finish(isDue);
  }

  let draft = draftForSetUp(reader);
  const hadSetting = (label: string): boolean =>
    !isNewGame &&
    (game.setup.settings(had).some(({ Setting }) => Setting === label) ||
      !game.setup.settings(planned).some(({ Setting }) => Setting === label));
  if (!wanted.onlyNew) {
    addHead(reader, draft);
    notes.push(...addSettings(reader, draft, game, (label) => !hadSetting(label)));
    reader.grids.delete("Settings");
    draft = draftForSetUp(reader);
  }
  finishTabs(book, draft, made);
  format(({ wasLost }) => !wasLost);
  for (const { name, protection } of wanted.onlyNew ? [] : inUse) {
    const { sheet } = reader.tab(name);
    if (protection && sheet.protection() === "none") sheet.protect(protection);
  }

  const anchors = [game.actors, SETTINGS.name].flatMap((name) => book.tab(name)?.sheet ?? []);
  const { ownRules, rivals, columns, outcomes } = had;
  const earlier = made.length > 0 ? { ownRules, rivals, columns, outcomes } : undefined;
  book.addToManifest(manifestOf(gameManifest(game, wanted.features), earlier), anchors);
  finish(({ wasLost }) => !wasLost);
  book.removeFromManifest({ unfinishedTabs: made.map(({ name }) => manifestKey(name)) });
  return notes;
}
