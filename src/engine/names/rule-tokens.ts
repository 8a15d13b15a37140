// What every rename within the text of a rule needs. Renames work on tokens and not on syntax trees, since a rule stops
// parsing the moment that a name in it has changed. Spacing, stories and faulty cells stay as they were typed.

import type { Token, Tokens } from "../../dice/tokens.ts";
import { type RowNameAhead, rowNameAhead } from "../language/row-names.ts";
import { type Replacement, replaced, tokensIn } from "./spelling.ts";

/** Looks at the next tokens. It may return a replacement, and may consume what should not be looked at again. */
type Visitor = (tokens: Tokens) => Replacement | undefined;

export function rewritten(text: string, visit: Visitor): string {
  const tokens = tokensIn(text);
  const replacements: Replacement[] = [];
  while (tokens && !tokens.ended) {
    const start = tokens.position;
    const replacement = visit(tokens);
    if (replacement) replacements.push(replacement);
    if (tokens.position === start) tokens.next();
  }
  return replaced(text, replacements);
}

/** Consumes the next tokens, and replaces them. */
export function replacing(tokens: Tokens, count: number, text: string): Replacement {
  const start = tokens.peek().at;
  const replacement = { start, end: start + tokens.rawAhead(count).length, text };
  tokens.position += count;
  return replacement;
}

/** Consumes the `(Might -2)` after `gets "Shaken"`, if it comes next, and gives its place in the text. */
export function modifiersAhead(tokens: Tokens): [start: number, end: number] | undefined {
  if (!tokens.sees("(") || tokens.peek(-1).kind !== "story" || !/^gets?$/.test(tokens.keyword(-2))) return undefined;
  const start = tokens.next().at + 1;
  for (let depth = 0; !tokens.ended && (depth > 0 || !tokens.sees(")")); tokens.next())
    depth += Number(tokens.sees("(")) - Number(tokens.sees(")"));
  return [start, tokens.peek().at];
}

export interface ColumnWords {
  /** Whether a text is another column's header, which may have the renamed one in it: `Max HP` is not `HP`. */
  isColumn(text: string): boolean;
  /** Total, Score and the like are the roll's here, even if a column has that name. */
  valuesFirst: boolean;
  isRow(text: string): boolean;
}

/** The row that is named next, as in `Owls' Might`, `to Owls` or `Owls gets`. A header that is as long beats it. */
export function rowAhead(
  tokens: Tokens,
  { isRow, isColumn }: Pick<ColumnWords, "isRow" | "isColumn">,
): RowNameAhead | undefined {
  const before = tokens.peek(-1);
  const isInPath = before.kind !== "story" && /['’]s?$/.test(before.text) && before.kind !== "name";
  const ahead = isInPath ? undefined : rowNameAhead(tokens, isRow, true);
  if (!ahead || isColumn(ahead.name) || /^(template|new|asset)$/i.test(ahead.name)) return undefined;
  const isPlaced =
    /^(to|from|add|remove)$/.test(tokens.keyword(-1)) || /^(get|lose)s?$/.test(tokens.keyword(ahead.length));
  return ahead.isPossessive || isPlaced ? ahead : undefined;
}

/** Applies a rewrite of rules to each pair of braces in a story. */
export function inBraces({ text, at }: Token, rewrite: (inner: string) => string): Replacement {
  const renamed = text.replace(/\{([^{}]+)\}/g, (_, inner) => `{${rewrite(inner)}}`);
  return { start: at + 1, end: at + 1 + text.length, text: renamed };
}
