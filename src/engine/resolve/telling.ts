// What a roll has to tell, in pieces that each say where they came from, so that an audience can be given only those
// that it may know. `R` is a row in the engine, and a reference to one in the Log.

import type { Row } from "../../tables/table.ts";

export const QUOTE_SOURCES = ["name", "cell", "order", "check"] as const;

/** What stood in a story's braces. */
export interface Quote<R> {
  text: string;
  source: (typeof QUOTE_SOURCES)[number];
  /** The row that it names, or whose cell it was. */
  row?: R;
  column?: string;
}

export type Phrase<R> = (string | Quote<R>)[];

export interface Telling<R = Row> {
  stories?: Phrase<R>[];
  /** For everyone. */
  rumours?: Phrase<R>[];
  /** For the actor's player alone. */
  learned?: string[];
  /** Only the actor's player is told who did it. */
  unseen?: true;
  /** The order's Detail, if no story has it. */
  detail?: string;
  /** The Detail and the cells whose texts it put in other cells. */
  copies?: Quote<R>[];
  /** The check's total holds another row's number. */
  borrowsScore?: true;
  /** Its outcome has a Learn in it, reached or not, so it has no reroll. */
  mayLearn?: true;
  /** Nothing has happened yet: the order waits to be rolled with another. */
  waits?: true;
}

export function nameOf(row: Row): Quote<Row> {
  return { text: row.name, source: "name", row };
}

/** Nothing for a blank Detail. */
export function afterColon(detail: string): Phrase<Row> {
  return detail ? [": ", { text: detail, source: "order" }] : [];
}

export function phraseText(phrase: Phrase<unknown>): string {
  return phrase.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

export function quotesIn<R>({ stories = [], rumours = [] }: Telling<R> = {}): Quote<R>[] {
  return [...stories, ...rumours].flat().filter((part): part is Quote<R> => typeof part !== "string");
}

export function withQuotes<From, To>(telling: Telling<From>, change: (quote: Quote<From>) => Quote<To>): Telling<To> {
  const changed = (phrase: Phrase<From>): Phrase<To> =>
    phrase.map((part) => (typeof part === "string" ? part : change(part)));
  const { stories, rumours, copies } = telling;
  return { ...telling, stories: stories?.map(changed), rumours: rumours?.map(changed), copies: copies?.map(change) };
}

/** Whether anything is told beyond the deed and its changes. */
export function tellsAnything({ stories, rumours, learned }: Telling<unknown> = {}): boolean {
  return Boolean(stories ?? rumours ?? learned);
}
