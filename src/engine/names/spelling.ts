import { refuse, unlessRefused } from "../../common/refusal.ts";
import { type Token, Tokens } from "../../dice/tokens.ts";
import { LONGEST_NAME } from "../language/row-names.ts";
import { CHECK_VALUES, ORDER_VALUES } from "../language/syntax.ts";

/** A header with one of these words in it would be read as part of the sentence. */
const KEYWORDS = [
  ..."if then else and or not is in blank nothing set take give add remove get gets lose loses".split(" "),
  ..."to from for until above below more less keep drop df every each rumour rumor learn unseen rounded whose".split(
    " ",
  ),
];
const VALUES: readonly string[] = [...ORDER_VALUES, ...CHECK_VALUES].map((name) => name.toLowerCase());

/** Nothing for a text that the rules language cannot read at all. */
export function tokensIn(text: string): Tokens | undefined {
  return unlessRefused(() => new Tokens(text, refuse));
}

export function isValueName(text: string): boolean {
  return VALUES.includes(text.toLowerCase());
}

/** A header as a rule must write it: in square brackets, unless it is plain words. */
export function spelledColumn(header: string): string {
  const words = tokensIn(header)?.words() ?? [];
  const isPlain =
    words.join(" ") === header &&
    !isValueName(header) &&
    !words.some((word) => KEYWORDS.includes(word.toLowerCase()) || /['’]s$/.test(word));
  return isPlain ? header : `[${header}]`;
}

/** A row as a rule must name it: in square brackets, unless it is plain words and numbers. */
export function spelledRow(name: string): string {
  const words = name.replace(/ \d+$/, "");
  return spelledColumn(words) === words && name.split(" ").length < LONGEST_NAME ? name : `[${name}]`;
}

/** An outcome as an effect includes it, or a score or action as a condition's modifier names it. */
export function spelledName(name: string): string {
  return tokensIn(name) && !/["“”„,;()]/.test(name) ? name : `[${name}]`;
}

/** Where a token ends in its text. */
export function endOf({ kind, text, at }: Token): number {
  return at + text.length + (kind === "name" || kind === "story" ? 2 : 0);
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** The replacements must be in order, and not overlap. */
export function replaced(text: string, replacements: readonly Replacement[]): string {
  return replacements.reduceRight((done, each) => done.slice(0, each.start) + each.text + done.slice(each.end), text);
}
