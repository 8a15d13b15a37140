import { LIMITS } from "../common/limits.ts";
import { grouped, rounded } from "../common/text.ts";
import type { Amount } from "./amount.ts";
import {
  type Arithmetic,
  evaluate,
  mapPool,
  numbersOfPool,
  type Operator,
  type PoolOf,
  RELATIONS,
  type Relation,
} from "./amount.ts";
import type { Budget } from "./budget.ts";
import type { DiceRecorder } from "./dice.ts";
import { certain, combined, type Distribution, everyChoice, mixed } from "./distribution.ts";
import { holds, type Pool, poolRange, poolText, poolTotal, wholePool } from "./pool.ts";
import { poolChances } from "./pool-odds.ts";
import { type Range, spanOf } from "./range.ts";
import type { Fail } from "./tokens.ts";

function isRelation(operator: Operator): operator is Relation {
  return RELATIONS.includes(operator as Relation);
}

function operate(operator: Operator, a: number, b: number): number {
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return Math.floor(rounded(a / b, 9));
    case "/up":
      return Math.ceil(rounded(a / b, 9)) + 0;
    case "max":
      return Math.max(a, b);
    case "min":
      return Math.min(a, b);
    default:
      return Number(holds(operator, a, b));
  }
}

function operateOnRanges(operator: Operator, left: Range, right: Range): Range {
  const first = operate(operator, left[0], right[0]);
  if (left[0] === left[1] && right[0] === right[1]) return [first, first];
  const corners = [
    first,
    operate(operator, left[0], right[1]),
    operate(operator, left[1], right[0]),
    operate(operator, left[1], right[1]),
  ];
  // Ranges that overlap can be equal somewhere between their ends.
  if (isRelation(operator) && left[0] <= right[1] && right[0] <= left[1]) corners.push(operate(operator, 0, 0));
  return spanOf(corners);
}

/** With no recorder, the amount must have no dice. This and `Bounding` are classes since a turn makes them by the thousand. */
export class Rolling<Name> implements Arithmetic<number, Name> {
  constructor(
    readonly name: (name: Name) => number,
    private readonly recorder?: DiceRecorder,
    private readonly whose = "",
  ) {}

  number(value: number): number {
    return value;
  }

  dice(written: Pool): number {
    const pool = wholePool(written);
    return poolTotal(pool, (this.recorder as DiceRecorder).pool(pool, this.whose + poolText(pool)));
  }

  operation(operator: Operator, left: number, right: number): number {
    return operate(operator, left, right);
  }

  choose(test: number, yes: () => number, no: () => number): number {
    return test ? yes() : no();
  }
}

/** Every pool that results from fixing each of its numbers, with its chance. */
function poolsAmong(pool: PoolOf<Distribution>): [Pool, number][] {
  const parts: Distribution[] = [];
  const places = mapPool(pool, (part) => parts.push(part) - 1);
  return everyChoice(parts).map(([values, chance]) => [wholePool(mapPool(places, (n) => Number(values[n]))), chance]);
}

/** The two ends of a range, as choices whose chances mean nothing. */
function endsOf(range: Range): Distribution {
  return new Map(range.map((value) => [value, 1]));
}

/** Evaluates to the least and most possible, and fails on anything that some roll would make impossible. */
export class Bounding<Name> implements Arithmetic<Range, Name> {
  /** The most dice that the amounts so far could throw. */
  thrown = 0;

  constructor(
    readonly name: (name: Name) => Range,
    private readonly fail: Fail,
  ) {}

  number(value: number): Range {
    return [value, value];
  }

  dice(pool: PoolOf<Range>): Range {
    const { fail } = this;
    this.thrown += Math.max(0, Math.floor(pool.count[1]));
    if (this.thrown > LIMITS.dice) fail(`could throw more than ${grouped(LIMITS.dice)} dice in one roll: use fewer.`);
    const fewest = pool.explodes || pool.reroll ? 2 : 1;
    if (pool.sides[0] < fewest || pool.sides[1] > LIMITS.dieSides) {
      fail(`could throw a die that cannot exist: give it from ${fewest} to ${grouped(LIMITS.dieSides)} sides.`);
    }
    if ((pool.keep || pool.hits || pool.explodes || pool.reroll || pool.style) && pool.count[1] > LIMITS.pool) {
      fail(`could make a pool of ${grouped(pool.count[1])} dice, and the limit is ${LIMITS.pool}: use fewer.`);
    }
    if (numbersOfPool(pool).every((range) => range[0] === range[1]))
      return poolRange(wholePool(mapPool(pool, (range) => range[0])));
    return spanOf(poolsAmong(mapPool(pool, endsOf)).flatMap(([each]) => poolRange(each)));
  }

  operation(operator: Operator, left: Range, right: Range): Range {
    const divides = operator === "/" || operator === "/up";
    if (divides && right[0] <= 0 && right[1] >= 0) this.fail("could divide by 0: change what it divides by.");
    const range = operateOnRanges(operator, left, right);
    if (Math.max(-range[0], range[1]) > LIMITS.number) {
      this.fail(`could come to more than ${grouped(LIMITS.number)}: use smaller numbers.`);
    }
    return range;
  }

  choose(test: Range, yes: () => Range, no: () => Range): Range {
    return test[0] ? yes() : test[1] ? spanOf([...yes(), ...no()]) : no();
  }
}

/** Evaluates to the exact chance of each value. */
export function weighing<Name>(read: (name: Name) => number, budget: Budget): Arithmetic<Distribution, Name> {
  return {
    number: certain,
    name: (name) => certain(read(name)),
    dice: (pool) => mixed(poolsAmong(pool).map(([each, p]) => [poolChances(each, false, budget).get(0), p])),
    operation(operator, left, right) {
      budget.spend(left.size * right.size);
      return combined(left, right, (a, b) => operate(operator, a, b));
    },
    choose: (test, yes, no) => mixed([...test].map(([isSo, p]) => [isSo ? yes() : no(), p])),
  };
}

/** Rolls an amount that has no names. `whose` starts the dice's label in the Log. */
export function rollDice(amount: Amount<never>, recorder: DiceRecorder, whose?: string): number {
  return evaluate(amount, new Rolling(() => 0, recorder, whose));
}
