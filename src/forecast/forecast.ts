import { last, remember } from "../common/lists.ts";
import { type Refusal, refuse } from "../common/refusal.ts";
import { refusedStepText } from "../engine/turn/blame.ts";
import type { StepResult } from "../engine/turn/session.ts";
import type { Step } from "../engine/turn/step.ts";
import type { Row } from "../tables/table.ts";
import { type Happening, Watcher } from "./happenings.ts";
import type { Band } from "./tally.ts";
import { numberKey, type Trend, Trends } from "./trends.ts";
import { problemWith } from "./what-if.ts";
import { keyOfRow, type World } from "./world.ts";

export const FUTURES = 500;
/** With this many, a band's ends are within about 2 futures in 100 of the exact count's. */
const EXACT_VALUES = 64;

/**
 * Hundreds of rows make too many pairs to keep. Past this many, a pair that the first futures did not have is not counted:
 * its chance is almost surely too small to be shown.
 */
const [MOST_PAIRS, FUTURES_WITH_NEW_PAIRS] = [5_000, 50];

/** How often one kind of happening has come about. */
export interface Frequency extends Omit<Happening, "cause" | "hurts"> {
  /** The same in any forecast of the same sheet. */
  key: string;
  futures: number;
  /** In all futures together. */
  times: number;
  timesHurt: number;
  /** By turn, from 0: the futures in which it first came about then. */
  firsts: number[];
  causes: Map<string, number>;
  latestFuture: number;
}

/** Why a row could not do something. */
export interface Hindrance {
  row?: Row;
  /** What it was that could not happen. */
  kind: Step["kind"];
  text: string;
}

export function frequencyKey({ kind, row, target, name }: Happening): string {
  return `${kind} ${keyOfRow(row)} ${keyOfRow(target)} ${name}`;
}

/** Plays a world's next turns many times, and counts what happens. What it keeps does not grow with the futures. */
export class Forecast {
  /** How many whole futures have been played. */
  futures = 0;
  readonly frequencies = new Map<string, Frequency>();
  readonly trends: Trends;
  /** The faults, and whatever stops the What if. Each is worded as it was first met. */
  readonly hindrances = new Map<string, Hindrance>();
  /** Whether any order, trigger, clock or event has been played. */
  hasAnyStep = false;
  private readonly watcher: Watcher;
  /** Those of the future that is being played, by turn. */
  private happened: Happening[][] = [];

  constructor(
    readonly world: World,
    readonly turns: number,
    exactValues = EXACT_VALUES,
  ) {
    this.trends = new Trends(world, turns, exactValues);
    this.watcher = new Watcher(world, (happening) => last(this.happened)?.push(happening));
  }

  /** Plays until there are this many futures. It yields after each step, so that the caller can pause or stop it. */
  *play(futures = FUTURES): Generator<void> {
    const { world } = this;
    const { draft } = world;
    while (this.futures < futures) {
      for (let turn = 0; turn < this.turns; turn++) {
        const turnStart = draft.checkpoint();
        let start = turnStart;
        this.happened.push([]);
        for (const results of world.endTurn(this.futures)) {
          for (const result of results) this.noteResult(result);
          const own = last(results);
          if (own?.played) this.watcher.watch(own, start);
          start = draft.checkpoint();
          yield;
        }
        this.trends.noteTurn(turn, draft.context.journal.slice(turnStart));
      }
      world.rewind();
      this.countFuture();
      yield;
    }
  }

  /** A number at the end of a turn, counted from 0. Nothing if its cell holds no number, and never comes to. */
  bandOf(row: Row, column: string, turn = this.turns - 1): Band | undefined {
    const trend = this.trends.find(this.world.own(row), column);
    if (trend) return this.trends.bandOf(trend, turn);
    const today = this.world.numberToday(row, column);
    return today === undefined ? undefined : { low: today, middle: today, high: today, mean: today };
  }

  bandsOf(row: Row, column: string): Band[] {
    return Array.from({ length: this.turns }, (_, turn) => this.bandOf(row, column, turn) ?? []).flat();
  }

  private noteResult({ step, played, refusal, waits }: StepResult): void {
    if (played && step.kind !== "turn") this.hasAnyStep = true;
    if (refusal) this.noteRefusal(step, refusal);
    else if (waits && step.actor === this.world.whatIfRow && this.futures === 0 && this.happened.length === 1)
      this.hindrances.set("waits", { row: step.actor, kind: step.kind, text: waits });
  }

  private noteRefusal(step: Step, refusal: Refusal): void {
    const { draft, whatIf, whatIfRow } = this.world;
    const isFault = refusal.code === "invalid" || refusal.code === "missing";
    const isWhatIf = step.actor !== undefined && step.actor === whatIfRow;
    // An order that is forbidden only later, as when its target has ended, is part of what happens.
    if (!isFault && !(isWhatIf && this.happened.length === 1)) return;
    const row = step.actor && this.watcher.inSheet(step.actor);
    // A made row's address varies, so group its faults by column.
    const where = row === step.actor ? refusal.blamed?.where : refusal.blamed?.label;
    const problem = whatIf && whatIfRow && problemWith(whatIfRow, whatIf, refusal);
    // Its futures would only be those of a row that does nothing.
    if (problem && isFault) refuse(problem);
    remember(this.hindrances, `${keyOfRow(row)} ${where ?? step.failure}`, () => ({
      row,
      kind: step.kind,
      text: refusedStepText(draft, step, { ...refusal, message: problem ?? refusal.message }),
    }));
  }

  private countFuture(): void {
    this.happened.forEach((happenings, turn) => {
      for (const happening of happenings) this.count(happening, turn);
    });
    this.happened = [];
    this.trends.endFuture();
    this.futures++;
  }

  private count(happening: Happening, turn: number): void {
    const { kind, row, target, name, cause, hurts } = happening;
    const key = frequencyKey(happening);
    const isFull = target && this.frequencies.size >= MOST_PAIRS && this.futures >= FUTURES_WITH_NEW_PAIRS;
    if (isFull && !this.frequencies.has(key)) return;
    const frequency = remember(this.frequencies, key, () => ({
      ...{ key, kind, row, target, name },
      ...{ futures: 0, times: 0, timesHurt: 0, latestFuture: -1 },
      firsts: Array<number>(this.turns).fill(0),
      causes: new Map<string, number>(),
    }));
    frequency.times++;
    if (hurts) frequency.timesHurt++;
    if (cause) frequency.causes.set(cause, (frequency.causes.get(cause) ?? 0) + 1);
    if (frequency.latestFuture === this.futures) return;
    frequency.latestFuture = this.futures;
    frequency.futures++;
    frequency.firsts[turn] = Number(frequency.firsts[turn]) + 1;
  }
}

/** The numbers that any of these forecasts of one sheet changes, each once. */
export function trendsIn(forecasts: readonly Forecast[]): Trend[] {
  const all = forecasts.flatMap(({ trends }) => trends.all());
  return [...new Map(all.map((trend) => [numberKey(trend), trend])).values()];
}
