// Markdown in messages that Discord will take.

import { last } from "../common/lists.ts";
import { tidy } from "../common/text.ts";

const MESSAGE_LENGTH = 2_000;
/** Escaping at most doubles a text, so a piece of this many characters fits in a message with a heading and a name. */
const PIECE = /[\s\S]{1,400}(?=\s|$)|[\s\S]{1,400}/gu;

/** Markdown that is never split, and what parts it from the piece before it. */
export interface Piece {
  before: " " | "\n" | "\n\n";
  markdown: string;
}

/** Escapes users' text, so that it causes no formatting, list, link or ping. */
export function escaped(text: string): string {
  return tidy(text)
    .replace(/[\\*_~|<>#[\]\x60]|:(?=\S)|^[-+]/g, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2")
    .replace(/@/g, "@\u200b");
}

/** Running text, each piece of it between two of `mark`. */
export function piecesOf(text: string, mark = ""): Piece[] {
  return (tidy(text).match(PIECE) ?? []).map((piece) => ({ before: " ", markdown: mark + escaped(piece) + mark }));
}

/** Joins Markdown to the first piece, so that no message ends on a heading, a name or a bullet. Without pieces, gives nothing. */
export function ledBy(lead: Piece, glue: string, [first, ...rest]: readonly Piece[]): Piece[] {
  return first ? [{ ...lead, markdown: lead.markdown + glue + first.markdown }, ...rest] : [];
}

/** Fills each message with whole paragraphs, and splits only one that is too long for a message of its own. */
export function messagesOf(pieces: readonly Piece[]): string[] {
  const paragraphs: Piece[][] = [];
  for (const piece of pieces) {
    if (piece.before === " " && paragraphs.length > 0) last(paragraphs)?.push(piece);
    else paragraphs.push([piece]);
  }
  const units = paragraphs.flatMap((parts) => {
    const markdown = parts.map((each) => each.markdown).join(" ");
    return markdown.length > MESSAGE_LENGTH ? parts : { ...(parts[0] as Piece), markdown };
  });
  const messages: string[] = [];
  for (const { before, markdown } of units) {
    const open = messages.pop();
    if (open === undefined) messages.push(markdown);
    else if (open.length + before.length + markdown.length <= MESSAGE_LENGTH) messages.push(open + before + markdown);
    else messages.push(open, markdown);
  }
  return messages;
}
