import { groupBy } from "../common/lists.ts";
import type { Game } from "../engine/game/game.ts";
import { gameManifest } from "../games/index.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import type { Cell } from "../tables/cell.ts";
import type { Layout } from "../tables/layout.ts";
import { type Features, manifestKey, manifestOf, manifestWithout } from "../tables/manifest.ts";
import { entryShownIn } from "../tables/marks.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { formatColumns, locateColumns } from "./column-formats.ts";
import { draftForSetUp, SetUpReader } from "./draft.ts";
import { restoreColumn, restoreLogColumn } from "./lost-values.ts";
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

/** The other columns are restored by row ID and from the Log's records, so these two come first. */
const KEY_COLUMNS = ["ID", "Record"];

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
    this.protectTabs(this.ofKind("protection"));
    // The manifest goes before the new headers. Otherwise a retry would take those columns for the GM's own.
    this.storeManifest(features);
    this.replacePlaceholders(isNew);
    this.book.removeFromManifest({ unfinishedTabs: this.ofKind("tab").map(({ layout }) => manifestKey(layout.name)) });
    return this.reports;
  }

  private ofKind<K extends Addition["kind"]>(...kinds: K[]): Extract<Addition, { kind: K }>[] {
    return this.additions.filter((each): each is Extract<Addition, { kind: K }> => kinds.includes(each.kind as K));
  }

  private table({ name }: Layout): Table {
    return draftForSetUp(this.reader).table(name);
  }

  private dropCache(): void {
    this.reader = new SetUpReader(this.book, this.reader.manifest());
  }

  private addTabs(beforeFilling: (sheet: Sheet) => void): void {
    const { book } = this;
    createTabs(this.reader, this.ofKind("tab"), (sheet) => {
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
    for (const { layout } of this.ofKind("tab").filter(({ wasLost }) => wasLost)) {
      const state = layout.rows.length > 0 && !layout.roster ? "as the game comes, without your changes" : "empty";
      this.reports.push({ message: `${layout.name} was gone, and is back ${state}.` });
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
      return { layout, sheet, ...reserveColumns(sheet, this.table(layout), columns) };
    });
    if (this.widened.length === 0) return;
    this.book.forgetTabs();
    this.dropCache();
  }

  private restoreColumns(which: ColumnFilter): void {
    for (const { layout, sheet, pending } of this.widened) {
      // The records themselves are stored nowhere else, so that column comes back empty.
      for (const column of pending.filter((each) => which(each) && each.column.header !== "Record")) {
        if (layout === LOG) restoreLogColumn(this.reader.log(), column);
        else this.reports.push(restoreColumn(sheet, this.table(layout), column, this.reader.log()));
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
      this.protectTabs([tab]);
    }
  }

  private protectTabs(tabs: readonly { layout: Layout }[]): void {
    for (const { layout } of tabs) if (layout.protection) this.reader.tab(layout.name).sheet.protect(layout.protection);
  }

  /** Entries are stored on two tabs, so that either can be deleted. A tab that was re-created gets the old ones back. */
  private storeManifest(features: Features | undefined): void {
    const { book, game } = this;
    const { ownRules, rivals, columns, outcomes } = book.manifest();
    const earlier = this.ofKind("tab").length > 0 ? { ownRules, rivals, columns, outcomes } : undefined;
    const sheets = [game.actors, SETTINGS.name].flatMap((name) => book.tab(name)?.sheet ?? []);
    book.addToManifest(manifestOf(gameManifest(game, features), earlier), sheets);
  }
}
