import { LIMITS } from "../../common/limits.ts";
import { last, nonEmpty, total } from "../../common/lists.ts";
import { grouped, listed, rounded } from "../../common/text.ts";
import {
  type Amount,
  constant,
  evaluate,
  hasDice,
  mapPool,
  named,
  namesIn,
  operation,
  partsOf,
  substituted,
  termsOf,
} from "../../dice/amount.ts";
import { weighing } from "../../dice/arithmetic.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import { certain, type Distribution, everyChoice } from "../../dice/distribution.ts";
import { matchesIn, type Pool, poolRange, poolText, poolTotal, wholePool } from "../../dice/pool.ts";
import { poolChances } from "../../dice/pool-odds.ts";
import type { Range } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import { CHECK_VALUES } from "../language/syntax.ts";
import type { Use } from "../language/vocabulary.ts";
import type { Modifier } from "../model/modifier.ts";
import type { Outcome } from "../model/outcomes.ts";
import type { Written } from "../model/rule.ts";
import {
  type Bindings,
  type Bound,
  fromSlot,
  rangeOf,
  slotsIn,
  type Values,
  type Variable,
  worth,
} from "./bindings.ts";
import type { Odds } from "./prepared-roll.ts";
import type { Check } from "./result.ts";
import { readDie } from "./typed-die.ts";
import type { World } from "./weigh.ts";

const FALLS_STEPS = 400_000;

/** What a check is rolled with. */
export interface CheckTerms {
  /** The score first, then the GM's modifier and each bonus. */
  score: Modifier[];
  /** The dice in the rolled column, where it holds dice in place of a number. */
  scoreDice?: Amount<never>;
  /** A number, or the Against to work it out from. Absent if nothing reads it. */
  dc?: number | { amount: Bound; field: Field };
  /** Dice rolled at the table. */
  die: Field;
}

/** One way that the check can come out. Its values include Natural, Total and the rest. */
export interface CheckResult extends World {
  outcome: Outcome;
}

export interface ReadyCheck {
  shown: NonNullable<Odds["check"]>;
  /** The least and most of each of its values. */
  ranges: Map<string, Range>;
  /** Every way that it can come out, or nothing if there are too many to work out. */
  falls(budget?: Budget): CheckResult[] | undefined;
  roll(recorder: DiceRecorder): { outcome: Outcome; values: Values; check: Check };
}

function isSlot(amount: Bound, slot: string): boolean {
  return amount.kind === "name" && amount.name.slots[0] === slot;
}

/** The first dice written, and the amount with Natural in their place. Each `if` that can be settled now is. */
function splitFirstDice(amount: Bound, values: Values): { pool?: Pool; rest: Bound } {
  let pool: Pool | undefined;
  const rest = evaluate<Bound, Variable>(amount, {
    number: constant,
    name: named,
    operation,
    dice(parts) {
      if (pool) return { kind: "dice", ...parts };
      pool = wholePool(mapPool(parts, (part) => worth(part, values)));
      return named(fromSlot("Natural"));
    },
    choose(test, yes, no) {
      if (hasDice(test) || slotsIn(test).includes("Natural")) return { kind: "if", test, yes: yes(), no: no() };
      return worth(test, values) ? yes() : no();
    },
  });
  return { pool, rest };
}

/** What to call one term of a sum. A plain number goes without saying. */
function termLabel(term: Bound, values: Values): string | undefined {
  if (term.kind === "dice" && !partsOf(term).slice(1).some(hasDice))
    return poolText(wholePool(mapPool(term, (part) => worth(part, values))));
  if (term.kind === "name") return term.name.label;
  return hasDice(term) ? "dice" : namesIn(term).find(({ label }) => label)?.label;
}

/** `10 + 3 (Rats' Recon)`. Dice that have not been rolled stand as they are written. */
function termsText(amount: Bound, values: Values, rolled: readonly number[] = []): string {
  const texts = termsOf(amount).map(({ term, sign }, n) => {
    const label = termLabel(term, values);
    if (rolled[n] === undefined && hasDice(term)) return `${sign < 0 ? "-" : "+"} ${label}`;
    const value = rolled[n] ?? sign * worth(term, values);
    return `${value < 0 ? "-" : "+"} ${Math.abs(value)}${label ? ` (${label})` : ""}`;
  });
  return texts.join(" ").replace(/^\+ /, "").replace(/^- /, "-");
}

/** Makes a check ready for one actor. Whatever could go wrong with any fall of its dice refuses here. */
export function readyCheck(stage: Bindings, dice: Written, uses: ReadonlySet<Use>, terms: CheckTerms): ReadyCheck {
  const { cases } = stage.rules.outcomes();
  const { score, scoreDice, dc } = terms;
  const withScoreDice = (name: Variable): Bound =>
    scoreDice && name.slots[0] === "Score" ? operation<Variable>("+", scoreDice, named(name)) : named(name);
  const amount = substituted(stage.bind(dice.amount), withScoreDice);
  const tested = cases.map((each) => ({ ...each, tests: each.tests.map((test) => stage.bind(test)) }));
  const opposed = typeof dc === "object" ? dc.amount : constant(dc ?? 0);
  const known = { Score: total(score.map(({ value }) => value)) };
  const start = (): Values => ({ ...stage.values, ...known });

  const totals = rangeOf(amount, start(), dice.field.fail);
  const dcs = rangeOf(opposed, start(), (typeof dc === "object" ? dc.field : dice.field).fail);
  const { pool, rest } = splitFirstDice(amount, start());
  if (pool && uses.has("Matches") && pool.count > LIMITS.pool)
    dice.field.refuse(`makes a pool of ${grouped(pool.count)} dice, and the limit is ${LIMITS.pool}: use fewer.`);
  const ranges = new Map<string, Range>([
    ["Score", [known.Score, known.Score]],
    ["Natural", pool ? poolRange(pool) : [0, 0]],
    ["Matches", [0, pool?.explodes ? LIMITS.dice : (pool?.count ?? 0)]],
    ["Total", totals],
    ["DC", dcs],
    ["Margin", [totals[0] - dcs[1], totals[1] - dcs[0]]],
  ]);
  for (const { tests, field } of tested) for (const test of tests) rangeOf(test, start(), field.fail, ranges);

  const withTotals = (values: Values, Total: number, DC: number): Values => ({
    ...values,
    Total,
    DC,
    Margin: Total - DC,
  });

  function outcomeOf(values: Values): Outcome {
    const found = tested.find(({ tests }) => tests.every((test) => worth(test, values)));
    if (found) return found.outcome;
    const roll = [...CHECK_VALUES].filter((name) => uses.has(name)).map((name) => `${name} ${values[name]}`);
    const { field } = last(tested) as (typeof tested)[number];
    return field.refuse(
      `leaves a roll with no outcome (${listed(roll)}): clear this When, so that its row takes the rest.`,
    );
  }

  const falls = (shared?: Budget): CheckResult[] | undefined =>
    unlessTooLarge(() => {
      const budget = new Budget(FALLS_STEPS, shared);
      const chances = (of: Bound, values: Values): Distribution =>
        evaluate(
          of,
          weighing((name) => name.read(values), budget),
        );
      // Copying an object is far quicker when the copy gains no keys.
      const blank = withTotals({ ...start(), Natural: 0, Matches: 0 }, 0, 0);
      const against = chances(opposed, blank);
      const pools = pool ? poolChances(pool, uses.has("Matches"), budget) : new Map([[0, certain(0)]]);
      const found: CheckResult[] = [];
      for (const [Matches, naturals] of pools) {
        for (const [Natural, p] of naturals) {
          const sums = chances(rest, { ...blank, Natural, Matches });
          budget.spend(sums.size * against.size * tested.length);
          for (const [[Total = 0, DC = 0], q] of everyChoice([sums, against])) {
            const values = { ...blank, Natural, Matches, Total, DC, Margin: Total - DC };
            found.push({ values, chance: p * q, outcome: outcomeOf(values) });
          }
        }
      }
      return found;
    });

  // With a last row that takes the rest, no roll can be left out, and none need be tried.
  const final = last(tested) as (typeof tested)[number];
  if (final.tests.length > 0 && !falls())
    final.field.refuse(
      "cannot be checked against every fall of so many dice: clear it, so that its row takes the rest.",
    );
  const typed = readDie(terms.die, pool, uses, falls);

  const label = pool ? poolText(pool).replace(/^1d/, "d") : "no dice";
  const parts = termsOf(rest);
  const isAdded = (slot: string): boolean => parts.some(({ term, sign }) => sign > 0 && isSlot(term, slot));
  const isSum = isAdded("Natural");
  const basis = isSum && isAdded("Score") ? undefined : nonEmpty(score);
  /** What is added to the first dice. Other dice are left out until there is a recorder to throw them. */
  const added = (values: Values, recorder?: DiceRecorder): Modifier[] =>
    parts.flatMap(({ term, sign }) => {
      if (sign > 0 && isSlot(term, "Score")) return score;
      if ((sign > 0 && isSlot(term, "Natural")) || (hasDice(term) && !recorder)) return [];
      return [{ label: termLabel(term, values) ?? "always", value: sign * worth(term, values, recorder) }];
    });

  function opposition(rolled?: number[]): Pick<Check, "against" | "againstFrom"> {
    if (typeof dc !== "object") return { against: dc === undefined ? undefined : `DC ${dc}` };
    const text = termsText(opposed, start(), rolled);
    if (hasDice(opposed) && !rolled) return { against: text };
    const sum = rolled ? total(rolled) : dcs[0];
    return {
      against: hasDice(opposed) ? `a roll of ${sum}` : `DC ${sum}`,
      againstFrom: text === String(sum) ? undefined : text,
    };
  }

  const otherDice = parts
    .filter(({ term }) => hasDice(term))
    .map(({ term, sign }) => ` ${sign < 0 ? "-" : "+"} ${termLabel(term, start())}`);
  return {
    ranges,
    falls,
    shown: {
      dice: isSum ? label + otherDice.join("") : dice.field.text(),
      modifiers: isSum ? added({ ...start(), Natural: 0 }) : [],
      basis,
      ...opposition(),
    },
    roll(recorder) {
      const faces = typed ? recorder.typed(typed.faces, label) : pool ? recorder.pool(pool, label) : [];
      const Natural = typed?.natural ?? (pool ? poolTotal(pool, faces) : 0);
      const thrown = { ...start(), Natural, Matches: typed?.matches ?? matchesIn(faces) };
      const modifiers = isSum ? added(thrown, recorder) : [];
      const sum = isSum ? rounded(Natural + total(modifiers.map(({ value }) => value))) : worth(rest, thrown, recorder);
      const rolled = termsOf(opposed).map(({ term, sign }) => sign * worth(term, thrown, recorder, "against "));
      const values = withTotals(thrown, sum, total(rolled));
      const check = {
        dice: isSum ? Natural : sum,
        label: isSum ? label : dice.field.text(),
        modifiers,
        basis,
        total: sum,
      };
      return { outcome: outcomeOf(values), values, check: { ...check, ...opposition(rolled) } };
    },
  };
}
