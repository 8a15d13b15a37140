import { findLast, groupBy, remember } from "../common/lists.ts";
import { ORGANIZATIONS } from "../engine/language/known-names.ts";
import { withQuotes } from "../engine/resolve/telling.ts";
import type { Row } from "../tables/table.ts";
import { type Entry, isOrder, type RowRef, rowsOf, type Span } from "./entry.ts";
import { numbersOf } from "./wording.ts";

export function within([first, last]: Span, number: number): boolean {
  return number >= first && number <= last;
}

/** Today's key for a column of Organizations, given its key at an entry's time or at any earlier one. */
export function renamedColumn(entries: readonly Entry[], column: string): string {
  return entries.reduce((key, { renamed }) => (renamed?.key?.[0] === key ? renamed.key[1] : key), column);
}

/** A GM's own column is logged under its header, so the entries before it was renamed are given the new one. */
function withColumnsRenamed(entries: Entry[]): Entry[] {
  const notes = entries.filter(({ renamed }) => renamed?.key);
  if (notes.length === 0) return entries;
  return entries.map((entry) => {
    const later = notes.filter(({ number }) => number > entry.number);
    if (later.length === 0) return entry;
    const key = (column: string, { table }: RowRef): string =>
      table === ORGANIZATIONS ? renamedColumn(later, column) : column;
    const changes = entry.changes.map((change) => ({ ...change, column: key(change.column, change) }));
    const readings = entry.readings.map((row) => {
      const rekeyed = <T>([column, value]: [string, T]): [string, T] => [key(column, row), value];
      const [calculated, used] = [row.calculated, row.used].map((some) => some?.map((column) => key(column, row)));
      return { ...row, numbers: row.numbers.map(rekeyed), texts: row.texts?.map(rekeyed), calculated, used };
    });
    const telling =
      entry.telling &&
      withQuotes(entry.telling, (quote) => ({
        ...quote,
        column: quote.column && quote.row && key(quote.column, quote.row),
      }));
    return { ...entry, changes, readings, telling };
  });
}

/** Sorts entries by number, dropping duplicates and those from interrupted (voided) batches. */
export function committedEntries(entries: readonly Entry[]): Entry[] {
  const voids = entries.flatMap((entry) => (entry.voids ? [entry.voids] : []));
  const committed = [...groupBy(entries, (entry) => entry.number).values()]
    .map(([entry]) => entry as Entry)
    .filter((entry) => !voids.some((span) => within(span, entry.number)))
    .sort((a, b) => a.number - b.number);
  return withColumnsRenamed(committed);
}

export function undoneNumbers(entries: readonly Entry[]): Set<number | undefined> {
  return new Set(entries.filter(({ kind }) => kind === "undo").map(({ reverses }) => reverses));
}

const activeCache = new WeakMap<readonly Entry[], readonly Entry[]>();

/** The entries that still count: not undone, and not an undo, note or void. Cached per list. */
export function activeEntries(entries: readonly Entry[]): readonly Entry[] {
  return remember(activeCache, entries, () => {
    const undone = undoneNumbers(entries);
    return entries.filter((entry) => !undone.has(entry.number) && !["undo", "note", "void"].includes(entry.kind));
  });
}

/** The active entries after a number. Scans from the end, since it runs for every reroll on a possibly long Log. */
export function activeAfter(entries: readonly Entry[], number: number): Entry[] {
  const active = activeEntries(entries);
  let start = active.length;
  while (start > 0 && Number(active[start - 1]?.number) > number) start--;
  return active.slice(start);
}

/** The active entries that are undone with this one: a whole turn, or a cause and everything that it triggered. */
export function undoneTogether(entries: readonly Entry[], entry: Entry): Entry[] {
  const root = entry.cause ?? entry.number;
  return activeEntries(entries).filter((each) =>
    entry.kind === "turn" ? each.batch[0] === entry.batch[0] : each.number === root || each.cause === root,
  );
}

export function concerns(entry: Entry, table: string, id: string): boolean {
  return rowsOf(entry).some((ref) => ref.table === table && ref.id === id);
}

/**
 * A column's history for one row, as [entry number, value] for each entry that involves the row. Empty if the value
 * never changed. A hand edit shows from the next entry that read it.
 */
export function valuesOver(entries: readonly Entry[], table: string, id: string, column: string): [number, number][] {
  const isRow = (ref: RowRef): boolean => ref.table === table && ref.id === id;
  const steps = entries
    .filter((entry) => entry.kind !== "note" && concerns(entry, table, id))
    .map(({ number, changes, readings }) => {
      const change = changes.find((each) => isRow(each) && each.column === column);
      const set = typeof change?.after === "number" ? ([change.after, change.after] as const) : undefined;
      const read = readings.find(isRow)?.numbers.find(([each]) => each === column)?.[1];
      const held = read === undefined ? undefined : ([Number(read), Number(read)] as const);
      return { number, change, moved: (change && numbersOf(change)) ?? set ?? held };
    });
  if (!steps.some(({ change, moved }) => change || moved?.[0] !== steps[0]?.moved?.[0])) return [];
  let value = steps.find(({ moved }) => moved)?.moved?.[0];
  return steps.flatMap(({ number, moved }) => {
    value = moved?.[1] ?? value;
    return value === undefined ? [] : [[number, value]];
  });
}

const rollsByRow = new WeakMap<readonly Entry[], Map<string, Entry[]>>();

/** The roll that a sacrifice would reroll. */
export function lastRoll(entries: readonly Entry[], row: Row): Entry | undefined {
  const rolls = remember(rollsByRow, entries, () =>
    groupBy(activeEntries(entries).filter(isOrder), ({ who }) => who[0]?.id ?? ""),
  );
  return row.id ? findLast(rolls.get(row.id) ?? [], (entry) => entry.who[0]?.table === row.table.name) : undefined;
}
