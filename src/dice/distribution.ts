/** The exact chance of each value. */
export type Distribution = Map<number, number>;

export function certain(value: number): Distribution {
  return new Map([[value, 1]]);
}

export function addChance<K>(chances: Map<K, number>, key: K, chance: number): void {
  chances.set(key, (chances.get(key) ?? 0) + chance);
}

export function mapped(source: Distribution, change: (value: number) => number): Distribution {
  const result: Distribution = new Map();
  for (const [value, chance] of source) addChance(result, change(value), chance);
  return result;
}

/** The distribution of a function of two independent values. */
export function combined(
  left: Distribution,
  right: Distribution,
  join: (a: number, b: number) => number,
): Distribution {
  const result: Distribution = new Map();
  for (const [a, p] of left) for (const [b, q] of right) addChance(result, join(a, b), p * q);
  return result;
}

export function expectation(source: Distribution, measure: (value: number) => number = (value) => value): number {
  let sum = 0;
  for (const [value, chance] of source) sum += measure(value) * chance;
  return sum;
}

export function chanceThat(source: Distribution, test: (value: number) => boolean): number {
  return expectation(source, (value) => (test(value) ? 1 : 0));
}

/** Takes about count² × sides steps: each new die is a sliding window over the sums so far. */
export function sumOfDice(count: number, sides: number): Distribution {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const before = chances;
    let windowSum = 0;
    chances = Array.from({ length: before.length + sides - 1 }, (_, index) => {
      windowSum += (before[index] ?? 0) - (before[index - sides] ?? 0);
      return Math.max(0, windowSum / sides);
    });
  }
  return new Map(chances.map((chance, index) => [count + index, chance]));
}

/** A mixture: each distribution is weighted by its chance. */
export function mixed(parts: readonly [Distribution | undefined, number][]): Distribution {
  const result: Distribution = new Map();
  for (const [part = [], p] of parts) for (const [value, q] of part) addChance(result, value, p * q);
  return result;
}

/** The Cartesian product of independent distributions: each combination of values, with its chance. */
export function everyChoice(parts: readonly Distribution[]): [number[], number][] {
  let ways: [number[], number][] = [[[], 1]];
  for (const part of parts) {
    const before = ways;
    ways = [];
    for (const [values, p] of before) for (const [value, q] of part) ways.push([[...values, value], p * q]);
  }
  return ways;
}

/** Removes floating-point error, so that eleven twentieths is 0.55. */
export function tidyChance(chance: number): number {
  return Number(chance.toPrecision(13));
}
