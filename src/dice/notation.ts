import { LIMITS } from "../common/limits.ts";
import { grouped, quote } from "../common/text.ts";
import { type Amount, constant, named, negated, type Operator, operation, RELATIONS } from "./amount.ts";
import { PoolNotation } from "./pool-notation.ts";
import { RELATION_WORDS } from "./relations.ts";
import { type Fail, Tokens } from "./tokens.ts";

/** Resolves the names in an amount or test. */
export interface Names<Name> {
  /** Consumes the next name, or fails. */
  read(tokens: Tokens): Name;
  /** Whether these words are a name. A name takes priority over a keyword with the same spelling. */
  has(words: string): boolean;
  /** Consumes a non-numeric test, if one comes next. */
  question?(tokens: Tokens): Amount<Name> | undefined;
}

export const COINS = ["gp", "sp", "cp", "ep", "pp", "gold", "silver", "copper", "coins"];
export const TEST_ENDS = ["", "and", "or", "then", ";", ")"];
const EXTREMES = [
  ["max", "highest"],
  ["min", "lowest"],
] as const;

export function checkDepth(depth: number, fail: Fail): void {
  if (depth > LIMITS.effectDepth) fail(`nests more than ${LIMITS.effectDepth} levels deep: use fewer brackets.`);
}

/** Whether what follows an `and` or `or` is a new test, and not another item of a list. */
export function startsTest(tokens: Tokens, ahead: number): boolean {
  const relations = ["is", "not", "at", "above", "below", "than", ...RELATIONS];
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
    const product = (): Amount<Name> => this.withRounding(this.chain(dice(), ["*", "/"], () => this.signed(dice)));
    const term = (): Amount<Name> => this.signed(product);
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
    return TEST_ENDS.includes(tokens.keyword(ahead));
  }

  private comparison(depth: number): Amount<Name> {
    const { tokens } = this;
    const left = this.amount(depth, true);
    const hasIs = tokens.takes("is");
    const isNot = hasIs && tokens.takes("not");
    const relation =
      RELATIONS.find((sign) => tokens.takes(sign)) ??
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
    const extreme = this.extreme(depth);
    if (extreme) return extreme;
    if (!this.takesKeyword("if")) return named(this.names.read(tokens));
    const example = "as in if Heat at least 5 then 2 else 1";
    const test = this.test(depth + 1);
    const yes = tokens.takes("then") ? this.amount(depth + 1) : tokens.expected(`"then", ${example}`);
    const no = tokens.takes("else") ? this.amount(depth + 1) : tokens.expected(`"else", ${example}`);
    return { kind: "if", test, yes, no };
  }

  /** `highest of (Force, Cunning)` or `max(d8, d6)` */
  private extreme(depth: number): Amount<Name> | undefined {
    const { tokens } = this;
    const [operator] =
      EXTREMES.find(([short, long]) => tokens.takes(short, "(") || tokens.takes(long, "of", "(")) ?? [];
    if (!operator) return undefined;
    const amounts: Amount<Name>[] = [];
    do {
      const start = tokens.position;
      amounts.push(this.amount(depth + 1));
      // `max(1,200)` could be one number or two.
      const [joined] = /\d+,\d{3}\b/.exec(tokens.textSince(start).replace(/,(\s|$)/g, " ")) ?? [];
      if (joined) tokens.fail(`has ${quote(joined)} in a list: put a space after the comma, or take the comma out.`);
    } while (tokens.takes(";"));
    if (amounts.length < 2) tokens.expected("a comma and another amount, as in highest of (Force, Cunning)");
    return this.closed(amounts.reduce((left, right) => operation(operator, left, right)));
  }

  /** `Wealth/2 rounded up` */
  private withRounding(amount: Amount<Name>): Amount<Name> {
    const direction = ["up", "down"].find((word) => this.tokens.takes("rounded", word));
    if (!direction) return amount;
    const isQuotient = (part: Amount<Name>): boolean => part.kind === "operation" && part.operator === "/";
    if (amount.kind !== "operation" || !isQuotient(amount) || isQuotient(amount.left))
      return this.tokens.fail(
        `has "rounded ${direction}" where it follows no single division: write it as in Wealth/2 rounded ${direction}.`,
      );
    return direction === "up" ? operation("/up", amount.left, amount.right) : amount;
  }

  private dice(depth: number, isInTest: boolean): Amount<Name> {
    const { tokens, names } = this;
    const isLone = tokens.sees("d") || (tokens.sees("df") && !names.has("df"));
    const count = isLone ? constant(1) : this.atom(depth);
    if (!tokens.sees("d") && !tokens.sees("df")) return count;
    return new PoolNotation(tokens, names, () => this.atom(depth)).pool(count, isInTest);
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
