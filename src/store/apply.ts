import { groupBy } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { grouped, listed } from "../common/text.ts";
import { draftOf } from "../games/index.ts";
import { address } from "../tables/address.ts";
import type { Table } from "../tables/table.ts";
import { hasMoved, misplacedWrites, type Placement } from "./misplaced-writes.ts";
import { type PlacedWrite, placeWrites } from "./place-writes.ts";
import type { Reader } from "./reader.ts";
import { repairPlainText, repairSpills } from "./repair-cells.ts";
import { areaOfValues, type Sheet } from "./workbook.ts";
import { growTo, writeCells } from "./write-cells.ts";
import type { Write } from "./writes.ts";

const TRIES = 4;
/** Milliseconds reserved for verifying the writes so far and stopping cleanly. */
export const TIME_TO_STOP = 6_000;
const ROWS_BETWEEN_REPORTS = 500;

export interface Applied {
  /** Changes that could not be made, as sentences. */
  problems: string[];
  /** Notices about cells that were written despite their data validation. */
  validationNotices: string[];
}

/**
 * Writes cells to their rows' current positions, then rereads to verify. The lock does not stop a user from sorting
 * meanwhile, so any write that hit the wrong row is reverted, reported and retried.
 */
export function applyWrites(reader: Reader, writes: readonly Write[]): Applied {
  const { book } = reader;
  const tableNow = (name: string): Table => draftOf(reader).table(name);
  const problems = new Set<string>();
  let isOutOfTime = false;
  /** Recorded before writing, since a rejected value may throw at its own write or at a later read. */
  const attempted = new Map<string, Pick<Placement, "table" | "placed">>();

  /** Writes row by row until time runs short. The next run skips what is already written. */
  function writeInTime(sheet: Sheet, placed: readonly PlacedWrite[]): PlacedWrite[] {
    const rows = [...groupBy(placed, ({ row }) => row).values()];
    return rows.flatMap((cells, n) => {
      isOutOfTime ||= n > 0 && book.timeLeft() < TIME_TO_STOP;
      if (isOutOfTime) return [];
      if (n > 0 && n % ROWS_BETWEEN_REPORTS === 0)
        book.showProgress(`Writing row ${grouped(n)} of ${grouped(rows.length)}…`);
      writeCells(sheet, cells);
      return cells;
    });
  }

  function send(
    name: string,
    due: readonly Write[],
    earlier = tableNow(name),
    formulas = reader.formulas(name),
  ): Placement {
    const table = tableNow(name);
    const isUnmoved = earlier.allRows.every((row, n) => row.label === table.allRows[n]?.label);
    const placement = placeWrites(table, due);
    for (const problem of placement.problems) problems.add(problem);
    const { sheet } = reader.tab(name);
    const needed = table.headerRow + 1 + table.allRows.length;
    if (needed > table.grid.values.length) growTo(sheet, needed);
    attempted.set(name, { table, placed: placement.placed });
    const known = placement.placed.length === 0 || isUnmoved ? formulas : reader.formulas(name);
    return { table, formulas: known, placed: writeInTime(sheet, placement.placed) };
  }

  function verify(first: Placement, due: readonly Write[]): void {
    const { name, tab } = first.table;
    const { sheet } = reader.tab(name);
    for (let placement = first, tries = 0; placement.placed.length > 0; tries++) {
      reader.reread(name);
      if (repairPlainText(sheet, placement, tableNow(name))) reader.reread(name);
      const after = tableNow(name);
      if (!hasMoved(placement, after)) {
        const spills = repairSpills(sheet, placement, after);
        for (const problem of spills ?? []) problems.add(problem);
        if (spills) reader.reread(name);
        return;
      }
      // Throw, so that the entries stay unfinished and the next command recovers them.
      if (tries === TRIES) throw new Error(`The rows of ${tab} keep moving`);
      const misplaced = misplacedWrites(placement, after, () => reader.formulas(name));
      if (misplaced.length > 0) {
        writeCells(sheet, misplaced);
        reader.reread(name);
        const restored = listed(misplaced.slice(0, 100).map((each) => each.description));
        problems.add(
          `${tab} was sorted or added to while it was being written, so these cells were put back: ${restored}.`,
        );
      }
      placement = send(name, due);
    }
  }

  const tables = [...groupBy(writes, (write) => write.table)].filter(([name, [write]]) => {
    if (!reader.grid(name) && write?.entry)
      problems.add(`Entry ${write.entry} could not change ${name}: that tab is gone.`);
    return reader.grid(name);
  });
  function writeAll(): void {
    const sent: { placement: Placement; due: Write[] }[] = [];
    for (const [name, due] of tables) {
      const [earlier, formulas] = [tableNow(name), reader.formulas(name)];
      // Reread just before writing, to avoid overwriting what someone has typed since.
      reader.reread(name);
      sent.push({ placement: send(name, due, earlier, formulas), due });
    }
    for (const { placement, due } of sent) verify(placement, due);
  }

  const validationNotices: string[] = [];
  try {
    writeAll();
  } catch (error) {
    // Data validation is meant for typed input. If it may have caused the failure, retry with it bypassed; the rule
    // stays.
    const validated = [...attempted.values()].flatMap(({ table, placed }) => {
      const rejects = reader.tab(table.name).sheet.bypassValidation(areaOfValues(table.grid.values));
      return placed
        .filter(({ row, column }) => rejects(row, column))
        .map(({ row, column }) => address(table.tab, row, column));
    });
    if (validated.length === 0) throw error;
    validationNotices.push(
      `${listed(validated.slice(0, 3))} accepts only certain values, and has been given the roll's all the same.`,
    );
    writeAll();
  }
  if (isOutOfTime) {
    const more = "tick any Roll box, or choose Roll selected, to go on. Nothing will be rolled twice";
    refuse(`It is all in the Log, but there was no time to write every row: ${more}.`, "late");
  }
  return { problems: [...problems], validationNotices };
}
