import { last, remember } from "../common/lists.ts";
import { layoutsOfFile } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { sheetAsPlayed } from "../store/percent-sheet.ts";
import type { Selection, Sheet, Tab, Workbook } from "../store/workbook.ts";
import { type Area, cellAt } from "../tables/address.ts";
import type { ColumnOverrides } from "../tables/headers.ts";
import type { Manifest } from "../tables/manifest.ts";
import { decodeManifest, encodeManifest } from "../tables/manifest.ts";
import { NamedRanges } from "./named-ranges.ts";
import { areaOf, GoogleSheet, type Traffic } from "./sheet.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;

/** Google's time limit for each kind of run, in milliseconds. */
export const TIME_LIMITS = { trigger: 30_000, command: 360_000 };
const MARKER = /^Guildsheet_has_(\w+)_\d+$/;
const SHEET_ID = /^(Guildsheet_[A-Za-z]+)__on_(\d+)$/;
const PROGRESS_SECONDS = 4;

/**
 * `Guildsheet_Log` marks a tab's header row. The suffix `__is_Name` marks a pinned column and `__tick_Roll` a checkbox
 * column. Two more span whole columns, so that they outlast those cells: `__on_12` records the sheet's ID, and
 * `__pins_Name` that the column was pinned.
 */
function rangeName(table: string, suffix?: "is" | "tick" | "on" | "pins", column = ""): string {
  const word = (text: string): string => text.replace(/\W/g, "");
  return `Guildsheet_${word(table)}${suffix ? `__${suffix}_${word(column)}` : ""}`;
}

export class GoogleWorkbook implements Workbook {
  private readonly file = SpreadsheetApp.getActive();
  private readonly started = Date.now();
  private readonly sheetsById = new Map<number, GoogleSheet>();
  private readonly tabs = new Map<string, Tab | undefined>();
  private readonly traffic: Traffic = { hasWritten: false, isPending: false, read: new Set() };
  private readonly names = new NamedRanges(this.file, () => {
    this.invalidateCaches();
    this.traffic.hasWritten = true;
  });
  private cachedManifest: Manifest | undefined;
  private scriptLock: GoogleAppsScript.Lock.Lock | undefined;

  constructor(private readonly timeLimit: number = TIME_LIMITS.command) {}

  has(table: string): boolean {
    return this.header(table) !== undefined;
  }

  tab(table: string): Tab | undefined {
    return remember(this.tabs, table, () => {
      const header = this.header(table);
      if (!header) return undefined;
      const sheet = this.wrap(header.getSheet());
      const columns = (suffix: "is" | "tick"): [string, number][] =>
        (layoutsOfFile(this).find(({ name }) => name === table)?.columns ?? []).flatMap(({ header: column }) => {
          const name = rangeName(table, suffix, column);
          const isRecorded =
            this.names.has(name) || (suffix === "is" && this.names.has(rangeName(table, "pins", column)));
          const own = this.names.ranges(name).find((range) => range.getSheet().getSheetId() === sheet.id);
          return isRecorded ? [[column, (own?.getColumn() ?? 0) - 1]] : [];
        });
      const tickColumns = columns("tick").map(([, index]) => index);
      return {
        sheet: sheetAsPlayed(this, table, sheet),
        headerRow: header.getRow() - 1,
        columnOverrides: Object.fromEntries(columns("is")),
        tickColumns,
      };
    });
  }

  lastSheetOf(table: string): Sheet | undefined {
    const ids = this.names.all().flatMap((name) => {
      const [, owner, id] = SHEET_ID.exec(name) ?? [];
      return owner === rangeName(table) ? [Number(id)] : [];
    });
    return this.tab(table)?.sheet ?? ids.map((id) => this.sheetWithId(id)).find(Boolean) ?? this.markedSheet(table);
  }

  forgetTabs(): void {
    this.names.forget();
    this.invalidateCaches();
  }

  sheets(): Sheet[] {
    return this.file.getSheets().map((sheet) => this.wrap(sheet));
  }

  sheetWithId(id: number): Sheet | undefined {
    return this.sheetsById.get(id) ?? this.sheets().find((sheet) => sheet.id === id);
  }

  search(pattern: string): Selection[] {
    const found = this.file.createTextFinder(pattern).useRegularExpression(true).matchFormulaText(true).findAll();
    return found.map((range) => this.selectionOf(range));
  }

  addSheet(name: string, position = this.sheets().length): Sheet {
    this.traffic.hasWritten = true;
    return this.wrap(this.file.insertSheet(name, position));
  }

  deleteSheet(sheet: Sheet): void {
    this.file.deleteSheet((sheet as GoogleSheet).forWriting);
    this.forgetTabs();
  }

  registerTab(
    table: string,
    sheet: Sheet,
    area: Area,
    columnOverrides: ColumnOverrides = {},
    ticks: ColumnOverrides = {},
  ): void {
    const cells = (suffix: "is" | "tick", columns: ColumnOverrides): [string, Range][] =>
      Object.entries(columns).flatMap(([column, index]) =>
        index < 0 ? [] : [[rangeName(table, suffix, column), (sheet as GoogleSheet).range(cellAt(area.row, index))]],
      );
    const wanted = new Map([
      ...cells("is", columnOverrides),
      ...cells("tick", ticks),
      ...this.lastingNames(table, sheet, columnOverrides, area.column + area.columns),
      [rangeName(table), (sheet as GoogleSheet).range(area)],
    ]);
    for (const [name, range] of wanted) this.names.set(name, range);
    this.names.remove((name) => name.startsWith(`${rangeName(table)}__`) && !wanted.has(name));
  }

  widenNames(): void {
    for (const { name: table } of [...layoutsOfFile(this), LOG]) {
      const tab = this.tab(table);
      if (!tab) continue;
      for (const [name, range] of this.lastingNames(table, tab.sheet, tab.columnOverrides, tab.sheet.maxColumns()))
        this.names.set(name, range);
    }
    for (const name of this.names.all().filter((each) => MARKER.test(each))) {
      // The last range is the one that `set` moves, if a duplicated tab has the same name.
      const range = last(this.names.ranges(name));
      if (range) this.names.set(name, this.markerRange(this.wrap(range.getSheet())));
    }
  }

  unregisterTab(table: string): void {
    this.names.remove((name) => name === rangeName(table) || name.startsWith(`${rangeName(table)}__`));
  }

  manifest(): Manifest {
    this.cachedManifest ??= decodeManifest(this.names.all().flatMap((name) => MARKER.exec(name)?.[1] ?? []));
    return this.cachedManifest;
  }

  addToManifest(entries: Partial<Manifest>, sheets: readonly Sheet[]): void {
    for (const marker of encodeManifest(entries)) {
      for (const sheet of sheets) {
        const name = `Guildsheet_has_${marker}_${sheet.id}`;
        if (!this.names.has(name)) this.names.set(name, this.markerRange(sheet));
      }
    }
  }

  /** In the reverse order of adding, so that a game's marker outlasts those of its features. */
  removeFromManifest(entries: Partial<Manifest>): void {
    for (const marker of encodeManifest(entries).reverse())
      this.names.remove((name) => MARKER.exec(name)?.[1] === marker);
  }

  locale(): string {
    return this.file.getSpreadsheetLocale();
  }

  editorCount(): number {
    return this.file.getEditors().length;
  }

  userProperty(key: string): string | undefined {
    return PropertiesService.getUserProperties().getProperty(key) ?? undefined;
  }

  setUserProperty(key: string, value: string): void {
    PropertiesService.getUserProperties().setProperty(key, value);
  }

  lock(milliseconds: number): boolean {
    // A web app may have no document lock. The script is bound to this file, so its lock covers the same runs.
    this.scriptLock = LockService.getScriptLock();
    const isHeld = this.scriptLock.tryLock(milliseconds);
    // Cached reads may have gone stale during the wait.
    if (isHeld) this.dropCache();
    return isHeld;
  }

  /**
   * Errors are only logged: Google releases the lock when the run ends, and finished work must not look interrupted.
   */
  unlock(): void {
    try {
      this.scriptLock?.releaseLock();
    } catch (error) {
      console.error(error);
    }
  }

  flush(): void {
    if (this.traffic.hasWritten) this.flushNow();
  }

  /** No flush is needed while writes are pending: the next read sends them, which clears the cache too. */
  dropCache(sheet?: Sheet): void {
    const { read, isPending } = this.traffic;
    if (!isPending && (sheet ? read.has(sheet.id) : read.size > 0)) this.flushNow();
  }

  now(): number {
    return Date.now();
  }

  timeLeft(): number {
    return this.started + this.timeLimit - Date.now();
  }

  sleep(milliseconds: number): void {
    Utilities.sleep(milliseconds);
  }

  uuid(): string {
    return Utilities.getUuid();
  }

  showProgress(text: string): void {
    this.file.toast(text, "Guildsheet", PROGRESS_SECONDS);
  }

  logError(error: unknown): void {
    console.error(error);
  }

  selectionOf(range: Range): Selection {
    return { sheet: this.wrap(range.getSheet()), area: areaOf(range) };
  }

  selection(): Selection | undefined {
    const range = SpreadsheetApp.getActiveRange();
    return range ? this.selectionOf(range) : undefined;
  }

  private flushNow(): void {
    SpreadsheetApp.flush();
    Object.assign(this.traffic, { hasWritten: false, isPending: false, read: new Set() });
  }

  /**
   * A table's header range. A duplicated tab may carry our names, and a backup must never become the live tab, so only
   * the range on the recorded sheet counts. The exception is a file whose IDs have all changed, as after a download and
   * upload.
   */
  private header(table: string): Range | undefined {
    const name = rangeName(table);
    const ranges = this.names.ranges(name);
    const own = ranges.find((range) => this.isOnRecordedSheet(name, range));
    if (own || ranges.length === 0 || (this.namesWithId().includes(name) && !this.haveIdsChanged())) return own;
    return ranges.find((range) => !range.getSheet().getName().startsWith("Copy of ")) ?? ranges[0];
  }

  /**
   * The sheet that has the table's name and a marker of its own. Before format 3, a sheet's ID was recorded only on its
   * header row, and went with it.
   */
  private markedSheet(table: string): Sheet | undefined {
    const range = this.names
      .all()
      .filter((name) => MARKER.test(name))
      .flatMap((name) => this.names.ranges(name).filter((each) => name.endsWith(`_${each.getSheet().getSheetId()}`)))
      .find((each) => each.getSheet().getName() === table);
    const sheet = range && this.wrap(range.getSheet());
    const isTaken = this.names.all().some((name) => SHEET_ID.exec(name)?.[2] === String(sheet?.id));
    return isTaken ? undefined : sheet;
  }

  /** Whole columns, so that a marker outlasts any rows: those of the sheet's table or, if it has none yet, two. */
  private markerRange(sheet: Sheet): Range {
    const ofTable = this.names
      .all()
      .filter((name) => SHEET_ID.exec(name)?.[2] === String(sheet.id))
      .flatMap((name) => this.names.ranges(name))
      .find((range) => range.getSheet().getSheetId() === sheet.id);
    return ofTable ?? (sheet as GoogleSheet).wholeColumns(2);
  }

  /** The names that must outlast a table's header cells. */
  private lastingNames(table: string, sheet: Sheet, pinned: ColumnOverrides, width: number): [string, Range][] {
    // In a file whose sheet IDs have changed, recording one new ID would make every other tab look like a duplicate.
    const keepsStaleIds =
      this.haveIdsChanged() &&
      this.namesWithId().some((name) => name !== rangeName(table) && this.names.ranges(name)[0]);
    return [
      ...Object.keys(pinned).map((column) => rangeName(table, "pins", column)),
      ...(keepsStaleIds ? [] : [rangeName(table, "on", String(sheet.id))]),
    ].map((name) => [name, (sheet as GoogleSheet).wholeColumns(width)]);
  }

  private isOnRecordedSheet(name: string, range: Range): boolean {
    return this.names.has(`${name}__on_${range.getSheet().getSheetId()}`);
  }

  /** The names of the header ranges whose sheet ID is recorded. */
  private namesWithId(): string[] {
    return this.names.all().flatMap((name) => SHEET_ID.exec(name)?.[1] ?? []);
  }

  private haveIdsChanged(): boolean {
    return !this.namesWithId().some((name) =>
      this.names.ranges(name).some((range) => this.isOnRecordedSheet(name, range)),
    );
  }

  private invalidateCaches(): void {
    this.tabs.clear();
    this.cachedManifest = undefined;
  }

  private wrap(sheet: GoogleAppsScript.Spreadsheet.Sheet): GoogleSheet {
    const id = sheet.getSheetId();
    return remember(this.sheetsById, id, () => new GoogleSheet(id, sheet, this.traffic));
  }
}
