import { groupBy } from "../common/lists.ts";
import { type Game, layoutsIn } from "../engine/game/game.ts";
import { GAMES, gameManifest } from "../games/index.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { recordColumns, storeInventory, takeInventory } from "../restore/record-columns.ts";
import { restoreColumn, restoredNote } from "../restore/restore-column.ts";
import { restoredTab } from "../restore/restore-tab.ts";
import { Restorer } from "../restore/restorer.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import type { Cell } from "../tables/cell.ts";
import { hasFirstScreen, seldomUsedSpan } from "../tables/first-screen.ts";
import type { Column, Layout } from "../tables/layout.ts";
import { type Features, manifestKey, manifestOf, manifestWithout } from "../tables/manifest.ts";
import { entryShownIn } from "../tables/marks.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { formatColumns, locateColumns, refreshFormats } from "./column-formats.ts";
import { draftForSetUp, SetUpReader } from "./draft.ts";
import type { Addition } from "./missing.ts";
import { assignHeaders, type PendingColumn, reserveColumns, writeHeaders } from "./new-columns.ts";
import { createTabs } from "./new-tabs.ts";
import type { Report } from "./report.ts";
import { addSettings } from "./settings.ts";

type ColumnFilter = (column: PendingColumn) => boolean;

/** A tab with columns that are still under placeholders. */
interface WidenedTab {
  layout: Layout;
  sheet: Sheet;
  header: Cell[];
  pending: PendingColumn[];
}

/** The other columns are restored by a row's name and ID, or from the Log's records, so these come first. */
const KEY_COLUMNS = ["ID", "Record", "Name", "Clock", "Setting"];

/**
 * Writes additions so that a run may be killed at any call. A new tab is flagged in the manifest, and a new column is
 * under a placeholder, until it is complete: `missingFrom` then lists it again, and the retry finishes it.
 */
export class AdditionWriter {
  private readonly book: Workbook;
  private readonly reports: Report[] = [];
  private widened: WidenedTab[] = [];

  constructor(
    /** The reader that the additions were found with. It is replaced whenever columns change. */
    private reader: SetUpReader,
    private readonly game: Game,
    private readonly additions: readonly Addition[],
  ) {
    this.book = reader.book;
  }

  /** `beforeFilling` is called with each new tab's sheet before anything is written to it. */
  write(features: Features | undefined, beforeFilling: (sheet: Sheet) => void): Report[] {
    const isKey: ColumnFilter = ({ column }) => KEY_COLUMNS.includes(column.header);
    const isNew: ColumnFilter = ({ wasLost }) => !wasLost;
    this.addTabs(beforeFilling);
    this.labelRecordColumn();
    this.reserveColumns();
    // Lost columns are completed now, because the settings and the formats are read through them.
    this.restoreColumns((column) => column.wasLost && isKey(column));
    this.restoreColumns((column) => column.wasLost && !isKey(column));
    this.addLogHead();
    this.addSettings();
    this.formatNewTabs();
    this.formatColumns(isNew);
    this.refreshDropdowns();
    this.protectTabs(this.ofKind("protection"));
    // The manifest goes before the new headers. Otherwise a retry would take those columns for the GM's own.
    this.storeManifest(features);
    this.replacePlaceholders(isNew);
    this.book.removeFromManifest({ unfinishedTabs: this.ofKind("tab").map(({ layout }) => manifestKey(layout.name)) });
    this.recordColumns();
    for (const { tab, column, heading } of this.ofKind("question")) {
      const message = `${tab} has no ${heading ?? column.header} column, but another may be it: type that header back, or choose Set up ${this.game.name} rules and answer its question.`;
      this.reports.push({ message, hasLostValues: true, isIncomplete: true });
    }
    return this.reports;
  }

  private ofKind<K extends Addition["kind"]>(...kinds: K[]): Extract<Addition, { kind: K }>[] {
    return this.additions.filter((each): each is Extract<Addition, { kind: K }> => kinds.includes(each.kind as K));
  }

  private table({ name }: Layout): Table {
    return draftForSetUp(this.reader).table(name);
  }

  private restorer(): Restorer {
    return new Restorer(this.reader, draftForSetUp(this.reader));
  }

  private dropCache(): void {
    this.reader = new SetUpReader(this.book, this.reader.manifest());
  }

  private addTabs(beforeFilling: (sheet: Sheet) => void): void {
    const { book } = this;
    const tabs = this.ofKind("tab").map((tab) => {
      // The Log is stored nowhere else, and lost settings are additions of their own.
      const isRestorable = tab.wasLost && tab.layout !== LOG && tab.layout !== SETTINGS;
      return { ...tab, ...(isRestorable ? restoredTab(this.restorer(), tab.layout) : undefined) };
    });
    createTabs(this.reader, tabs, (sheet) => {
      beforeFilling(sheet);
      // Record a new game on its first tab, so that a half-built file is not mistaken for another game's.
      if (this.ofKind("game").length > 0)
        book.addToManifest(manifestWithout(gameManifest(this.game), book.manifest()), [sheet]);
    });
    for (const { layout, existing } of this.ofKind("registration")) {
      const header = withoutHead(existing.grid.values[0] ?? []);
      registerTab(book, layout, book.sheetWithId(existing.sheetId) as Sheet, 0, header, {});
    }
    for (const { layout } of this.ofKind("tab", "registration")) this.reader.grids.delete(layout.name);
    for (const { layout, wasLost, columns = [], entries = [], report } of tabs) {
      const names = columns.findIndex(({ column }) => column === layout.key);
      for (const [n, entry] of entries.entries())
        if (entry) this.reader.tab(layout.name).sheet.setNote(n + 1, names, restoredNote(entry, "in this row"));
      if (wasLost) this.reports.push(report ?? { message: `${layout.name} was gone, and is back empty.` });
    }
  }

  private labelRecordColumn(): void {
    for (const { index } of this.ofKind("recordHeader")) {
      const { sheet, headerRow } = this.reader.tab(LOG.name);
      // Patch the cached copy too, which saves reading the whole Log again.
      this.reader.grid(LOG.name)?.values[headerRow]?.splice(index, 1, "Record");
      sheet.write(headerRow, index, ["Record"]);
    }
  }

  private reserveColumns(): void {
    this.widened = [...groupBy(this.ofKind("column"), ({ layout }) => layout)].map(([layout, columns]) => {
      const { sheet } = this.reader.tab(layout.name);
      return { layout, sheet, ...reserveColumns(sheet, this.table(layout), columns, columns[0]?.inventory) };
    });
    if (this.widened.length === 0) return;
    this.book.forgetTabs();
    this.dropCache();
  }

  private restoreColumns(which: ColumnFilter): void {
    const restorer = this.restorer();
    for (const { layout, sheet, pending } of this.widened) {
      for (const { column, heading, index } of pending.filter(which)) {
        const returning = { column: column.header, header: heading ?? column.header, index };
        this.reports.push(restoreColumn(restorer, sheet, this.table(layout), returning));
      }
    }
    this.formatColumns(which);
    this.replacePlaceholders(which);
  }

  private formatColumns(which: ColumnFilter): void {
    const draft = draftForSetUp(this.reader);
    for (const { layout, pending } of this.widened)
      formatColumns(this.book, draft, draft.table(layout.name), pending.filter(which));
  }

  private replacePlaceholders(which: ColumnFilter): void {
    for (const tab of this.widened) {
      const { layout, sheet } = tab;
      const columns = tab.pending.filter(which);
      if (columns.length === 0) continue;
      const { headerRow, grid } = this.table(layout);
      const { header, overrides } = assignHeaders(layout, tab.header, columns, grid.columnOverrides);
      const kept = Object.entries(grid.columnOverrides).filter(([, index]) => index >= 0);
      registerTab(this.book, layout, sheet, headerRow, header, { ...Object.fromEntries(kept), ...overrides });
      writeHeaders(sheet, headerRow, header, columns);
      tab.header = header;
      this.dropCache();
    }
  }

  /** If the Log was deleted, numbering continues from the highest entry that a Result cell shows. */
  private addLogHead(): void {
    const log = this.ofKind("logHead").length > 0 ? this.reader.log() : undefined;
    if (!log || log.hasHead) return;
    const shown = draftForSetUp(this.reader)
      .rosters()
      .flatMap(({ allRows }) => allRows.map((row) => entryShownIn(row.value("Result"))));
    log.setHead({ ...log.head, last: shown.reduce((a, b) => Math.max(a, b), log.head.last) });
  }

  private addSettings(): void {
    const settings = this.ofKind("setting");
    if (settings.length === 0) return;
    this.reports.push(...addSettings(this.reader, this.table(SETTINGS), this.game, settings));
    this.reader.grids.delete(SETTINGS.name);
  }

  private formatNewTabs(): void {
    const draft = draftForSetUp(this.reader);
    for (const tab of this.ofKind("tab")) {
      const table = draft.table(tab.layout.name);
      formatColumns(this.book, draft, table, locateColumns(table, tab.layout.columns), { isNewTab: true });
      const seldomUsed = hasFirstScreen(table) && seldomUsedSpan(table);
      if (seldomUsed) this.reader.tab(table.name).sheet.foldColumns(seldomUsed);
      this.protectTabs([tab]);
    }
  }

  /** A dropdown of names points at a range, which went with its tab or column. */
  private refreshDropdowns(): void {
    const restored = this.ofKind("tab", "column")
      .filter((each) => each.wasLost && (each.kind === "tab" || each.column.header === each.layout.key))
      .map(({ layout }) => layout.name);
    const listsRestored = ({ dropdown, names = [] }: Column): boolean =>
      Boolean(dropdown) && names.some((name) => restored.includes(name));
    const draft = draftForSetUp(this.reader);
    for (const { name } of layoutsIn(draft, this.game).filter(({ columns }) => columns.some(listsRestored))) {
      const table = draft.optional(name);
      if (table) refreshFormats(this.book, draft, table, listsRestored);
    }
  }

  private protectTabs(tabs: readonly { layout: Layout }[]): void {
    for (const { layout } of tabs) if (layout.protection) this.reader.tab(layout.name).sheet.protect(layout.protection);
  }

  private recordColumns(): void {
    const { book, game, reader } = this;
    const draft = draftForSetUp(reader);
    const tables = [...layoutsIn(draft, game), LOG, SETTINGS].flatMap(({ name }) => draft.optional(name) ?? []);
    const isShared = GAMES.some((other) => other !== game && other.actors === game.actors);
    const keepsLog = !this.ofKind("tab", "registration").some(({ layout }) => layout === LOG);
    // The Log's earlier entries and renames are another game's, and must never be restored into this one's tabs.
    if (this.ofKind("game").length > 0 && isShared && keepsLog && book.has(LOG.name)) {
      for (const table of tables.filter(({ layout }) => layout.roster))
        storeInventory(book, table.name, { ...takeInventory(book, table), afterEntry: reader.log().head.last });
      reader.log().updateHead({ earlyRenames: undefined });
      reader.log().saveHead();
    }
    // A column that was added here is not a missing one under another header, wherever it stands.
    for (const { layout, pending } of this.widened) {
      const inventory = takeInventory(book, draft.table(layout.name));
      const isAdded = (name: string): boolean => pending.some(({ column }) => column.header === name);
      const columns = inventory.columns.map((each) => (isAdded(each.column) ? { ...each, inPlaceOf: [] } : each));
      storeInventory(book, layout.name, { ...inventory, columns });
    }
    recordColumns(book, tables, () => true);
  }

  /** Entries are stored on two tabs, so that either can be deleted. A tab that was re-created gets the old ones back. */
  private storeManifest(features: Features | undefined): void {
    const { book, game } = this;
    const { ownRules, rivals, templates, columns, outcomes } = book.manifest();
    const earlier = this.ofKind("tab").length > 0 ? { ownRules, rivals, templates, columns, outcomes } : undefined;
    const sheets = [game.actors, SETTINGS.name].flatMap((name) => book.tab(name)?.sheet ?? []);
    book.addToManifest(manifestOf(gameManifest(game, features), earlier), sheets);
  }
}
