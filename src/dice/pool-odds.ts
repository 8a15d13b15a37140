import { remember, total } from "../common/lists.ts";
import type { Budget } from "./budget.ts";
import { addChance, type Distribution, mapped, sumOfDice } from "./distribution.ts";
import { explosionChances, faceOn, faceValue, faceValueRange, keptPlaces, type Pool, weightOfSide } from "./pool.ts";

/** Scales the budget: a step on a typed array is much cheaper than one that combines distributions. */
const ARRAY_STEPS_PER_STEP = 10;

/** The chance of each sum, from 0 up. */
type Sums = Float64Array;

/** The chance that 0, 1, 2... of this many dice show a face that each shows with chance `p`. */
function binomial(dice: number, p: number): number[] {
  if (p === 1) return Array.from({ length: dice + 1 }, (_, count) => Number(count === dice));
  const chances = [(1 - p) ** dice];
  for (let count = 1; count <= dice; count++)
    chances.push((Number(chances[count - 1]) * (dice - count + 1) * p) / count / (1 - p));
  return chances;
}

/**
 * Dynamic programming over faces, from the highest down, branching on how many dice show each. The state is only how
 * many dice are placed and the sum of those kept, so individual rolls are never enumerated.
 * `tops` extra dice are known to show the top face. The result is keyed by Matches, or by 0 without `withMatches`.
 */
function faceByFace(pool: Pool, tops: number, withMatches: boolean, budget: Budget): Map<number, Distribution> {
  const thrown = pool.count + tops;
  const [from, to] = keptPlaces(pool, thrown);
  const free = pool.explodes ? pool.sides - 1 : pool.sides;
  // Offset sums by the smallest possible total, so that they can index an array.
  const [least, most] = faceValueRange(pool);
  const step = (side: number): number => faceValue(pool, faceOn(pool, side)) - least;
  const width = (to - from) * (most - least) + 1;
  const open = Math.max(1, to - tops);
  budget.spend((free * open * pool.count * width * (withMatches ? pool.count : 1)) / ARRAY_STEPS_PER_STEP ** 2 + free);
  const keptOf = (placed: number, more: number): number =>
    Math.max(0, Math.min(placed + more, to) - Math.max(placed, from));

  /** Keyed by Matches, then by dice placed. States past the last kept die are merged, since the rest don't matter. */
  let states = new Map<number, Map<number, Sums>>();
  const sumsAt = (matches: number, placed: number): Sums =>
    remember(
      remember(states, matches, () => new Map<number, Sums>()),
      placed > 0 && placed >= to ? thrown : placed,
      () => new Float64Array(width),
    );
  sumsAt(withMatches ? tops : 0, tops)[keptOf(0, tops) * step(pool.sides - 1)] = 1;

  const weights = Array.from({ length: free }, (_, side) => weightOfSide(pool, side));
  let weightLeft = total(weights);
  for (let side = free - 1; side >= 0; side--) {
    const weight = weights[side] as number;
    if (weight === 0) continue;
    const chanceOfSide = weight / weightLeft;
    weightLeft -= weight;
    const before = states;
    states = new Map();
    for (const [matches, byPlaced] of before) {
      for (const [placed, sums] of byPlaced) {
        const reach = keptOf(0, placed) * (most - least);
        binomial(thrown - placed, chanceOfSide).forEach((chance, count) => {
          if (chance === 0) return;
          const next = sumsAt(withMatches && placed === 0 ? count : matches, placed + count);
          const added = keptOf(placed, count) * step(side);
          for (let sum = 0; sum <= reach; sum++)
            next[sum + added] = (next[sum + added] as number) + (sums[sum] as number) * chance;
        });
      }
    }
  }
  const distribution = (sums: Sums = new Float64Array()): Distribution =>
    new Map([...sums].flatMap((chance, sum) => (chance > 0 ? [[sum + least * (to - from), chance] as const] : [])));
  return new Map([...states].map(([matches, byPlaced]) => [matches, distribution(byPlaced.get(thrown))]));
}

/** Dice that are all kept and added up. */
function plainSum({ count, sides }: Pool, budget: Budget): Distribution {
  budget.spend(count * sides * (1 + count / ARRAY_STEPS_PER_STEP) + 1);
  return sumOfDice(count, sides);
}

/**
 * A pool's exact distribution, keyed by Matches if requested. Each exploding die ends on a face below the top, so an
 * exploding pool is some number of top faces plus `count` dice without that face.
 */
export function poolChances(pool: Pool, withMatches: boolean, budget: Budget): Map<number, Distribution> {
  const isPlain = !withMatches && !pool.keep && !pool.hits && !pool.style && !pool.reroll;
  if (!pool.explodes)
    return isPlain ? new Map([[0, plainSum(pool, budget)]]) : faceByFace(pool, 0, withMatches, budget);

  const rest = isPlain && plainSum({ ...pool, sides: pool.sides - 1 }, budget);
  const result = new Map<number, Distribution>();
  explosionChances(pool).forEach((p, tops) => {
    const parts = rest
      ? new Map([[0, mapped(rest, (sum) => sum + tops * pool.sides)]])
      : faceByFace(pool, tops, withMatches, budget);
    for (const [matches, values] of parts) {
      budget.spend(values.size);
      const into = remember(result, matches, (): Distribution => new Map());
      for (const [value, q] of values) addChance(into, value, p * q);
    }
  });
  return result;
}
