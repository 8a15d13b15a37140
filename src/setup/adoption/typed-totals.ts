import { numberIn } from "../../tables/field.ts";
import { asShown } from "../../tables/percentages.ts";
import type { Line } from "./tracker.ts";

type Numbers = (number | undefined)[];

/** The running totals of some rows, by column. */
class Sums {
  private readonly totals: number[] = [];
  private count = 0;

  add(numbers: Numbers): void {
    for (const [column, value] of numbers.entries()) this.totals[column] = (this.totals[column] ?? 0) + (value ?? 0);
    if (numbers.some(Boolean)) this.count++;
  }

  equals(numbers: Numbers): boolean {
    const isSum = (value: number | undefined, column: number): boolean =>
      value === undefined || Math.abs(value - (this.totals[column] ?? 0)) < 1e-6;
    return this.count > 1 && numbers.some(Boolean) && numbers.every(isSum);
  }
}

export interface TypedTotal {
  row: number;
  /** It has several sums, and is first or last in its group. Otherwise it may well be chance: 1, 2 and 3. */
  isLikely: boolean;
}

/** The lines whose every number is the sum of their group, or of the whole table. Gaps and headings are undefined. */
export function typedTotals(body: readonly (Line | undefined)[]): TypedTotal[] {
  const rows = body.map((line) => line?.map(({ value, isPercent }) => numberIn(asShown(value, isPercent))));
  const found = new Set<number>();
  // Totals may be under their rows or over them.
  for (const order of [[...rows.keys()], [...rows.keys()].reverse()]) {
    // A row that seems a subtotal may be one by chance, so the grand total is tried both with and without it.
    const [all, allButTotals] = [new Sums(), new Sums()];
    let group = new Sums();
    for (const row of order) {
      const numbers = rows[row];
      if (numbers && [group, all, allButTotals].some((sums) => sums.equals(numbers))) found.add(row);
      if (numbers) all.add(numbers);
      if (numbers && !found.has(row)) for (const sums of [group, allButTotals]) sums.add(numbers);
      else group = new Sums();
    }
  }
  const isEdge = (row: number): boolean => !rows[row] || found.has(row);
  return [...found]
    .sort((a, b) => a - b)
    .map((row) => ({
      row,
      isLikely: (rows[row] ?? []).filter(Boolean).length > 1 && (isEdge(row - 1) || isEdge(row + 1)),
    }));
}
