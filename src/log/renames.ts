import * as v from "valibot";
import { pendingRenames } from "../engine/names/follow.ts";
import { COLUMN, type Rename } from "../engine/names/rename.ts";
import { Rewriter } from "../engine/names/rewriter.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { qualifiedLast } from "../tables/identity.ts";
import { Row } from "../tables/table.ts";
import { addedIds, type Change, type Entry, type RowRef, renameSchema, rowAt } from "./entry.ts";
import type { Head } from "./head.ts";
import { parseJson } from "./schema.ts";

function renamedEntry(draft: Draft, entry: Entry, rename: Rename, rewriter: Rewriter): Entry {
  const added = addedIds(entry);
  const cell = (ref: RowRef, column: string, value: Cell): Cell => {
    // A row that a reroll removed has its cells rewritten too, since an undo brings it back.
    const standIn = (): Row | undefined => (added.has(ref.id) ? new Row(draft.table(ref.table), -1, []) : undefined);
    const row = typeof value === "string" && value && (rowAt(draft, ref) ?? standIn());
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
      detail: entry.who[0] ? String(cell(entry.who[0], "Detail", terms.detail)) : terms.detail,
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
 * match the sheet's. `entries` must reach to the end of the Log. `onlyLogged` is for a draft to which pending renames
 * have not been applied.
 */
export function renamer(draft: Draft, entries: readonly Entry[], { onlyLogged = false } = {}): (entry: Entry) => Entry {
  const rosters = draft.layouts.flatMap(({ name, roster }) =>
    roster && entries.some(({ who }) => who[0]?.table === name) ? name : [],
  );
  const pending = qualifiedLast(draft, onlyLogged ? [] : rosters).flatMap((table) =>
    pendingRenames(draft, table).flat(),
  );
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

/** What the head has room for. */
const EARLY_LENGTH = 2_500;

function earlyRenamesIn({ earlyRenames = "" }: Head): Rename[] {
  return parseJson(v.array(renameSchema()), earlyRenames) ?? [];
}

/** A GM who is still writing a game has no use for notes in an empty Log, so those renames are kept in its head. */
export function withEarlyRename(head: Head, rename: Rename): string | undefined {
  // Spaces separate the parts of the head, so they are escaped.
  const text = JSON.stringify([...earlyRenamesIn(head), rename]).replace(
    /\s/g,
    (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return text.length <= EARLY_LENGTH ? text : head.earlyRenames;
}

/** Every rename, oldest first. `entries` is the whole Log. */
export function renamesSoFar(head: Head, entries: readonly Entry[]): Rename[] {
  return [...earlyRenamesIn(head), ...entries.flatMap(({ renamed }) => renamed ?? [])];
}
