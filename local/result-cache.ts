import { createHash } from "node:crypto";
import { overlaps, type Shift, shiftArea } from "./book/area.ts";
import type { Area } from "./book/book.ts";
import type { Result } from "./google/custom-functions.ts";

/** How many results a cell keeps: enough for several calls in one formula, and for their earlier arguments. */
const KEPT = 12;

/** A cell's results, latest first, each with a hash of its function and arguments. */
export interface CachedCell {
  cell: Area;
  results: { call: string; result: Result }[];
}

const keyOf = ({ sheet, row, column }: Area): string => `${sheet} ${row} ${column}`;

/**
 * Keeps custom functions' results for as long as Google may: a function runs again only for arguments that its cell has
 * not seen, or when its formula is entered again. Cells that it read for itself count for nothing, nor does a reload.
 */
export class ResultCache {
  private cells: Map<string, CachedCell>;

  constructor(saved: readonly CachedCell[] = []) {
    this.cells = new Map(saved.map((each) => [keyOf(each.cell), each]));
  }

  save(): CachedCell[] {
    return [...this.cells.values()];
  }

  /** `call` is whatever identifies the function and its arguments. `run` gives nothing for an unknown function. */
  resultOf<T extends Result | undefined>(cell: Area, call: unknown, run: () => T): Result | T {
    const hash = createHash("sha1").update(JSON.stringify(call)).digest("base64");
    const earlier = this.cells.get(keyOf(cell))?.results ?? [];
    const result = earlier.find((each) => each.call === hash)?.result ?? run();
    if (!result) return result;
    const results = [{ call: hash, result }, ...earlier.filter((each) => each.call !== hash)].slice(0, KEPT);
    this.cells.set(keyOf(cell), { cell, results });
    return result;
  }

  forget(area: Area): void {
    for (const [key, { cell }] of this.cells) if (overlaps(area, cell)) this.cells.delete(key);
  }

  /** Results move with their cells. */
  shift(shift: Shift): void {
    const moved = this.save().flatMap(({ cell, results }) => {
      const to = shiftArea(cell, shift);
      return to ? [{ cell: to, results }] : [];
    });
    this.cells = new ResultCache(moved).cells;
  }
}
