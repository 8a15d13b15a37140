// Entries from before format 4 have their story as one text, and no record of who was hidden. Nothing can be picked out
// of them, so they are held to stricter rules.

import { type Entry, type RowRef, rowKey, standingKey } from "../log/entry.ts";
import { isSameText } from "../tables/cell.ts";
import type { Visibility } from "../tables/visibility.ts";

const FIRST_FORMAT_WITH_TELLING = 4;

export function isOlder({ format = 1 }: Entry): boolean {
  return format < FIRST_FORMAT_WITH_TELLING;
}

/** How a row was hidden when an entry was made, if it was. Format 3 has the Visibility cells of the rows that it read. */
export function visibilityWhenMade(entry: Entry, ref: RowRef): Visibility | undefined {
  if (!isOlder(entry)) {
    const recorded = (entry.hidden ?? [])
      .filter(([key]) => key === standingKey(ref))
      .map(([, visibility]) => visibility);
    return recorded.includes("Secret") ? "Secret" : recorded[0];
  }
  const reading = entry.readings.find((each) => rowKey(each) === rowKey(ref));
  const [, cell = ""] = reading?.texts?.find(([column]) => column === "Visibility") ?? [];
  if (cell === "" || isSameText(cell, "Public")) return undefined;
  return isSameText(cell, "Name only") ? "Name only" : "Secret";
}

/** All of an older entry's text, any of which may name a hidden row. */
export function olderText({ action, story, terms, check }: Entry): string {
  const labels = [...(check?.modifiers ?? []), ...(check?.basis ?? [])].map(({ label }) => label);
  return [action, story, terms?.detail, ...labels, check?.againstFrom].filter(Boolean).join(" | ");
}

/** The entry's pieces. One that has none, such as an adjustment or an older entry, is told by its story. */
export function tellingIn({ telling, story, kind, outcome, check }: Entry): NonNullable<Entry["telling"]> {
  const waits = (kind === "roll" && !check && outcome === "Ready") || undefined;
  return telling ?? { stories: story ? [[story]] : undefined, waits };
}
