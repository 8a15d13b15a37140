export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Returns the cached value for a key, computing and storing it on first use. */
export function remember<K, V>(
  store: { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  const cached = store.get(key);
  if (cached !== undefined || store.has(key)) return cached as V;
  const made = make();
  store.set(key, made);
  return made;
}

/** Makes a lazy value, computed on the first call. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export function findLast<T>(items: readonly T[], test: (item: T) => unknown): T | undefined {
  for (let index = items.length - 1; index >= 0; index--) if (test(items[index] as T)) return items[index];
  return undefined;
}

export function last<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Turns an empty list into undefined, so that JSON omits it. */
export function nonEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}
