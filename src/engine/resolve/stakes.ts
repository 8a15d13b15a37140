import { groupBy } from "../../common/lists.ts";
import type { Budget } from "../../dice/budget.ts";
import { boundsOn, scoresAmong } from "../model/scores.ts";
import { type Bindings, type Bound, slotsIn, type Values, worth } from "./bindings.ts";
import { type ReadyStep, slotsChangedBy } from "./moves.ts";
import type { CellOf, Stakes } from "./prepared-roll.ts";
import { type World, weighEffect } from "./weigh.ts";

/** One outcome's effect, and the ways that the check can come to it. */
export interface Branch {
  effect: readonly ReadyStep[];
  worlds: readonly World[];
}

function mean(worlds: readonly World[], worthIn: (values: Values) => number | boolean): number {
  return worlds.reduce((sum, { values, chance }) => sum + chance * Number(worthIn(values)), 0);
}

/** Exact expected changes and risks, on both sides. */
export function stakesOf(stage: Bindings, branches: readonly Branch[], budget: Budget): Stakes {
  const { actor, values: start } = stage;
  const changed = slotsChangedBy(branches.flatMap(({ effect }) => effect)).filter(
    (slot) => typeof start[slot] === "number",
  );
  const worldsOf = (slots: readonly string[]): World[] =>
    branches.flatMap(({ effect, worlds }) => weighEffect(effect, worlds, slots, budget));
  const change = (values: Values, slot: string): number => Number(values[slot]) - Number(start[slot]);
  const scores = scoresAmong(stage, changed)
    .map((each) => ({ ...each, lowest: boundsOn(stage, each.cell).lowest }))
    .filter(({ lowest, score }) => lowest && (score.status || score.highest));

  // A row's scores are weighed together, since a risk may lie in any of them. Each other column is weighed alone.
  const sides = [...groupBy(scores, ({ cell }) => cell[0])].map(([row, own]) => ({
    row,
    own,
    worlds: worldsOf(own.flatMap(({ slot, lowest }) => [slot, ...slotsIn(lowest as Bound)])),
  }));
  const dangers = sides.flatMap(({ row, own, worlds }) => {
    const reaches = (some: typeof own): number =>
      mean(worlds, (values) =>
        some.some(
          ({ slot, lowest }) => change(values, slot) < 0 && Number(values[slot]) <= worth(lowest as Bound, values),
        ),
      );
    const lesser = own.filter(({ score }) => score.status && score.atLowest !== "Ends");
    return [
      {
        name: `Ends ${row === actor ? "the organization" : row.name}`,
        chance: reaches(own.filter(({ score }) => score.atLowest === "Ends")),
      },
      ...lesser.map((each) => ({
        name: each.score.atLowest
          ? `Bars ${stage.label(each.cell)} actions`
          : `${row === actor ? "" : `${row.name}: `}${each.score.status}`,
        chance: reaches([each]),
      })),
    ];
  });
  const mine = sides.find(({ row }) => row === actor);
  return {
    expected: changed.map((slot) => {
      const cell = stage.cells.get(slot) as CellOf;
      const worlds = sides.find(({ own }) => own.some((each) => each.slot === slot))?.worlds ?? worldsOf([slot]);
      const theirs = (cell[0] === stage.order.target && cell[0].table === actor.table) || undefined;
      return { column: stage.label(cell), change: mean(worlds, (values) => change(values, slot)), theirs };
    }),
    loss: mean(mine?.worlds ?? [], (values) => mine?.own.some(({ slot }) => change(values, slot) < 0) ?? false),
    dangers: dangers.filter(({ chance }) => chance > 0),
  };
}
