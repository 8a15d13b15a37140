// The » line of a Result: all that has happened to a row apart from its own roll.

import { groupBy, last, unique } from "../common/lists.ts";
import { sentences } from "../common/text.ts";
import type { Entry } from "../log/entry.ts";
import { withEntryMark } from "../tables/marks.ts";
import { type FullReport, fullReport, partyAsLogged } from "./full-report.ts";
import { type Party, reportedChanges } from "./report.ts";
import {
  actionName,
  changesText,
  changesTo,
  consequenceSentence,
  isSame,
  learnedIn,
  sufferedText,
  withEventName,
} from "./wording.ts";

/** About what one line of a new campaign's Result holds. */
const LINE_LENGTH = 56;
const MOST_NAMED = 4;
/** The Log and the recap for the row have any that are older. */
const MOST_LEARNED = 3;
const UNSEEN = "Someone unseen";

/** One thing that happened to a row, in full and in brief. */
interface Happening {
  long: string;
  short: string;
}

/** Of an unseen deed, a row is told only what it lost. */
function suffered(row: Party, report: FullReport): Happening | undefined {
  const { deed, kind, privately } = report;
  const own = changesTo(row, report.changes);
  const known = privately?.wasUnseen ? { ...deed, actor: undefined } : deed;
  const gained = own.find((change) => change.kind === "gains");
  if (gained?.kind === "gains")
    return { long: sufferedText({ ...known, action: gained.condition }) + gained.until, short: gained.condition };
  if (privately?.wasUnseen) return own.length > 0 ? { long: UNSEEN, short: UNSEEN } : undefined;
  const failed = deed.countsAs === "Failure" ? " failed" : "";
  const action = actionName(deed, kind);
  // Another row's trigger changed this one, as when an owner pays an asset's upkeep.
  if (kind === "trigger") return { long: action, short: action };
  return { long: sufferedText({ ...deed, action }) + failed, short: action + failed };
}

/** The row's own event, trigger or clock. */
function befell(row: Party, report: FullReport): Happening {
  const { deed, kind, stories } = report;
  const name = actionName(deed, kind);
  const consequences = changesTo(row, report.changes).map(
    (change) => change.kind !== "ends" && consequenceSentence(change, row),
  );
  const told = sentences(...(kind === "event" ? withEventName(deed, stories) : stories), ...consequences);
  return { long: told.replace(/\.$/, "") || name, short: name };
}

export function happeningTo(row: Party, entry: Entry): Happening | undefined {
  const report = fullReport(entry);
  return isSame(report.subject, row) ? befell(row, report) : suffered(row, report);
}

/** `Raid (twice), Wages` */
function tallied(texts: readonly string[]): string[] {
  return [...groupBy(texts, (text) => text)].map(([text, { length }]) =>
    length === 1 ? text : `${text} (${length === 2 ? "twice" : `${length} times`})`,
  );
}

/** The fullest wording that fits, if any does. */
function fitted(happenings: readonly Happening[], room: number): string | undefined {
  const short = tallied(happenings.map((each) => each.short));
  const shortened = short.slice(1, MOST_NAMED + 1).map((_, n) => `${short.slice(0, n + 1).join(", ")} and more`);
  const wordings = [tallied(happenings.map((each) => each.long)).join(", "), short.join(", "), ...shortened.reverse()];
  return wordings.find((text) => text.length <= room);
}

/** Each number's net change, under the latest header that its column has had. */
function netText(row: Party, entries: readonly Entry[]): string {
  const changes = entries.flatMap((entry) => entry.changes.filter((change) => isSame(partyAsLogged(change), row)));
  const headers = new Map(changes.map(({ column, header = column }) => [column, header]));
  const reported = changes.flatMap((change) => reportedChanges(change, row, String(headers.get(change.column))));
  return changesText(
    reported.filter(({ kind }) => kind === "number"),
    row,
  );
}

/** What happened and what it came to, in one line if it can be. */
function summary(happenings: readonly Happening[], net: string, room: number): string {
  const [first, second] = happenings;
  if (!first) return net ? `Taken back; ${net}` : "Taken back";
  const deeds = fitted(happenings, room - net.length);
  if (net) return deeds ? `${deeds}; ${net}` : `In all, ${net}`;
  // With no numbers, a story is all that there is to tell, however long.
  return second ? (deeds ?? `${first.short} and more`) : first.long;
}

/**
 * `Raid (twice), Wages; Reserves -1, Treasury -20. #15`. The numbers are summed over `entries`, undos included, and the
 * deeds are those of `standing`. Nothing if neither has anything for the row.
 */
export function noticeOf(row: Party, entries: readonly Entry[], standing: readonly Entry[]): string | undefined {
  const net = netText(row, entries);
  const isOwn = (entry: Entry): boolean => isSame(fullReport(entry).subject, row);
  // What changed something goes first, so that the numbers are not read as the work of a raid that failed.
  const rank = (entry: Entry): number =>
    (changesTo(row, fullReport(entry).changes).length > 0 ? 0 : 2) + Number(isOwn(entry));
  const happenings = [...standing].sort((a, b) => rank(a) - rank(b)).flatMap((entry) => happeningTo(row, entry) ?? []);
  // The row's own entries must leave their number in its Result, or they would be taken for a Ctrl+Z.
  if (happenings.length === 0 && !net && !entries.some(isOwn)) return undefined;
  const { number } = last(entries) as Entry;
  const learned = unique(standing.filter(isOwn).flatMap((entry) => learnedIn(fullReport(entry)))).slice(-MOST_LEARNED);
  const room = LINE_LENGTH - withEntryMark("; ", number).length;
  return withEntryMark(sentences(summary(happenings, net, room), ...learned), number);
}
