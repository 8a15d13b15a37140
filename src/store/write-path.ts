import { Refusal, refuse } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import type { Layout } from "../tables/layout.ts";
import { WARNING } from "../tables/marks.ts";
import { WHOLE_LOG } from "./log-book.ts";
import { NO_CAMPAIGN } from "./reader.ts";
import { recover } from "./recovery.ts";
import { Transaction } from "./transaction.ts";
import type { Workbook } from "./workbook.ts";

const LOCK_WAIT = 10_000;

export function holdingLock<T>(book: Workbook, work: () => T): T {
  if (!book.lock(LOCK_WAIT)) refuse("Someone else's roll is still being written: try again in a moment.", "busy");
  try {
    try {
      return work();
    } finally {
      // Flush even after an error, or a buffered write could be applied while someone else holds the lock.
      book.flush();
    }
  } finally {
    book.unlock();
  }
}

interface TransactOptions {
  /** The transaction that showed a preview of this one, whose rules it plays by. */
  previewed?: Transaction;
  /** Saves reading the Log's head and tail first. */
  needsWholeLog?: true;
}

/** Runs a command that changes the campaign: takes the lock, recovers any interrupted run, then does the work. */
export function transact<T>(
  book: Workbook,
  work: (transaction: Transaction) => T,
  { previewed, needsWholeLog }: TransactOptions = {},
): T {
  if (!book.has("Log") && !book.has("Settings") && !book.manifest().settingUp) refuse(NO_CAMPAIGN);
  const isMatchedByHand = ({ name }: Layout): boolean => Object.keys(book.tab(name)?.columnOverrides ?? {}).length > 0;
  // Hand-matched columns are cached by position, which may change while waiting for the lock or a dialog.
  const mayBeStale = layoutsOfFile(book).some(isMatchedByHand);
  return holdingLock(book, () => {
    if (mayBeStale) book.forgetTabs();
    const transaction = new Transaction(book, previewed);
    if (needsWholeLog) transaction.reader.log(WHOLE_LOG);
    try {
      recover(transaction);
      const result = work(transaction);
      book.flush();
      return result;
    } catch (error) {
      // Check the Log's protection only after a failure, to save a round trip on every roll.
      if (error instanceof Refusal || transaction.reader.log().canEdit()) throw error;
      return refuse(
        `${WARNING.waiting} for the GM: the Log is protected, so only the GM's own rolls can be written.`,
        "waiting",
      );
    }
  });
}
