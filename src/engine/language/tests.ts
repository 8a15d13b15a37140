import type { Amount } from "../../dice/amount.ts";
import { hasDice } from "../../dice/amount.ts";
import { Notation, parseAmount } from "../../dice/notation.ts";
import { Tokens } from "../../dice/tokens.ts";
import type { Field } from "../../tables/field.ts";
import type { Term } from "./syntax.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Parses items with `;` between them, up to the end or a closing bracket. */
export function separated<T>(tokens: Tokens, read: () => T): T[] {
  const items: T[] = [];
  for (;;) {
    while (tokens.takes(";"));
    if (tokens.ended || tokens.sees(")")) return items;
    items.push(read());
    if (!tokens.ended && !tokens.sees(")") && !tokens.sees(";")) tokens.expected("a ; between two steps");
  }
}

/** Parses a cell, and refuses if anything is left over. */
export function parseWhole<T>(field: Field, read: (tokens: Tokens) => T): T {
  const tokens = new Tokens(field.lines(), field.fail);
  const result = read(tokens);
  if (tokens.sees(")")) field.refuse("closes a bracket that it never opened: remove it.");
  return tokens.ended ? result : tokens.expected("to end");
}

/** Tests with `;` between them, all of which must hold. They are checked before any roll, so dice are refused. */
export function parseTests(words: Vocabulary): Amount<Term>[] {
  const tests = parseWhole(words.field, (tokens) => separated(tokens, () => new Notation(tokens, words).test()));
  if (tests.some(hasDice)) words.field.refuse("has dice, but it is checked without a roll of its own: take them out.");
  return tests;
}

export function parseAmountIn(words: Vocabulary): Amount<Term> {
  return parseAmount(words.field.text(), words, words.field.fail);
}
