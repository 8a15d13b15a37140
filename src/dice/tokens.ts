import { quote, tidy } from "../common/text.ts";

export interface Token {
  /** A `name` is text in [brackets], and a `story` is text in quotes. */
  kind: "number" | "word" | "name" | "story" | "symbol" | "end";
  text: string;
  /** Where it starts in the text. */
  at: number;
}

/** Throws a refusal. `problem` completes a sentence that begins with the faulty cell's address. */
export type Fail = (problem: string) => never;

const SAME_SYMBOL = new Map(
  Object.entries({
    ...{ "×": "*", x: "*", "÷": "/", ",": ";", "\n": ";", "’s": "'s", "'": "'s", "’": "'s" },
    ...{ "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "==": "=" },
  }),
);

/** Text in quotes, with the quotes. */
export const STORY = /["“”„][^"“”]*["“”]/g;

/** Changes each stretch of a rule that is not in quotes. */
export function outsideStories(text: string, change: (part: string) => string): string {
  return text
    .split(new RegExp(`(${STORY.source})`))
    .map((part, n) => (n % 2 === 0 ? change(part) : part))
    .join("");
}

type Patterns = readonly [Token["kind"], RegExp][];

const NOTATION: Patterns = [
  ["story", /["“”„]([^"“”]*)["“”]/y],
  ["name", /\[([^\]]+)\]/y],
  ["number", /(\d{1,3}(?:,\d{3})+(?!\d)|\d+)/y],
  [
    "symbol",
    /(d(?=[\d(%])|df(?=k[hl]?\d|d[hl]\d)|x(?= *[\d(])|['’]s\b|(?<=[\])\d])['’]|[<>!=]=|=[<>]|<>|[-+*/();%×÷,\n−–—<>=≥≤≠!])/iy,
  ],
  ["word", /(\p{L}[\p{L}\p{M}\d_'’]*)/uy],
];

/**
 * For text that holds rows' names, in which any character may occur. Only spaces, `;` and line breaks end a word, and
 * not within square brackets or quotes.
 */
export const FREE_TEXT: Patterns = [
  ["symbol", /([;\n])/y],
  ["word", /((?:\[[^\]\n]*\]|"[^"\n]*"|[^\s;])+)/y],
];

function tokenize(text: string, fail: Fail, patterns: Patterns): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found?.[1];
  };
  const next = (): Token => {
    const start = at;
    for (const [kind, pattern] of patterns) {
      const found = match(pattern);
      if (found === undefined) continue;
      const symbol = found.toLowerCase().replace(/[−–—]/, "-");
      return { kind, text: kind === "symbol" ? (SAME_SYMBOL.get(symbol) ?? symbol) : found, at: start };
    }
    if (/["“”„]/.test(text.charAt(at))) fail("opens a quotation mark and never closes it: add the closing one.");
    if (/^\.\d/.test(text.slice(at))) fail("has a decimal: use whole numbers, such as *3/2 for one and a half times.");
    if (/^\{\d*d\d/i.test(text.slice(at))) fail(unsupported("a group in braces"));
    const [character = ""] = text.slice(at);
    return fail(`has ${quote(character)} where it means nothing: remove it, or put story text in quotes.`);
  };
  const skipSpace = (): unknown => match(/((?:[^\S\n]|[\u200b\u2060])*)/y);
  for (skipSpace(); at < text.length; skipSpace()) tokens.push(next());
  return tokens;
}

/** The message for notation that other dice rollers accept, so that the GM does not hunt for a typo. */
export function unsupported(what: string): string {
  return `has ${what}, which is unsupported dice notation: Guildsheet rolls 2d20kh1, 4d6dl1, 4d6r1, 4dF, 3d6!, 5d10>=8, d66 and d%.`;
}

const END: Token = { kind: "end", text: "", at: Number.POSITIVE_INFINITY };
/** A header that holds one of these has to be written in brackets. */
const NAME_ENDERS = [["or"], ["is"], ["up", "to"], ["down", "to"], ["at", "least"], ["at", "most"]];

/** A cursor over the words and symbols of dice notation, an effect, a test or a plan. */
export class Tokens {
  private readonly tokens: Token[];
  /** Set it back to backtrack. */
  position = 0;

  constructor(
    private readonly text: string,
    readonly fail: Fail,
    patterns: Patterns = NOTATION,
  ) {
    this.tokens = tokenize(text, fail, patterns);
  }

  get ended(): boolean {
    return this.position >= this.tokens.length;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? END;
  }

  next(): Token {
    return this.tokens[this.position++] ?? END;
  }

  /** The word, number or symbol this far ahead, in lower case. Quoted and bracketed text is never a keyword. */
  keyword(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === "story" || kind === "name" ? "" : text.toLowerCase();
  }

  sees(...texts: string[]): boolean {
    return texts.every((text, ahead) => this.keyword(ahead) === text);
  }

  takes(...texts: string[]): boolean {
    const seen = this.sees(...texts);
    if (seen) this.position += texts.length;
    return seen;
  }

  /** The words ahead that could form one name, without consuming them. */
  words(): string[] {
    const words: string[] = [];
    const isEnder = (ender: string[]): boolean => ender.every((text, n) => this.keyword(words.length + n) === text);
    while (this.peek(words.length).kind === "word" && !NAME_ENDERS.some(isEnder))
      words.push(this.peek(words.length).text);
    return words;
  }

  /** The source text consumed since a position. */
  textSince(position: number): string {
    return tidy(this.text.slice(this.peek(position - this.position).at, this.peek().at));
  }

  /** The source text of the next few tokens, without consuming them. */
  textAhead(count: number): string {
    return tidy(this.rawAhead(count));
  }

  /** The same, exactly as it was typed. */
  rawAhead(count: number): string {
    return this.text.slice(this.peek().at, this.peek(count).at).trimEnd();
  }

  expected(what: string): never {
    return this.fail(`${this.ended ? "ends" : `has ${quote(this.peek().text)}`} where it needs ${what}.`);
  }
}
