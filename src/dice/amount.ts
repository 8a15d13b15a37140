export const RELATIONS = [">=", "<=", "!=", ">", "<", "="] as const;
export type Relation = (typeof RELATIONS)[number];
/** `/` rounds down, and `/up` rounds up. */
export type Operator = "+" | "-" | "*" | "/" | "/up" | "max" | "min" | Relation;

/** Dice that are thrown together. `N` is the type of their numbers: an amount as written, or its value. */
export interface PoolOf<N> {
  count: N;
  sides: N;
  /** `d66` is two d6 read as digits, and `dF` shows -1, 0 or +1. */
  style?: "digits" | "fudge";
  /** Each top face adds a die. */
  explodes?: true;
  /** A die that shows this face is thrown again: once, or until it shows another. */
  reroll?: { face: number; isOnce: boolean };
  keep?: { end: "highest" | "lowest"; drops: boolean; count: N };
  /** Counts the dice that pass, in place of adding them up. Any other that shows `cancelledBy` counts -1. */
  hits?: { relation: Relation; than: N; cancelledBy?: number };
}

export type DiceTerm<Name> = { kind: "dice" } & PoolOf<Amount<Name>>;

/**
 * Dice notation with arithmetic and names, such as `Level*(1d4-1)*10`. A test is an amount too: 1 if it holds, else 0.
 * `Name` is whatever the caller resolves names to.
 */
export type Amount<Name> =
  | { kind: "number"; value: number }
  | { kind: "name"; name: Name }
  | DiceTerm<Name>
  | { kind: "operation"; operator: Operator; left: Amount<Name>; right: Amount<Name> }
  | { kind: "if"; test: Amount<Name>; yes: Amount<Name>; no: Amount<Name> };

export function constant(value: number): Amount<never> {
  return { kind: "number", value };
}

export function named<Name>(name: Name): Amount<Name> {
  return { kind: "name", name };
}

export function operation<Name>(operator: Operator, left: Amount<Name>, right: Amount<Name>): Amount<Name> {
  return { kind: "operation", operator, left, right };
}

export function negated<Name>(test: Amount<Name>): Amount<Name> {
  return operation("=", test, constant(0));
}

/** 1 if every test holds. Later tests are evaluated only if the earlier ones hold. */
export function allOf<Name>([test = constant(1), ...rest]: readonly Amount<Name>[]): Amount<Name> {
  return rest.length === 0 ? test : { kind: "if", test, yes: allOf(rest), no: constant(0) };
}

export function sumOf<Name>(amounts: readonly Amount<Name>[]): Amount<Name> {
  return amounts.length === 0 ? constant(0) : amounts.reduce((sum, amount) => operation("+", sum, amount));
}

export function mapPool<A, B>(pool: PoolOf<A>, change: (part: A) => B): PoolOf<B> {
  const { count, sides, style, explodes, reroll, keep, hits } = pool;
  return {
    count: change(count),
    sides: change(sides),
    style,
    explodes,
    reroll,
    keep: keep && { ...keep, count: change(keep.count) },
    hits: hits && { ...hits, than: change(hits.than) },
  };
}

export function numbersOfPool<N>({ count, sides, keep, hits }: PoolOf<N>): N[] {
  const numbers = [count, sides];
  if (keep) numbers.push(keep.count);
  if (hits) numbers.push(hits.than);
  return numbers;
}

/** One way to evaluate an amount: as a roll, a range or exact odds. All three walk the same tree, so they agree. */
export interface Arithmetic<T, Name> {
  number(value: number): T;
  name(name: Name): T;
  dice(pool: PoolOf<T>): T;
  operation(operator: Operator, left: T, right: T): T;
  /** The branches are lazy, so that only the one taken throws dice. */
  choose(test: T, yes: () => T, no: () => T): T;
}

export function evaluate<T, Name>(amount: Amount<Name>, arithmetic: Arithmetic<T, Name>): T {
  switch (amount.kind) {
    case "number":
      return arithmetic.number(amount.value);
    case "name":
      return arithmetic.name(amount.name);
    case "dice":
      return arithmetic.dice(mapPool(amount, (part) => evaluate(part, arithmetic)));
    case "operation":
      return arithmetic.operation(
        amount.operator,
        evaluate(amount.left, arithmetic),
        evaluate(amount.right, arithmetic),
      );
    case "if":
      return arithmetic.choose(
        evaluate(amount.test, arithmetic),
        () => evaluate(amount.yes, arithmetic),
        () => evaluate(amount.no, arithmetic),
      );
  }
}

/** The same amount, with something else in place of each name. */
export function substituted<A, B>(amount: Amount<A>, replace: (name: A) => Amount<B>): Amount<B> {
  return evaluate<Amount<B>, A>(amount, {
    number: constant,
    name: replace,
    dice: (pool) => ({ kind: "dice", ...pool }),
    operation,
    choose: (test, yes, no) => ({ kind: "if", test, yes: yes(), no: no() }),
  });
}

/** The amount and everything inside it, in the order written. */
export function partsOf<Name>(amount: Amount<Name>, found: Amount<Name>[] = []): Amount<Name>[] {
  found.push(amount);
  if (amount.kind === "dice") for (const part of numbersOfPool(amount)) partsOf(part, found);
  if (amount.kind === "operation") for (const part of [amount.left, amount.right]) partsOf(part, found);
  if (amount.kind === "if") for (const part of [amount.test, amount.yes, amount.no]) partsOf(part, found);
  return found;
}

export function namesIn<Name>(amount: Amount<Name>): Name[] {
  const names: Name[] = [];
  for (const part of partsOf(amount)) if (part.kind === "name") names.push(part.name);
  return names;
}

export function hasDice(amount: Amount<unknown>): boolean {
  if (amount.kind === "operation") return hasDice(amount.left) || hasDice(amount.right);
  if (amount.kind === "if") return hasDice(amount.test) || hasDice(amount.yes) || hasDice(amount.no);
  return amount.kind === "dice";
}

/** Whether it only compares names and numbers. That can never be impossible, so it needs no range worked out first. */
export function onlyCompares(amount: Amount<unknown>): boolean {
  if (amount.kind === "operation")
    return RELATIONS.includes(amount.operator as Relation) && onlyCompares(amount.left) && onlyCompares(amount.right);
  if (amount.kind === "if") return onlyCompares(amount.test) && onlyCompares(amount.yes) && onlyCompares(amount.no);
  return amount.kind !== "dice";
}

/** What is added up in `a + b - c`: each term, with its sign. */
export function termsOf<Name>(amount: Amount<Name>, sign = 1): { term: Amount<Name>; sign: number }[] {
  if (amount.kind !== "operation" || (amount.operator !== "+" && amount.operator !== "-"))
    return [{ term: amount, sign }];
  return [...termsOf(amount.left, sign), ...termsOf(amount.right, amount.operator === "+" ? sign : -sign)];
}
