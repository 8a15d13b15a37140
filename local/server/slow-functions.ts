import { overlaps } from "../book/area.ts";
import type { Area } from "../book/book.ts";
import type { Result } from "../google/custom-functions.ts";
import type { UniverBook } from "../univer/univer-book.ts";
import type { Runner } from "./runner.ts";

/** The custom functions that take seconds. Inside the calculation, they would hold up every roll. */
export const SLOW_FUNCTIONS = ["ORG_FORECAST"];

const LOADING: Result = { rows: [[{ value: "Loading..." }]] };
/**
 * How long the sheet must be still before a function runs, in milliseconds. A roll changes it several times, and play
 * should not have to share the computer with a formula that nobody is looking at.
 */
const [DELAY, DELAY_OUT_OF_SIGHT] = [500, 20_000];

interface Call {
  name: string;
  args: unknown[];
  cell: Area;
  /** Identifies the function and its arguments in the cache of results. */
  key: unknown;
}

/** Runs custom functions apart from the calculation, as Google runs them all: the cell says Loading... meanwhile. */
export class SlowFunctions {
  isOutOfSight: (sheet: number) => boolean = () => false;
  /** Each with the book's count of changes when it was asked for. */
  private waiting: (Call & { changes: number })[] = [];
  private timer: NodeJS.Timeout | undefined;
  private seen = { changes: 0, at: 0 };

  constructor(
    private readonly book: UniverBook,
    private readonly runner: Runner,
  ) {
    this.schedule();
  }

  resultOf(call: Call): Result {
    const cached = this.cached(call);
    if (cached) return cached;
    const { changes } = this.book;
    const isReplaced = (older: (typeof this.waiting)[number]): boolean =>
      older.changes < changes && overlaps(older.cell, call.cell);
    this.waiting = [...this.waiting.filter((older) => !isReplaced(older)), { ...call, changes }];
    return LOADING;
  }

  close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private cached({ cell, key }: Call): Result | undefined {
    return this.book.results.resultOf(cell, key, () => undefined);
  }

  private schedule(): void {
    this.timer = setTimeout(async () => {
      await this.runNext();
      if (this.timer) this.schedule();
    }, DELAY / 2).unref();
  }

  private async runNext(): Promise<void> {
    const { book } = this;
    if (book.changes !== this.seen.changes) this.seen = { changes: book.changes, at: Date.now() };
    const still = Date.now() - this.seen.at;
    const call = this.waiting.find(({ cell }) => still >= (this.isOutOfSight(cell.sheet) ? DELAY_OUT_OF_SIGHT : DELAY));
    if (!call) return;
    this.waiting = this.waiting.filter((each) => each !== call);
    // After a change, its cell may have moved, and it would read cells that do not go with its arguments.
    const isCurrent = (): boolean => book.changes === call.changes;
    const result =
      isCurrent() && (this.cached(call) ?? (await this.runner.calculateApart(call.name, call.args, call.cell)));
    if (!this.timer) return;
    if (!result || !isCurrent()) return book.recalculate();
    book.results.resultOf(call.cell, call.key, () => result);
    book.recalculateCell(call.cell);
  }
}
