// Compares a file with what a game needs. It is pure: write-additions.ts applies the result.

import { refuse } from "../common/refusal.ts";
import { fileSettings, type Game, rostersOf } from "../engine/game/game.ts";
import { gameManifest } from "../games/index.ts";
import { readHead, withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { isRecord } from "../log/record.ts";
import type { Cells } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import type { ListedColumn } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import type { Column, Layout } from "../tables/layout.ts";
import { type Features, type Manifest, manifestKey, manifestOf } from "../tables/manifest.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { draftForSetUp } from "./draft.ts";
import type { FileState, TabState } from "./file-state.ts";
import { inventoryIn, type Lookalike, lookalikesOf, missingColumns } from "./missing-columns.ts";
import { type ColumnToAdd, hasPlaceholder } from "./new-columns.ts";
import { needsValue, skipRowsSetting } from "./settings.ts";
import { isEmptyTab } from "./sheets.ts";

/** What to add besides the game as it comes. */
export interface Wanted {
  features?: Features;
  /** Columns that are in no layout, such as those of the GM's own scores and outcomes. */
  columns?: readonly { table: string; column: Column }[];
  /** By table, the rows for a tab that has to be created, in place of the game's samples. */
  rows?: Readonly<Record<string, readonly Cells[]>>;
  /** The table whose tab, if it has to be created, goes first. */
  opensOn?: string;
  /** Skips whatever was deleted, unless its name has just been typed: only the Set up menu restores the rest. */
  onlyNew?: true;
}

interface MissingColumn extends ColumnToAdd {
  layout: Layout;
  /** The tab's columns, which say where a lost one belongs. */
  inventory: readonly ListedColumn[];
}

/** A lost column that may still be there under another header. It is not restored until the GM has said. */
export type Question = { kind: "question"; tab: string; lookalikes: Lookalike[] } & MissingColumn;

/** One thing that a file lacks. `wasLost` says that the file once had it. */
export type Addition =
  /** The file does not have the game yet. */
  | { kind: "game" }
  /** `existing` is an empty or half-built tab to fill in. */
  | { kind: "tab"; layout: Layout; rows: readonly Cells[]; wasLost: boolean; existing?: TabState; isFirst?: true }
  /** A tab has lost its named range, as happens when a file is downloaded and uploaded again. */
  | { kind: "registration"; layout: Layout; existing: TabState }
  /** The Log's records are in this column, but its header has been overwritten. */
  | { kind: "recordHeader"; index: number }
  | ({ kind: "column" } & MissingColumn)
  | Question
  | { kind: "logHead" }
  | { kind: "setting"; row: Cells; wasLost: boolean }
  | { kind: "protection"; layout: Layout };

/** The manifest and the tabs that a file will have once the additions are written. */
export function targetFor(stored: Manifest, game: Game, wanted: Wanted): { manifest: Manifest; layouts: Layout[] } {
  const manifest = manifestOf(stored, gameManifest(game, wanted.features));
  return { manifest, layouts: [...game.setup.layouts(manifest), LOG, SETTINGS] };
}

/** Whether a tab comes with a feature that the stored manifest does not have yet. */
export function isGainedTab(stored: Manifest, game: Game, table: string): boolean {
  return ![...game.setup.layouts(stored), LOG, SETTINGS].some(({ name }) => name === table);
}

/** Everything that a file lacks for a game. It refuses a roster that has rows but neither names nor IDs. */
export function missingFrom(file: FileState, game: Game, wanted: Wanted = {}): Addition[] {
  const target = targetFor(file.manifest, game, wanted);
  const layouts = target.layouts.filter(
    ({ name }) => !wanted.onlyNew || file.tabs[name]?.isRegistered || isGainedTab(file.manifest, game, name),
  );
  const isNew = isNewGame(file, game);
  const earlierLayouts = isNew ? [] : [...game.setup.layouts(file.manifest), LOG];
  const earlier = (layout: Layout): Layout | undefined => earlierLayouts.find(({ name }) => name === layout.name);

  const logGrid = wanted.onlyNew ? undefined : builtTab(file, LOG.name)?.grid;
  const recordIndex = logGrid && unlabelledRecordColumn(logGrid);
  const draft = draftForSetUp({
    grid: (name) =>
      name === LOG.name && logGrid && recordIndex !== undefined
        ? withRecordHeader(logGrid, recordIndex)
        : builtTab(file, name)?.grid,
    has: (name) => file.tabs[name] !== undefined,
    manifest: () => target.manifest,
    decimalMark: () => undefined,
  });

  const additions: Addition[] = isNew ? [{ kind: "game" }] : [];
  if (recordIndex !== undefined) additions.push({ kind: "recordHeader", index: recordIndex });
  for (const layout of layouts) {
    const existing = builtTab(file, layout.name);
    if (!existing) {
      additions.push(missingTab(file, layout, earlier(layout) !== undefined, wanted));
      continue;
    }
    if (wanted.onlyNew && layout === LOG) continue;
    const table = draft.table(layout.name);
    if (!existing.isRegistered) additions.push({ kind: "registration", layout, existing });
    additions.push(...columnAdditions(file, draft, table, earlier(layout), wanted));
    if (!wanted.onlyNew && layout.protection && !file.isProtected(existing.sheetId))
      additions.push({ kind: "protection", layout });
  }
  if (wanted.onlyNew) return additions;

  if (!logGrid?.values[logGrid.headerRow]?.some(readHead)) additions.push({ kind: "logHead" });
  const isSettingsIntact = !additions.some(
    (each) => (each.kind === "tab" || each.kind === "column") && each.layout === SETTINGS,
  );
  return [...additions, ...missingSettings(draft, game, isNew ? undefined : file.manifest, isSettingsIntact)];
}

function isUnfinished({ manifest }: FileState, table: string): boolean {
  return manifest.unfinishedTabs.includes(manifestKey(table));
}

/** A table's tab, unless it is absent, empty or half built. */
function builtTab(file: FileState, table: string): TabState | undefined {
  const tab = file.tabs[table];
  return tab && !isEmptyTab(tab.grid.values) && !isUnfinished(file, table) ? tab : undefined;
}

/** A game is also new while its first set-up is unfinished, and when it has only the roster, as during an adoption. */
function isNewGame(file: FileState, game: Game): boolean {
  const [roster = "", ...others] = game.setup.layouts(file.manifest).map(({ name }) => name);
  // Tabs are created in order, so a first set-up that was interrupted has flagged one of the first two.
  const createdFirst = [roster, ...others.slice(0, 1)];
  if (!file.games.includes(game)) return true;
  // An inventory is stored only once a set-up has finished.
  if (storedInventory(file.manifest, roster)) return false;
  return createdFirst.some((name) => isUnfinished(file, name)) || !others.some((name) => file.tabs[name]?.isRegistered);
}

function missingTab(file: FileState, layout: Layout, wasLost: boolean, wanted: Wanted): Addition {
  // Settings are additions of their own.
  const rows = wanted.rows?.[layout.name] ?? (layout === SETTINGS ? [] : layout.rows);
  const isFirst = wanted.opensOn === layout.name || undefined;
  return { kind: "tab", layout, rows, wasLost, existing: file.tabs[layout.name], isFirst };
}

/** Names are restored from the ID cells. With neither, nothing tells the rows apart. */
function checkCanRestoreNames(table: Table): void {
  const { layout, tab, grid, headerRow } = table;
  if (
    !layout.roster ||
    table.allRows.some((row) => row.knownNames.length > 0) ||
    isEmptyTab(grid.values.slice(headerRow + 1))
  )
    return;
  refuse(
    `${tab} has rows but no ${layout.key} column: type ${layout.key} above the names, or choose Use this tab as organizations there.`,
  );
}

/** The columns to add to a tab, or the questions to ask first. */
function columnAdditions(
  file: FileState,
  draft: Draft,
  table: Table,
  earlier: Layout | undefined,
  wanted: Wanted,
): Addition[] {
  const { layout } = table;
  const required = (wanted.columns ?? []).filter((each) => each.table === table.name).map(({ column }) => column);
  const inventory = inventoryIn(file, table);
  return missingColumns(file, draft, table, earlier, required).flatMap((missing): Addition[] => {
    const addition = { ...missing, layout, inventory };
    if (!missing.wasLost || hasPlaceholder(table, missing.column)) return [{ kind: "column", ...addition }];
    const name = missing.heading ?? missing.column.header;
    const wasJustNamed = required.some(({ header, isNew }) => isNew && header === name);
    if (wanted.onlyNew && !wasJustNamed) return [];
    const lookalikes = lookalikesOf(file, draft, table, missing.column.header);
    if (lookalikes.length > 0) return [{ kind: "question", ...addition, tab: table.tab, lookalikes }];
    if (missing.column.header === layout.key) checkCanRestoreNames(table);
    return [{ kind: "column", ...addition }];
  });
}

/** Finds the Record column by its contents, if no header marks it. */
function unlabelledRecordColumn({ values, headerRow }: Grid): number | undefined {
  const header = values[headerRow];
  if (!header || withoutHead(header).includes("Record")) return undefined;
  return values.map((cells) => cells.findIndex(isRecord)).find((index) => index >= 0);
}

function withRecordHeader(grid: Grid, index: number): Grid {
  const labelled = (grid.values[grid.headerRow] ?? []).map((cell, n) => (n === index ? "Record" : cell));
  return { ...grid, values: grid.values.map((cells, row) => (row === grid.headerRow ? labelled : cells)) };
}

/**
 * `earlier` is the stored manifest, unless the game is new. A Settings tab that is not intact cannot be read yet, so
 * every setting is listed, and the writer skips those that turn out to be there.
 */
function missingSettings(draft: Draft, game: Game, earlier: Manifest | undefined, isIntact: boolean): Addition[] {
  const labelsUnder = (manifest: Manifest): unknown[] => game.setup.settings(manifest).map(({ Setting }) => Setting);
  const wasLost = ({ Setting }: Cells): boolean =>
    earlier !== undefined && (labelsUnder(earlier).includes(Setting) || !labelsUnder(draft.manifest).includes(Setting));
  const skipLists = rostersOf(draft, game)
    .filter((name) => draft.manifest.skipRows.includes(manifestKey(name)))
    .map((name) => skipRowsSetting(name, LOST));
  return [...game.setup.settings(draft.manifest), ...skipLists, ...fileSettings(draft.manifest, game)]
    .filter((row) => !isIntact || needsValue(draft.table(SETTINGS.name), game, row))
    .map((row) => ({ kind: "setting", row, wasLost: wasLost(row) }));
}
