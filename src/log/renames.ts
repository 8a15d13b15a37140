import { inRenamingOrder, pendingRenames } from "../engine/names/follow.ts";
import { COLUMN, type Rename } from "../engine/names/rename.ts";
import { Rewriter } from "../engine/names/rewriter.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { type Change, type Entry, type RowRef, rowAt } from "./entry.ts";

function renamedEntry(draft: Draft, entry: Entry, rename: Rename, rewriter: Rewriter): Entry {
  const cell = (ref: RowRef, column: string, value: Cell): Cell => {
    const row = typeof value === "string" && value && rowAt(draft, ref);
    return row ? rewriter.cell(row, column, value, entry.action) : value;
  };
  const change = (each: Change): Change => ({
    ...each,
    before: cell(each, each.column, each.before),
    after: cell(each, each.column, each.after),
  });
  const { terms } = entry;
  const score = (label: string): string => (rename.of === COLUMN ? rewriter.whole(label) : label);
  return {
    ...entry,
    action: entry.kind === "roll" ? rewriter.action(entry.action) : entry.action,
    terms: terms && {
      ...terms,
      detail: score(terms.detail),
      score: terms.score.map((each) => ({ ...each, label: score(each.label) })),
    },
    changes: entry.changes.map(change),
    housekeeping: entry.housekeeping.map(change),
    readings: entry.readings.map((row) => ({
      ...row,
      texts: row.texts?.map(([column, value]) => [column, cell(row, column, value)]),
    })),
  };
}

/**
 * Returns a function that gives one of these entries as if everything had always had today's name, so that its cells
 * match the sheet's. `entries` must reach to the end of the Log.
 */
export function renamer(draft: Draft, entries: readonly Entry[]): (entry: Entry) => Entry {
  const rosters = draft.layouts.flatMap(({ name, roster }) =>
    roster && entries.some(({ who }) => who[0]?.table === name) ? name : [],
  );
  const pending = inRenamingOrder(draft, rosters).flatMap((table) => pendingRenames(draft, table).flat());
  const renames = [
    ...entries.flatMap(({ number, renamed }) => (renamed ? { number, rename: renamed } : [])),
    ...pending.map((rename) => ({ number: Number.POSITIVE_INFINITY, rename })),
  ];
  const all = renames.map(({ rename }) => rename);
  const steps = renames.map((each) => ({ ...each, rewriter: new Rewriter(draft, each.rename, all) }));
  return (entry) =>
    steps
      .filter(({ number }) => number > entry.number)
      .reduce((renamed, { rename, rewriter }) => renamedEntry(draft, renamed, rename, rewriter), entry);
}

export function withRenames(draft: Draft, entries: readonly Entry[]): Entry[] {
  return entries.map(renamer(draft, entries));
}
