export type Range = readonly [least: number, most: number];

export function spanOf(values: readonly number[]): Range {
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return [least, most];
}

/** `3`, or `1 to 6`. */
export function rangeText([least, most]: Range, write: (value: number) => string = String): string {
  return least === most ? write(least) : `${write(least)} to ${write(most)}`;
}
