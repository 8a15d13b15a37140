// What a batch of entries writes in each row's Result. The notice is made afresh from the Log's tail, which a roll has
// read anyway, so writing it again does no harm.

import { findLast, groupBy, last, once, unique } from "../common/lists.ts";
import { sentences, tidy } from "../common/text.ts";
import { type Entry, isAmong, type RowRef, restoredResult, rowKey, type Span, sidesOf } from "../log/entry.ts";
import { within } from "../log/history.ts";
import { isUnordered } from "../log/wording.ts";
import { withEntryMark } from "../tables/marks.ts";
import { asNotice } from "../tables/result-cell.ts";
import { fullReport, partyAsLogged } from "./full-report.ts";
import { netEntries } from "./net-entries.ts";
import { happeningTo, noticeOf } from "./notice.ts";
import { helperText, resultText } from "./result.ts";
import { changesText, changesTo, endingText } from "./wording.ts";

function endingIn(entry: Entry, ref: RowRef): string | undefined {
  const fall = entry.falls?.find(({ row, ends }) => ends && rowKey(row) === rowKey(ref));
  return fall && endingText(fall.status);
}

/** A row that has just ended or been brought back starts its Result afresh. */
function startsAfresh(entry: Entry, ref: RowRef): boolean {
  return isAmong(sidesOf(entry), ref) && (endingIn(entry, ref) !== undefined || isAmong(entry.revives, ref));
}

/** `isRoll` says that the entry is the row's own doing, as against something that befell it. */
function ownLine(entry: Entry, ref: RowRef, isRoll: boolean): string {
  if (isRoll) return isAmong(entry.who.slice(0, 1), ref) ? resultText(entry) : helperText(entry);
  const row = partyAsLogged(ref);
  const changes = changesTo(row, fullReport(entry).changes);
  const cause = entry.kind === "undo" ? entry.outcome : happeningTo(row, entry)?.long;
  return withEntryMark(sentences(endingIn(entry, ref), cause, changesText(changes, row)), entry.number);
}

/** The undo of a turn puts an earlier Result back, so nothing from that turn to its undo counts for the row. */
function withoutRestoredTurns(entries: readonly Entry[], { id }: RowRef): Entry[] {
  const spans = entries
    .filter((entry) => restoredResult(entry, id) !== undefined)
    .map(({ reverses, batch }): Span => [entries.find(({ number }) => number === reverses)?.batch[0] ?? 0, batch[1]]);
  return entries.filter(({ number }) => !spans.some((span) => within(span, number)));
}

/** `earlier` is as much of the Log as has been read. The function gives nothing for a row that is told nothing. */
export function resultsOf(entries: readonly Entry[], earlier: readonly Entry[]): (ref: RowRef) => string | undefined {
  const fresh = new Set(entries.map(({ number }) => number));
  const upTo = last(entries)?.number ?? 0;
  const all = [...earlier.filter(({ number }) => number < upTo && !fresh.has(number)), ...entries].sort(
    (a, b) => a.number - b.number,
  );
  const byRow = groupBy(
    all.flatMap((entry) => unique([...sidesOf(entry), ...entry.changes].map(rowKey)).map((key) => ({ key, entry }))),
    ({ key }) => key,
  );
  const standing = once(() => new Map(netEntries(all).map((entry) => [entry.number, entry])));
  const unordered = new Set(all.filter(isUnordered).map(({ number }) => number));

  return (ref) => {
    // The undo of a trigger is no more the row's own doing than the trigger was.
    const isRoll = (entry: Entry): boolean => isAmong(entry.who, ref) && !unordered.has(entry.reverses ?? entry.number);
    const hasOwnLine = (entry: Entry): boolean => isRoll(entry) || startsAfresh(entry, ref);
    const row = partyAsLogged(ref);
    const history = withoutRestoredTurns(
      (byRow.get(rowKey(ref)) ?? []).map(({ entry }) => entry),
      ref,
    );
    const own = findLast(history, hasOwnLine);
    // Count from the start of the batch that holds the row's roll, or from where the row ended or revived in it.
    const from = findLast(history, (entry) => entry.batch[0] === own?.batch[0] && startsAfresh(entry, ref))?.number;
    const recent = history.filter(({ number, kind }) => number >= (from ?? own?.batch[0] ?? 0) && kind !== "turn");
    const others = recent.filter((entry) => !hasOwnLine(entry));
    const notice =
      others.length > 0
        ? noticeOf(
            row,
            others,
            others.flatMap(({ number }) => standing().get(number) ?? []),
          )
        : undefined;

    const lines =
      own && fresh.has(own.number) ? recent.filter(hasOwnLine).map((entry) => ownLine(entry, ref, isRoll(entry))) : [];
    if (lines.length > 0) return [...lines.map(tidy), ...(notice ? [asNotice(tidy(notice))] : [])].join("\n");
    const isNews = (entry: Entry): boolean =>
      fresh.has(entry.number) && (entry.reverses !== undefined || happeningTo(row, entry) !== undefined);
    return others.some(isNews) ? asNotice(tidy(notice ?? "")) : undefined;
  };
}
