import type { PoolOf } from "../../dice/amount.ts";
import { constant, evaluate, hasDice, mapPool, named, operation, partsOf, termsOf } from "../../dice/amount.ts";
import type { Pool } from "../../dice/pool.ts";
import { poolText, wholePool } from "../../dice/pool.ts";
import type { Outcome } from "../model/outcomes.ts";
import type { Bindings, Expression, Variable } from "./bindings.ts";
import type { Values } from "./slots.ts";
import type { World } from "./weigh.ts";

const NATURAL: Expression = named({ kind: "value", name: "Natural" });

/** A check's Dice, taken apart for one roll. */
export interface CheckDice {
  /** The first dice written. What they come to is the Natural. */
  pool?: Pool;
  /** The whole amount, with Natural in their place. */
  rest: Expression;
  /** The terms of `rest`, if Natural is simply one of them, as in `d20 + Score`. */
  addends?: { term: Expression; sign: number }[];
}

/** One way that a check can come out. Its values include Natural, Total and the rest. */
export interface CheckResult extends World {
  outcome: Outcome;
}

export function fixPool(bindings: Bindings, pool: PoolOf<Expression>, values: Values): Pool {
  return wholePool(mapPool(pool, (part) => bindings.numberOf(part, values)));
}

/** Also decides each `if` that does not depend on dice, since the first dice may be in either branch. */
export function splitFirstDice(bindings: Bindings, amount: Expression): CheckDice {
  let pool: Pool | undefined;
  const rest = evaluate<Expression, Variable>(amount, {
    number: constant,
    name: named,
    operation,
    dice(parts) {
      if (pool) return { kind: "dice", ...parts };
      pool = fixPool(bindings, parts, bindings.slots.values);
      return NATURAL;
    },
    choose(test, yes, no) {
      if (hasDice(test) || partsOf(test).includes(NATURAL)) return { kind: "if", test, yes: yes(), no: no() };
      return bindings.numberOf(test) ? yes() : no();
    },
  });
  const terms = termsOf(rest);
  return { pool, rest, addends: terms.some(({ term, sign }) => sign > 0 && term === NATURAL) ? terms : undefined };
}

/** `d20`, or `3d6 keep highest`. */
export function poolLabel(pool: Pool | undefined): string {
  return pool ? poolText(pool).replace(/^1d/, "d") : "no dice";
}
