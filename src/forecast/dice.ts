import { scrambled } from "../common/hash.ts";
import { once, remember } from "../common/lists.ts";
import { quickDice } from "../dice/dice.ts";
import type { Dice } from "../dice/pool.ts";
import { ticketOf } from "../engine/turn/draw.ts";
import type { PlayKind, Session } from "../engine/turn/session.ts";

const KINDS: readonly PlayKind[] = ["roll", "event", "trigger", "clock", "sacrifice"];

/** Most triggers throw nothing, so the generator is made at the first throw. */
function lazyDice(seed: number): Dice {
  const dice = once(() => quickDice(seed));
  return (sides) => dice()(sides);
}

/**
 * The dice of one turn of one future. They are fixed, and owe nothing to the real ones. Each row has its own for each kind
 * of roll, so that a What if changes only what follows from it.
 */
export function diceOfTurn(future: number, turn: number): Pick<Session, "dice" | "diceFor"> {
  const seed = scrambled(scrambled(future, 0x5eed), turn);
  const streams = new Map<number, Dice>();
  return {
    dice: lazyDice(seed),
    diceFor(actor, kind) {
      const key = scrambled(ticketOf(actor), KINDS.indexOf(kind)) >> 2;
      return remember(streams, key, () => lazyDice(scrambled(seed, key)));
    },
  };
}
