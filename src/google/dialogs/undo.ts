import { pageOrdersAfter, pageOrdersWarning } from "../../commands/pages/undone-orders.ts";
import { runCommand } from "../../commands/run-command.ts";
import { unannouncedEntry } from "../../commands/turn.ts";
import { entriesToUndo, selectedEntry, undo, undoQuestion, undoSubject } from "../../commands/undo.ts";
import type { Entry } from "../../log/entry.ts";
import type { Transaction } from "../../store/transaction.ts";
import { ask } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";
import { announce, announceInterrupted } from "./announce.ts";
import { paragraphs } from "./text.ts";

/** A dialog loses the lock, so the question is asked between two transactions. */
export function confirmAndUndo(book: GoogleWorkbook): void {
  const selection = book.selection();
  const preview = runCommand(book, (transaction) => {
    transaction.requireGm("undo");
    const unannounced = unannouncedEntry(transaction, "undo");
    if (unannounced) return announceInterrupted(transaction, unannounced.story);
    const { number } = selectedEntry(transaction, selection);
    const entries = entriesToUndo(transaction, number);
    const warning = pageOrdersWarning(pageOrdersAfter(entries[0] as Entry, transaction.reader.log().recent()));
    return {
      number,
      subject: undoSubject(entries),
      question: paragraphs(...transaction.notices, undoQuestion(entries), ...warning),
      transaction,
    };
  });
  if (!preview || !ask("Undo last roll", preview.question)) return;

  const performUndo = (transaction: Transaction): void => {
    undo(transaction, preview.number);
    announce(transaction, [`Undid ${preview.subject}.`]);
  };
  runCommand(book, performUndo, { previewed: preview.transaction });
}
