// A roll finds its rows before any step is done. So an effect is refused if a step would need a row that an earlier one
// has only just put in place.

import type { Fail } from "../../dice/tokens.ts";
import { OWNER } from "./known-names.ts";
import { amountsOfStep, readsAssets, refsChangedBy, refsOfStep } from "./refs.ts";
import { type Effect, type EffectStep, type Hop, NEW, namedRowIn, type Ref, TEMPLATE } from "./syntax.ts";

/** What the steps so far may have done. */
interface Done {
  hasCreated: boolean;
  set: Ref[];
}

function isSameHop(a: Hop, b: Hop | undefined): boolean {
  return a === b || (b !== undefined && namedRowIn([a]) !== undefined && namedRowIn([a]) === namedRowIn([b]));
}

function leadsThrough({ path }: Ref, link: Ref): boolean {
  return [...link.path, link.column].every((hop, n) => isSameHop(hop, path[n]));
}

function checkStep(step: EffectStep, { hasCreated, set }: Done, fail: Fail): void {
  const refs = refsOfStep(step);
  if (refsChangedBy(step).some(({ path }) => path[0] === TEMPLATE))
    fail("changes a template, which only the GM can: to change the row that it makes, write New's.");
  if (!hasCreated && refs.some(({ path }) => path[0] === NEW))
    fail('has New before any row is made: put a step such as Create "Militia" first.');
  const link = set.find((cell) => refs.some((ref) => leadsThrough(ref, cell)));
  if (link) fail(`goes through ${link.column} after a step that sets it: put that step last.`);
  const usesAssets = step.kind === "each" || amountsOfStep(step).some(readsAssets);
  if (usesAssets && (hasCreated || set.some(({ column }) => column === OWNER)))
    fail("has assets after a step that makes a row or sets an Owner: put that step last.");
}

export function checkOrderOfSteps(effect: Effect, fail: Fail, before: Done = { hasCreated: false, set: [] }): Done {
  return effect.reduce((done, step) => {
    checkStep(step, done, fail);
    if ("options" in step) {
      const ends = step.options.map((option) => checkOrderOfSteps(option, fail, done));
      return {
        hasCreated: ends.some(({ hasCreated }) => hasCreated),
        set: [...new Set(ends.flatMap(({ set }) => set))],
      };
    }
    const set = step.kind === "set" || step.kind === "setText" ? refsChangedBy(step) : [];
    return { hasCreated: done.hasCreated || step.kind === "create", set: [...done.set, ...set] };
  }, before);
}
