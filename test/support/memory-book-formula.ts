import type { Value } from "../../local/book/values.ts";
import { REFERENCE } from "./memory-book-references.ts";

export type Operand = Value | Value[][];

export class FormulaError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Scope {
  decimalComma: boolean;
  reference(prefix: string | undefined, cells: string): Value[][];
  call(name: string, args: Operand[]): Operand;
}

const scalar = (operand: Operand): Value => (Array.isArray(operand) ? operand[0][0] : operand);

function number(operand: Operand): number {
  const value = Number(scalar(operand));
  if (Number.isNaN(value)) throw new FormulaError("#VALUE!", `'${scalar(operand)}' cannot be coerced to a number.`);
  return value;
}

function divide(a: Operand, b: Operand): number {
  if (number(b) === 0) throw new FormulaError("#DIV/0!", "Function DIVIDE parameter 2 cannot be zero.");
  return number(a) / number(b);
}

/** Loosest first. */
const OPERATORS: Record<string, (a: Operand, b: Operand) => Value>[] = [
  { "&": (a, b) => `${scalar(a)}${scalar(b)}` },
  { "+": (a, b) => number(a) + number(b), "-": (a, b) => number(a) - number(b) },
  { "*": (a, b) => number(a) * number(b), "/": divide },
];

const sum = (args: Operand[]): number =>
  args.flat(2).reduce<number>((total, value) => total + (typeof value === "number" ? value : 0), 0);

const BUILT_IN: Record<string, (args: Operand[]) => Operand> = {
  SUM: sum,
  INDEX: ([range, row, column = 1]) => (Array.isArray(range) ? range : [[range]])[number(row) - 1][number(column) - 1],
  TEXT: ([value, format]) => {
    if (format !== "0%") throw new Error(`The memory book's TEXT does not know ${format}.`);
    return `${Math.round(100 * number(value))}%`;
  },
};

/** Literals, references, + - * / &, parentheses, a few built-in functions, and custom functions. */
export function evaluate(formula: string, scope: Scope): Operand {
  const [point, separator] = scope.decimalComma ? [",", ";"] : ["\\.", ","];
  const pattern = new RegExp(String.raw`"(?:[^"]|"")*"|${REFERENCE}|\d+(?:${point}\d+)?|#REF!|\w+|\S`, "gi");
  const tokens = [...formula.slice(1).matchAll(pattern)];
  let at = 0;
  const peek = (): string => tokens[at]?.[0] ?? "";
  const accept = (text: string): boolean => peek() === text && ++at > 0;
  const fail = (): never => {
    throw new FormulaError("#ERROR!", "Formula parse error.");
  };

  function call(name: string): Operand {
    const args: Operand[] = [];
    if (!accept(")")) {
      do args.push(peek() === separator || peek() === ")" ? "" : expression(0));
      while (accept(separator));
      if (!accept(")")) fail();
    }
    return Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name](args) : scope.call(name, args);
  }

  function primary(): Operand {
    const [text, prefix, cells] = tokens[at++] ?? fail();
    if (cells) {
      const values = scope.reference(prefix, cells);
      return values.length === 1 && values[0].length === 1 ? values[0][0] : values;
    }
    if (text === "-") return 0 - number(primary());
    if (text === "+") return primary();
    if (text === "#REF!") throw new FormulaError(text, "Reference does not exist.");
    if (text === "(") {
      const inner = expression(0);
      return accept(")") ? inner : fail();
    }
    if (/^".*"$/s.test(text)) return text.slice(1, -1).replaceAll('""', '"');
    if (/^\d/.test(text)) return Number(text.replace(",", "."));
    if (!/^\w/.test(text)) fail();
    if (accept("(")) return call(text.toUpperCase());
    if (/^(true|false)$/i.test(text)) return text.length === 4;
    throw new FormulaError("#NAME?", `Unknown range name: '${text}'.`);
  }

  function expression(level: number): Operand {
    if (level === OPERATORS.length) return primary();
    let left = expression(level + 1);
    while (Object.hasOwn(OPERATORS[level], peek()))
      left = OPERATORS[level][tokens[at++][0]](left, expression(level + 1));
    return left;
  }

  const result = expression(0);
  return at < tokens.length ? fail() : result;
}
