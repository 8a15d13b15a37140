import { LIMITS } from "../../common/limits.ts";
import { last, total } from "../../common/lists.ts";
import { grouped, listed, rounded } from "../../common/text.ts";
import { constant, named, onlyCompares, operation, substituted, termsOf } from "../../dice/amount.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import { certain, everyChoice } from "../../dice/distribution.ts";
import { matchesIn, poolRange, poolTotal } from "../../dice/pool.ts";
import { poolChances } from "../../dice/pool-odds.ts";
import type { Range } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import { CHECK_VALUES } from "../language/syntax.ts";
import type { Use } from "../language/vocabulary.ts";
import type { Outcome } from "../model/outcomes.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { WrittenAmount } from "../model/rule.ts";
import type { Bindings, Expression, Ranges, Variable } from "./bindings.ts";
import { isValue } from "./bindings.ts";
import type { CheckDice, CheckResult } from "./check-dice.ts";
import { poolLabel, splitFirstDice } from "./check-dice.ts";
import type { CheckTerms } from "./check-terms.ts";
import type { ShownCheck, Thrown } from "./check-text.ts";
import type { Values } from "./slots.ts";
import { VALUE_SLOT } from "./slots.ts";
import type { TypedDie } from "./typed-die.ts";
import { readDie } from "./typed-die.ts";

const RESULTS_STEPS = 400_000;

export interface RolledCheck extends Thrown {
  outcome: Outcome;
}

function setTotals(values: Values, sum: number, dc: number): void {
  values[VALUE_SLOT.Total] = sum;
  values[VALUE_SLOT.DC] = dc;
  values[VALUE_SLOT.Margin] = sum - dc;
}

/** A check for one actor. The constructor refuses whatever could go wrong with any roll of its dice. */
export class PreparedCheck implements ShownCheck {
  readonly field: Field;
  readonly dice: CheckDice;
  /** The least and most of each of its values, by slot. */
  readonly ranges: Ranges;
  private readonly against: Expression;
  private readonly cases: { outcome: Outcome; tests: Expression[]; field: Field }[];
  private readonly typed: TypedDie | undefined;

  constructor(
    readonly bindings: Bindings,
    written: WrittenAmount,
    private readonly uses: ReadonlySet<Use>,
    readonly terms: CheckTerms,
  ) {
    const { scoreDice, dc } = terms;
    const score = total(terms.score.map(({ value }) => value));
    bindings.slots.values[VALUE_SLOT.Score] = score;
    this.field = written.field;
    const loaded = bindings.load(written.amount);
    const withScoreDice =
      (dice: Expression) =>
      (name: Variable): Expression =>
        isValue(named(name), "Score") ? operation("+", dice, named(name)) : named(name);
    const amount = scoreDice ? substituted(loaded, withScoreDice(scoreDice)) : loaded;
    this.cases = outcomesOf(bindings.rules).cases.map(({ outcome, tests, field }) => ({
      outcome,
      tests: tests.map((test) => bindings.load(test)),
      field,
    }));
    this.against = typeof dc === "object" ? dc.amount : constant(dc ?? 0);

    const totals = bindings.rangeOf(amount, written.field.fail);
    const dcs = bindings.rangeOf(this.against, (typeof dc === "object" ? dc : written).field.fail);
    this.dice = splitFirstDice(bindings, amount);
    const { pool } = this.dice;
    if (pool && uses.has("Matches") && pool.count > LIMITS.pool)
      written.field.refuse(`makes a pool of ${grouped(pool.count)} dice, and the limit is ${LIMITS.pool}: use fewer.`);
    const ranges: Record<(typeof CHECK_VALUES)[number], Range> = {
      Score: [score, score],
      Natural: pool ? poolRange(pool) : [0, 0],
      Total: totals,
      DC: dcs,
      Margin: [totals[0] - dcs[1], totals[1] - dcs[0]],
      Matches: [0, pool?.explodes ? LIMITS.dice : (pool?.count ?? 0)],
    };
    this.ranges = CHECK_VALUES.map((name) => ranges[name]);
    this.checkOutcomes();
    this.typed = readDie(terms.die, pool, uses, () => this.results());
  }

  /** Every way that it can come out, or nothing if there are too many to work out. */
  results(shared?: Budget): CheckResult[] | undefined {
    const { bindings } = this;
    const { pool, rest } = this.dice;
    return unlessTooLarge(() => {
      const budget = new Budget(RESULTS_STEPS, shared);
      const against = bindings.chancesOf(this.against, bindings.slots.values, budget);
      const pools = pool ? poolChances(pool, this.uses.has("Matches"), budget) : new Map([[0, certain(0)]]);
      const found: CheckResult[] = [];
      for (const [matches, naturals] of pools) {
        for (const [natural, p] of naturals) {
          const thrown = this.valuesWith(natural, matches);
          const sums = bindings.chancesOf(rest, thrown, budget);
          budget.spend(sums.size * against.size * this.cases.length);
          for (const [[sum = 0, dc = 0], q] of everyChoice([sums, against])) {
            const values = thrown.slice();
            setTotals(values, sum, dc);
            found.push({ values, chance: p * q, outcome: this.outcomeOf(values) });
          }
        }
      }
      return found;
    });
  }

  /** Equal for two checks of one rule only if they have the same results. */
  signature(): string {
    const { bindings, dice, against, cases } = this;
    const isRolled = (name: Variable): boolean =>
      name.kind === "value" && name.name !== "Score" && CHECK_VALUES.some((each) => each === name.name);
    const fixed = (amount: Expression): Expression =>
      substituted(amount, (name) => (isRolled(name) ? named(name) : constant(bindings.numberOf(named(name)))));
    return JSON.stringify([dice.pool, fixed(dice.rest), fixed(against), cases.map(({ tests }) => tests.map(fixed))]);
  }

  roll(recorder: DiceRecorder): RolledCheck {
    const { bindings, typed } = this;
    const { pool, rest, addends } = this.dice;
    const faces = typed
      ? recorder.typed(typed.faces, poolLabel(pool))
      : pool
        ? recorder.pool(pool, poolLabel(pool))
        : [];
    const values = this.valuesWith(
      typed?.natural ?? (pool ? poolTotal(pool, faces) : 0),
      typed?.matches ?? matchesIn(faces),
    );
    const added = (addends ?? []).map(({ term, sign }) => sign * bindings.numberOf(term, values, recorder));
    const sum = addends ? rounded(total(added)) : bindings.numberOf(rest, values, recorder);
    const against = termsOf(this.against).map(
      ({ term, sign }) => sign * bindings.numberOf(term, values, recorder, "against "),
    );
    setTotals(values, sum, total(against));
    return { outcome: this.outcomeOf(values), values, added, against };
  }

  private valuesWith(natural: number, matches: number): Values {
    const values = this.bindings.slots.values.slice();
    values[VALUE_SLOT.Natural] = natural;
    values[VALUE_SLOT.Matches] = matches;
    return values;
  }

  /** Refuses unless every roll has an outcome. That is certain if the last When is blank, so no rolls need be tried. */
  private checkOutcomes(): void {
    const { bindings, cases, ranges } = this;
    for (const { tests, field } of cases)
      for (const test of tests) if (!onlyCompares(test)) bindings.rangeOf(test, field.fail, undefined, ranges);
    const final = last(cases);
    if (final?.tests.length && !this.results())
      final.field.refuse(
        "cannot be checked against every fall of so many dice: clear it, so that its row takes the rest.",
      );
  }

  private outcomeOf(values: Values): Outcome {
    const found = this.cases.find(({ tests }) => tests.every((test) => this.bindings.numberOf(test, values)));
    if (found) return found.outcome;
    const roll = CHECK_VALUES.filter((name) => this.uses.has(name)).map(
      (name) => `${name} ${values[VALUE_SLOT[name]]}`,
    );
    const { field } = last(this.cases) as { field: Field };
    return field.refuse(
      `leaves a roll with no outcome (${listed(roll)}): clear this When, so that its row takes the rest.`,
    );
  }
}
