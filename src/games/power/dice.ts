import { once, total } from "../../common/lists.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import { combined, type Distribution } from "../../dice/distribution.ts";

/** Longer runs of sixes have a chance below 1e-18, which is lost in double precision. */
const MOST_SIXES = 23;

export interface DiceOptions {
  fortune: boolean;
  /** The total of real dice, typed into Die. */
  typed?: number;
}

/**
 * One open-ended d6 minus another, plus a third for Fortune. `flag` notes double ones or sixes for the GM, and has no
 * effect.
 */
export function throwDice(
  recorder: DiceRecorder,
  { fortune, typed }: DiceOptions,
  whose = "",
): { result: number; flag?: string } {
  if (typed !== undefined)
    return { result: total(recorder.typed([typed], `${whose}dice${fortune ? " with Fortune" : ""}`)) };
  const plus = recorder.openEnded(6, `${whose}+d6`);
  const minus = recorder.openEnded(6, `${whose}-d6`);
  const extra = fortune ? recorder.openEnded(6, `${whose}Fortune d6`) : [];
  const double = plus[0] === minus[0] && { 1: "ones", 6: "sixes" }[plus[0] as number];
  return { result: total(plus) - total(minus) + total(extra), flag: double ? `${whose}double ${double}` : undefined };
}

function openEnded(): Distribution {
  const runs = Array.from({ length: MOST_SIXES + 1 }, (_, sixes) => sixes);
  return new Map(
    runs.flatMap((sixes) => [1, 2, 3, 4, 5].map((face) => [6 * sixes + face, 6 ** -(sixes + 1)] as const)),
  );
}

const plain = once(() => combined(openEnded(), openEnded(), (plus, minus) => plus - minus));
const withFortune = once(() => combined(plain(), openEnded(), (dice, extra) => dice + extra));

export function diceDistribution(fortune: boolean): Distribution {
  return fortune ? withFortune() : plain();
}
