// The recap: for each turn, a paragraph for each organization, then the clocks, then the rumours.

import { groupBy, last, remember, unique } from "../common/lists.ts";
import { capitalized, grouped, sentences } from "../common/text.ts";
import { bar } from "../engine/model/clocks.ts";
import { isOrder } from "../log/entry.ts";
import { cellText, isEmpty } from "../tables/cell.ts";
import { escaped, ledBy, messagesOf, type Piece, piecesOf } from "./discord.ts";
import type { Knowledge, KnownRow, TurnNews } from "./knowledge.ts";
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

/** A name is cut to this in a heading. */
const NAME_LENGTH = 100;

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

function bold({ label }: KnownRow, end: string): string {
  return `**${escaped(label.slice(0, NAME_LENGTH) + (/[.!?]$/.test(label) ? "" : end))}**`;
}

function paragraphOf(row: KnownRow, told: string, changes: readonly ReportedChange[]): Piece[] {
  const cancelsOut = told !== "" && changes.some(({ kind }) => kind === "number");
  const net = sentences(changesText(changes, row) || (cancelsOut && "No change overall"));
  return ledBy({ before: "\n\n", markdown: bold(row, ".") }, " ", [...piecesOf(told), ...piecesOf(net, "*")]);
}

/** `- **The new gaol** ●●●○ 3 of 4.` */
function clockLine(clock: KnownRow, told: string, changes: readonly ReportedChange[]): Piece[] {
  const state = last(changes.filter(({ kind }) => kind === "progress" || kind === "fills"));
  const face =
    (state?.kind === "fills" && `${bar(state.size, state.size)} Complete`) ||
    (state?.kind === "progress" && `${bar(state.to, state.size)} ${state.to} of ${state.size}`);
  return ledBy(
    { before: "\n", markdown: `- ${bold(clock, "")}` },
    " ",
    piecesOf(sentences(face, told, changesText(changes, clock))),
  );
}

function section(heading: string, pieces: readonly Piece[]): Piece[] {
  return ledBy({ before: "\n\n", markdown: heading }, "\n", pieces);
}

function turnPieces(
  { turn, reports, rumours }: TurnNews,
  rows: ReadonlyMap<string, [KnownRow, number]>,
  player?: string,
): Piece[] {
  const placed = groupBy(inTellingOrder(reports), ([row]) => row.key);
  const changes = groupBy(
    reports.flatMap((report) => report.changes),
    ({ row }) => row.key,
  );
  const inNews = unique([...placed.keys(), ...changes.keys()])
    .flatMap((key) => (rows.has(key) ? [rows.get(key) as [KnownRow, number]] : []))
    .sort(([, a], [, b]) => a - b)
    .map(([row]) => row);
  const each = (some: readonly KnownRow[], write: typeof paragraphOf): Piece[] =>
    some.flatMap((row) => write(row, withoutRepeats(placed.get(row.key) ?? []), changes.get(row.key) ?? []));
  const heard = rumours.flatMap((text) =>
    ledBy({ before: "\n", markdown: "-" }, " ", piecesOf(sentences(capitalized(text)))),
  );
  return section(`## ${escaped(player ? `${turn}, for ${player.slice(0, NAME_LENGTH)}` : turn)}`, [
    ...each(
      inNews.filter(({ isClock }) => !isClock),
      paragraphOf,
    ),
    ...section(
      "### Clocks",
      each(
        inNews.filter(({ isClock }) => isClock),
        clockLine,
      ),
    ),
    ...section("### Rumours", heard),
  ]);
}

/** A player who cannot open the file has no other sight of their own numbers. */
function ownNumbers(rows: readonly KnownRow[]): Piece[] {
  const lines = rows.flatMap((row) => {
    const { Bar, Progress, Size } = row.facts ?? {};
    const facts = Object.entries(row.facts ?? {})
      .filter(([, cell]) => !isEmpty(cell))
      .map(([header, cell]) =>
        typeof cell === "number" ? `${header} ${grouped(cell)}` : `${header}: ${cellText(cell)}`,
      );
    const text = row.isClock && Bar ? `${Bar} ${Progress} of ${Size}` : facts.join(", ");
    return ledBy({ before: "\n", markdown: `- ${bold(row, row.isClock ? "" : ".")}` }, " ", piecesOf(sentences(text)));
  });
  return section("### As things stand now", lines);
}

/** The recap as Markdown, in messages that Discord will take. */
export function recapOf({ player, rosters, news }: Knowledge): string[] {
  const known = rosters.flatMap(({ rows }) => rows);
  const own = known.filter(({ isOwn }) => isOwn);
  const inOrder = new Map<string, [KnownRow, number]>();
  for (const row of [...own, ...known]) remember(inOrder, row.key, () => [row, inOrder.size]);
  return messagesOf([...news.flatMap((turn) => turnPieces(turn, inOrder, player)), ...ownNumbers(own)]);
}
