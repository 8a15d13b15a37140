// Google's documents and its users disagree on whether a web app can reach its file, so the GM tries that first.

import { attempt, isRefusal, Refusal } from "../../common/refusal.ts";
import { BUSY } from "../../knowledge/page/sentences.ts";
import { Reader } from "../../store/reader.ts";
import type { Workbook } from "../../store/workbook.ts";
import { transact } from "../../store/write-path.ts";
import type { Area } from "../../tables/address.ts";
import type { PageReply } from "./contract.ts";
import type { Visit } from "./visit.ts";

const PASSED = "It works. Go back to the spreadsheet to make your players' links.";
const FAILED =
  "Google did not let this page reach your file. Go back to the spreadsheet for another way to tell your players.";
const FAULTY =
  "The page has reached your file, but the campaign needs mending: choose Guildsheet > Set up > Check installation.";

/** A formula answers for the active cell, and is kept out of A1. So a visitor's active cell must be A1, or none. */
function checkActiveCell(book: Workbook): void {
  let cell: Area | undefined;
  try {
    cell = book.selection()?.area;
  } catch {
    return;
  }
  if (cell && cell.row + cell.column > 0) throw new Error("The web app can see the GM's selection");
}

/** Loading the page tests reading. Its call tests the lock and writing, by saving the Log's head unchanged. */
export function answerTestLink({ links, book, logError }: Visit, isCall: boolean): PageReply {
  try {
    const refusal = attempt(() => {
      checkActiveCell(book());
      if (isCall) transact(book(), ({ reader }) => reader.log().setHead(reader.log().head));
      else new Reader(book()).log(0);
    });
    if (isRefusal(refusal, "busy")) return { isTest: true, refusal: BUSY, next: "queue" };
    if (refusal instanceof Refusal) return { isTest: true, refusal: FAULTY };
  } catch (error) {
    logError(error);
    links.setTestResult("failed");
    return { isTest: true, refusal: FAILED };
  }
  const result = links.test?.result;
  if (!isCall && result !== "passed") links.setTestResult("opened");
  // A call proves nothing about the page, so it counts only after a load.
  if (isCall && result === "opened") links.setTestResult("passed");
  return isCall && links.test?.result !== "passed"
    ? { isTest: true, refusal: FAILED }
    : { isTest: true, message: isCall ? PASSED : undefined };
}
