// An ID cell holds the row's ID and then its names, latest first: `g1f3a09bc2 ["Ravens","Crows"]`. Other cells use the
// first name, so a row whose label differs from it has been renamed, whether or not an edit event said so.

import { unique } from "../common/lists.ts";
import { tidy } from "../common/text.ts";
import type { Cell } from "./cell.ts";
import { cellText, isBlank } from "./cell.ts";

/** Beyond this many, a row's oldest names are dropped. */
const MOST_NAMES = 50;

export function idCell(id: string, names: readonly string[]): string {
  if (names.length === 0) return id;
  return `${id} ${JSON.stringify(unique(names).slice(0, MOST_NAMES))}`;
}

/** Whether a cell looks like one of ours: `g`, 9 hex digits, the row's lot unless it is an older ID, and its names. */
export function isIdCell(cell: Cell): boolean {
  return /^g[\da-f]{9}(\w{6})? \["/.test(cellText(cell));
}

export function idIn(cell: Cell): string {
  return isBlank(cell) ? "" : tidy(cellText(cell).replace(/ \["[\s\S]*/, ""));
}

export function namesInIdCell(cell: Cell): string[] {
  // Matches only valid JSON strings, so that a cell that was typed over cannot make the parse throw.
  const strings = cellText(cell).match(/"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*"/giu) ?? [];
  return strings.map((text) => JSON.parse(text));
}
