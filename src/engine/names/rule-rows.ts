// Renames of the rows and templates that a rule mentions.

import { findLast } from "../../common/lists.ts";
import { nameKey, possessive } from "../../common/text.ts";
import { TEST_ENDS } from "../../dice/notation.ts";
import type { Tokens } from "../../dice/tokens.ts";
import { isSameHeader } from "../../tables/headers.ts";
import type { Rename } from "./rename.ts";
import { type ColumnWords, inBraces, modifiersAhead, replacing, rewritten, rowAhead } from "./rule-tokens.ts";
import { type Replacement, spelledColumn, spelledRow } from "./spelling.ts";

/** How many tokens back the first of some alternatives is: the `"A"` in `"A" or "B" or "C"`. */
function firstOption(tokens: Tokens): number {
  let at = 0;
  while (tokens.keyword(at - 1) === "or" && tokens.peek(at - 2).kind === "story") at -= 2;
  return at;
}

/** For text in quotes that comes next: the word or header before its `is` or `to`, or else `create`. */
function subjectOfQuoted(tokens: Tokens): string | undefined {
  if (tokens.peek().kind !== "story") return undefined;
  const first = firstOption(tokens);
  if (tokens.keyword(first - 1) === "create") return "create";
  const verb = first - (tokens.keyword(first - 1) === "not" ? 2 : 1);
  return ["is", "to"].includes(tokens.keyword(verb)) ? tokens.peek(verb - 1).text : undefined;
}

function requoted(tokens: Tokens, text: string): Replacement | undefined {
  return /["“”]/.test(text) ? undefined : replacing(tokens, 1, `"${text}"`);
}

/** Rewrites each plan that an effect gives, as in `Set Plan to "Raid on Owls"`. */
export function plansRewrittenInRule(text: string, rewrite: (plan: string) => string): string {
  if (!/\bplan\]? to\b/i.test(text)) return text;
  return rewritten(text, (tokens) => {
    const plan = tokens.peek().text;
    const next = nameKey(subjectOfQuoted(tokens) ?? "") === "plan" ? rewrite(plan) : plan;
    return next === plan ? undefined : requoted(tokens, next);
  });
}

/** Where a name is among the options of `Detail is A or B`, in quotes or not. */
function optionRenamed(tokens: Tokens, { from, to }: Rename): Replacement | undefined {
  if (!["is", "not", "or"].includes(tokens.keyword(-1))) return undefined;
  let back = -1;
  while (tokens.peek(back).kind !== "end" && !["is", ";", "then"].includes(tokens.keyword(back))) back--;
  if (tokens.keyword(back) !== "is" || tokens.keyword(back - 1) !== "detail") return undefined;
  const isQuoted = ["story", "name"].includes(tokens.peek().kind);
  const ends = isQuoted ? [1] : tokens.words().map((_, n) => n + 1);
  const length = ends.find((end) => {
    const text = isQuoted ? tokens.peek().text : tokens.textAhead(end);
    return nameKey(text) === nameKey(from) && (isQuoted || TEST_ENDS.includes(tokens.keyword(end)));
  });
  return length ? replacing(tokens, length, isQuoted || spelledColumn(to) !== to ? `"${to}"` : to) : undefined;
}

/** One of the options in `Detail is Thule or Vega`. */
export function optionRenamedInRule(text: string, rename: Rename): string {
  return rewritten(text, (tokens) => optionRenamed(tokens, rename));
}

/** A template in `Create "Militia"` or `Template is "Militia"`. */
export function templateRenamedInRule(text: string, rename: Rename): string {
  return rewritten(text, (tokens) => {
    const isTemplate = ["create", "template"].includes(nameKey(subjectOfQuoted(tokens) ?? ""));
    return isTemplate && nameKey(tokens.peek().text) === nameKey(rename.from) ? requoted(tokens, rename.to) : undefined;
  });
}

/** A header of Templates, in `Template's Cost`. `isColumn` says which longer phrases are other headers there. */
export function templateColumnRenamedInRule(text: string, rename: Rename, isColumn: (text: string) => boolean): string {
  const isOld = (header: string): boolean => isSameHeader(header, rename.from);
  return rewritten(text, (tokens) => {
    const token = tokens.peek();
    if (token.kind === "story") return inBraces(token, (inner) => templateColumnRenamedInRule(inner, rename, isColumn));
    if (!/^template['’]s$/.test(tokens.keyword(-1))) return undefined;
    const words = token.kind === "name" ? [token.text] : tokens.words();
    const phrases = words.map((_, n) => words.slice(0, n + 1).join(" "));
    const header = findLast(phrases, (each) => isOld(each) || isColumn(each));
    return header && isOld(header)
      ? replacing(tokens, phrases.indexOf(header) + 1, spelledColumn(rename.to))
      : undefined;
  });
}

export interface RowWords extends Pick<ColumnWords, "isRow" | "isColumn"> {
  /** Whether the old name is meant by quoted text that is compared with this column, or put in it. */
  namesRows(column: string): boolean;
  /** Whether the old name is meant before this header. An organization and a clock may share a name. */
  isMeantBefore(header: string): boolean;
}

/** A row in `Owls' Might`, `Owls gets "Shaken"`, `Target is "Owls"` or `Set Owner to "Owls"`. */
export function rowRenamedInRule(text: string, rename: Rename, words: RowWords): string {
  const isOld = (name: string): boolean => nameKey(name) === nameKey(rename.from);
  return rewritten(text, (tokens) => {
    const token = tokens.peek();
    if (modifiersAhead(tokens)) return undefined;
    const subject = subjectOfQuoted(tokens);
    if (subject && isOld(token.text)) return words.namesRows(subject) ? requoted(tokens, rename.to) : undefined;
    if (token.kind === "story") return inBraces(token, (inner) => rowRenamedInRule(inner, rename, words));
    const row = rowAhead(tokens, { ...words, isRow: (name) => isOld(name) || words.isRow(name) });
    if (!row) return undefined;
    const spelled = spelledRow(rename.to);
    const named = row.isPossessive ? (spelled === rename.to ? possessive(spelled) : `${spelled}'s`) : spelled;
    const replacement = replacing(tokens, row.length, named);
    return isOld(row.name) && words.isMeantBefore(row.isPossessive ? tokens.peek().text : "") ? replacement : undefined;
  });
}
