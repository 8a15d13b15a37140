import { findLast, last, once, unique } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { grouped } from "../common/text.ts";
import type { Entry } from "../log/entry.ts";
import { type Head, headText, readHead } from "../log/head.ts";
import { committedEntries } from "../log/history.ts";
import { LOG } from "../log/layout.ts";
import { isRecord, logCells, readRecord, recordHeading } from "../log/record.ts";
import { cellAt } from "../tables/address.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { findHeaderRow, headerCount, matchHeaders } from "../tables/headers.ts";
import type { Sheet, Tab, Workbook } from "./workbook.ts";

/** How many recent entries are read by default: enough to detect a Ctrl+Z or a retried request. */
const TAIL = 200;
export const WHOLE_LOG = Number.POSITIVE_INFINITY;
const ENTRIES_BETWEEN_REPORTS = 500;

/** A row of the Log. It has no entry if its record is missing or damaged. */
export interface LogLine {
  row: number;
  number: number | undefined;
  record: string | undefined;
  entry(): Entry | undefined;
  cell(column: string): Cell | undefined;
}

/** Strips the escaping apostrophes that stay visible when the Log is formatted as plain text. */
function unescaped(cells: readonly Cell[]): readonly Cell[] {
  const bare = cells.map((cell) => (typeof cell === "string" ? cell.replace(/^'/, "") : cell));
  return bare.some((cell, n) => cell !== cells[n] && (isRecord(cell) || readHead(cell))) ? bare : cells;
}

/** Reads and appends to the Log tab. Only the tail is read, unless it is out of order or more is needed. */
export class LogBook {
  readonly sheet: Sheet;
  head: Head;
  hasHead = false;
  lines: LogLine[] = [];
  private isHeadDirty = false;
  private headerRow: number;
  private header: readonly Cell[] = [];
  private columns = new Map<string, number[]>();
  /** The last non-empty row. */
  private end = 0;
  /** How many of the latest entries `lines` is known to cover. */
  private entriesLoaded = 0;
  private parsed: readonly Entry[] | undefined;

  constructor(
    private readonly book: Workbook,
    tab: Tab,
    count = TAIL,
  ) {
    this.sheet = tab.sheet;
    this.headerRow = tab.headerRow;
    this.head = { last: 0, row: tab.headerRow, open: [] };
    // With no header read, there is no head, so the whole Log is read in one call below.
    if (count !== WHOLE_LOG) this.readHeader(this.sheet.wholeRow(tab.headerRow));
    const unfinished = this.head.last + 1 - (this.head.open[0]?.[0] ?? this.head.last + 1);
    if (!this.hasHead) this.readAll();
    else if (count > 0) this.readTail(Math.max(count, unfinished), unfinished);
    if (!this.hasHead) this.head = { last: this.highestNumber(), row: this.end, open: [] };
    if (!this.columns.has("Record"))
      refuse(`${this.sheet.name()} has lost its Record column: ask the GM to run set-up again.`, "missing");
  }

  get isFullyLoaded(): boolean {
    return this.entriesLoaded >= this.head.last;
  }

  get headColumn(): number {
    return this.columnOf("Record");
  }

  /** At least the last `count` committed entries, in order. */
  recent(count = 0): readonly Entry[] {
    if (this.entriesLoaded < count && !this.isFullyLoaded) this.readTail(count, count);
    const entries = (): Entry[] => this.lines.flatMap((line) => line.entry() ?? []);
    this.parsed ??= committedEntries(entries().filter((entry) => entry.number <= this.head.last));
    return this.parsed;
  }

  all(): readonly Entry[] {
    return this.recent(WHOLE_LOG);
  }

  /** Searches the tail first, and the whole Log only if it must. */
  search<T>(find: (entries: readonly Entry[]) => T | undefined): T | undefined {
    return find(this.recent()) ?? (this.isFullyLoaded ? undefined : find(this.all()));
  }

  highestNumber(): number {
    return this.lines.reduce((highest, line) => Math.max(highest, line.number ?? 0), this.head.last);
  }

  canEdit(): boolean {
    return this.sheet.canEdit(cellAt(this.headerRow, this.columnOf("Record")));
  }

  /** Writes the entries, then the head. If the run dies in between, recovery keeps the batch only if it is complete. */
  append(entries: readonly Entry[], head: Pick<Head, "open" | "unannounced">): void {
    const earlier = [...this.lines];
    // Append the first entry on its own, since rows inserted directly under the header inherit its formatting.
    const oneByOne = entries.length <= 2 ? entries.length : Number(this.end === this.headerRow);
    for (const entry of entries.slice(0, oneByOne)) this.appendRow(entry);
    if (oneByOne < entries.length) this.appendBlock(entries.slice(oneByOne), earlier);
    this.entriesLoaded += entries.length;
    this.setHead({ ...this.head, last: this.highestNumber(), row: this.end, ...head });
  }

  setHead(head: Head): void {
    this.head = head;
    this.isHeadDirty = false;
    this.parsed = undefined;
    this.sheet.write(this.headerRow, this.columnOf("Record"), [headText(head)]);
  }

  /** Changes what the head remembers. That is stored with its next write, so a roll pays nothing for it. */
  updateHead(changes: Omit<Head, "last" | "row" | "open" | "unannounced">): void {
    const head = { ...this.head, ...changes };
    this.isHeadDirty ||= headText(head) !== headText(this.head);
    this.head = head;
  }

  /** For a command that logs nothing. */
  saveHead(): void {
    if (this.isHeadDirty && this.canEdit()) this.setHead(this.head);
  }

  /** Repairs the damage from a column inserted during a roll: a duplicate head, and entries shifted by one column. */
  realign(): void {
    const isShifted = (line: LogLine): boolean => line.record !== undefined && line.record !== line.cell("Record");
    // Reread first: the cached header may be the stale part, if the column was inserted between the two reads.
    if (this.lines.some(isShifted)) {
      this.book.dropCache(this.sheet);
      this.readAll();
    }
    const missing = LOG.columns.map(({ header }) => header).filter((header) => !this.columns.has(header));
    for (const [index, cell] of this.header.entries()) {
      if (!readHead(cell) || index === this.columnOf("Record")) continue;
      const header = missing.pop() ?? "";
      this.sheet.write(this.headerRow, index, [header]);
      this.columns.set(header, [index]);
    }
    for (const [n, line] of this.lines.entries()) {
      const entry = isShifted(line) && line.entry();
      if (!entry) continue;
      const cells = this.cellsOf(entry);
      this.sheet.write(line.row, 0, cells);
      this.lines[n] = this.lineOf(cells, line.row);
    }
  }

  private cellsOf(entry: Entry): Cell[] {
    const row: Cell[] = [];
    for (const [column, value] of Object.entries(logCells(entry)))
      if (this.columns.has(column)) row[this.columnOf(column)] = value;
    return Array.from(row, (cell) => cell ?? "");
  }

  private trackLine(entry: Entry, cells: readonly Cell[]): void {
    this.lines.push({ ...this.lineOf(cells, ++this.end), entry: () => entry });
  }

  private appendRow(entry: Entry): void {
    const cells = this.cellsOf(entry);
    this.sheet.append(cells);
    this.trackLine(entry, cells);
  }

  /**
   * Inserts rows and writes many entries into them. If someone inserts rows above at that moment, the block overwrites
   * earlier entries, which are then appended again from memory.
   */
  private appendBlock(entries: readonly Entry[], earlier: readonly LogLine[]): void {
    const [above, known] = [this.end, [...this.lines]];
    const expected = known.find(({ row }) => row === above)?.record;
    this.sheet.insertRows(above, entries.length);
    for (const [n, entry] of entries.entries()) {
      if (n > 0 && n % ENTRIES_BETWEEN_REPORTS === 0)
        this.book.showProgress(`Logging entry ${grouped(n)} of ${grouped(entries.length)}…`);
      const cells = this.cellsOf(entry);
      this.trackLine(entry, cells);
      this.sheet.write(this.end, 0, cells);
    }
    if (unescaped(this.sheet.wholeRow(above)).find(isRecord) === expected && expected) return;

    const written = this.lines;
    this.readAll();
    const present = new Set(this.lines.map(({ number }) => number));
    for (const line of unique([...earlier, ...known, ...written]).filter(
      ({ record, number }) => record && !present.has(number),
    )) {
      const cells = this.header.map(
        (_, index) => line.cell([...this.columns].find(([, at]) => at[0] === index)?.[0] ?? "") ?? "",
      );
      this.sheet.append(cells);
      this.lines.push(this.lineOf(cells, ++this.end));
    }
  }

  private columnOf(column: string): number {
    return this.columns.get(column)?.[0] ?? -1;
  }

  /**
   * If there are two heads, the rightmost is the real one: a write that races with a column insert lands to its left.
   */
  private readHeader(written: readonly Cell[]): void {
    const cells = unescaped(written);
    const at = findLast([...cells.keys()], (index) => readHead(cells[index] ?? ""));
    this.header = cells;
    this.columns = matchHeaders(
      LOG,
      cells.map((cell, index) => (index === at ? "Record" : readHead(cell) ? "" : cell)),
    );
    const head = readHead(cells[at ?? -1] ?? "");
    if (head && !this.hasHead) this.head = head;
    this.hasHead ||= head !== undefined;
  }

  private lineOf(cells: readonly Cell[], row: number): LogLine {
    const cell = (column: string): Cell | undefined => cells[this.columnOf(column)];
    const record = [cell("Record"), ...cells].find(isRecord);
    const number = record ? recordHeading(record).number : Number(cell("#"));
    const entry = once(() => readRecord(record));
    return { row, number: Number.isInteger(number) && number > 0 ? number : undefined, record, entry, cell };
  }

  private loadLines(values: Cell[][], firstRow: number): void {
    this.parsed = undefined;
    const filled = values
      .map((cells, n) => ({ cells: unescaped(cells), row: firstRow + n }))
      .filter(({ cells }) => !cells.every(isEmpty));
    const isOurs = (cells: readonly Cell[]): boolean =>
      !cells.some(readHead) && LOG.columns.some(({ header }) => !isEmpty(cells[this.columnOf(header)]));
    this.lines = filled
      .filter(({ row, cells }) => row !== this.headerRow && isOurs(cells))
      .map(({ cells, row }) => this.lineOf(cells, row));
    this.end = Math.max(this.headerRow, last(filled)?.row ?? 0);

    // A number with no record is a half-written entry only if it is the next in sequence. Otherwise a user typed it.
    const recorded = this.lines.filter(({ record }) => record);
    const next = 1 + recorded.reduce((highest, line) => Math.max(highest, line.number ?? 0), this.head.last);
    for (const line of this.lines) if (this.hasHead && Number(line.number) > next) line.number = undefined;
  }

  /**
   * Reads the last `count` rows, tolerating deleted ones. Falls back to a full read if they are out of order, too
   * sparse, or do not cover the last `needed` entries.
   */
  private readTail(count: number, needed: number): void {
    const firstRow = Math.max(this.headerRow, this.head.row + 1 - count);
    const values = this.sheet.rowsFrom(firstRow);
    this.loadLines(values, firstRow);
    const numbers = this.lines.flatMap((line) => line.number ?? []);
    const isInOrder = numbers.every((number, n) => n === 0 || number > Number(numbers[n - 1]));
    const reach = this.head.last + 1 - (numbers[0] ?? this.head.last + 1);
    if (firstRow === this.headerRow && values[0]?.some((cell) => unescaped([cell]).some(readHead)))
      this.entriesLoaded = Number.POSITIVE_INFINITY;
    else if (isInOrder && numbers.length >= Math.max(1, reach / 2) && reach >= Math.max(needed, count / 2))
      this.entriesLoaded = reach;
    else this.readAll();
  }

  private readAll(): void {
    const values = this.sheet.values();
    const withHead = values.findIndex((cells) => unescaped(cells).some(readHead) && headerCount(LOG, cells) > 1);
    this.headerRow = withHead >= 0 ? withHead : findHeaderRow(LOG, values);
    this.readHeader(values[this.headerRow] ?? []);
    this.loadLines(values, 0);
    this.entriesLoaded = Number.POSITIVE_INFINITY;
  }
}
