import { nonEmpty } from "../common/lists.ts";
import type { StepResult } from "../engine/turn/session.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import { type Entry, rowAt, sidesOf } from "./entry.ts";

/** The characters that an entry has to spare. The turn's last entry holds little else. */
const ROOM = 2_500;
const ROOM_IN_LAST = 30_000;

/**
 * Keeps what each Result showed before a turn, for its undo to put back. It goes in the row's first entry or, if the
 * row was only told why it did not act, in the turn's last.
 */
export function keepResults(draft: Draft, entries: readonly Entry[], steps: readonly StepResult[]): void {
  const seen = new Set<Row>();
  const keep = (entry: Entry, rows: readonly (Row | undefined)[], room: number): void => {
    const results: [string, Cell][] = [];
    let left = room;
    for (const row of rows) {
      if (!row?.table.owns("Result") || seen.has(row)) continue;
      seen.add(row);
      const result: [string, Cell] = [row.id || row.label, row.stored("Result")];
      left -= JSON.stringify(result).length;
      if (left > 0) results.push(result);
    }
    if (left <= 0) entry.lacksResults = true;
    entry.resultsBefore = nonEmpty(results);
  };
  const told = steps.filter(({ refusal, waits }) => refusal || waits).map(({ step }) => step.actor);
  for (const [n, entry] of entries.entries()) {
    if (n === entries.length - 1) keep(entry, told, ROOM_IN_LAST);
    else
      keep(
        entry,
        sidesOf(entry).map((ref) => rowAt(draft, ref)),
        ROOM,
      );
  }
}
