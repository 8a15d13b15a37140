import type { Budget } from "../../dice/budget.ts";
import { everyChoice } from "../../dice/distribution.ts";
import { allSteps } from "../language/syntax.ts";
import type { Bindings } from "./bindings.ts";
import { slotsReadByLimits } from "./limits.ts";
import type { BranchStep, LoadedMove, LoadedStep } from "./load-effect.ts";
import { slotsChangedBy } from "./loaded-steps.ts";
import type { Values } from "./slots.ts";

/** One possible set of values, and its chance. */
export interface World {
  values: Values;
  chance: number;
}

/** Creating and merging a world costs about as much as this many steps of arithmetic. */
const STEPS_PER_WORLD = 4;

function changedBy(step: LoadedStep): number[] {
  return slotsChangedBy([step]).map(({ index }) => index);
}

function readBy(bindings: Bindings, step: LoadedStep): number[] {
  if (step.kind === "if") return bindings.slotsIn(step.test);
  if (step.kind !== "move") return [];
  return [
    ...changedBy(step),
    ...slotsReadByLimits(step.slots),
    ...[step.move.source?.(bindings)?.index ?? []].flat(),
    ...step.amounts.flatMap((amount) => bindings.slotsIn(amount)),
  ];
}

/** These slots, and all that they depend on. Steps on other slots are skipped, so their dice do not multiply the worlds. */
function dependenciesOf(
  bindings: Bindings,
  effect: readonly LoadedStep[],
  slots: readonly number[],
  budget: Budget,
): Set<number> {
  const needed = new Set(slots);
  const steps = allSteps(effect).map((step) => ({ changes: changedBy(step), reads: readBy(bindings, step) }));
  // Looping over a Set also visits the slots that are added meanwhile.
  for (const slot of needed) {
    budget.spend(steps.length);
    for (const { changes, reads } of steps) if (changes.includes(slot)) for (const read of reads) needed.add(read);
  }
  return needed;
}

/** The exact distribution of some slots after an effect. */
export function weighEffect(
  bindings: Bindings,
  effect: readonly LoadedStep[],
  start: readonly World[],
  slots: readonly number[],
  budget: Budget,
): World[] {
  const needed = dependenciesOf(bindings, effect, slots, budget);
  const kept = [...needed];

  /** Merges the worlds that agree on every needed slot. */
  function merged(worlds: readonly World[]): World[] {
    const byValues = new Map<string, World>();
    for (const { values, chance } of worlds) {
      const key = kept.map((slot) => values[slot]).join("\n");
      byValues.set(key, { values, chance: chance + (byValues.get(key)?.chance ?? 0) });
    }
    return [...byValues.values()];
  }

  function moved(step: LoadedMove, { values, chance }: World): World[] {
    const amounts = step.amounts.map((amount) => bindings.chancesOf(amount, values, budget));
    budget.spend(amounts.reduce((ways, { size }) => ways * size, STEPS_PER_WORLD));
    return everyChoice(amounts).map(([results, p]) => {
      const after = values.slice();
      step.move.apply(after, results, step.slots, bindings);
      return { values: after, chance: chance * p };
    });
  }

  function branched(step: BranchStep, worlds: World[]): World[] {
    budget.spend(worlds.length * step.options.length * STEPS_PER_WORLD);
    const share = (values: Values, n: number): number =>
      step.kind === "if"
        ? (bindings.chancesOf(step.test, values, budget).get(n === 0 ? 1 : 0) ?? 0)
        : 1 / step.options.length;
    return step.options.flatMap((option, n) => {
      const shares = worlds.map(({ values, chance }) => ({ values, chance: chance * share(values, n) }));
      return weigh(
        option,
        shares.filter(({ chance }) => chance > 0),
      );
    });
  }

  function weigh(steps: readonly LoadedStep[], from: World[]): World[] {
    let worlds = from;
    for (const step of steps) {
      if (step.kind === "story" || !changedBy(step).some((slot) => needed.has(slot))) continue;
      if (step.kind !== "move") worlds = merged(branched(step, worlds));
      else {
        const spread = worlds.flatMap((world) => moved(step, world));
        worlds = worlds.length > 1 ? merged(spread) : spread;
      }
    }
    return worlds;
  }

  return weigh(effect, merged(start));
}
