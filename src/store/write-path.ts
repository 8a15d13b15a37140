import { Refusal, refuse } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import type { Layout } from "../tables/layout.ts";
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
      // Even after an error: a buffered write must not land once someone else has the lock.
      book.flush();
    }
  } finally {
    book.unlock();
  }
}

/** Every command that changes the campaign runs in here: under the lock, and after anything unfinished. */
export function transact<T>(book: Workbook, work: (transaction: Transaction) => T, previewed?: Transaction): T {
  if (!book.has("Log") && !book.has("Settings") && !book.manifest().settingUp)
    refuse("There is no campaign here yet: choose Guildsheet > Set up first.");
  const isMatchedByHand = ({ name }: Layout): boolean => Object.keys(book.tab(name)?.columnOverrides ?? {}).length > 0;
  // Columns that the GM matched by hand are known by position, which may change during the wait or a dialog.
  const mayBeStale = layoutsOfFile(book).some(isMatchedByHand);
  return holdingLock(book, () => {
    if (mayBeStale) book.forgetTabs();
    const transaction = new Transaction(book, previewed);
    try {
      recover(transaction);
      const result = work(transaction);
      book.flush();
      return result;
    } catch (error) {
      // Asked only after a failure, since a roll has no round trip to spare for it.
      if (error instanceof Refusal || transaction.reader.log().canEdit()) throw error;
      return refuse("Waiting for the GM: the Log is protected, so only the GM's own rolls can be written.", "waiting");
    }
  });
}
