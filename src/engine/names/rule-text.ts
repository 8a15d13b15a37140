// Renames within the text of rules. It works on tokens and not on syntax trees, since a rule stops parsing the moment
// that a name in it has changed. Spacing, stories and faulty cells stay as they were typed.

import { findLast } from "../../common/lists.ts";
import { nameKey, possessive } from "../../common/text.ts";
import { COINS } from "../../dice/notation.ts";
import { outsideStories, type Token, type Tokens } from "../../dice/tokens.ts";
import { isSameHeader } from "../../tables/headers.ts";
import { renamedModifiers, unbracketed } from "../language/conditions.ts";
import { LONGEST_OUTCOME } from "../language/effects.ts";
import { POSSESSIVE } from "../language/paths.ts";
import { type RowNameAhead, rowNameAhead } from "../language/row-names.ts";
import { ORDER_VALUES } from "../language/syntax.ts";
import { STEP_ENDS } from "../language/text-steps.ts";
import type { Rename } from "./rename.ts";
import {
  endOf,
  isValueName,
  type Replacement,
  replaced,
  spelledColumn,
  spelledName,
  spelledRow,
  tokensIn,
} from "./spelling.ts";

const STEP_STARTS = ["", ";", "(", "then", "else", "or"];
const VERBS = ["set", "take", "give", "add", "remove", "get", "lose", "if", "not", "rumour", "rumor", "learn"];

/** Looks at the next tokens. It may return a replacement, and may consume what should not be looked at again. */
type Visitor = (tokens: Tokens) => Replacement | undefined;

function rewritten(text: string, visit: Visitor): string {
  const tokens = tokensIn(text);
  const replacements: Replacement[] = [];
  while (tokens && !tokens.ended) {
    const start = tokens.position;
    const replacement = visit(tokens);
    if (replacement) replacements.push(replacement);
    if (tokens.position === start) tokens.next();
  }
  return replaced(text, replacements);
}

/** Consumes the next tokens, and replaces them. */
function replacing(tokens: Tokens, count: number, text: string): Replacement {
  const start = tokens.peek().at;
  const replacement = { start, end: start + tokens.rawAhead(count).length, text };
  tokens.position += count;
  return replacement;
}

/** Consumes the `(Might -2)` after `gets "Shaken"`, if it comes next, and gives its place in the text. */
function modifiersAhead(tokens: Tokens): [start: number, end: number] | undefined {
  if (!tokens.sees("(") || tokens.peek(-1).kind !== "story" || !/^gets?$/.test(tokens.keyword(-2))) return undefined;
  const start = tokens.next().at + 1;
  for (let depth = 0; !tokens.ended && (depth > 0 || !tokens.sees(")")); tokens.next())
    depth += Number(tokens.sees("(")) - Number(tokens.sees(")"));
  return [start, tokens.peek().at];
}

/** A score or action in the modifiers of the conditions that an effect gives. */
export function subjectRenamedInRule(text: string, { from, to }: Rename): string {
  return rewritten(text, (tokens) => {
    const [start, end] = modifiersAhead(tokens) ?? [];
    if (start === undefined || end === undefined) return undefined;
    return { start, end, text: renamedModifiers(text.slice(start, end), from, spelledName(to)) };
  });
}

/** Whether a one-word header is being used as the verb, coin or value that is spelled the same. */
function isKeywordHere(tokens: Tokens, valuesFirst: boolean): boolean {
  const [word, next] = [tokens.keyword(), tokens.peek(1)];
  if (VERBS.includes(word))
    return (
      STEP_STARTS.includes(tokens.keyword(-1)) && (tokens.words().length > 1 || /number|story|name/.test(next.kind))
    );
  if (["count", "sum", "highest", "lowest"].includes(word) && tokens.keyword(1) === "of") return true;
  if (["max", "min"].includes(word) && tokens.keyword(1) === "(") return true;
  if (word === "unseen")
    return !valuesFirst && STEP_STARTS.includes(tokens.keyword(-1)) && STEP_ENDS.includes(tokens.keyword(1));
  if (COINS.includes(word)) {
    const followsAmount = tokens.peek(-1).kind === "number" || tokens.keyword(-1) === ")";
    return followsAmount && !["from", "to"].includes(tokens.keyword(1));
  }
  return isValueName(word) && (valuesFirst || ORDER_VALUES.some((name) => name.toLowerCase() === word));
}

export interface ColumnWords {
  /** Whether a text is another column's header, which may have the renamed one in it: `Max HP` is not `HP`. */
  isColumn(text: string): boolean;
  /** Total, Score and the like are the roll's here, even if a column has that name. */
  valuesFirst: boolean;
  isRow(text: string): boolean;
}

/** The row that is named next, as in `Owls' Might`, `to Owls` or `Owls gets`. A header that is as long beats it. */
function rowAhead(
  tokens: Tokens,
  { isRow, isColumn }: Pick<ColumnWords, "isRow" | "isColumn">,
): RowNameAhead | undefined {
  const before = tokens.peek(-1);
  const isInPath = before.kind !== "story" && /['’]s?$/.test(before.text) && before.kind !== "name";
  const ahead = isInPath ? undefined : rowNameAhead(tokens, isRow, true);
  if (!ahead || isColumn(ahead.name) || /^(template|new|asset)$/i.test(ahead.name)) return undefined;
  const isPlaced =
    /^(to|from|add|remove)$/.test(tokens.keyword(-1)) || /^(get|lose)s?$/.test(tokens.keyword(ahead.length));
  return ahead.isPossessive || isPlaced ? ahead : undefined;
}

/** Applies a rewrite of rules to each pair of braces in a story. */
function inBraces({ text, at }: Token, rewrite: (inner: string) => string): Replacement {
  const renamed = text.replace(/\{([^{}]+)\}/g, (_, inner) => `{${rewrite(inner)}}`);
  return { start: at + 1, end: at + 1 + text.length, text: renamed };
}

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
    return (
      nameKey(text) === nameKey(from) && (isQuoted || ["", "or", "and", "then", ";", ")"].includes(tokens.keyword(end)))
    );
  });
  return length ? replacing(tokens, length, isQuoted || spelledColumn(to) !== to ? `"${to}"` : to) : undefined;
}

/** A template in `Create "Militia"`, `Template is "Militia"` or `Detail is Militia or Spies`. */
export function templateRenamedInRule(text: string, rename: Rename): string {
  return rewritten(text, (tokens) => {
    const isTemplate = ["create", "template"].includes(nameKey(subjectOfQuoted(tokens) ?? ""));
    if (!isTemplate) return optionRenamed(tokens, rename);
    return nameKey(tokens.peek().text) === nameKey(rename.from) ? requoted(tokens, rename.to) : undefined;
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

export function columnRenamedInRule(text: string, rename: Rename, words: ColumnWords): string {
  const isOld = (header: string): boolean => isSameHeader(header, rename.from);
  const spelled = spelledColumn(rename.to);
  const inStory = (placeholder: string, inner: string): string =>
    isOld(inner) && !isValueName(inner)
      ? `{${spelled}}`
      : `{${columnRenamedInRule(placeholder.slice(1, -1), rename, words)}}`;
  // A header just before its own number is that number's label, as in `Might {Target's Might}`.
  const renamedStory = (story: string): string =>
    story.replace(/([^{}]*)(\{([^{}]+)\})/g, (_, before: string, placeholder: string, inner: string) => {
      const renamed = inStory(placeholder, inner);
      const isLabel =
        renamed !== placeholder && ` ${before}`.endsWith(` ${rename.from} `) && !/["“”„{}]/.test(rename.to);
      return (isLabel ? `${before.slice(0, -rename.from.length - 1)}${rename.to} ` : before) + renamed;
    });

  return rewritten(subjectRenamedInRule(text, rename), (tokens) => {
    const token = tokens.peek();
    if (modifiersAhead(tokens)) return undefined;
    if (token.kind === "story") return { start: token.at + 1, end: endOf(token) - 1, text: renamedStory(token.text) };
    const row = rowAhead(tokens, { ...words, isColumn: (each) => isOld(each) || words.isColumn(each) });
    if (row) {
      tokens.position += row.length;
      return undefined;
    }
    if (token.kind === "name") return isOld(token.text) ? replacing(tokens, 1, spelled) : undefined;

    const phrases = tokens.words().map((_, n, all) => all.slice(0, n + 1).join(" "));
    const meanings = phrases.flatMap((phrase) => [phrase.replace(POSSESSIVE, ""), phrase]);
    const header = findLast(meanings, (each) => isOld(each) || words.isColumn(each));
    if (header === undefined) return undefined;
    const count = header.split(" ").length;
    if (count === 1 && isKeywordHere(tokens, words.valuesFirst)) return undefined;
    const replacement = replacing(tokens, count, spelled + String(phrases[count - 1]).slice(header.length));
    return isOld(header) ? replacement : undefined;
  });
}

/** An outcome that an effect includes as a step of its own: `Failure; Secrecy -1`. */
export function outcomeRenamedInRule(text: string, { from, to }: Rename, isOutcome: (text: string) => boolean): string {
  const isOld = (name: string): boolean => isSameHeader(name, from);
  return rewritten(text, (tokens) => {
    if (modifiersAhead(tokens) || !STEP_STARTS.includes(tokens.keyword(-1))) return undefined;
    const nameAhead = (count: number): string => unbracketed(tokens.textAhead(count));
    const counts = Array.from({ length: LONGEST_OUTCOME }, (_, n) => n + 1).filter(
      (count) => tokens.peek(count - 1).kind !== "end" && STEP_ENDS.includes(tokens.keyword(count)),
    );
    const count = findLast(counts, (each) => isOld(nameAhead(each)) || isOutcome(nameAhead(each)));
    if (count === undefined) return undefined;
    const isRenamed = isOld(nameAhead(count));
    const replacement = replacing(tokens, count, spelledName(to));
    return isRenamed ? replacement : undefined;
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

/** What comes before the turn's name: in `Every 4 weeks`, `for Tier weeks`, `this week` and `until week 5`. */
const BEFORE_TURN = String.raw`\b(?:(?:every|each)\s+(?:\d+\s*)?|for\s[^;\n]*?[\s\d)\]]|(?:this|next)\s+|until\s+(?:the end of\s+)?)`;

/** In rules and in Conditions cells. A turn's name is only letters and spaces, so it is safe in a pattern. */
export function turnRenamedInText(text: string, { from, to }: Rename): string {
  const pattern = new RegExp(String.raw`(${BEFORE_TURN})${from}(s?)(?![\p{L}\p{M}])`, "giu");
  return outsideStories(text, (part) => part.replace(pattern, `$1${to.toLowerCase()}$2`));
}
