// An entry as a Result cell, a formula or a toast has it. These are in the file, so they hide nothing but Unseen.

import { sentences, tidy } from "../common/text.ts";
import { phraseText } from "../engine/resolve/telling.ts";
import { type Entry, type RowRef, rowKey } from "../log/entry.ts";
import { isUnordered } from "../log/wording.ts";
import { withEntryMark } from "../tables/marks.ts";
import { outcomeFragment } from "../tables/outcome-fragment.ts";
import { noticeText } from "../tables/result-cell.ts";
import { type Deed, fullReport, type Party, partyOf, type Report, type ReportedChange } from "./report.ts";
import {
  actionName,
  changesText,
  consequenceSentence,
  deedText,
  endingText,
  isSame,
  netChanges,
  sufferedText,
  withEventName,
} from "./wording.ts";

function withOutcome(text: string, { outcome, roll }: Deed): string {
  return outcome ? `${text}${outcomeFragment(outcome)}${roll}` : text;
}

/** A clock's own entry names it already. */
function deedIn({ kind }: Entry, deed: Deed): string {
  return kind === "clock" ? deed.action : deedText(deed);
}

/** `Sabotage on Sons of Ash: Success, 16 against 8` */
function headline(entry: Entry): string {
  const deed = fullReport(entry).deed as Deed;
  if (!["roll", "sacrifice"].includes(entry.kind) && !isUnordered(entry)) return entry.outcome;
  return withOutcome(deedIn(entry, deed), deed);
}

function learnedIn({ privately }: Report): string[] {
  return (privately?.learned ?? []).map((text) => `Learned: ${text}`);
}

function rumoursIn({ telling }: Entry): string[] {
  return (telling?.rumours ?? []).map((phrase) => `Rumour: ${phraseText(phrase)}`);
}

/** For the sidebar, which gives the arithmetic and each cell's change beside these. */
export function cardOf(entry: Entry): { deed: string; story: string } {
  const report = fullReport(entry);
  const { deed, subject, stories, changes, privately } = report;
  const consequences = changes.map((change) => consequenceSentence(change, subject, deed?.target));
  const unseen = privately?.wasUnseen && entry.kind !== "undo" && "Unseen";
  return {
    deed: deedIn(entry, deed as Deed),
    story: sentences(
      ...stories,
      ...consequences,
      ...learnedIn(report),
      ...rumoursIn(entry),
      unseen,
      entry.remarks,
      entry.why,
    ),
  };
}

/** `Treasury +70, their Treasury -70`, for the actor. */
export function changeSummary(entry: Entry): string {
  const { changes, subject, deed } = fullReport(entry);
  const consequences = changes.map((change) => consequenceSentence(change, subject, deed?.target));
  return sentences(changesText(changes, subject, deed?.target), ...consequences);
}

/** `isShort` leaves out the story if there are changes to show. */
export function resultSentences(entry: Entry, isShort: boolean): string {
  const report = fullReport(entry);
  const { subject, deed, stories } = report;
  const ending = report.changes.find((change) => change.kind === "ends" && isSame(change.row, subject));
  // A story says what a change of text means, such as a new Role.
  const changes = report.changes.filter(
    (change) => change !== ending && !(change.kind === "text" && stories.length > 0),
  );
  const numbers = changesText(changes, subject, deed?.target);
  const consequences = changes.flatMap((change) => consequenceSentence(change, subject, deed?.target) ?? []);
  const hasChanges = numbers !== "" || consequences.length > 0;
  const told = [...stories, ...learnedIn(report), ...(stories.length > 0 || hasChanges ? [] : rumoursIn(entry))];
  const isIdle =
    entry.kind === "roll" && !entry.check && told.length === 0 && !entry.changes.some(({ minor }) => minor);
  const lead = ending?.kind === "ends" && endingText(ending.status);
  if (entry.kind === "adjust") return sentences(lead, `${entry.outcome}: ${numbers} (${entry.story})`, ...consequences);
  return sentences(
    lead,
    headline(entry),
    ...(isShort && hasChanges ? [] : told),
    numbers,
    ...consequences,
    isIdle && !hasChanges && "Nothing changes",
    !(isShort && hasChanges) && entry.remarks,
  );
}

export function resultText(entry: Entry): string {
  return withEntryMark(resultSentences(entry, false), entry.number);
}

/** For a formula's cell, which may be narrow. The story goes in the cell's note, unless there are no changes to show. */
export function shortResultText(entry: Entry): string {
  return withEntryMark(resultSentences(entry, true), entry.number);
}

/** A row's own event, trigger or clock, in few words. Routine gives nothing: a trigger with no story, or a quiet week. */
function unorderedDeeds(report: Report, own: readonly ReportedChange[]): string[] {
  const { kind, stories } = report;
  const deed = report.deed as Deed;
  const consequences = own.flatMap((change) =>
    change.kind === "ends" ? [] : (consequenceSentence(change, change.row) ?? []),
  );
  const name = actionName(deed, kind);
  const ofEvent = own.length > 0 ? [name] : stories.length > 0 ? withEventName(deed, stories) : [];
  const told = kind === "event" ? ofEvent : kind === "clock" && stories.length === 0 ? [name] : stories;
  const text = sentences(...told, ...learnedIn(report), ...consequences).replace(/\.$/, "");
  return text ? [text] : [];
}

/** What was done to an entry's target. Of an unseen deed, it is told only what it lost. */
function sufferedDeeds({ kind, deed, privately }: Report, own: readonly ReportedChange[]): string[] {
  const known = privately?.wasUnseen ? { ...(deed as Deed), actor: undefined } : (deed as Deed);
  const by = (action: string): string => sufferedText({ ...known, action });
  if (privately?.wasUnseen && own.length === 0) return [];
  if (kind === "undo") return [`${by("A roll")} undone`];
  const conditions = own.flatMap((change) => (change.kind === "gains" ? by(change.condition) + change.until : []));
  if (conditions.length > 0) return conditions;
  if (privately?.wasUnseen) return ["Someone unseen"];
  return [sufferedText(known) + (known.countsAs === "Failure" ? " failed" : "")];
}

function noticeFor(entry: Entry, row: Party, isActor: boolean): ResultLine | undefined {
  const report = fullReport(entry);
  const own = report.changes.filter((change) => isSame(change.row, row));
  const deeds = (isActor ? unorderedDeeds : sufferedDeeds)(report, own);
  const routine = isActor && deeds.length === 0 ? actionName(report.deed as Deed, entry.kind) : undefined;
  const ending = own.find((change) => change.kind === "ends");
  const isRevived = entry.revives?.some((ref) => isSame(partyOf(ref), row));
  if (ending || isRevived) {
    const text = sentences(
      ending?.kind === "ends" && endingText(ending.status),
      ...deeds,
      routine,
      changesText(own, row),
    );
    return { text: withEntryMark(text, entry.number), replaces: true };
  }
  if (deeds.length === 0 && !routine) return undefined;
  const changes = netChanges(own).flatMap((change): [string, number][] =>
    change.kind === "number" ? [[change.label, change.by]] : [],
  );
  return {
    text: noticeText({ deeds: deeds.map((text) => [text, 1]), more: 0, routine, changes, entry: entry.number }),
  };
}

export interface ResultLine {
  text: string;
  /** The row has just ended or been brought back, so what its Result said before no longer matters. */
  replaces?: true;
}

function lineFor(entry: Entry, ref: RowRef): ResultLine | undefined {
  const [actor] = entry.who;
  if (ref === actor && !isUnordered(entry)) {
    const hasEnded = entry.falls?.some(({ row, ends }) => ends && rowKey(row) === rowKey(ref));
    return { text: resultText(entry), replaces: hasEnded || undefined };
  }
  if (ref === actor || ref === entry.target) return noticeFor(entry, partyOf(ref), ref === actor);
  const help = entry.check ? withOutcome(`Help for ${actor?.name}`, fullReport(entry).deed as Deed) : entry.outcome;
  return { text: withEntryMark(entry.check ? help : sentences(help, `With ${actor?.name}`), entry.number) };
}

/** What an entry adds to the Result of one of its rows, if anything. */
export function resultLine(entry: Entry, ref: RowRef): ResultLine | undefined {
  const line = lineFor(entry, ref);
  return line && { ...line, text: tidy(line.text) };
}
