// Guesses which lines under the header are not organizations.

import { nameKey } from "../../common/text.ts";
import { readsAsHeading, readsAsTotal } from "../../tables/headings.ts";
import { filled, isFigure, isLabel } from "./guess-shape.ts";
import { type TableBelow, tablesBelow } from "./other-tables.ts";
import { type Line, textOf } from "./tracker.ts";
import { type TypedTotal, typedTotals } from "./typed-totals.ts";

export type SkipReason =
  | "a heading or total"
  | "the headers again"
  | "only sums"
  | "only a name"
  | "the sum of other rows"
  | "a second table's headers"
  | "in a second table";

export interface RowGuesses {
  /** For each line under the header, why it seems not to be an organization, if so. */
  reasons: (SkipReason | undefined)[];
  tablesBelow: TableBelow[];
  totals: TypedTotal[];
}

function reasonInLine(header: Line, line: Line, isListOfNames: boolean): SkipReason | undefined {
  const [cells, figures] = [filled(line), line.filter(isFigure)];
  const repeats = line.filter((cell, n) => isLabel(cell) && nameKey(textOf(cell)) === nameKey(textOf(header[n])));
  if (repeats.length > 0 && figures.length === 0 && repeats.length >= cells.length - 1) return "the headers again";
  if (readsAsTotal(textOf(cells[0])) || (cells.length === 1 && readsAsHeading(textOf(cells[0]))))
    return "a heading or total";
  if (figures.length > 0 && figures.every(({ isSum }) => isSum)) return "only sums";
  return cells.length < 2 && figures.length === 0 && !isListOfNames ? "only a name" : undefined;
}

export function guessRows(header: Line, body: readonly Line[]): RowGuesses {
  const isListOfNames = body.every((line) => filled(line).length < 2);
  const reasons = body.map((line) => reasonInLine(header, line, isListOfNames));
  const below = tablesBelow(header, body);
  for (const { headerAt, rows } of below) {
    reasons[headerAt] = "a second table's headers";
    for (const row of rows) reasons[row] ??= "in a second table";
  }
  const totals = typedTotals(body.map((line, row) => (reasons[row] ? undefined : line)));
  for (const { row, isLikely } of totals) if (isLikely) reasons[row] = "the sum of other rows";
  return { reasons, tablesBelow: below, totals };
}
