import { refuse } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";

const STATE_KEY = "rights";
const EDITOR_COUNT_KEY = "editors";
/** The state stored for the user who ran set-up, while Settings' protection still follows the file's sharing. */
const WATCHING = "watching";

export const LINK_EDITORS =
  "People who edit by link are not listed anywhere, so they may count as GM unseen: share the file by name.";

function gmSheets(book: Workbook): Sheet[] {
  return layoutsOfFile(book).flatMap(({ name, protection }) => (protection === "gm" && book.tab(name)?.sheet) || []);
}

/** Whether other editors can edit Settings. A protection made before sharing lets in everyone added later. */
export function othersAreGm(book: Workbook): boolean {
  return ["none", "warning", "open"].includes(book.tab("Settings")?.sheet.protection() ?? "chosen");
}

export function restrictToGm(book: Workbook): string {
  if (!new Reader(book).isGm()) refuse("Only the GM can change who is GM.");
  for (const sheet of gmSheets(book)) sheet.protect("gm");
  book.flush();
  return "Settings and the rules tabs can now be edited only by you and the file's owner.";
}

/**
 * Records in the user's properties that they are the GM, if nobody else could be. Without the e-mail scope there is no
 * other way to recognize them later, and a player who ran the repair would keep their own access.
 */
export function watchSharing(book: Workbook): void {
  if (!book.userProperty(STATE_KEY) && book.tab("Settings")?.sheet.protection() === "unshared") {
    book.setUserProperty(EDITOR_COUNT_KEY, String(book.editorCount()));
    book.setUserProperty(STATE_KEY, WATCHING);
  }
}

/**
 * Removes editors whom sharing has let into the GM's tabs since set-up, and returns a message if it did. For any other
 * user it makes no round trip.
 */
export function repairProtection(book: Workbook): string | undefined {
  if (book.userProperty(STATE_KEY) !== WATCHING) return undefined;
  const protection = book.tab("Settings")?.sheet.protection();
  if (protection === "chosen") book.setUserProperty(STATE_KEY, "settled");
  if (protection !== "open") return undefined;
  // Settings goes last, so that an interrupted repair is noticed and finished.
  for (const sheet of gmSheets(book).filter((each) => each.protection() === "open")) sheet.protect("gm");
  book.flush();
  return "This file has been shared, so Settings and the rules tabs are now kept for you. To add a second GM, use Data > Protect sheets and ranges.";
}

/**
 * The check after a roll, which can afford one call: it compares the number of editors. Sharing with a whole domain is
 * caught when the file is next opened.
 */
export function repairProtectionIfShared(book: Workbook): string | undefined {
  if (book.userProperty(STATE_KEY) !== WATCHING) return undefined;
  return String(book.editorCount()) === book.userProperty(EDITOR_COUNT_KEY) ? undefined : repairProtection(book);
}
