// Renames of the columns, actions, outcomes and turn that a rule mentions.

import { findLast } from "../../common/lists.ts";
import { COINS } from "../../dice/notation.ts";
import { outsideStories, type Tokens } from "../../dice/tokens.ts";
import { isSameHeader } from "../../tables/headers.ts";
import { renamedModifiers, unbracketed } from "../language/conditions.ts";
import { LONGEST_OUTCOME } from "../language/effects.ts";
import { POSSESSIVE } from "../language/paths.ts";
import { ORDER_VALUES } from "../language/syntax.ts";
import { STEP_ENDS } from "../language/text-steps.ts";
import type { Rename } from "./rename.ts";
import { type ColumnWords, modifiersAhead, replacing, rewritten, rowAhead } from "./rule-tokens.ts";
import { endOf, isValueName, spelledColumn, spelledName } from "./spelling.ts";

const STEP_STARTS = ["", ";", "(", "then", "else", "or"];
const VERBS = ["set", "take", "give", "add", "remove", "get", "lose", "if", "not", "rumour", "rumor", "learn"];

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

/** What comes before the turn's name: in `Every 4 weeks`, `for Tier weeks`, `this week` and `until week 5`. */
const BEFORE_TURN = String.raw`\b(?:(?:every|each)\s+(?:\d+\s*)?|for\s[^;\n]*?[\s\d)\]]|(?:this|next)\s+|until\s+(?:the end of\s+)?)`;

/** In rules and in Conditions cells. A turn's name is only letters and spaces, so it is safe in a pattern. */
export function turnRenamedInText(text: string, { from, to }: Rename): string {
  const pattern = new RegExp(String.raw`(${BEFORE_TURN})${from}(s?)(?![\p{L}\p{M}])`, "giu");
  return outsideStories(text, (part) => part.replace(pattern, `$1${to.toLowerCase()}$2`));
}
