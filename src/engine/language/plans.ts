// The codec of a Plan cell: `Recover if Reserves at most -2; Raid on one of Enemies or Steal on anyone`.

import { findLast } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { FREE_TEXT, Tokens } from "../../dice/tokens.ts";
import { unbracketed } from "./conditions.ts";
import { NameList, WITH_COMMAS } from "./name-list.ts";

const CLAUSES = { target: ["on"], tier: ["at", "tier"], amount: ["for"], detail: ["with"] };
const KEYWORDS = [...Object.values(CLAUSES), ["or"], ["if"]];
const SEVERAL = /^(any ?(one|body)|one of .+)$/i;
const PREFERENCE = /^the (?:(lowest|highest) (.+)|best chance)$/i;

/** A run of words, with its place in the cell so that it can be renamed there. */
export interface Phrase {
  text: string;
  start: number;
  end: number;
}

export interface OrderSyntax extends Partial<Record<keyof typeof CLAUSES, Phrase>> {
  action: Phrase;
  /** The `Owls` in `on anyone but Owls`. */
  except?: Phrase;
  /** The `the lowest HP` in `on anyone with the lowest HP`. */
  preference?: Phrase;
  /** A keyword, such as `on`, that the order has twice. */
  repeated?: string;
}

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
  isColumn(text: string): boolean;
  isTemplate(text: string): boolean;
}

/** Reads `the lowest HP`, `the highest Treasury` or `the best chance`. */
export function parsePreference(text: string): { end: "lowest" | "highest"; header?: string } | undefined {
  const [whole, end = "highest", header] = PREFERENCE.exec(text) ?? [];
  return whole ? { end: end.toLowerCase() as "lowest" | "highest", header: header && unbracketed(header) } : undefined;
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
      if (order[clause]) order.repeated = CLAUSES[clause].join(" ");
      if (clause === "target") this.aim(order);
      else if (clause === "detail") this.detailOrPreference(order);
      else order[clause] = this.phrase(() => false);
    }
  }

  private aim(order: OrderSyntax): void {
    const { tokens, words } = this;
    const start = tokens.position;
    order.target = this.phrase(words.isRow);
    if (words.isRow(order.target.text)) return;
    const end = tokens.position;
    tokens.position = start;
    const but = Array.from({ length: end - start }, (_, n) => n).find(
      (n) => this.keywordLength(["but"], n) && SEVERAL.test(tokens.textAhead(n)),
    );
    if (!but) tokens.position = end;
    else {
      order.target = this.takePhrase(but);
      this.takesKeyword(["but"]);
      order.except = this.phrase(words.isRow);
    }
  }

  /** `with the highest offer` is a Detail, unless there is a column called Offer. */
  private detailOrPreference(order: OrderSyntax): void {
    const { words } = this;
    const isPreference = (text: string): boolean => {
      const preference = order.target && SEVERAL.test(order.target.text) && parsePreference(text);
      return Boolean(preference && (preference.header === undefined || words.isColumn(preference.header)));
    };
    const phrase = this.phrase((text) => isPreference(text) || words.isTemplate(text));
    // A second preference is left as a Detail, to be refused.
    order[isPreference(phrase.text) && !order.preference ? "preference" : "detail"] = phrase;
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

/** The names in `Owls, Rats and Enemies`. The longest run that is a name wins, as in `Salt and Iron`. */
export function splitExceptions(text: string, isName: (text: string) => boolean): readonly string[] {
  return NameList.parse(text, { ...WITH_COMMAS, separator: /(,? and |,)/i }, isName).names;
}

/** The `Owner` and `Enemies` in `Owner's Enemies`. */
export function splitPath(text: string): string[] {
  return text.split(/['’]s /i).map(unbracketed);
}

/** A row that is called Anyone is meant only where the plan spells it just as the row does. */
export function meansAnyone(target: string, rowName: string | undefined): boolean {
  return /^any ?(one|body)$/i.test(target) && target !== rowName;
}
