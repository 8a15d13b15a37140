// The codec of a Plan cell: `Recover if Reserves at most -2; Raid on one of Enemies or Steal on anyone`.

import { findLast } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { FREE_TEXT, Tokens } from "../../dice/tokens.ts";

const CLAUSES = { target: ["on"], tier: ["at", "tier"], amount: ["for"], detail: ["with"] };
const KEYWORDS = [...Object.values(CLAUSES), ["or"], ["if"]];

/** A run of words, with its place in the cell so that it can be renamed there. */
export interface Phrase {
  text: string;
  start: number;
  end: number;
}

export type OrderSyntax = { action: Phrase } & Partial<Record<keyof typeof CLAUSES, Phrase>>;

/** What lies between two semicolons. */
export interface PartSyntax {
  text: string;
  orders: OrderSyntax[];
  /** What follows `if`, for `parseTests`. */
  test?: Phrase;
}

/** A name may hold a keyword, as in `Search or Destroy`, so the parser has to know which names exist. */
export interface PlanWords {
  isAction(text: string): boolean;
  isRow(text: string): boolean;
}

class PlanParser {
  private readonly tokens: Tokens;

  constructor(
    private readonly source: string,
    private readonly words: PlanWords,
  ) {
    this.tokens = new Tokens(source, refuse, FREE_TEXT);
  }

  parts(): PartSyntax[] {
    const { tokens } = this;
    const parts: PartSyntax[] = [];
    for (;;) {
      while (tokens.takes(";"));
      if (tokens.ended) return parts;
      const start = tokens.position;
      const orders = [this.order()];
      while (this.takesKeyword(["or"])) orders.push(this.order());
      const test = this.takesKeyword(["if"]) ? this.restOfPart() : undefined;

      parts.push({ text: tokens.textSince(start), orders, test });
    }
  }

  private order(): OrderSyntax {
    const order: OrderSyntax = { action: this.phrase(this.words.isAction) };
    const clauses = Object.keys(CLAUSES) as (keyof typeof CLAUSES)[];
    for (;;) {
      const clause = clauses.find((each) => this.takesKeyword(CLAUSES[each]));
      if (!clause) return order;
      order[clause] = this.phrase(clause === "target" ? this.words.isRow : () => false);
    }
  }

  /** Takes the longest known name that ends at a keyword or `;`. If there is none, takes the words up to the first. */
  private phrase(isName: (text: string) => boolean): Phrase {
    const { tokens } = this;
    const ends: number[] = [];
    for (let ahead = 1; tokens.peek(ahead - 1).kind !== "end"; ahead++)
      if (this.endsPart(ahead) || KEYWORDS.some((keyword) => this.keywordLength(keyword, ahead))) ends.push(ahead);
    const length =
      findLast(ends, (end) => tokens.peek(end - 1).kind === "word" && isName(tokens.textAhead(end))) ?? ends[0] ?? 1;
    return this.takePhrase(length);
  }

  private takePhrase(length: number): Phrase {
    const { tokens } = this;
    const final = tokens.peek(length - 1);
    const phrase = { text: tokens.textAhead(length), start: tokens.peek().at, end: final.at + final.text.length };
    tokens.position += length;
    return phrase;
  }

  private restOfPart(): Phrase {
    let length = 0;
    while (!this.endsPart(length)) length++;
    return this.takePhrase(length);
  }

  private endsPart(ahead: number): boolean {
    return this.tokens.peek(ahead).kind !== "word";
  }

  /** How many tokens a keyword and any line breaks after it take up. It is 0 unless a word follows. */
  private keywordLength(keyword: readonly string[], ahead: number): number {
    const { tokens } = this;
    if (!keyword.every((word, n) => tokens.keyword(ahead + n) === word)) return 0;
    let length = keyword.length;
    while (this.source[tokens.peek(ahead + length).at] === "\n") length++;
    return this.endsPart(ahead + length) ? 0 : length;
  }

  private takesKeyword(keyword: readonly string[]): boolean {
    const length = this.keywordLength(keyword, 0);
    this.tokens.position += length;
    return length > 0;
  }
}

/** Any text parses. Unknown names are left for the caller to refuse, so that a faulty plan can still follow a rename. */
export function parsePlan(text: string, words: PlanWords): PartSyntax[] {
  return new PlanParser(text, words).parts();
}

/** A row that is called Anyone is meant only where the plan spells it just as the row does. */
export function meansAnyone(target: string, rowName: string | undefined): boolean {
  return /^any ?(one|body)$/i.test(target) && target !== rowName;
}
