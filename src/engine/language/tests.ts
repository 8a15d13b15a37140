import { attempt, orRefuse, Refusal } from "../../common/refusal.ts";
import { quote, tidy } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import { parseAmount } from "../../dice/notation.ts";
import { STORY, Tokens } from "../../dice/tokens.ts";
import type { Field } from "../../tables/field.ts";
import type { GameNames } from "./game-names.ts";
import { adviceOn, periodIn, reworded } from "./rewordings.ts";
import type { Term } from "./syntax.ts";
import { turnsLike } from "./turn-words.ts";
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

function parseText<T>(text: string, field: Field, read: (tokens: Tokens) => T): T {
  const tokens = new Tokens(text, field.fail);
  const result = read(tokens);
  if (tokens.sees(")")) field.refuse("closes a bracket that it never opened: remove it.");
  return tokens.ended ? result : tokens.expected("to end");
}

/** Parses a cell, and refuses if anything is left over. The refusal shows the nearest form that works, if one does. */
export function parseWhole<T>({ field, names }: Vocabulary, read: (tokens: Tokens) => T, isNeeds = false): T {
  const text = field.lines();
  const result = attempt(() => parseText(text, field, read));
  if (!(result instanceof Refusal) || result.code !== "invalid") return orRefuse(result);
  const nearest = reworded(text, names).find(
    (each) => !(attempt(() => parseText(each, field, read)) instanceof Refusal),
  );
  if (nearest) field.refuse(`has ${quote(tidy(text))}, which Guildsheet cannot read: write ${tidy(nearest)}.`);
  const period = periodIn(text.replace(STORY, ""));
  const advice = period ? adviceOnPeriod(names, isNeeds, period) : adviceOn(text.replace(STORY, ""));
  if (advice) field.refuse(`has ${quote(tidy(text))}, which Guildsheet cannot read: ${advice}`);
  throw result;
}

function adviceOnPeriod({ turnName }: GameNames, isNeeds: boolean, [count, unit]: [number, string]): string {
  const turns = turnsLike(turnName, count, unit);
  if (!isNeeds) return `in a trigger's When, write Every ${turns}.`;
  const rest = (Number.parseInt(turns, 10) || 1) - 1;
  const lasting = rest > 0 ? `for ${turnsLike(turnName, rest, "")}` : `until the end of this ${turns}`;
  return `to space out an action, write Name is not "Spent" here, and Get "Spent" ${lasting} in its effects.`;
}

/** For a cell that may hold either names or a test. */
export function looksLikeTest(text: string): boolean {
  return /[<>=≥≤≠]|\s(is|at least|at most|above|below|more than|less than)\s/i.test(text);
}

/** Tests with `;` between them, all of which must hold. */
export function parseTests(words: Vocabulary): Amount<Term>[] {
  return parseWhole(words, (tokens) => separated(tokens, () => words.testWithoutDice(tokens)));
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
  return parseWhole(
    words,
    (tokens) =>
      separated(tokens, () => {
        const start = tokens.position;
        const need = { test: words.testWithoutDice(tokens), words: tokens.textSince(start) };
        // A comma may come before the reason.
        if (tokens.peek(1).kind === "story") tokens.takes(";");
        return tokens.peek().kind === "story" ? { ...need, reason: tidy(tokens.next().text) } : need;
      }),
    true,
  );
}

export function parseAmountIn(words: Vocabulary): Amount<Term> {
  return parseAmount(words.field.text(), words, words.field.fail);
}
