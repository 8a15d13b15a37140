import type { Area } from "../book/book.ts";
import type { Result } from "../google/custom-functions.ts";
import type { UniverBook } from "../univer/univer-book.ts";
import type { Runner } from "./runner.ts";

/** The custom functions that take seconds. Inside the calculation, they would hold up every roll. */
export const SLOW_FUNCTIONS = ["ORG_FORECAST"];

const LOADING: Result = { rows: [[{ value: "Loading..." }]] };
/** A roll changes the sheet several times, so wait this many milliseconds for the last. */
const DELAY = 500;

/** Runs custom functions apart from the calculation, as Google runs them all: the cell says Loading... meanwhile. */
export class SlowFunctions {
  private readonly waiting: (() => Promise<void>)[] = [];
  private timer: NodeJS.Timeout | undefined;
  private running = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly book: UniverBook,
    private readonly runner: Runner,
  ) {}

  /** `call` identifies the function and its arguments in the cache of results. */
  resultOf(name: string, args: unknown[], cell: Area, call: unknown): Result {
    const { book } = this;
    const { changes, results } = book;
    const cached = (): Result | undefined => results.resultOf(cell, call, () => undefined);
    const known = cached();
    if (known) return known;
    // After a change, the function would read cells that may not go with these arguments.
    const isCurrent = (): boolean => book.changes === changes && !this.isClosed;
    this.waiting.push(async () => {
      if (!isCurrent() || cached()) return;
      const result = await this.runner.calculateApart(name, args, cell);
      if (isCurrent()) results.resultOf(cell, call, () => result);
    });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.running = this.running.then(() => this.runWaiting());
    }, DELAY).unref();
    return LOADING;
  }

  close(): void {
    this.isClosed = true;
  }

  /** The calculation then shows each result, and asks again for any that was dropped. */
  private async runWaiting(): Promise<void> {
    for (const run of this.waiting.splice(0)) await run();
    if (!this.isClosed) this.book.recalculate();
  }
}
