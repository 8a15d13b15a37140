// What the Log last knew of each cell.

import { findLast, remember, unique } from "../common/lists.ts";
import type { Game } from "../engine/game/game.ts";
import { type Entry, rowsOf, sidesOf } from "../log/entry.ts";
import type { LogBook } from "../store/log-book.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import { LOST } from "../tables/field.ts";
import type { Layout } from "../tables/layout.ts";

export interface KnownValue {
  value: Cell;
  /** The entry that it comes from, if any. */
  entry?: number;
}

/** The number of the last entry deleted from the Log, or 0. Values logged before it may be out of date. */
export function lastDeletedEntry({ lines, head }: LogBook): number {
  const present = new Set(lines.map(({ number }) => number));
  let number = head.last;
  while (present.has(number)) number--;
  return number;
}

/** A roster as the Log last saw it. */
export class LoggedRoster {
  /** By row ID, in order of first appearance: the labels that it has had, latest first. */
  readonly labels = new Map<string, string[]>();
  /** By row ID: the last entry that involved it. */
  readonly lastEntry = new Map<string, number>();
  /** By row ID: the last entry that its Result showed. */
  readonly lastShown = new Map<string, number>();
  /** By row ID, the most recently seen last: the index of the row that it was in. */
  readonly places = new Map<string, number>();
  /** The number columns, ours and the GM's own, from left to right. */
  numberColumns: string[] = [];
  /** By column, and then by row ID. */
  private readonly values = new Map<string, Map<string, KnownValue>>();
  /** By column: how many rows had it filled in. */
  private filled = new Map<string, number>();

  /** Values in entries up to `outdated` are not used. */
  constructor(
    private readonly layout: Layout,
    entries: readonly Entry[],
    outdated: number,
  ) {
    for (const entry of entries) {
      this.readLabels(entry);
      this.readPlaces(entry);
      if (entry.number > outdated) this.readValues(entry);
    }
  }

  get columns(): string[] {
    return [...this.values.keys()];
  }

  /** A cell that held a formula is `LOST`: its value is no substitute. */
  cell(id: string, column: string): KnownValue | undefined {
    return this.values.get(column)?.get(id);
  }

  /** How many rows had a column filled in after the last entry, if that was counted. */
  filledCount(column: string): number | undefined {
    return this.filled.get(column);
  }

  private readLabels(entry: Entry): void {
    for (const { table, id, name } of [...rowsOf(entry), ...(entry.mentions ?? [])]) {
      if (table !== this.layout.name || !id) continue;
      const earlier = this.labels.get(id) ?? [];
      if (earlier[0] !== name) this.labels.set(id, unique([name, ...earlier]));
      this.lastEntry.set(id, entry.number);
    }
    for (const { table, id } of sidesOf(entry)) if (table === this.layout.name) this.lastShown.set(id, entry.number);
  }

  private readPlaces({ readings }: Entry): void {
    for (const { table, id, at } of readings) {
      if (table !== this.layout.name || at === undefined) continue;
      this.places.delete(id);
      this.places.set(id, at);
    }
  }

  private readValues({ number, during, filled, readings, changes }: Entry): void {
    const { name } = this.layout;
    const know = (id: string, column: string, value: Cell): void => {
      remember(this.values, column, () => new Map()).set(id, { value, entry: number });
    };
    if (filled && during?.actors === name) this.filled = new Map(filled);
    for (const { id, numbers, texts = [], calculated } of readings.filter(({ table }) => table === name)) {
      this.numberColumns = numbers.map(([column]) => column);
      for (const [column, value] of [...numbers, ...texts])
        know(id, column, calculated?.includes(column) ? LOST : value);
    }
    for (const { id, column, before, after, formula, restores } of changes.filter(({ table }) => table === name)) {
      know(id, column, formula || restores ? LOST : after);
      const count = this.filled.get(column);
      if (count !== undefined) this.filled.set(column, count + Number(isEmpty(before)) - Number(isEmpty(after)));
    }
  }
}

function loggedTurn(entries: readonly Entry[], game: Game): Cell | undefined {
  const latest = findLast(entries, ({ during }) => during?.actors === game.actors);
  const advancedTo = latest?.changes.find(({ table }) => table === "Settings")?.after;
  return typeof advancedTo === "number" ? advancedTo : latest?.during?.turn;
}

/** A setting's last logged value. */
export function loggedSetting(log: LogBook, games: readonly Game[], label: string): Cell | undefined {
  const game = games.find(({ turnSetting }) => turnSetting === label);
  const valueIn = (entry: Entry | undefined): Cell | undefined =>
    entry?.changes.find(({ table, name }) => table === "Settings" && name === label)?.after ??
    entry?.settings?.find(([each]) => each === label)?.[1];
  return log.search((entries) =>
    game ? loggedTurn(entries, game) : valueIn(findLast(entries, (entry) => valueIn(entry) !== undefined)),
  );
}
