// Finds the calls and references in a Sheets formula, and leaves the rest of its text uninterpreted.

import { last } from "../common/lists.ts";
import { type Area, columnLetters, tabPrefix } from "./address.ts";
import type { DecimalMark } from "./numbers.ts";

/** The height of `A:C`, and the width of `1:1`. */
export const OPEN = Number.POSITIVE_INFINITY;

export interface Reference extends Area {
  /** Absent for the formula's own tab. */
  tab?: string;
}

/** A call of a function. `start` and `end` enclose what is between its brackets. */
export interface Call {
  name: string;
  start: number;
  end: number;
  /** As they are written, with their spacing. */
  args: string[];
}

const WORD = String.raw`[\p{L}\p{N}_.]`;
const [COLUMN, ROW] = [String.raw`\$?[A-Z]{1,3}`, String.raw`\$?\d+`];
const CELLS = `${COLUMN}(?:${ROW})?:${COLUMN}(?:${ROW})?|(?:${COLUMN})?${ROW}:${ROW}|${COLUMN}${ROW}`;
const REFERENCE = `(?:('(?:[^']|'')+'|${WORD}+)!)?(${CELLS})(?!${WORD}|\\()`;
const TOKEN = new RegExp(`"[^"]*"|${REFERENCE}|'[^']*'|#REF!|(${WORD}+)(\\s*\\()?|[^]`, "giu");

interface Token {
  text: string;
  index: number;
  reference?: Reference;
  word?: string;
  isCall: boolean;
}

function areaOf(cells: string): Area {
  const corners = cells.split(":").map((corner) => /^([A-Z]*)(\d*)$/.exec(corner.toUpperCase().replace(/\$/g, "")));
  const span = (ends: number[]): [number, number] =>
    ends.includes(0)
      ? [Math.max(1, ...ends) - 1, OPEN]
      : [Math.min(...ends) - 1, Math.max(...ends) - Math.min(...ends) + 1];
  const [row, rows] = span(corners.map((corner) => Number(corner?.[2])));
  const [column, columns] = span(
    corners.map((corner) => [...(corner?.[1] ?? "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)),
  );
  return { row, column, rows, columns };
}

function tokensOf(formula: string): Token[] {
  const tokens: Token[] = [];
  for (let match = TOKEN.exec(formula); match; match = TOKEN.exec(formula)) {
    const [text, prefix, cells, word, bracket] = match;
    const tab = prefix?.replace(/^'|'$/g, "").replace(/''/g, "'");
    const reference = cells ? { ...areaOf(cells), tab } : undefined;
    tokens.push({ text, index: match.index, reference, word: word?.toUpperCase(), isCall: Boolean(bracket) });
  }
  return tokens;
}

export function referencesIn(formula: string): Reference[] {
  return tokensOf(formula).flatMap(({ reference }) => reference ?? []);
}

/** The reference that is the whole of a text, if it is one. */
export function asReference(text: string): Reference | undefined {
  const tokens = tokensOf(text.trim());
  return tokens.length === 1 ? tokens[0]?.reference : undefined;
}

/** Whether a text is what Sheets leaves of a reference whose cells were deleted. */
export function isDeadReference(text: string): boolean {
  return /^(?:(?:'(?:[^']|'')+'|[^\s"'(),;!]+)!)?#REF![$\w:]*$/.test(text.trim());
}

export function functionsIn(formula: string): string[] {
  return tokensOf(formula).flatMap(({ word, isCall }) => (isCall && word) || []);
}

/** Whether a formula may read cells that it does not spell out, through a named range, INDIRECT or OFFSET. */
export function hasHiddenReferences(formula: string): boolean {
  return tokensOf(formula).some(({ word = "0", isCall }) =>
    isCall ? word === "INDIRECT" || word === "OFFSET" : !/^([\d.]|TRUE$|FALSE$)/.test(word),
  );
}

/** In the order in which they begin. A comma separates arguments unless it is the decimal mark. */
export function callsIn(formula: string, decimalMark: DecimalMark): Call[] {
  const calls: Call[] = [];
  const open: { name?: string; start: number; breaks: number[] }[] = [];
  for (const { text, index, word, isCall } of tokensOf(formula)) {
    if (isCall || /^[({[]$/.test(text)) open.push({ name: word, start: index + text.length, breaks: [] });
    else if (text === ";" || (text === "," && decimalMark !== ",")) last(open)?.breaks.push(index);
    else if (/^[)}\]]$/.test(text)) {
      const { name, start = 0, breaks = [] } = open.pop() ?? {};
      const args = [...breaks, index].map((end, n) => formula.slice((breaks[n - 1] ?? start - 1) + 1, end));
      if (name) calls.push({ name, start, end: index, args });
    }
  }
  return calls.sort((a, b) => a.start - b.start);
}

export function withArguments(formula: string, call: Call, args: readonly string[], decimalMark: DecimalMark): string {
  const separator = decimalMark === "," ? ";" : ",";
  return formula.slice(0, call.start) + args.join(separator) + formula.slice(call.end);
}

/** As `Tab!$A:$C`, `Tab!$1:$1` or `Tab!$A$1:$C$1`, which stay the same when a formula is filled or sorted. */
export function absoluteText({ tab = "", row, column, rows, columns }: Reference): string {
  const corner = (down: number, across: number): string =>
    (columns === OPEN ? "" : `$${columnLetters(across)}`) + (rows === OPEN ? "" : `$${down + 1}`);
  return `${tabPrefix(tab)}${corner(row, column)}:${corner(row + rows - 1, column + columns - 1)}`;
}
