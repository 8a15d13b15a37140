// A Result cell has up to three parts: a remark, the row's own last roll, and a notice of what else has happened to it.

import { type Cell, cellText } from "./cell.ts";
import { entryShownIn } from "./marks.ts";

const LAST_ROLL = "Last roll: ";
const NOTICE = "» ";

/** With no text, it takes away the notice that a cell has. */
export function asNotice(text: string): string {
  return NOTICE + text;
}

function isNotice(line: string): boolean {
  return line.startsWith(NOTICE);
}

/** The lines of a Result that show entries, without any remark above them. */
function entryLines(cell: Cell): string[] {
  return cellText(cell)
    .split("\n")
    .filter((line) => entryShownIn(line) > 0)
    .map((line) => (line.startsWith(LAST_ROLL) ? line.slice(LAST_ROLL.length) : line));
}

/** The Result cell after a write. A notice alone replaces only the notice, and anything else replaces the cell. */
export function resultAfter(current: Cell, written: string): string {
  if (!isNotice(written)) return written;
  const rolls = entryLines(current).filter((line) => !isNotice(line));
  return [...rolls, ...(written === NOTICE ? [] : [written])].join("\n");
}

/** Puts a remark above the last roll. The roll's entry number must stay: it distinguishes a Ctrl+Z from a new tick. */
export function withRemark(remark: string, current: Cell): string {
  const lines = entryShownIn(current) ? entryLines(current) : [];
  return [remark, ...lines.map((line, n) => (n === 0 && !isNotice(line) ? LAST_ROLL + line : line))].join("\n");
}

export function withoutRemark(cell: Cell): string {
  return entryLines(cell).join("\n");
}
