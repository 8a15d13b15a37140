import { evaluate } from "../../dice/amount.ts";
import { weighing } from "../../dice/arithmetic.ts";
import type { Budget } from "../../dice/budget.ts";
import { type Distribution, everyChoice } from "../../dice/distribution.ts";
import { allSteps } from "../language/syntax.ts";
import { type Bound, slotsIn, type Values } from "./bindings.ts";
import { type Move, type ReadyStep, slotsChangedBy } from "./moves.ts";

/** One way that things can stand, and its chance. */
export interface World {
  values: Values;
  chance: number;
}

/** Making and merging a world costs about this many steps of arithmetic. */
const STEPS_PER_WORLD = 4;

function slotsReadBy(step: ReadyStep): string[] {
  if (step.kind === "move") return [...step.changes, ...step.reads, ...step.amounts.flatMap(slotsIn)];
  return step.kind === "if" ? slotsIn(step.test) : [];
}

/** The slots whose steps bear on these, so that dice for the others do not multiply the worlds. */
function bearingOn(effect: readonly ReadyStep[], slots: readonly string[], budget: Budget): Set<string> {
  const needed = new Set(slots);
  const steps = allSteps(effect).map((step) => ({ changes: slotsChangedBy([step]), reads: slotsReadBy(step) }));
  // A Set's loop also visits what is added during it.
  for (const slot of needed) {
    budget.spend(steps.length);
    for (const { changes, reads } of steps) if (changes.includes(slot)) for (const read of reads) needed.add(read);
  }
  return needed;
}

/** Every way that an effect can leave the given slots. */
export function weighEffect(
  effect: readonly ReadyStep[],
  start: readonly World[],
  slots: readonly string[],
  budget: Budget,
): World[] {
  const needed = bearingOn(effect, slots, budget);
  const kept = [...needed];
  const chances = (amount: Bound, values: Values): Distribution =>
    evaluate(
      amount,
      weighing((name) => name.read(values), budget),
    );

  function gathered(worlds: readonly World[]): World[] {
    const alike = new Map<string, World>();
    for (const { values, chance } of worlds) {
      const key = kept.map((slot) => values[slot]).join("\n");
      alike.set(key, { values, chance: chance + (alike.get(key)?.chance ?? 0) });
    }
    return [...alike.values()];
  }

  function moved(step: Move, { values, chance }: World): World[] {
    const amounts = step.amounts.map((amount) => chances(amount, values));
    budget.spend(amounts.reduce((ways, { size }) => ways * size, STEPS_PER_WORLD));
    return everyChoice(amounts).map(([results, p]) => ({
      values: { ...values, ...step.apply(values, results) },
      chance: chance * p,
    }));
  }

  function branched(step: Extract<ReadyStep, { kind: "either" | "if" }>, worlds: World[]): World[] {
    budget.spend(worlds.length * step.options.length * STEPS_PER_WORLD);
    const share = (values: Values, n: number): number =>
      step.kind === "if" ? (chances(step.test, values).get(n === 0 ? 1 : 0) ?? 0) : 1 / step.options.length;
    return step.options.flatMap((option, n) => {
      const shares = worlds.map(({ values, chance }) => ({ values, chance: chance * share(values, n) }));
      return weigh(
        option,
        shares.filter(({ chance }) => chance > 0),
      );
    });
  }

  function weigh(steps: readonly ReadyStep[], from: World[]): World[] {
    let worlds = from;
    for (const step of steps) {
      if (step.kind === "story" || !slotsChangedBy([step]).some((slot) => needed.has(slot))) continue;
      if (step.kind !== "move") worlds = gathered(branched(step, worlds));
      else {
        const spread = worlds.flatMap((world) => moved(step, world));
        worlds = worlds.length > 1 ? gathered(spread) : spread;
      }
    }
    return worlds;
  }

  return weigh(effect, gathered(start));
}
