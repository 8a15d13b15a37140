// The recap: for each turn, a paragraph for each organization, then the clocks, then the rumours.

import { grouped, sentences } from "../common/text.ts";
import { bar } from "../engine/model/clocks.ts";
import { cellText, isEmpty } from "../tables/cell.ts";
import { escaped, ledBy, messagesOf, type Piece, piecesOf } from "./discord.ts";
import type { Knowledge, KnownRow } from "./knowledge.ts";
import { type Paragraph, storiesOf, type TurnStory } from "./paragraphs.ts";

/** A name is cut to this in a heading. */
const NAME_LENGTH = 100;

function bold(label: string, end: string): string {
  return `**${escaped(label.slice(0, NAME_LENGTH) + (/[.!?]$/.test(label) ? "" : end))}**`;
}

function paragraphPieces({ label, told, net }: Paragraph): Piece[] {
  return ledBy({ before: "\n\n", markdown: bold(label, ".") }, " ", [...piecesOf(told), ...piecesOf(net, "*")]);
}

/** `- **The new gaol** ●●●○ 3 of 4.` */
function clockLine({ label, told, net, clock }: Paragraph): Piece[] {
  const face =
    clock &&
    `${bar(clock.progress, clock.size)} ${clock.isComplete ? "Complete" : `${clock.progress} of ${clock.size}`}`;
  return ledBy({ before: "\n", markdown: `- ${bold(label, "")}` }, " ", piecesOf(sentences(face, told, net)));
}

function section(heading: string, pieces: readonly Piece[]): Piece[] {
  return ledBy({ before: "\n\n", markdown: heading }, "\n", pieces);
}

function turnPieces({ turn, organizations, clocks, rumours }: TurnStory, player?: string): Piece[] {
  const heard = rumours.flatMap((text) => ledBy({ before: "\n", markdown: "-" }, " ", piecesOf(text)));
  return section(`## ${escaped(player ? `${turn}, for ${player.slice(0, NAME_LENGTH)}` : turn)}`, [
    ...organizations.flatMap(paragraphPieces),
    ...section("### Clocks", clocks.flatMap(clockLine)),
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
    return ledBy(
      { before: "\n", markdown: `- ${bold(row.label, row.isClock ? "" : ".")}` },
      " ",
      piecesOf(sentences(text)),
    );
  });
  return section("### As things stand now", lines);
}

/** The recap as Markdown, in messages that Discord will take. */
export function recapOf(known: Knowledge): string[] {
  const own = known.rosters.flatMap(({ rows }) => rows.filter(({ isOwn }) => isOwn));
  return messagesOf([...storiesOf(known).flatMap((story) => turnPieces(story, known.player)), ...ownNumbers(own)]);
}
