// What a batch of entries writes in each row's Result. The notice is made afresh from the Log's tail, which a roll has
// read anyway, so writing it again does no harm.

import { findLast, groupBy, last, once, unique } from "../common/lists.ts";
import { sentences, tidy } from "../common/text.ts";
import { type Entry, type RowRef, restoredResult, rowKey, sidesOf } from "../log/entry.ts";
import { isUnordered } from "../log/wording.ts";
import { withEntryMark } from "../tables/marks.ts";
import { asNotice } from "../tables/result-cell.ts";
import { fullReport, partyAsLogged } from "./full-report.ts";
import { netEntries } from "./net-entries.ts";
import { happeningTo, noticeOf } from "./notice.ts";
import { helperText, resultText } from "./result.ts";
import { changesText, endingText, isSame } from "./wording.ts";

function isAmong(refs: readonly RowRef[] | undefined, ref: RowRef): boolean {
  return Boolean(refs?.some((each) => rowKey(each) === rowKey(ref)));
}

function endingIn(entry: Entry, ref: RowRef): string | undefined {
  const fall = entry.falls?.find(({ row, ends }) => ends && rowKey(row) === rowKey(ref));
  return fall && endingText(fall.status);
}

/** A row that has just ended or been brought back starts its Result afresh. */
function startsAfresh(entry: Entry, ref: RowRef): boolean {
  return isAmong(sidesOf(entry), ref) && (endingIn(entry, ref) !== undefined || isAmong(entry.revives, ref));
}

/** Whether an entry gets a line of its own in a row's Result, and not just a share of the notice. */
function hasOwnLine(entry: Entry, ref: RowRef): boolean {
  return (isAmong(entry.who, ref) && !isUnordered(entry)) || startsAfresh(entry, ref);
}

function ownLine(entry: Entry, ref: RowRef): string {
  if (isAmong(entry.who, ref) && !isUnordered(entry))
    return isAmong(entry.who.slice(0, 1), ref) ? resultText(entry) : helperText(entry);
  const row = partyAsLogged(ref);
  const changes = fullReport(entry).changes.filter((change) => isSame(change.row, row));
  const cause = entry.kind === "undo" ? entry.outcome : happeningTo(row, entry)?.long;
  return withEntryMark(sentences(endingIn(entry, ref), cause, changesText(changes, row)), entry.number);
}

/** The undo of a turn puts an earlier Result back, so neither that turn nor its undo counts for the row. */
function withoutRestoredTurns(entries: readonly Entry[], { id }: RowRef): Entry[] {
  const undos = entries.filter((entry) => restoredResult(entry, id) !== undefined);
  const gone = new Set(undos.flatMap(({ number, reverses }) => [number, reverses]));
  const undoBatches = new Set(undos.map(({ batch }) => batch[0]));
  for (const { number, reverses, batch } of entries) if (undoBatches.has(batch[0])) gone.add(number).add(reverses);
  return entries.filter(({ number }) => !gone.has(number));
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

  return (ref) => {
    const row = partyAsLogged(ref);
    const history = withoutRestoredTurns(
      (byRow.get(rowKey(ref)) ?? []).map(({ entry }) => entry),
      ref,
    );
    const own = findLast(history, (entry) => hasOwnLine(entry, ref));
    // What happened earlier in the same turn's end is news too.
    const from = findLast(history, (entry) => entry.batch[0] === own?.batch[0] && startsAfresh(entry, ref))?.number;
    const recent = history.filter(({ number, kind }) => number >= (from ?? own?.batch[0] ?? 0) && kind !== "turn");
    const others = recent.filter((entry) => !hasOwnLine(entry, ref));
    const notice =
      others.length > 0
        ? noticeOf(
            row,
            others,
            others.flatMap(({ number }) => standing().get(number) ?? []),
          )
        : undefined;

    const lines =
      own && fresh.has(own.number)
        ? recent.filter((entry) => hasOwnLine(entry, ref)).map((entry) => ownLine(entry, ref))
        : [];
    if (lines.length > 0) return [...lines.map(tidy), ...(notice ? [asNotice(tidy(notice))] : [])].join("\n");
    const isNews = (entry: Entry): boolean =>
      fresh.has(entry.number) && (entry.reverses !== undefined || happeningTo(row, entry) !== undefined);
    return others.some(isNews) ? asNotice(tidy(notice ?? "")) : undefined;
  };
}
