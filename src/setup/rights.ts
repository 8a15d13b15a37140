import { refuse } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";

const STATE_KEY = "rights";
const EDITOR_COUNT_KEY = "editors";
/** The state stored for the user who ran set-up, while Settings' protection still follows the file's sharing. */
const WATCHING = "watching";
/** The same, once they have been told that a repair failed. It is still tried, silently, but not after each roll. */
const TOLD = "told";

const BY_HAND =
  "Google would not let Guildsheet protect Settings and the rules tabs, so the file's other editors count as GM too. Play goes on. To shut them out, use Data > Protect sheets and ranges on each of those tabs.";

export const LINK_EDITORS =
  "People who edit by link are not listed anywhere, so they may count as GM unseen: share the file by name.";

function gmSheets(book: Workbook): Sheet[] {
  return layoutsOfFile(book).flatMap(({ name, protection }) => (protection === "gm" && book.tab(name)?.sheet) || []);
}

/** Google may throw at any look at a protection, as for a GM in a group. Play does not depend on one, so only log it. */
function unlessFailing<T>(book: Workbook, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    book.logError(error);
    return undefined;
  }
}

/**
 * Whether other editors can edit Settings, or may: a protection made before sharing lets in everyone added later.
 */
export function othersAreGm(book: Workbook): boolean {
  const protection = unlessFailing(book, () => book.tab("Settings")?.sheet.protection() ?? "chosen");
  return ["none", "warning", "open"].includes(protection ?? "open");
}

export function restrictToGm(book: Workbook): string {
  if (!new Reader(book).isGm()) refuse("Only the GM can change who is GM.");
  const message = unlessFailing(book, () => {
    for (const sheet of gmSheets(book)) sheet.protect("gm");
    book.flush();
    return "Settings and the rules tabs can now be edited only by you and the file's owner.";
  });
  return message ?? refuse(BY_HAND);
}

/**
 * Records in the user's properties that they are the GM, if nobody else could be. Without the e-mail scope there is no
 * other way to recognize them later, and a player who ran the repair would keep their own access.
 */
export function watchSharing(book: Workbook): void {
  // Send the caller's writes first, so that their errors are not swallowed here.
  book.flush();
  unlessFailing(book, () => {
    if (book.userProperty(STATE_KEY) || book.tab("Settings")?.sheet.protection() !== "unshared") return;
    book.setUserProperty(EDITOR_COUNT_KEY, String(book.editorCount()));
    book.setUserProperty(STATE_KEY, WATCHING);
  });
}

function removeNewEditors(book: Workbook): string {
  const protection = book.tab("Settings")?.sheet.protection();
  if (protection === "chosen") book.setUserProperty(STATE_KEY, "settled");
  if (protection !== "open") return "";
  // Settings goes last, so that an interrupted repair is noticed and finished.
  for (const sheet of gmSheets(book).filter((each) => each.protection() === "open")) sheet.protect("gm");
  book.flush();
  return "This file has been shared, so Settings and the rules tabs are now kept for you. To add a second GM, use Data > Protect sheets and ranges.";
}

/**
 * Removes editors whom sharing has let into the GM's tabs since set-up. Returns a message if it did, or the first time
 * that it could not. It never throws, and for any other user it makes no round trip.
 */
export function repairProtection(book: Workbook): string | undefined {
  return unlessFailing(book, () => {
    const state = book.userProperty(STATE_KEY);
    if (state !== WATCHING && state !== TOLD) return undefined;
    const message = unlessFailing(book, () => removeNewEditors(book));
    if (message !== undefined || state === TOLD) return message || undefined;
    book.setUserProperty(STATE_KEY, TOLD);
    return BY_HAND;
  });
}

/**
 * The check after a roll, which can afford one call: it compares the number of editors. Sharing with a whole domain is
 * caught when the file is next opened.
 */
export function repairProtectionIfShared(book: Workbook): string | undefined {
  const isShared = (): boolean =>
    book.userProperty(STATE_KEY) === WATCHING && String(book.editorCount()) !== book.userProperty(EDITOR_COUNT_KEY);
  return unlessFailing(book, isShared) ? repairProtection(book) : undefined;
}
