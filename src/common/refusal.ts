import { remember } from "./lists.ts";

/** A cell of one of our tables, counted from 0. */
export interface Place {
  table: string;
  row: number;
  column: number;
}

/** The value that caused a refusal. */
export interface Blamed {
  /** Such as `Organizations!C4`. */
  where: string;
  /** What the value is for, such as `Recon`. */
  label: string;
  /** What is wrong with it. The refusal's message is `where`, a space, and this. */
  problem: string;

  place?: Place;
}

/** Branch on these codes, never on a refusal's message. */
export type RefusalCode =
  /** Something in the sheet or the request is wrong; the message says what. */
  | "invalid"
  /** An action's Needs are not met. */
  | "unmet"
  /** No part of a row's plan is allowed. That is no fault. */
  | "idle"
  /** A tab, column or setting that the campaign should have is missing. */
  | "missing"
  /** The action is ruled out by a score at its minimum, an ending, or the limit on actions per turn. */
  | "barred"
  /** The order is valid, but someone with more permissions has to roll it. */
  | "waiting"
  /** A warning: the user can repeat the request to go ahead. */
  | "confirm"
  /** It is worded for a player's page, and gives nothing away. No other refusal's message may be sent to one. */
  | "for a player"
  /** Someone else holds the lock. */
  | "busy"
  /** The run is near Google's time limit. The next run resumes the work. */
  | "late";

/** Why something cannot be done, in one sentence for the user. Any other error is a bug or an outage. */
export class Refusal {
  constructor(
    readonly message: string,
    readonly code: RefusalCode = "invalid",
    readonly blamed?: Blamed,
  ) {}
}

export function refuse(message: string, code?: RefusalCode, blamed?: Blamed): never {
  throw new Refusal(message, code, blamed);
}

export function isRefusal(result: unknown, code: RefusalCode): result is Refusal & { code: typeof code } {
  return result instanceof Refusal && result.code === code;
}

/** Runs the work, returning a refusal instead of throwing it. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The reverse of `attempt`. */
export function orRefuse<T>(result: T | Refusal): T {
  if (result instanceof Refusal) throw result;
  return result;
}

/** The work's result, or undefined if it refuses. Use it when one faulty row must not stop the others. */
export function unlessRefused<T>(work: () => T): T | undefined {
  const result = attempt(work);
  return result instanceof Refusal ? undefined : result;
}

export function refusalsOf(checks: (() => unknown)[]): Refusal[] {
  return checks.map((check) => attempt(check)).filter((result): result is Refusal => result instanceof Refusal);
}

/** Memoizes a function of one object. A refusal is cached too, and thrown again on each call. */
export function oncePer<K extends object, T>(make: (key: K) => T): (key: K) => T {
  const made = new WeakMap<K, T | Refusal>();
  // Nearly every call is for the same rules as the one before, and comparing is several times faster than a lookup.
  let latestKey: K | undefined;
  let latest: T;
  return (key) => {
    if (key === latestKey) return latest;
    latest = orRefuse(made.get(key) ?? remember(made, key, () => attempt(() => make(key))));
    latestKey = key;
    return latest;
  };
}
