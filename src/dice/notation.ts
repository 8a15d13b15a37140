import { LIMITS } from "../common/limits.ts";
import { grouped, quote } from "../common/text.ts";
import {
  type Amount,
  constant,
  type DiceTerm,
  named,
  negated,
  type Operator,
  operation,
  type Relation,
} from "./amount.ts";
import { faceOn, holds, poolText } from "./pool.ts";
import { type Fail, Tokens, unsupported } from "./tokens.ts";

/** Resolves the names in an amount or test. */
export interface Names<Name> {
  /** Consumes the next name, or fails. */
  read(tokens: Tokens): Name;
  /** Whether these words are a name. A name takes priority over a keyword with the same spelling. */
  has(words: string): boolean;
  /** Consumes a non-numeric test, if one comes next. */
  question?(tokens: Tokens): Amount<Name> | undefined;
}

const SIGNS: readonly Relation[] = [">=", "<=", "!=", ">", "<", "="];
const RELATION_WORDS: [string[], Relation][] = [
  [["at", "least"], ">="],
  [["at", "most"], "<="],
  [["above"], ">"],
  [["below"], "<"],
  [["more", "than"], ">"],
  [["less", "than"], "<"],
];
export const COINS = ["gp", "sp", "cp", "ep", "pp", "gold", "silver", "copper", "coins"];
/** Rerolls, compounding, sorting and the like, as other dice rollers write them. */
const OTHER_MODIFIERS = /^(r|ro|rr|p|e|f|u|uo|s|sa|sd|cs|cf|min|max|mi|ma|b|w|t|adv|dis)\d*$/;

export function relationWords(relation: Relation): string {
  return RELATION_WORDS.find(([, each]) => each === relation)?.[0].join(" ") ?? (relation === "=" ? "exactly" : "not");
}

export function checkDepth(depth: number, fail: Fail): void {
  if (depth > LIMITS.effectDepth) fail(`nests more than ${LIMITS.effectDepth} levels deep: use fewer brackets.`);
}

/** Whether what follows an `and` or `or` is a new test, and not another item of a list. */
export function startsTest(tokens: Tokens, ahead: number): boolean {
  const relations = ["is", "not", "at", "above", "below", "than", ...SIGNS];
  for (let depth = 0, at = ahead; tokens.peek(at).kind !== "end"; at++) {
    const word = tokens.keyword(at);
    if (relations.includes(word)) return true;
    depth += Number(word === "(") - Number(word === ")");
    if (depth < 0 || (depth === 0 && ["and", "or", "then", ";"].includes(word))) break;
  }
  return false;
}

/** A recursive-descent parser for amounts and tests. */
export class Notation<Name> {
  constructor(
    private readonly tokens: Tokens,
    private readonly names: Names<Name>,
  ) {}

  /** `isInTest` makes `5d10>=8` compare the sum; elsewhere it counts the dice that show 8 or more. */
  amount(depth = 0, isInTest = false): Amount<Name> {
    const { tokens } = this;
    checkDepth(depth, tokens.fail);
    const dice = (): Amount<Name> => this.dice(depth, isInTest);
    // A sign applies to a whole product, so that -Amount/2 halves, rounds down, and only then subtracts.
    const term = (): Amount<Name> => this.signed(() => this.chain(dice(), ["*", "/"], () => this.signed(dice)));
    const start = tokens.position;
    const amount = this.chain(term(), ["+", "-"], term);
    if (depth === 0 && !tokens.textSince(start).includes("(")) this.checkNotRange(amount);
    return amount;
  }

  /** An amount with an optional currency, which is ignored: `1d4 × 100 gp`. */
  sum(depth = 0): Amount<Name> {
    const amount = this.amount(depth);
    COINS.some((coin) => this.tokens.takes(coin));
    return amount;
  }

  /** `not` binds first, then `and`, then `or`. */
  test(depth = 0): Amount<Name> {
    const { tokens } = this;
    checkDepth(depth, tokens.fail);
    const both = (): Amount<Name> => {
      const test = this.negatable(depth);
      return tokens.takes("and") ? { kind: "if", test, yes: both(), no: constant(0) } : test;
    };
    const either = (): Amount<Name> => {
      const test = both();
      return tokens.takes("or") ? { kind: "if", test, yes: constant(1), no: either() } : test;
    };
    return either();
  }

  /** Consumes a keyword, unless it starts a name such as `Not paid`. */
  takesKeyword(keyword: string): boolean {
    const words = this.tokens.words();
    const isName = (): boolean => words.some((_, n) => this.names.has(words.slice(0, n + 1).join(" ")));
    return this.tokens.sees(keyword) && !isName() && this.tokens.takes(keyword);
  }

  closed<T>(inner: T): T {
    return this.tokens.takes(")") ? inner : this.tokens.expected("a closing bracket");
  }

  private negatable(depth: number): Amount<Name> {
    const { tokens } = this;
    if (this.takesKeyword("not")) return negated(this.negatable(depth));
    if (this.seesBracketedTest() && tokens.takes("(")) return this.closed(this.test(depth + 1));
    return this.names.question?.(tokens) ?? this.comparison(depth);
  }

  /**
   * Looks ahead to distinguish a bracketed test, `(a above 1 or b above 1) and …`, from an amount, `(a + b) above 1`.
   */
  private seesBracketedTest(): boolean {
    const { tokens } = this;
    if (!tokens.sees("(")) return false;
    let ahead = 1;
    for (let depth = 1; depth > 0 && tokens.peek(ahead).kind !== "end"; ahead++)
      depth += Number(tokens.keyword(ahead) === "(") - Number(tokens.keyword(ahead) === ")");
    return ["", "and", "or", "then", ";", ")"].includes(tokens.keyword(ahead));
  }

  private comparison(depth: number): Amount<Name> {
    const { tokens } = this;
    const left = this.amount(depth, true);
    const hasIs = tokens.takes("is");
    const isNot = hasIs && tokens.takes("not");
    const relation =
      SIGNS.find((sign) => tokens.takes(sign)) ??
      RELATION_WORDS.find(([words]) => tokens.takes(...words))?.[1] ??
      (hasIs ? "=" : tokens.expected('"at least", "at most", "above", "below" or "is", as in Heat at least 5'));
    let test = operation(relation, left, this.amount(depth, true));
    // `Natural is 1 or 2`
    while (hasIs && relation === "=" && tokens.sees("or") && !startsTest(tokens, 1) && tokens.takes("or"))
      test = { kind: "if", test, yes: constant(1), no: operation("=", left, this.amount(depth, true)) };
    return isNot ? negated(test) : test;
  }

  private atom(depth: number): Amount<Name> {
    const { tokens } = this;
    if (tokens.peek().kind === "number") {
      const value = Number(tokens.next().text.replace(/,/g, ""));
      if (value > LIMITS.number) tokens.fail(`has a number above ${grouped(LIMITS.number)}: use a smaller one.`);
      return constant(value);
    }
    if (tokens.takes("(")) return this.closed(this.amount(depth + 1));
    if (!this.takesKeyword("if")) return named(this.names.read(tokens));
    const example = "as in if Heat at least 5 then 2 else 1";
    const test = this.test(depth + 1);
    const yes = tokens.takes("then") ? this.amount(depth + 1) : tokens.expected(`"then", ${example}`);
    const no = tokens.takes("else") ? this.amount(depth + 1) : tokens.expected(`"else", ${example}`);
    return { kind: "if", test, yes, no };
  }

  private dice(depth: number, isInTest: boolean): Amount<Name> {
    const { tokens } = this;
    const isLone = tokens.sees("d") || (tokens.sees("df") && !this.names.has("df"));
    const count = isLone ? constant(1) : this.atom(depth);
    if (!tokens.sees("d") && !tokens.sees("df")) return count;
    const pool: DiceTerm<Name> = { kind: "dice", count, ...this.die(depth) };

    const explodes = (): void => {
      if (!tokens.takes("!")) return;
      if (tokens.sees("!") || pool.explodes) tokens.fail(unsupported('"!!"'));
      if (pool.style) tokens.fail(unsupported(`"!" after ${pool.style === "fudge" ? "dF" : "d66"}`));
      // Other rollers read 3d6!>=5 as exploding on a 5 or 6.
      if (!isInTest && SIGNS.some((sign) => tokens.sees(sign))) tokens.fail(unsupported(`"!${tokens.keyword()}"`));
      pool.explodes = true;
    };
    explodes();
    pool.keep = this.keep(depth);
    const relation = isInTest ? undefined : SIGNS.find((sign) => tokens.takes(sign));
    if (relation) pool.hits = { relation, than: this.atom(depth) };
    this.checkHits(pool);
    explodes();
    const isOtherModifier = OTHER_MODIFIERS.test(tokens.keyword()) && !this.names.has(tokens.keyword());
    if (isOtherModifier || /^(d|(k[hl]?|d[hl])\d*)$/.test(tokens.keyword()))
      tokens.fail(unsupported(`${quote(tokens.keyword())} after its dice`));
    return pool;
  }

  /** Refuses `3d6>=11`, which counts no die and is surely meant to compare the sum. */
  private checkHits({ count, sides, style, hits }: DiceTerm<Name>): void {
    if (sides.kind !== "number" || hits?.than.kind !== "number" || sides.value < 2) return;
    const [pool, than] = [{ count: 1, sides: sides.value, style }, hits.than.value];
    const ends = [faceOn(pool, 0), faceOn(pool, sides.value - 1)];
    const faces = [...ends, Math.max(Number(ends[0]), Math.min(Number(ends[1]), than))];
    const passing = faces.filter((face) => holds(hits.relation, face, than)).length;
    if (passing > 0 && passing < faces.length) return;
    const dice = poolText({ ...pool, count: count.kind === "number" ? count.value : 3 });
    const test = `${relationWords(hits.relation)} ${than}`;
    this.tokens.fail(
      `counts the dice that show ${test}, and ${passing ? "every" : "no"} face does. To compare their sum, write ${dice} as the dice and Total ${test} in When, or =ORG_CHANCE("${dice}", ${than}).`,
    );
  }

  private die(depth: number): Pick<DiceTerm<Name>, "sides" | "style"> {
    const { tokens } = this;
    if (tokens.takes("df")) return { sides: constant(3), style: "fudge" };
    tokens.next();
    if (tokens.takes("%") || tokens.takes("00")) return { sides: constant(100) };
    if (tokens.sees("666")) tokens.fail(unsupported('"d666"'));
    return tokens.takes("66") ? { sides: constant(36), style: "digits" } : { sides: this.atom(depth) };
  }

  private keep(depth: number): DiceTerm<Name>["keep"] {
    const { tokens } = this;
    const [, letters, digits] = /^(k[hl]?|d[hl])(\d*)$/.exec(tokens.keyword()) ?? [];
    if (letters) {
      tokens.next();
      const count = digits ? constant(Number(digits)) : tokens.sees("(") ? this.atom(depth) : constant(1);
      return { end: letters.endsWith("l") ? "lowest" : "highest", drops: letters.startsWith("d"), count };
    }
    const verb = ["keep", "drop"].find((word) => tokens.takes(word));
    if (!verb) return undefined;
    const end =
      (["highest", "lowest"] as const).find((word) => tokens.takes(word)) ??
      tokens.expected(`"highest" or "lowest", as in 4d6 ${verb} highest 3`);
    const { kind, text } = tokens.peek();
    const hasCount = kind === "number" || kind === "name" || tokens.sees("(") || this.names.has(text);
    return { end, drops: verb === "drop", count: hasCount ? this.atom(depth) : constant(1) };
  }

  private signed(read: () => Amount<Name>): Amount<Name> {
    let negative = false;
    while (this.tokens.sees("+") || this.tokens.sees("-")) negative = negative !== (this.tokens.next().text === "-");
    return negative ? operation("-", constant(0), read()) : read();
  }

  private chain(first: Amount<Name>, operators: Operator[], read: () => Amount<Name>): Amount<Name> {
    let left = first;
    for (;;) {
      const operator = operators.find((symbol) => this.tokens.takes(symbol));
      if (!operator) return left;
      left = operation(operator, left, read());
    }
  }

  /** Rejects `10-60`, which is surely meant as a range and not as -50. */
  private checkNotRange(amount: Amount<Name>): void {
    if (amount.kind !== "operation" || amount.operator !== "-") return;
    const { left, right } = amount;
    const from = left.kind === "operation" && left.operator === "-" && isZero(left.left) ? left.right : left;
    if (from.kind !== "number" || right.kind !== "number" || from.value === 0 || right.value <= from.value) return;
    this.tokens.fail(`has the range ${from.value}-${right.value}: write dice, such as 1d6*10, or a single number.`);
  }
}

function isZero(amount: Amount<unknown>): boolean {
  return amount.kind === "number" && amount.value === 0;
}

export function parseAmount<Name>(text: string, names: Names<Name>, fail: Fail): Amount<Name> {
  const tokens = new Tokens(text, fail);
  const amount = new Notation(tokens, names).sum();
  return tokens.ended ? amount : tokens.expected("+, -, * or /");
}

/** Dice and numbers, with no names. */
export function parseDice(text: string, fail: Fail): Amount<never> {
  const read = (tokens: Tokens): never => {
    if (tokens.peek().kind !== "word") tokens.expected("a number or dice, such as 2d6+1");
    return fail(`has ${quote(tokens.words().join(" "))}, which is not dice: write them like "2d6+1".`);
  };
  return parseAmount(text, { read, has: () => false }, fail);
}
