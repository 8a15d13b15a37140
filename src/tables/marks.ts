// Marks are machine-readable suffixes on a cell's text, such as `#12`. Only this file knows their syntax, so the
// text before them can be reworded freely.
import { sentences } from "../common/text.ts";
import { type Cell, cellText } from "./cell.ts";

/** It follows the end of a sentence, unlike the number in `Squad #2`. Before format 4 it was `(entry 12)`. */
const ENTRY = /(?<=[.!?…]["”)]?) #(\d+)$| ?\(entry (\d+)\)$/;
const ORDER = /\(Order: ((?:"(?:[^"\\]|\\.)*"|[^"()])*)\)$/;
const OWN_ROW = "this row's";
const WAITING = " (waiting)";

/** Starts the refusal of a sacrifice that an order had asked for. */
export const SACRIFICE_REFUSED = "its sacrifice could not be made";

/** Whether a text is an ORG_ACTION's output. That has a number or a long sentence in it, unlike `Trading Co. #2`. */
export function endsInMark(text: string): boolean {
  return (ENTRY.test(text) && /[.:] (.*\d|.{12})/.test(text.replace(ENTRY, ""))) || ORDER.test(text);
}

export function withEntryMark(text: string, number: number): string {
  return `${sentences(text)} #${number}`;
}

function entryOnLine(line: string): number {
  const [, number, earlier = 0] = ENTRY.exec(line) ?? [];
  return Number(number ?? earlier);
}

/** The number of the latest entry that a Result cell shows, or 0 if it does not end in one. */
export function entryShownIn(cell: Cell): number {
  const numbers = cellText(cell).split("\n").map(entryOnLine);
  return numbers[numbers.length - 1] ? Math.max(...numbers) : 0;
}

function remarkIn(cell: Cell): string {
  return cellText(cell).split("\n")[0] ?? "";
}

export function withWaitingMark(remark: string): string {
  return remark + WAITING;
}

export function showsWaiting(cell: Cell): boolean {
  return remarkIn(cell).endsWith(WAITING);
}

export function showsNotRolled(cell: Cell): boolean {
  return remarkIn(cell).startsWith(WARNING.notRolled);
}

export function showsSacrificeRefused(cell: Cell): boolean {
  return remarkIn(cell).startsWith(`${WARNING.notRolled}: ${SACRIFICE_REFUSED}`);
}

/** Marks a warning about rerolling an entry. The next tick sees the mark and goes ahead. */
export function withWarningMark(remark: string, number: number): string {
  return `${remark} (warning for ${number})`;
}

export function showsWarningFor(cell: Cell, number: number): boolean {
  return remarkIn(cell).endsWith(withWarningMark("", number));
}

/** Encodes ORG_ACTION's evaluated arguments in its output, the only place where the edit trigger can read them. */
export function orderMark(args: readonly Cell[]): string {
  return `(Order: ${args.map((arg) => JSON.stringify(arg)).join(", ") || OWN_ROW})`;
}

/** The mark that ends a cell, and its arguments as JSON. */
export function orderMarkIn(cell: Cell): { mark: string; json: string } | undefined {
  const [mark, list] = (typeof cell === "string" && ORDER.exec(cell)) || [];
  return mark ? { mark, json: list === OWN_ROW ? "[]" : `[${list}]` } : undefined;
}

/** Tags the note of a formula's cell. Notes move with their cells when rows are inserted or sorted. */
export function noteMark(number: number): string {
  return `Entry ${number}.`;
}

/** What an Acted cell holds: `2 in week 3`, or `Attack, Advance in adventure 2`. */
export function actedMark(what: string | number, turnName: string, turn: number): string {
  return `${what} in ${turnName.toLowerCase()} ${turn}`;
}

/** What a row did when it last acted, and in which turn. Each game has its own words for `what`. */
export interface Acted {
  what: string;
  turn?: number;
}

export function readActedMark(cell: string): Acted {
  const [, what = "", turn] = /^(.+?) in .+ (\d+)$/.exec(cell) ?? [];
  return { what, turn: turn ? Number(turn) : undefined };
}

/** How a Result starts when it is a warning. The cell's colour rules match these words. */
export const WARNING = {
  notRolled: "Not rolled",
  waiting: "Waiting",
  already: "Already",
  sacrifice: "This sacrifice",
} as const;

/** What an Acted cell records for this turn, or "" if it is about another turn. */
export function actedIn({ what, turn }: Acted, current: number): string {
  return turn === current ? what : "";
}
