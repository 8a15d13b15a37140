import { remember } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Edit, Row } from "../tables/table.ts";
import { type Band, Tally } from "./tally.ts";
import { keyOfRow, type World } from "./world.ts";

/** One number that some future changes. */
export interface Trend {
  row: Row;
  column: string;
  today: number;
  /** For the end of each turn. */
  tallies: Tally[];
}

/** The same in any forecast of the same sheet. */
export function numberKey({ row, column }: Pick<Trend, "row" | "column">): string {
  return `${keyOfRow(row)} ${column}`;
}

/** A blank is 0. Nothing for words, dice or a faulty cell. */
function numberAt(row: Row, column: string): number | undefined {
  const value = row.value(column);
  return typeof value === "number" ? value : unlessRefused(() => row.field(column).number() ?? 0);
}

/** Where the numbers of the sheet's rows go. A number costs nothing until some future changes it. */
export class Trends {
  private readonly byRow = new Map<Row, Map<string, Trend | undefined>>();
  /** What the future that is being played has changed, with the value at the end of each turn since. */
  private readonly changed = new Map<Trend, number[]>();
  private futures = 0;

  constructor(
    private readonly world: World,
    private readonly turns: number,
    /** How many different values of one number in one turn are counted exactly. */
    private readonly exactValues: number,
  ) {
    for (const row of world.rows) this.byRow.set(row, new Map());
  }

  /** `edits` are all those of the turn, oldest first. */
  noteTurn(turn: number, edits: readonly Edit[]): void {
    for (const edit of edits) {
      const trend = typeof edit.after === "number" ? this.trendOf(edit) : undefined;
      if (trend && !this.changed.has(trend)) this.changed.set(trend, Array<number>(turn).fill(trend.today));
    }
    for (const [{ row, column, today }, values] of this.changed) values.push(numberAt(row, column) ?? today);
  }

  /** A future counts only once it is whole. */
  endFuture(): void {
    for (const [{ tallies, today }, values] of this.changed)
      tallies.forEach((tally, turn) => {
        tally.fillTo(this.futures, today);
        tally.add(Number(values[turn]));
      });
    this.changed.clear();
    this.futures++;
  }

  all(): Trend[] {
    return [...this.byRow.values()].flatMap((trends) => [...trends.values()].flatMap((trend) => trend ?? []));
  }

  find(row: Row, column: string): Trend | undefined {
    return this.byRow.get(row)?.get(column);
  }

  /** At the end of a turn, counted from 0. */
  bandOf({ tallies, today }: Trend, turn: number): Band {
    const tally = tallies[turn] as Tally;
    tally.fillTo(this.futures, today);
    return tally.band();
  }

  private trendOf({ row, column }: Edit): Trend | undefined {
    const trends = this.byRow.get(row);
    const start = (): Trend | undefined => {
      if (!row.table.isNumberColumn(column)) return undefined;
      const today = this.world.numberToday(row, column) ?? 0;
      return { row, column, today, tallies: Array.from({ length: this.turns }, () => new Tally(this.exactValues)) };
    };
    return trends && remember(trends, column, start);
  }
}
