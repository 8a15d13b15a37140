import { markAnnounced } from "../../commands/turn.ts";
import type { Transaction } from "../../store/transaction.ts";
import { toast } from "../ui.ts";

/** Toast first, then clear the pending flag, so that a crash repeats the message. */
export function announce(transaction: Transaction, lines: readonly string[]): void {
  toast([...lines, ...transaction.notices]);
  markAnnounced(transaction);
}

export function announceInterrupted(transaction: Transaction, what: string): undefined {
  announce(transaction, [`Your last try was interrupted, but it went through: ${what} Nothing more has been done.`]);
  return undefined;
}
