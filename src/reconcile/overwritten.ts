import { findLast, last } from "../common/lists.ts";
import { tidy } from "../common/text.ts";
import type { Change } from "../log/entry.ts";
import { CHECK_BY_HAND } from "../log/wording.ts";
import type { Transaction } from "../store/transaction.ts";
import { shown } from "../tables/cell.ts";
import { numberIn } from "../tables/field.ts";
import type { Row } from "../tables/table.ts";

/**
 * Detects and reports a value typed between a roll's last read and its write. That race cannot be prevented, but the
 * user's edit event still carries what they typed. Returns whether the value was overwritten.
 */
export function reportOverwritten(transaction: Transaction, row: Row, column: string, typed: string): boolean {
  if (row.text(column) === tidy(typed) || numberIn(row.value(column)) === numberIn(typed)) return false;
  const overwrites = (change: Change): boolean =>
    change.id === row.id &&
    change.column === column &&
    row.holds(column, change.after) &&
    numberIn(change.before) !== numberIn(typed);
  const entries = transaction.reader.log().recent();
  const entry = findLast(
    entries,
    ({ batch, changes }) => batch[0] === last(entries)?.batch[0] && changes.some(overwrites),
  );
  if (!entry || transaction.book.now() - Date.parse(entry.time) > RECENT) return false;
  const { where } = row.field(column);
  const story = `${typed} was typed in ${where} just as entry ${entry.number} set it to ${shown(row.value(column))}: type it again if it should stand.`;
  transaction.note("Note", CHECK_BY_HAND, story);
  transaction.notices.push(story);
  return true;
}

/** In milliseconds. Longer than an edit event waits for the lock. */
const RECENT = 60_000;
