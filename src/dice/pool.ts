import { last, total } from "../common/lists.ts";
import { mapPool, type PoolOf, type Relation } from "./amount.ts";
import type { Range } from "./range.ts";

/** Dice that are thrown together, with every number evaluated. */
export type Pool = PoolOf<number>;

/** Exploding dice stop where a longer run has less than this chance, in the roll as in the odds. */
const NEGLIGIBLE = 1e-9;

/** Rounds counts and sides down, to 0 at least, since they may come from a column that holds any number. */
export function wholePool(pool: Pool): Pool {
  const whole = (value: number): number => Math.max(0, Math.floor(value));
  const rounded = mapPool(pool, whole);
  rounded.hits = pool.hits;
  return rounded;
}

export function holds(relation: Relation, a: number, b: number): boolean {
  switch (relation) {
    case "<":
      return a < b;
    case "<=":
      return a <= b;
    case ">":
      return a > b;
    case ">=":
      return a >= b;
    case "=":
      return a === b;
    case "!=":
      return a !== b;
  }
}

/** What the die shows on a side, counted from 0 at the lowest. */
export function faceOn({ style }: Pool, side: number): number {
  if (style === "digits") return 10 * Math.floor(side / 6) + (side % 6) + 11;
  return side + (style === "fudge" ? -1 : 1);
}

/** What a kept die adds. */
export function faceValue({ hits }: Pool, face: number): number {
  if (!hits) return face;
  return holds(hits.relation, face, hits.than) ? 1 : face === hits.cancelledBy ? -1 : 0;
}

/** The least and most that a kept die could add. */
export function faceValueRange(pool: Pool): Range {
  const { hits, reroll, sides } = pool;
  if (hits) return [hits.cancelledBy === undefined ? 0 : -1, 1];
  const barred = reroll?.isOnce === false ? reroll.face : undefined;
  return [faceOn(pool, 0) + Number(barred === 1), faceOn(pool, sides - 1) - Number(barred === sides)];
}

/** How likely a die is to end on a side, relative to the other sides. */
export function weightOfSide({ reroll, sides }: Pool, side: number): number {
  if (!reroll || reroll.face > sides) return 1;
  const isRerolled = side + 1 === reroll.face;
  return reroll.isOnce ? (isRerolled ? 1 : sides + 1) : Number(!isRerolled);
}

/** Which dice count, as a slice of the faces sorted from highest to lowest. */
export function keptPlaces({ keep }: Pool, thrown: number): [from: number, to: number] {
  if (!keep) return [0, thrown];
  const count = Math.min(keep.count, thrown);
  const cut = keep.end === "highest" ? count : thrown - count;
  return (keep.end === "highest") === keep.drops ? [cut, thrown] : [0, cut];
}

/** The chance of each number of top faces, from none up, among exploding dice. */
export function explosionChances({ count, sides }: Pool): number[] {
  const chances = [((sides - 1) / sides) ** count];
  for (let rest = 1 - Number(chances[0]), tops = 1; rest > NEGLIGIBLE; tops++) {
    const chance = (Number(last(chances)) * (count + tops - 1)) / tops / sides;
    chances.push(chance);
    rest -= chance;
  }
  return chances;
}

/** One throw of the other sides has the same odds as throwing until the face is another. */
function secondFace({ sides }: Pool, { face, isOnce }: NonNullable<Pool["reroll"]>, dice: Dice): number {
  if (isOnce) return dice(sides);
  const other = dice(sides - 1);
  return other < face ? other : other + 1;
}

/** The faces that count. Any that were rerolled are added to `rerolled`. */
export function throwPool(pool: Pool, dice: Dice, rerolled: number[] = []): number[] {
  const { count, sides, style, reroll } = pool;
  const side = (): number => (style === "digits" ? 6 * (dice(6) - 1) + dice(6) : dice(sides)) - 1;
  const faces: number[] = [];
  const most = pool.explodes ? count + explosionChances(pool).length - 1 : count;
  for (let due = count; faces.length < due; ) {
    const face = faceOn(pool, side());
    if (face === reroll?.face) rerolled.push(face);
    faces.push(face === reroll?.face ? secondFace(pool, reroll, dice) : face);
    if (face === sides && due < most) due++;
  }
  return faces;
}

export function poolTotal(pool: Pool, faces: readonly number[]): number {
  const kept = pool.keep ? [...faces].sort((a, b) => b - a).slice(...keptPlaces(pool, faces.length)) : faces;
  return total(kept.map((face) => faceValue(pool, face)));
}

/** How many of the dice show the highest face thrown. */
export function matchesIn(faces: readonly number[]): number {
  const highest = Math.max(...faces);
  return faces.filter((face) => face === highest).length;
}

/** Whether a real throw of this pool could show these faces. */
export function canShow(pool: Pool, faces: readonly number[]): boolean {
  const [lowest, highest] = [faceOn(pool, 0), faceOn(pool, pool.sides - 1)];
  const isFace = (face: number): boolean =>
    face >= lowest &&
    face <= highest &&
    (pool.style === "digits" ? face % 10 >= 1 && face % 10 <= 6 : weightOfSide(pool, face - 1) > 0);
  const added = pool.explodes ? faces.filter((face) => face === highest).length : 0;
  return faces.every(isFace) && faces.length === pool.count + added;
}

export function poolRange(pool: Pool): Range {
  const keptOf = (thrown: number): number => {
    const places = keptPlaces(pool, thrown);
    return places[1] - places[0];
  };
  const fewest = keptOf(pool.count);
  const most = pool.explodes ? keptOf(pool.count + explosionChances(pool).length - 1) : fewest;
  const face = faceValueRange(pool);
  return [Math.min(fewest * face[0], most * face[0]) + 0, Math.max(fewest * face[1], most * face[1]) + 0];
}

export function poolText({ count, sides, style, explodes, reroll, keep, hits }: Pool): string {
  const die = style ? { digits: "66", fudge: "F" }[style] : sides;
  const again = reroll ? `${reroll.isOnce ? "ro" : "r"}${reroll.face}` : "";
  const kept = keep ? ` ${keep.drops ? "drop" : "keep"} ${keep.end}${keep.count === 1 ? "" : ` ${keep.count}`}` : "";
  const cancel = hits?.cancelledBy === undefined ? "" : `f${hits.cancelledBy}`;
  const counted = hits ? `${kept}${hits.relation}${hits.than}${cancel}` : "";
  return `${count}d${die}${again}${counted}${explodes ? "!" : ""}${hits ? "" : kept}`;
}

/** Throws one die. */
export type Dice = (sides: number) => number;
