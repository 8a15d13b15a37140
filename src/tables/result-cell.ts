// The codec of a Result cell: a remark if there is one, the row's own last roll, and one notice of all that has
// happened to the row since. A roll cannot afford to search the Log, so the notice keeps its own running totals.

import { last, total, unique } from "../common/lists.ts";
import { rounded, signed } from "../common/text.ts";
import { type Cell, cellText } from "./cell.ts";
import { entryShownIn, withEntryMark, withoutEntryMark } from "./marks.ts";

const LAST_ROLL = "Last roll: ";
const NOTICE = "» ";
const BETWEEN_DEEDS = " · ";
const SEVERAL = "routine";
const NO_CHANGE = "No change";
/** Keeps a notice to about one line. The deeds that do not fit are counted. */
const DEEDS_LENGTH = 34;
const DEED = /^(.*?)(?: \((?:(twice)|(\d+) times)\))?$/;
const MORE = /^(\d+) more$/;
const CHANGE = /(.+?) ([+-]\d+(?:\.\d+)?)(?:, |$)/;
const ONLY_ROUTINE = /^(No change|[^;]+? [+-][\d.]+) \((.+)\)$/;

/** `» Raid by Ash (twice) · 3 more; Reserves -1, Treasury -20. #15`, or with no deeds `» Treasury -20 (Wages). #15` */
export interface Notice {
  /** Latest first, with how often each happened. */
  deeds: [text: string, times: number][];
  more: number;
  /** A trigger with no story, such as upkeep. It is named only if nothing else has happened. */
  routine?: string;
  changes: [label: string, by: number][];
  entry: number;
}

export function noticeText({ deeds, more, routine, changes, entry }: Notice): string {
  // Users' text must not hold our separators.
  const safe = (text: string): string => text.replace(/;/g, ",").replace(/·/g, "-");
  const told = deeds.map(([text, n]) => safe(text) + (n === 1 ? "" : n === 2 ? " (twice)" : ` (${n} times)`));
  const happened = [...told, ...(more > 0 ? [`${more} more`] : [])].join(BETWEEN_DEEDS);
  const moved = changes.flatMap(([label, by]) => (by ? `${safe(label)} ${signed(by)}` : [])).join(", ");
  const text = happened ? happened + (moved && `; ${moved}`) : `${moved || NO_CHANGE} (${safe(routine ?? "")})`;
  return NOTICE + withEntryMark(text, entry);
}

function readChanges(text: string): Notice["changes"] {
  return (text.match(new RegExp(CHANGE, "g")) ?? []).map((each) => {
    const [, label = "", by] = CHANGE.exec(each) ?? [];
    return [label, Number(by)];
  });
}

function readNotice(line: string): Notice {
  const entry = entryShownIn(line);
  const text = withoutEntryMark(line).slice(NOTICE.length).replace(/\.$/, "");
  const [, changed, routine] = (!text.includes("; ") && ONLY_ROUTINE.exec(text)) || [];
  if (changed) return { deeds: [], more: 0, routine, changes: readChanges(changed), entry };
  const [happened = "", moved = ""] = text.split("; ");
  const parts = happened.split(BETWEEN_DEEDS);
  const more = parts.length > 1 ? MORE.exec(last(parts) as string) : null;
  const deeds = (more ? parts.slice(0, -1) : parts).map((part): [string, number] => {
    const [, deed = "", twice, times = 1] = DEED.exec(part) ?? [];
    return [deed, twice ? 2 : Number(times)];
  });
  return { deeds, more: Number(more?.[1] ?? 0), changes: readChanges(moved), entry };
}

function summed(counts: readonly [string, number][]): [string, number][] {
  const sums = new Map<string, number>();
  for (const [text, n] of counts) sums.set(text, rounded((sums.get(text) ?? 0) + n));
  return [...sums];
}

/** One line for several, given oldest first. */
function joinedNotices(lines: readonly string[]): string {
  const notices = lines.map(readNotice);
  const deeds = summed([...notices].reverse().flatMap((each) => each.deeds));
  let room = DEEDS_LENGTH;
  const fitting = deeds.filter(([text], n) => {
    room -= text.length;
    return n === 0 || room >= 0;
  });
  const dropped = deeds.slice(fitting.length).map(([, times]) => times);
  const routines = unique(notices.map(({ routine }) => routine));
  return noticeText({
    deeds: fitting,
    more: total([...notices.map(({ more }) => more), ...dropped]),
    routine: routines.length > 1 ? SEVERAL : routines[0],
    changes: summed(notices.flatMap(({ changes }) => changes)),
    entry: (last(notices) as Notice).entry,
  });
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

/** The row's own rolls, and then one notice. */
function arranged(lines: readonly string[]): string {
  const notices = lines.filter(isNotice);
  const rolls = lines.filter((line) => !isNotice(line));
  return [...rolls, ...(notices.length > 0 ? [joinedNotices(notices)] : [])].join("\n");
}

/** What to write for the lines of one batch. Notices alone are kept apart, so that none is ever added twice. */
export function resultToWrite(lines: readonly string[]): string {
  return lines.every(isNotice) ? lines.join("\n") : arranged(lines);
}

/** The Result cell after a write. Notices join the one that is there, and anything else replaces the cell. */
export function resultAfter(current: Cell, added: string): string {
  const lines = added.split("\n");
  if (!lines.every(isNotice)) return added;
  const fresh = lines.filter((line) => entryShownIn(line) > entryShownIn(current));
  return arranged([...entryLines(current), ...fresh]);
}

/** Puts a remark above the last roll. The roll's entry number must stay: it distinguishes a Ctrl+Z from a new tick. */
export function withRemark(remark: string, current: Cell): string {
  const lines = entryShownIn(current) ? entryLines(current) : [];
  return [remark, ...lines.map((line, n) => (n === 0 && !isNotice(line) ? LAST_ROLL + line : line))].join("\n");
}

export function withoutRemark(cell: Cell): string {
  return entryLines(cell).join("\n");
}
