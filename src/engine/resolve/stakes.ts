import { groupBy } from "../../common/lists.ts";
import type { Budget } from "../../dice/budget.ts";
import type { Row } from "../../tables/table.ts";
import type { Score } from "../model/scores.ts";
import type { Bindings } from "./bindings.ts";
import { fellToLowest, scoresAmong } from "./limits.ts";
import type { LoadedStep } from "./load-effect.ts";
import { slotsChangedBy } from "./load-effect.ts";
import type { Stakes } from "./prepared-roll.ts";
import type { Slot, Values } from "./slots.ts";
import type { World } from "./weigh.ts";
import { weighEffect } from "./weigh.ts";

/** One outcome's effect, and the results of the check that lead to it. */
export interface Branch {
  steps: readonly LoadedStep[];
  worlds: readonly World[];
}

/** The scores of one row that a roll could change, and their joint distribution afterwards. */
interface Side {
  row: Row;
  scores: { slot: Slot; score: Score }[];
  worlds: World[];
}

function mean(worlds: readonly World[], measure: (values: Values) => number | boolean): number {
  return worlds.reduce((sum, { values, chance }) => sum + chance * Number(measure(values)), 0);
}

function dangersTo(bindings: Bindings, { row, scores, worlds }: Side): Stakes["dangers"] {
  const isActor = row === bindings.actor;
  const chanceOfLowest = (some: Side["scores"]): number =>
    mean(worlds, (values) => some.some(({ slot }) => fellToLowest(slot, bindings.slots.values, values)));
  const ending = scores.filter(({ score }) => score.atLowest === "Ends");
  const lesser = scores.filter(({ score }) => score.status && score.atLowest !== "Ends");
  return [
    { name: `Ends ${isActor ? "the organization" : row.name}`, chance: chanceOfLowest(ending) },
    ...lesser.map(({ slot, score }) => ({
      name: score.atLowest
        ? `Bars ${bindings.label(row, slot.column)} actions`
        : `${isActor ? "" : `${row.name}: `}${score.status}`,
      chance: chanceOfLowest([{ slot, score }]),
    })),
  ];
}

/** The exact expected changes and risks, for the actor and everyone else affected. */
export function stakesOf(bindings: Bindings, branches: readonly Branch[], budget: Budget): Stakes {
  const { rules, actor, order } = bindings;
  const changed = slotsChangedBy(branches.flatMap(({ steps }) => steps)).filter(({ kind }) => kind === "number");
  const worldsOf = (slots: readonly number[]): World[] =>
    branches.flatMap(({ steps, worlds }) => weighEffect(bindings, steps, worlds, slots, budget));
  const change = (values: Values, { index }: Slot): number =>
    Number(values[index]) - Number(bindings.slots.values[index]);

  const atRisk = scoresAmong(rules, changed).filter(
    ({ slot, score }) => slot.limits?.lowest && (score.status || score.highest),
  );
  // A row's scores are weighed jointly, since "loses any score" spans them. Other columns are weighed one at a time.
  const sides = [...groupBy(atRisk, ({ slot }) => slot.row)].map(
    ([row, scores]): Side => ({
      row,
      scores,
      worlds: worldsOf(scores.flatMap(({ slot }) => [slot.index, ...(slot.limits?.lowest?.reads ?? [])])),
    }),
  );

  const own = sides.find(({ row }) => row === actor);
  return {
    expected: changed.map((slot) => {
      const { row, column, index } = slot;
      const worlds = sides.find(({ scores }) => scores.some((each) => each.slot === slot))?.worlds ?? worldsOf([index]);
      const theirs = (row === order.target && row.table === actor.table) || undefined;
      return { column: bindings.label(row, column), change: mean(worlds, (values) => change(values, slot)), theirs };
    }),
    loss: own ? mean(own.worlds, (values) => own.scores.some(({ slot }) => change(values, slot) < 0)) : 0,
    dangers: sides.flatMap((side) => dangersTo(bindings, side)).filter(({ chance }) => chance > 0),
  };
}
