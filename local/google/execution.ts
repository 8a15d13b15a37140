import type { Area, Book, SheetInfo } from "../book/book.ts";
import { type Desk, type Mode, type Request, TIME_LIMIT } from "./desk.ts";
import { ReadCache } from "./read-cache.ts";
import { requireScope } from "./scopes.ts";

/** A `read` sends the buffered writes first. A `handle` only makes or describes an object. */
export type Kind = "handle" | "read" | "write" | "toast" | "lock" | "menu" | "dialog" | "property" | "utility";

const TRIGGER: Kind[] = ["handle", "read", "write", "toast", "lock", "menu", "property", "utility"];
const ALLOWED: Record<Mode, Kind[]> = {
  formula: ["handle", "read", "property", "utility"],
  open: TRIGGER,
  edit: TRIGGER,
  command: [...TRIGGER, "dialog"],
  visit: TRIGGER.filter((kind) => kind !== "menu"),
};

/** Besides every `read`. Being listed here changes only the count. */
const ROUND_TRIPS = new Set([
  "Sheet.getDataRange",
  "Sheet.appendRow",
  "Sheet.insertRowsAfter",
  "Sheet.insertColumnsAfter",
  "Sheet.insertRowsBefore",
  "Sheet.insertColumnsBefore",
  "Sheet.deleteRows",
  "Sheet.deleteColumns",
  "Spreadsheet.insertSheet",
  "Spreadsheet.deleteSheet",
  "Lock.tryLock",
  "Lock.releaseLock",
]);

export interface Call {
  /** Counts from 0 within the execution. */
  index: number;
  /** Such as "Range.getValues". */
  name: string;
  kind: Kind;
  args: unknown[];
  roundTrip: boolean;
  /** The cells of the range that the call is on. */
  area?: Area;
}

/** Stops the run for good. Its buffered writes are lost unless `keepWrites` is set. */
export type Kill = (options?: { keepWrites?: boolean }) => never;
export type Before = (call: Call, kill: Kill) => void;

/** The state of one run of the script: its write buffer, read cache and counts, and whether it has been stopped. */
export class Execution {
  readonly calls: Call[] = [];
  /** By sheet name. */
  readonly cellsRead: Record<string, number> = {};
  readonly cache: ReadCache;
  loaded = false;
  stopped?: string;
  private buffer: (() => void)[] = [];
  private deadline: number;

  constructor(
    readonly request: Request,
    readonly book: Book,
    readonly desk: Desk,
    /** The script's own classes, so that `instanceof` works on what it is handed. */
    readonly realm: { Date: DateConstructor; Error: ErrorConstructor },
    private readonly before?: Before,
  ) {
    this.cache = new ReadCache(book);
    this.deadline = desk.now() + TIME_LIMIT[request.mode];
  }

  /** Once stopped, every further call fails, so catching the error gains the script nothing. */
  stop(reason: string): never {
    this.stopped ??= reason;
    this.buffer = [];
    throw new Error(this.stopped);
  }

  checkAlive(): void {
    if (this.stopped) this.stop(this.stopped);
    if (this.desk.now() > this.deadline) this.stop("Exceeded maximum execution time");
  }

  admit(name: string, kind: Kind, args: unknown[], area?: Area): void {
    this.checkAlive();
    if (!this.loaded) this.stop(`Top-level code may not call ${name}.`);
    const roundTrip = kind === "read" || ROUND_TRIPS.has(name);
    const call = { index: this.calls.length, name, kind, args, roundTrip, area };
    this.calls.push(call);
    this.before?.(call, (options) => {
      try {
        if (options?.keepWrites) this.flush();
      } finally {
        this.stop("The execution was killed.");
      }
    });
    this.checkAlive();
    if (!ALLOWED[this.request.mode].includes(kind)) throw new Error(`You do not have permission to call ${name}.`);
    if (this.request.granted) requireScope(name, this.request.granted);
    if (kind === "read") this.flush();
  }

  later(write: () => void): void {
    this.buffer.push(write);
    if (this.book.facts().readings?.eagerWrites) this.flush();
  }

  /** A write that fails takes the rest of the buffer with it. */
  flush(): void {
    if (this.buffer.length > 0) this.cache.drop();
    for (const write of this.buffer.splice(0)) write();
  }

  /** For an explicit flush or a change of structure, after which cells are read afresh even if nothing was waiting. */
  refresh(): void {
    this.cache.drop();
    this.flush();
  }

  sheet(id: number): SheetInfo {
    const sheet = this.book.sheets().find((each) => each.id === id);
    if (!sheet) throw new Error(`Sheet ${id} not found`);
    return sheet;
  }

  checkBounds(area: Area): SheetInfo {
    const sheet = this.sheet(area.sheet);
    const { row, column, rows, columns } = area;
    if (![row, column, rows, columns].every(Number.isInteger)) throw new Error("A range needs whole numbers.");
    if (rows < 1) throw new Error("The number of rows in the range must be at least 1.");
    if (columns < 1) throw new Error("The number of columns in the range must be at least 1.");
    if (row < 1 || column < 1 || row + rows - 1 > sheet.rows || column + columns - 1 > sheet.columns) {
      throw new Error("The coordinates of the range are outside the dimensions of the sheet.");
    }
    return sheet;
  }
}
