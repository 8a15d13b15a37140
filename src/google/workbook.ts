import { groupBy, last, once, remember } from "../common/lists.ts";
import { layoutsOfFile } from "../games/index.ts";
import type { Selection, Sheet, Tab, Workbook } from "../store/workbook.ts";
import { type Area, cellAt } from "../tables/address.ts";
import type { ColumnOverrides } from "../tables/headers.ts";
import type { Manifest } from "../tables/manifest.ts";
import { decodeManifest, encodeManifest } from "../tables/manifest.ts";
import { areaOf, GoogleSheet, type Traffic } from "./sheet.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;
type NamedRange = GoogleAppsScript.Spreadsheet.NamedRange;

/** Google's time limit for each kind of run, in milliseconds. */
export const TIME_LIMITS = { trigger: 30_000, command: 360_000 };
const MARKER = /^Guildsheet_has_(\w+)_\d+$/;
const SHEET_ID = /^(Guildsheet_[A-Za-z]+)__on_(\d+)$/;
const PROGRESS_SECONDS = 4;

/**
 * `Guildsheet_Log` marks a tab's header row. The suffix `__is_Name` marks a pinned column, `__tick_Roll` a checkbox
 * column, and `__on_12` records the sheet's ID.
 */
function rangeName(table: string, suffix?: "is" | "tick" | "on", column = ""): string {
  const word = (text: string): string => text.replace(/\W/g, "");
  return `Guildsheet_${word(table)}${suffix ? `__${suffix}_${word(column)}` : ""}`;
}

/** A named range whose cells were deleted reads #REF! or throws. Retry once: the error may be transient. */
function liveRange(named: NamedRange, tries = 2): Range | undefined {
  try {
    const range = named.getRange();
    return range && !range.getA1Notation().includes("#REF") ? range : undefined;
  } catch {
    return tries > 1 ? liveRange(named, tries - 1) : undefined;
  }
}

/** A range name. It has no handles if this run created it. Duplicating a tab may give one name several ranges. */
interface Name {
  handles?: NamedRange[];
  ranges(): Range[];
}

export class GoogleWorkbook implements Workbook {
  private readonly file = SpreadsheetApp.getActive();
  private readonly started = Date.now();
  private readonly sheetsById = new Map<number, GoogleSheet>();
  private readonly tabs = new Map<string, Tab | undefined>();
  private readonly traffic: Traffic = { hasWritten: false, isPending: false, read: new Set() };
  private cachedNames: Map<string, Name> | undefined;
  private cachedManifest: Manifest | undefined;
  private documentLock: GoogleAppsScript.Lock.Lock | undefined;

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
          const ranges = this.names()
            .get(rangeName(table, suffix, column))
            ?.ranges();
          const own = ranges?.find((range) => range.getSheet().getSheetId() === sheet.id);
          return ranges ? [[column, (own?.getColumn() ?? 0) - 1]] : [];
        });
      const tickColumns = columns("tick").map(([, index]) => index);
      return { sheet, headerRow: header.getRow() - 1, columnOverrides: Object.fromEntries(columns("is")), tickColumns };
    });
  }

  forgetTabs(): void {
    this.cachedNames = undefined;
    this.invalidateCaches();
  }

  sheets(): Sheet[] {
    return this.file.getSheets().map((sheet) => this.wrap(sheet));
  }

  sheetWithId(id: number): Sheet | undefined {
    return this.sheetsById.get(id) ?? this.sheets().find((sheet) => sheet.id === id);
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
    const cells = (suffix: "is" | "tick", columns: ColumnOverrides): [string, Area][] =>
      Object.entries(columns).flatMap(([column, index]) =>
        index < 0 ? [] : [[rangeName(table, suffix, column), cellAt(area.row, index)]],
      );
    const deleted = Object.keys(columnOverrides).map((column) => rangeName(table, "is", column));
    // In a file whose sheet IDs have changed, recording one new ID would make every other tab look like a duplicate.
    const keepsStaleIds =
      this.haveIdsChanged() && this.namesWithId().some((name) => name !== rangeName(table) && this.ranges(name)[0]);
    const id: [string, Area][] = keepsStaleIds ? [] : [[rangeName(table, "on", String(sheet.id)), area]];
    const wanted = new Map([...cells("is", columnOverrides), ...cells("tick", ticks), ...id, [rangeName(table), area]]);
    for (const [name, cell] of wanted) this.setName(name, (sheet as GoogleSheet).range(cell));
    this.removeNames(
      (name) => name.startsWith(`${rangeName(table)}__`) && !wanted.has(name) && !deleted.includes(name),
    );
  }

  unregisterTab(table: string): void {
    this.removeNames((name) => name === rangeName(table) || name.startsWith(`${rangeName(table)}__`));
  }

  /** Reads only the markers' names, which survive even if their cells are deleted. */
  manifest(): Manifest {
    this.cachedManifest ??= decodeManifest([...this.names().keys()].flatMap((name) => MARKER.exec(name)?.[1] ?? []));
    return this.cachedManifest;
  }

  addToManifest(entries: Partial<Manifest>, sheets: readonly Sheet[]): void {
    for (const marker of encodeManifest(entries)) {
      for (const sheet of sheets) {
        const name = `Guildsheet_has_${marker}_${sheet.id}`;
        // Four cells, so that the range survives the deletion of the first row or column.
        if (!this.names().has(name))
          this.setName(name, (sheet as GoogleSheet).range({ row: 0, column: 0, rows: 2, columns: 2 }));
      }
    }
  }

  /** In the reverse order of adding, so that a game's marker outlasts those of its features. */
  removeFromManifest(entries: Partial<Manifest>): void {
    for (const marker of encodeManifest(entries).reverse())
      this.removeNames((name) => MARKER.exec(name)?.[1] === marker);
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
    this.documentLock = LockService.getDocumentLock() ?? undefined;
    const isHeld = this.documentLock?.tryLock(milliseconds) ?? false;
    // Cached reads may have gone stale during the wait.
    if (isHeld) this.dropCache();
    return isHeld;
  }

  /**
   * Errors are only logged: Google releases the lock when the run ends, and finished work must not look interrupted.
   */
  unlock(): void {
    try {
      this.documentLock?.releaseLock();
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

  selectionOf(range: Range): Selection {
    return { sheet: this.wrap(range.getSheet()), area: areaOf(range) };
  }

  /** In a custom function, this is the cell being calculated. */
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
    const ranges = this.ranges(name);
    const own = ranges.find((range) => this.isOnRecordedSheet(name, range));
    if (own || ranges.length === 0 || (this.namesWithId().includes(name) && !this.haveIdsChanged())) return own;
    return ranges.find((range) => !range.getSheet().getName().startsWith("Copy of ")) ?? ranges[0];
  }

  private ranges(name: string): Range[] {
    return this.names().get(name)?.ranges() ?? [];
  }

  private isOnRecordedSheet(name: string, range: Range): boolean {
    return this.names().has(`${name}__on_${range.getSheet().getSheetId()}`);
  }

  /** The names of the header ranges whose sheet ID is recorded. */
  private namesWithId(): string[] {
    return [...this.names().keys()].flatMap((name) => SHEET_ID.exec(name)?.[1] ?? []);
  }

  private haveIdsChanged(): boolean {
    return !this.namesWithId().some((name) => this.ranges(name).some((range) => this.isOnRecordedSheet(name, range)));
  }

  private names(): Map<string, Name> {
    this.cachedNames ??= new Map(
      [...groupBy(this.file.getNamedRanges(), (named) => named.getName())].map(([name, handles]) => [
        name,
        { handles, ranges: once(() => handles.flatMap((named) => liveRange(named) ?? [])) },
      ]),
    );
    return this.cachedNames;
  }

  private handles(name: string): NamedRange[] {
    if (this.names().has(name) && !this.names().get(name)?.handles) this.forgetTabs();
    return this.names().get(name)?.handles ?? [];
  }

  private setName(name: string, range: Range): void {
    // setNamedRange is not documented for a name that exists, so move the existing range.
    const named = last(this.handles(name));
    if (named) named.setRange(range);
    else this.file.setNamedRange(name, range);
    this.names().set(name, { handles: named && [named], ranges: () => [range] });
    this.invalidateCaches();
    this.traffic.hasWritten = true;
  }

  private removeNames(isUnwanted: (name: string) => boolean): void {
    for (const name of [...this.names().keys()].filter(isUnwanted)) {
      for (const named of this.handles(name)) named.remove();
      this.names().delete(name);
      this.invalidateCaches();
      this.traffic.hasWritten = true;
    }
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
