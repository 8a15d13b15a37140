// Marks are machine-readable suffixes on a cell's text, such as `(entry 12)`. Only this file knows their syntax, so the
// text before them can be reworded freely.
import { type Cell, cellText } from "./cell.ts";

const ENTRY = /\(entry (\d+)\)$/;
const ORDER = /\(Order: ((?:"(?:[^"\\]|\\.)*"|[^"()])*)\)$/;
const OWN_ROW = "this row's";
const WAITING = " (waiting)";
const LAST_ROLL = "Last roll: ";
/** Prefix of a Result line that the row did not order: an event, a trigger, or another row's action. */
const NOTICE = "» ";
const KEPT_NOTICES = 2;

export function endsInMark(text: string): boolean {
  return ENTRY.test(text) || ORDER.test(text);
}

export function withEntryMark(text: string, number: number): string {
  return `${text} (entry ${number})`;
}

/** The number of the last entry that a Result cell shows, or 0. */
export function entryShownIn(cell: Cell): number {
  return Number(ENTRY.exec(cellText(cell))?.[1] ?? 0);
}

export function asNotice(line: string): string {
  return NOTICE + line;
}

/** The lines of a Result that show entries, without any remark above them. */
function entryLines(cell: Cell): string[] {
  const lines = cellText(cell).split("\n");
  return lines
    .filter((line) => ENTRY.test(line))
    .map((line) => (line.startsWith(LAST_ROLL) ? line.slice(LAST_ROLL.length) : line));
}

/**
 * The Result cell after adding text. A row's own roll replaces it; a notice is appended, keeping the roll and the
 * latest few notices.
 */
export function resultAfter(current: Cell, added: string): string {
  if (!added.split("\n").every((line) => line.startsWith(NOTICE))) return added;
  const [first] = added.split("\n").map(entryShownIn);
  const earlier = entryLines(current).filter((line) => entryShownIn(line) < Number(first));
  const stale = earlier.filter((line) => line.startsWith(NOTICE)).slice(0, -KEPT_NOTICES);
  return [...earlier.filter((line) => !stale.includes(line)), added].join("\n");
}

/** Puts a remark above the last roll. The roll's entry number must stay: it distinguishes a Ctrl+Z from a new tick. */
export function withRemark(remark: string, current: Cell): string {
  const lines = entryShownIn(current) ? entryLines(current) : [];
  return [remark, ...lines.map((line, n) => (n === 0 && !line.startsWith(NOTICE) ? LAST_ROLL + line : line))].join(
    "\n",
  );
}

export function withoutRemark(cell: Cell): string {
  return entryLines(cell).join("\n");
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

/** What a row did when it last acted, and in which turn. */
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
