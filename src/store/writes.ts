import { groupBy, last } from "../common/lists.ts";
import { resultsOf } from "../knowledge/result-lines.ts";
import { type Change, cellKey, type Entry, removedRows, restoredResult, rowKey, sidesOf } from "../log/entry.ts";
import { merged } from "../tables/draft.ts";

/** A cell to bring from `before` to `after`. Its row is found again just before it is written. */
export interface Write extends Change {
  /**
   * What happens if the cell holds neither `before` nor `after`: a `change` is skipped and reported, `housekeeping` is
   * skipped silently, and a `result` is written anyway.
   */
  kind: "change" | "housekeeping" | "result";
  /** The number of the entry that it belongs to. */
  entry?: number;
  /** For a `result`: it is the cell's whole text, and keeps none of the lines that are there. */
  replaces?: true;
}

/**
 * One write for each cell that the entries touch, from the first value before to the last value after. The notices in
 * Result also cover the `earlier` entries.
 */
export function writesOf(entries: readonly Entry[], earlier: readonly Entry[] = []): Write[] {
  const resultOf = resultsOf(entries, earlier);
  const writes = entries.flatMap((entry): Write[] => [
    ...entry.housekeeping.map((edit) => ({ ...edit, kind: "housekeeping" as const, entry: entry.number })),
    ...entry.changes.map((change) => ({ ...change, kind: "change" as const, entry: entry.number })),
  ]);
  const net = netWrites(writes);
  const removed = new Set(removedRows(net).map(rowKey));
  const shown = entries.flatMap((entry) =>
    sidesOf(entry).flatMap((ref) => (removed.has(rowKey(ref)) ? [] : { ref, entry })),
  );
  const results = [...groupBy(shown, ({ ref }) => rowKey(ref)).values()].flatMap((group) =>
    group.slice(0, 1).flatMap(({ ref, entry }): Write | [] => {
      const restored = restoredResult((last(group) as { entry: Entry }).entry, ref.id);
      if (restored !== undefined)
        return {
          ...ref,
          column: "Result",
          before: "",
          after: restored,
          kind: "result",
          entry: entry.number,
          replaces: true,
        };
      const after = resultOf(ref);
      if (after === undefined) return [];
      return { ...ref, column: "Result", before: "", after, kind: "result", entry: entry.number };
    }),
  );
  return [...net, ...results];
}

export function netWrites(writes: readonly Write[]): Write[] {
  const keyOf = (write: Write): string => `${cellKey(write)}\n${write.id ? "" : write.at}`;
  return [...groupBy(writes, keyOf).values()].map(merged);
}
