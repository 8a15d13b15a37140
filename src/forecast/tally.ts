import { rounded } from "../common/text.ts";

/** Where a number ends up. `low` to `high` holds 8 futures in 10. */
export interface Band {
  low: number;
  middle: number;
  high: number;
  mean: number;
}

/**
 * Counts how often a number has each value, in bounded memory. It is exact up to `most` different values. After that, the
 * rarest two neighbours are counted as one, so each figure is still a value that came up.
 */
export class Tally {
  private readonly values: number[] = [];
  private readonly counts: number[] = [];
  private count = 0;
  private sum = 0;

  constructor(private readonly most: number) {}

  add(value: number, times = 1): void {
    const { values, counts } = this;
    this.count += times;
    this.sum += value * times;
    let at = 0;
    while (at < values.length && Number(values[at]) < value) at++;
    if (values[at] === value) counts[at] = Number(counts[at]) + times;
    else {
      values.splice(at, 0, value);
      counts.splice(at, 0, times);
      if (values.length > this.most) this.joinRarest();
    }
  }

  /** Counts a value as often as it takes to make `count` in all. */
  fillTo(count: number, value: number): void {
    if (count > this.count) this.add(value, count - this.count);
  }

  band(): Band {
    const tail = Math.floor(this.count / 10);
    return {
      low: this.nth(tail),
      middle: this.nth((this.count - 1) >> 1),
      high: this.nth(this.count - 1 - tail),
      mean: rounded(this.sum / this.count),
    };
  }

  /** Counted from 0, lowest first. */
  private nth(rank: number): number {
    let passed = 0;
    const at = this.counts.findIndex((count) => {
      passed += count;
      return passed > rank;
    });
    return Number(this.values[at]);
  }

  private joinRarest(): void {
    const { values, counts } = this;
    const pair = (at: number): number => Number(counts[at]) + Number(counts[at + 1]);
    let rarest = 0;
    for (let at = 1; at < counts.length - 1; at++) if (pair(at) < pair(rarest)) rarest = at;
    const [first, second] = [Number(counts[rarest]), Number(counts[rarest + 1])];
    values.splice(first < second ? rarest : rarest + 1, 1);
    counts.splice(rarest, 2, first + second);
  }
}
