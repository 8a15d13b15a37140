export type Range = readonly [least: number, most: number];

export function spanOf(values: readonly number[]): Range {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** `3`, or `1 to 6`. */
export function rangeText([least, most]: Range, write: (value: number) => string = String): string {
  return least === most ? write(least) : `${write(least)} to ${write(most)}`;
}
