// The recap: for each turn, a paragraph for each organization, then the clocks, then the rumours.

import { groupBy, last, remember } from "../common/lists.ts";
import { capitalized, grouped, sentences } from "../common/text.ts";
import { bar } from "../engine/model/clocks.ts";
import { cellText, isEmpty } from "../tables/cell.ts";
import { escaped, ledBy, messagesOf, type Piece, piecesOf } from "./discord.ts";
import type { Knowledge, KnownRow, TurnNews } from "./knowledge.ts";
import type { Party, Report, ReportedChange } from "./report.ts";
import { changesText, consequenceSentence, deedSentence, isSame, unseenSentence, withEventName } from "./wording.ts";

/** A name is cut to this in a heading. */
const NAME_LENGTH = 100;

/** A sentence, and the row in whose paragraph it goes. */
type Placed = [row: Party, sentence: string];

function isOrder({ kind }: Report): boolean {
  return kind === "roll" || kind === "sacrifice";
}

/** An order is always told. The rest is routine unless it has a story, and is folded into the net change. */
function openingOf(report: Report): string[] {
  const { kind, deed, stories, changes } = report;
  const told = stories.map(capitalized);
  if (!deed) return told;
  if (isOrder(report)) return [deedSentence({ ...report, deed }), ...told];
  if (kind === "adjust") return changes.length > 0 ? told : [];
  if (kind !== "event") return told;
  if (told.length > 0) return withEventName(deed, told);
  return changes.length > 0 ? [deedSentence({ ...report, deed })] : [];
}

function sentencesOf(report: Report): Placed[] {
  const { subject, victim, privately } = report;
  const suffered = report.changes.filter(({ row }) => isSame(row, victim));
  const unseen = unseenSentence(suffered);
  const changes = report.changes.filter((change) => !(change.kind === "gains" && suffered.includes(change)));
  const opening = openingOf(report);
  const home = opening.length > 0 && !subject?.isClock ? subject : undefined;
  const consequences = changes.flatMap((change): Placed[] => {
    const row = home ?? change.row;
    const sentence = consequenceSentence(change, row);
    return sentence ? [[row, sentence]] : [];
  });
  const secrecy =
    privately?.wasUnseen && (isOrder(report) ? "Nobody else knows who did it" : "Nobody else hears of it");
  const learned = (privately?.learned ?? []).map((text) => `Only you learn this: ${text}`);
  return [
    ...(subject && opening.length > 0 ? [[subject, sentences(...opening, secrecy)] as Placed] : []),
    ...(victim && unseen ? [[victim, unseen] as Placed] : []),
    ...consequences,
    ...learned.map((sentence): Placed => [privately?.row as Party, sentence]),
  ];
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
  const net = sentences(changesText(changes, row));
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
  // A paragraph leads with what its row did, whatever had happened to it before.
  const isOwnOrder = (report: Report): boolean => isOrder(report) && isSame(report.deed?.actor, report.subject);
  const inOrder = [...reports.filter(isOwnOrder), ...reports.filter((report) => !isOwnOrder(report))];
  const placed = groupBy(inOrder.flatMap(sentencesOf), ([row]) => row.key);
  const changes = groupBy(
    reports.flatMap((report) => report.changes),
    ({ row }) => row.key,
  );
  // A net change would only repeat what someone unseen is said to have done, if nothing else has changed.
  const isRetold = new Set(
    reports.flatMap((report) =>
      report.changes.filter((each) => each.kind === "number" && isSame(each.row, report.victim)),
    ),
  );
  const netOf = ({ key }: KnownRow): ReportedChange[] => {
    const own = changes.get(key) ?? [];
    return own.every((each) => each.kind !== "number" || isRetold.has(each))
      ? own.filter((each) => !isRetold.has(each))
      : own;
  };
  const inNews = [...new Set([...placed.keys(), ...changes.keys()])]
    .flatMap((key) => (rows.has(key) ? [rows.get(key) as [KnownRow, number]] : []))
    .sort(([, a], [, b]) => a - b)
    .map(([row]) => row);
  const each = (some: readonly KnownRow[], write: typeof paragraphOf): Piece[] =>
    some.flatMap((row) => write(row, withoutRepeats(placed.get(row.key) ?? []), netOf(row)));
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
