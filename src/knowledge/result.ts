// An entry as its actor's Result, a formula, a toast or the sidebar has it.

import { sentences } from "../common/text.ts";
import { type Entry, isOrder } from "../log/entry.ts";
import { isUnordered, rumoursText } from "../log/wording.ts";
import { withEntryMark } from "../tables/marks.ts";
import { outcomeFragment } from "../tables/outcome-fragment.ts";
import { fullReport } from "./full-report.ts";
import type { Deed } from "./report.ts";
import { changesText, consequenceSentence, deedText, endingText, isSame, learnedIn } from "./wording.ts";

function withOutcome(text: string, { outcome, roll }: Deed): string {
  return outcome ? `${text}${outcomeFragment(outcome)}${roll}` : text;
}

/** A clock's own entry names it already. */
function deedIn({ kind }: Entry, deed: Deed): string {
  return kind === "clock" ? deed.action : deedText(deed);
}

/** `Sabotage on Sons of Ash: Success, 16 against 8` */
function headline(entry: Entry): string {
  const { deed } = fullReport(entry);
  if (!isOrder(entry) && !isUnordered(entry)) return entry.outcome;
  return withOutcome(deedIn(entry, deed), deed);
}

/** For the sidebar, which gives the arithmetic and each cell's change beside these. */
export function cardOf(entry: Entry): { deed: string; story: string } {
  const report = fullReport(entry);
  const { deed, subject, stories, changes, privately } = report;
  const consequences = changes.map((change) => consequenceSentence(change, subject, deed.target));
  const unseen = privately?.wasUnseen && entry.kind !== "undo" && "Unseen";
  return {
    deed: deedIn(entry, deed),
    story: sentences(
      ...stories,
      ...consequences,
      ...learnedIn(report),
      ...rumoursText(entry),
      unseen,
      entry.remarks,
      entry.why,
    ),
  };
}

/** `Treasury +70, their Treasury -70`, for the actor. */
export function changeSummary(entry: Entry): string {
  const { changes, subject, deed } = fullReport(entry);
  const consequences = changes.map((change) => consequenceSentence(change, subject, deed.target));
  return sentences(changesText(changes, subject, deed.target), ...consequences);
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
  const numbers = changesText(changes, subject, deed.target);
  const consequences = changes.flatMap((change) => consequenceSentence(change, subject, deed.target) ?? []);
  const hasChanges = numbers !== "" || consequences.length > 0;
  const told = [...stories, ...learnedIn(report), ...(stories.length > 0 || hasChanges ? [] : rumoursText(entry))];
  const isIdle =
    entry.kind === "roll" &&
    !entry.check &&
    !entry.events &&
    told.length === 0 &&
    !entry.changes.some(({ minor }) => minor);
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

/** For a row that joined in another's roll. */
export function helperText(entry: Entry): string {
  const { deed } = fullReport(entry);
  const name = deed.actor?.name;
  const text = entry.check ? withOutcome(`Help for ${name}`, deed) : sentences(entry.outcome, `With ${name}`);
  return withEntryMark(text, entry.number);
}
