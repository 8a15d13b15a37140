// Builds a report from the pieces of an entry that an audience may know. Nothing is taken out of a text: each piece is
// allowed whole, or left out.

import { CLOCKS } from "../engine/language/known-names.ts";
import { addedIds, type Change, isOrder, type RowRef, rowsOf } from "../log/entry.ts";
import { isUnordered, numbersOf } from "../log/wording.ts";
import { numberIn } from "../tables/field.ts";
import type { Row } from "../tables/table.ts";
import { type KnownEntry, TOO_MANY_ROWS } from "./known-entry.ts";
import { isOlder, olderText } from "./older-entries.ts";
import {
  type Deed,
  type Party,
  type Report,
  type ReportedChange,
  reportedChanges,
  reportedFall,
  rollText,
} from "./report.ts";
import { isOpen } from "./sight.ts";

/** Hears, for the GM, what is left out and why. */
export type HoldBack = (why: string) => void;

function clockChanges(change: Change, clock: Row, row: Party): ReportedChange[] {
  const size = numberIn(clock.value("Size")) ?? 0;
  const [, to] = numbersOf(change) ?? [];
  if (size < 1) return [];
  if (change.column === "Done") return [{ row, kind: "fills", size }];
  return to === undefined ? [] : [{ row, kind: "progress", to, size }];
}

/**
 * A copied number, such as a Final Power, could reveal the hidden row that it came from. In the actor's table, that row
 * changed in this entry too. Elsewhere, it may be any row involved.
 */
function mayCopyHidden(known: KnownEntry, { table }: Change): boolean {
  const { who, changes } = known.entry;
  return table === who[0]?.table
    ? changes.some((each) => !each.copy && !isOpen(known.accessTo(each)))
    : known.hiddenRow !== undefined;
}

function knownChange(known: KnownEntry, change: Change): ReportedChange[] {
  const { entry, audience } = known;
  if (!isOpen(known.accessTo(change)) || (change.copy && mayCopyHidden(known, change))) return [];
  if (isOlder(entry) && !change.by) return [];
  const [row, party] = [known.rowAt(change) as Row, known.partyOf(change) as Party];
  const { column } = change;
  if (party.isClock && (column === "Progress" || column === "Done")) return clockChanges(change, row, party);
  if (!known.isShown(change, column)) return [];
  return reportedChanges(change, party, row.table.header(column)).filter((each) => {
    if (each.kind === "text" && audience.playersWords.areInCell(row, column, each.text)) return true;
    if (each.kind === "text")
      return audience.columns.textOf(row, column, each.text) !== undefined && !known.hiddenNameIn(each.text);
    return !("condition" in each && known.hiddenNameIn(each.condition));
  });
}

function knownChanges(known: KnownEntry): ReportedChange[] {
  const { changes, falls = [] } = known.entry;
  const added = addedIds(known.entry);
  return [
    ...changes.filter(({ id }) => !added.has(id)).flatMap((change) => knownChange(known, change)),
    ...falls
      .filter(({ row }) => isOpen(known.accessTo(row)))
      .map((fall) => (known.hiddenNameIn(fall.status) ? { ...fall, status: "" } : fall))
      .filter(({ status, ends }) => status || ends)
      .map((fall) => reportedFall(fall, known.partyOf(fall.row) as Party)),
  ];
}

/** The actor's player is told their own roll, and what it was against only if that is made of shown numbers. */
function knownRoll(known: KnownEntry): string | undefined {
  const { entry, telling, hiddenRow } = known;
  const { check, who } = entry;
  if (!check || known.accessTo(who[0]) !== "own") return undefined;
  if (!isOlder(entry) && known.isCheckKnown()) return rollText(check);
  const mayBorrow = telling.borrowsScore || isOlder(entry);
  const isOwnAlone = who.every((ref) => isOpen(known.accessTo(ref))) && !(mayBorrow && hiddenRow);
  return isOwnAlone ? String(check.total) : undefined;
}

function knownDeed(known: KnownEntry, holdBack: HoldBack): Deed | undefined {
  const { entry, telling, hiddenRow } = known;
  const { action, who, target, outcome, countsAs } = entry;
  const named = known.hiddenNameIn(action);
  if (named) {
    holdBack(`Only its changes are told, since its name gives away ${named}.`);
    return undefined;
  }
  const inDetail = telling.detail && !known.isWrittenByPlayer(telling.detail) && known.hiddenNameIn(telling.detail);
  if (inDetail && !hiddenRow) holdBack(`Its Detail is left out, since it names ${inDetail}.`);
  // An outcome such as Critical success hints at a hidden DC, so only the actor's player is then told its name.
  const mayNameOutcome = (!hiddenRow || known.accessTo(who[0]) === "own") && !known.hiddenNameIn(outcome);
  return {
    action,
    actor: known.partyOf(who[0]),
    target: known.partyOf(target) ?? (target && target.table !== CLOCKS ? "someone" : undefined),
    helpers: hiddenRow ? [] : who.slice(1).map((ref) => String(known.partyOf(ref)?.name)),
    detail: hiddenRow || inDetail || entry.mentionsMore ? undefined : telling.detail,
    outcome: mayNameOutcome && known.audience.isNotable(entry) ? outcome : undefined,
    countsAs,
    roll: knownRoll(known),
  };
}

function knownStories(known: KnownEntry, holdBack: HoldBack): string[] {
  // Which story was reached can itself depend on a hidden row's numbers.
  if (known.hiddenRow) return [];
  return (known.telling.stories ?? []).flatMap((phrase) => {
    const story = known.story(phrase);
    if ("text" in story) return story.text;
    holdBack(`A story is left out, since it ${story.why}.`);
    return [];
  });
}

/** The row that an entry is told of. Of a trigger or an event with a hidden side, only the changes are told. */
function subjectOf(known: KnownEntry): RowRef | undefined {
  const { entry, hiddenRow, isUnseen } = known;
  const [actor] = entry.who;
  if (!isOrder(entry) && hiddenRow) return undefined;
  if (entry.kind === "clock") return entry.target ?? actor;
  if (isOpen(known.accessTo(actor))) return actor;
  const { target } = entry;
  return !isUnseen && target?.table !== CLOCKS && isOpen(known.accessTo(target)) ? target : undefined;
}

/** An older entry is left out whole if its text names a row that is not open, or if one of its rows shares such a name. */
function olderEntryNames(known: KnownEntry): string | undefined {
  const { entry, audience, hiddenRow } = known;
  const inText = (text: string): string | undefined => audience.sight.nameNotOpenIn(text);
  const open = rowsOf(entry).filter((ref) => known.accessTo(ref) === "open");
  const shared = open.map((ref) => inText(String(known.rowAt(ref)?.name))).find(Boolean);
  if (shared || hiddenRow) return shared ?? inText(isUnordered(entry) ? "" : entry.action);
  const mentioned = entry.mentions?.find((ref) => !isOpen(known.accessTo(ref)));
  if (mentioned) return known.describe(mentioned);
  return entry.mentionsMore ? TOO_MANY_ROWS : inText(olderText(entry));
}

/** Nothing if none of the entry may be told. */
export function knownReport(known: KnownEntry, holdBack: HoldBack): Report | undefined {
  const { entry, telling, hiddenRow, isUnseen } = known;
  const named = isOlder(entry) && olderEntryNames(known);
  if (named) {
    holdBack(`Left out, since it names ${named}.`);
    return undefined;
  }
  const [actor] = entry.who;
  const changes = knownChanges(known);
  const subject = known.partyOf(subjectOf(known));
  const isOwn = known.accessTo(actor) === "own" && (telling.learned !== undefined || telling.unseen === true);
  // An adjustment's reason explains a change, so it is told only with one.
  const hasStories = subject && !isUnseen && (entry.kind !== "adjust" || changes.length > 0);
  const stories = hasStories ? knownStories(known, holdBack) : [];
  const isTold = (isOrder(entry) && subject) || stories.length > 0 || changes.length > 0 || (isOwn && telling.learned);
  if (hiddenRow) {
    const rest = telling.rumours ? "Left out apart from its rumour" : "Left out";
    const told = subject ? "Told with no story" : isTold ? "Only its changes to open rows are told" : rest;
    holdBack(`${told}, since it involves ${known.describe(hiddenRow)}.`);
  }
  if (!isTold) return undefined;
  return {
    // Whether a hidden row's deed was a trigger, an order or a reroll is hidden too.
    kind: subject && (!hiddenRow || known.accessTo(actor) === "own") ? entry.kind : "roll",
    subject,
    deed: subject && (isOrder(entry) || entry.kind === "event") ? knownDeed(known, holdBack) : undefined,
    victim: isUnseen ? changes.find(({ row }) => !row.isClock && row === known.partyOf(entry.target))?.row : undefined,
    stories,
    privately: isOwn
      ? { row: known.partyOf(actor) as Party, learned: telling.learned ?? [], wasUnseen: telling.unseen === true }
      : undefined,
    changes,
  };
}

export function knownRumours(known: KnownEntry, holdBack: HoldBack): string[] {
  return (known.telling.rumours ?? []).flatMap((phrase) => {
    const rumour = known.rumour(phrase);
    if ("text" in rumour) return rumour.text;
    holdBack(`A rumour is left out, since it ${rumour.why}.`);
    return [];
  });
}
