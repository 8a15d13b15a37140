// What is left to chance in a turn, apart from its dice: the order of the rows, and what their plans choose. Each thing
// gets a rank of its own from the turn's seed, and the lowest goes first. Unlike a shuffle of the whole list, this leaves
// the others in the same order when one is added or deleted.

import { checksum, scrambled } from "../../common/hash.ts";
import { oncePer } from "../../common/refusal.ts";
import { lotOf } from "../../tables/lots.ts";
import type { Row } from "../../tables/table.ts";
import { isNew } from "../model/allowance.ts";
import type { Rules } from "../model/rules.ts";
import { isShuffled, turnSeed } from "../model/turn-settings.ts";

const RANKS = 2 ** 30;
const FEW = 4;

/** A rank that depends on both numbers. */
export function mixed(first: number, second: number): number {
  return scrambled(first, second) >>> 2;
}

function numberFrom(text: string): number {
  return Number.parseInt(checksum(text), 36) >>> 2;
}

/** What tells a row from the others in a draw. */
export const ticketOf = oncePer((row: Row) => numberFrom(`${row.table.name} ${lotOf(row)}`));

/** Lowest rank first. */
export function ranked<T>(items: readonly T[], rankOf: (item: T) => number): Iterable<T> {
  if (items.length < 2) return items;
  return items.length <= FEW ? items.slice().sort((a, b) => rankOf(a) - rankOf(b)) : rankedLazily(items, rankOf);
}

/** Sorts a few at a time, since the first is usually the only one that is read. */
function* rankedLazily<T>(items: readonly T[], rankOf: (item: T) => number): Iterable<T> {
  for (let from = 0, to = (2 * RANKS) / items.length; from < RANKS; from = to, to *= 8) {
    const band = items.filter((item) => {
      const rank = rankOf(item);
      return rank >= from && rank < to;
    });
    yield* band.length < 2 ? band : band.sort((a, b) => rankOf(a) - rankOf(b));
  }
}

export interface Draw {
  isShuffled: boolean;
  /** Every organization but those that were made in this turn, in the order in which it acts. */
  rows: readonly Row[];
  /** The seed of one row's choices. */
  seedOf(row: Row): number;
}

export function drawForTurn(rules: Rules): Draw {
  const seed = numberFrom(`${turnSeed(rules.draft)} ${rules.turn}`);
  const seedOf = (row: Row): number => mixed(seed, ticketOf(row));
  const rows = rules.roster.rows.filter((row) => !isNew(rules, row));
  if (!isShuffled(rules.draft)) return { isShuffled: false, rows, seedOf };
  const places = rows.map((row) => ({ row, rank: seedOf(row) })).sort((a, b) => a.rank - b.rank);
  return { isShuffled: true, rows: places.map(({ row }) => row), seedOf };
}
