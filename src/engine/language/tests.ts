import { tidy } from "../../common/text.ts";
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

/** These tests are checked before any roll, so dice are refused. */
function readTest(tokens: Tokens, words: Vocabulary): Amount<Term> {
  const test = new Notation(tokens, words).test();
  return hasDice(test) ? tokens.fail("has dice, but it is checked without a roll of its own: take them out.") : test;
}

/** Tests with `;` between them, all of which must hold. */
export function parseTests(words: Vocabulary): Amount<Term>[] {
  return parseWhole(words.field, (tokens) => separated(tokens, () => readTest(tokens, words)));
}

/** One test of an action's Needs. */
export interface Need {
  test: Amount<Term>;
  /** The test as it was written. */
  words: string;
  /** What to say if it fails. */
  reason?: string;
}

/** Like `parseTests`, but each may end in a reason: `Owner is not blank "Only an asset can attack"`. */
export function parseNeeds(words: Vocabulary): Need[] {
  return parseWhole(words.field, (tokens) =>
    separated(tokens, () => {
      const start = tokens.position;
      const need = { test: readTest(tokens, words), words: tokens.textSince(start) };
      // A comma may come before the reason.
      if (tokens.peek(1).kind === "story") tokens.takes(";");
      return tokens.peek().kind === "story" ? { ...need, reason: tidy(tokens.next().text) } : need;
    }),
  );
}

export function parseAmountIn(words: Vocabulary): Amount<Term> {
  return parseAmount(words.field.text(), words, words.field.fail);
}
