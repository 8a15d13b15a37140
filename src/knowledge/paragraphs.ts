// Each turn's news in sentences: a paragraph for each row that it concerns. The recap and the pages lay these out.

import { groupBy, last, remember, unique } from "../common/lists.ts";
import { capitalized, sentences } from "../common/text.ts";
import { isOrder } from "../log/entry.ts";
import type { Knowledge, KnownRow } from "./knowledge.ts";
import type { Party, Report, ReportedChange } from "./report.ts";
import {
  changesText,
  changesTo,
  consequenceSentence,
  deedSentence,
  hurtSentence,
  isSame,
  unseenSentence,
  withEventName,
} from "./wording.ts";

export interface Paragraph extends Pick<KnownRow, "label" | "isOwn"> {
  told: string;
  /** What it all came to for the row. */
  net: string;
  /** Where a clock that has moved now stands. */
  clock?: { progress: number; size: number; isComplete: boolean };
}

export interface TurnStory {
  turn: string;
  organizations: Paragraph[];
  clocks: Paragraph[];
  rumours: string[];
}

/** A sentence, and the row in whose paragraph it goes. */
type Placed = [row: Party, sentence: string];

/** A trigger or an adjustment has only its stories. Without one it is routine, and shows in the net change alone. */
function openingOf(report: Report): string[] {
  const { deed, stories } = report;
  const told = stories.map(capitalized);
  if (!deed) return told;
  return isOrder(report) || told.length === 0
    ? [deedSentence({ ...report, deed }), ...told]
    : withEventName(deed, told);
}

/** For the target's paragraph, if the deed is told in another's or not at all. */
function sufferingOf({ deed, subject, victim, changes }: Report): Placed[] {
  const row = victim ?? (typeof deed?.target === "object" && !isSame(deed.target, subject) ? deed.target : undefined);
  if (!row || row.isClock) return [];
  const own = changesTo(row, changes);
  const isHurt = own.some((change) => change.kind === "number" && change.by < 0);
  const sentence = deed ? isHurt && hurtSentence(deed) : unseenSentence(row, own);
  return sentence ? [[row, sentence]] : [];
}

function sentencesOf(report: Report): Placed[] {
  const { subject, victim, privately, changes } = report;
  const opening = openingOf(report);
  const teller = opening.length > 0 && !subject?.isClock ? subject : undefined;
  const consequences = changes.flatMap((change): Placed[] => {
    if (change.kind === "ends" || (change.kind === "gains" && isSame(change.row, victim))) return [];
    const row = teller ?? change.row;
    const sentence = consequenceSentence(change, row);
    return sentence ? [[row, sentence]] : [];
  });
  const secrecy =
    privately?.wasUnseen && (isOrder(report) ? "Nobody else knows who did it" : "Nobody else hears of it");
  const learned = (privately?.learned ?? []).map((text) => `Only you learn this: ${text}`);
  return [
    ...(subject && opening.length > 0 ? [[subject, sentences(...opening, secrecy)] as Placed] : []),
    ...sufferingOf(report),
    ...consequences,
    ...learned.map((sentence): Placed => [privately?.row as Party, sentence]),
  ];
}

/** A paragraph leads with what its row did, whatever had happened to it before, and an ending closes it. */
function inTellingOrder(reports: readonly Report[]): Placed[] {
  const [deeds, rest]: [Placed[], Placed[]] = [[], []];
  for (const report of reports) {
    const isOwnOrder = isOrder(report) && isSame(report.deed?.actor, report.subject);
    for (const placed of sentencesOf(report))
      (isOwnOrder && isSame(placed[0], report.subject) ? deeds : rest).push(placed);
  }
  const endings = reports.flatMap(({ changes }) => changes.filter(({ kind }) => kind === "ends"));
  return [...deeds, ...rest, ...endings.map((change): Placed => [change.row, String(consequenceSentence(change))])];
}

/** Says once what happened in the same words several times. */
function withoutRepeats(placed: readonly Placed[]): string {
  const counted = [...groupBy(placed, ([, text]) => text)].map(([text, { length }]) =>
    length === 1 ? text : sentences(text, length === 2 ? "That happens twice" : `That happens ${length} times`),
  );
  return sentences(...counted);
}

function clockAfter(changes: readonly ReportedChange[]): Paragraph["clock"] {
  const state = last(changes.filter(({ kind }) => kind === "progress" || kind === "fills"));
  if (state?.kind === "fills") return { progress: state.size, size: state.size, isComplete: true };
  return state?.kind === "progress" ? { progress: state.to, size: state.size, isComplete: false } : undefined;
}

function paragraphOf(row: KnownRow, told: string, changes: readonly ReportedChange[]): Paragraph {
  const cancelsOut = !row.isClock && told !== "" && changes.some(({ kind }) => kind === "number");
  const net = sentences(changesText(changes, row) || (cancelsOut && "No change overall"));
  return { label: row.label, isOwn: row.isOwn, told, net, clock: clockAfter(changes) };
}

/** One report on its own, for its actor. */
export function reportText(report: Report): string {
  const told = sentencesOf(report).filter(([row]) => isSame(row, report.subject));
  return sentences(
    ...told.map(([, sentence]) => sentence),
    changesText(report.changes, report.subject, report.deed?.target),
  );
}

/** The audience's own rows come first, and then the rest in the order of their tabs. */
export function storiesOf({ rosters, news }: Knowledge): TurnStory[] {
  const known = rosters.flatMap(({ rows }) => rows);
  const places = new Map<string, [KnownRow, number]>();
  for (const row of [...known.filter(({ isOwn }) => isOwn), ...known])
    remember(places, row.key, () => [row, places.size]);

  return news.map(({ turn, reports, rumours }) => {
    const placed = groupBy(inTellingOrder(reports), ([row]) => row.key);
    const changes = groupBy(
      reports.flatMap((report) => report.changes),
      ({ row }) => row.key,
    );
    const inNews = unique([...placed.keys(), ...changes.keys()])
      .flatMap((key) => (places.has(key) ? [places.get(key) as [KnownRow, number]] : []))
      .sort(([, a], [, b]) => a - b)
      .map(([row]) => row);
    const paragraphs = (areClocks: boolean): Paragraph[] =>
      inNews
        .filter(({ isClock }) => isClock === areClocks)
        .map((row) => paragraphOf(row, withoutRepeats(placed.get(row.key) ?? []), changes.get(row.key) ?? []))
        .filter(({ told, net, clock }) => told || net || clock);
    return {
      turn,
      organizations: paragraphs(false),
      clocks: paragraphs(true),
      rumours: rumours.map((text) => sentences(capitalized(text))),
    };
  });
}
