import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { digest, scrambled } from "../common/hash.ts";
import { total } from "../common/lists.ts";
import type { Dice } from "./pool.ts";
import { type Pool, throwPool } from "./pool.ts";

/** Dice that were thrown together, as the Log keeps them. */
export interface Throw {
  label: string;
  faces: number[];
  /** Rolled at the table and typed into Die. */
  typed?: true;
}

/** The seed is hashed because neighbouring seeds would give neighbouring first rolls. */
export function seededDice(seed: string): Dice {
  const bytes = digest(seed);
  const wordAt = (at: number): number => [3, 2, 1, 0].reduce((word, n) => (word << 8) | Number(bytes[at + n]), 0);
  return diceFromState([0, 4, 8, 12].map(wordAt));
}

/** For dice that decide nothing real, and are wanted by the thousand: it is far quicker to start than `seededDice`. */
export function quickDice(seed: number): Dice {
  return diceFromState([scrambled(seed, 1), scrambled(seed, 2), scrambled(seed, 3), scrambled(seed, 4)]);
}

function diceFromState(state: number[]): Dice {
  const generator = xoroshiro128plusFromState(state);
  return (sides) => uniformInt(generator, 1, sides);
}

/** Throws dice and records every face. */
export class DiceRecorder {
  readonly throws: Throw[] = [];

  constructor(private readonly dice: Dice) {}

  pool(pool: Pool, label: string): number[] {
    const rerolled: number[] = [];
    const faces = throwPool(pool, this.dice, rerolled);
    if (faces.length > 0) this.throws.push({ label, faces });
    if (rerolled.length > 0) this.throws.push({ label: "rerolled", faces: rerolled });
    return faces;
  }

  /** Picks a number from 1 to `count`. */
  pick(count: number, label = `1d${count}`): number {
    return total(this.pool({ count: 1, sides: count }, label));
  }

  /** A die whose highest face is thrown again and added. */
  openEnded(sides: number, label: string): number[] {
    const faces = [this.dice(sides)];
    while (faces[faces.length - 1] === sides) faces.push(this.dice(sides));
    this.throws.push({ label, faces });
    return faces;
  }

  typed(faces: number[], label: string): number[] {
    this.throws.push({ label, faces, typed: true });
    return faces;
  }
}
