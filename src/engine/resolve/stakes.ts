import { groupBy, nonEmpty } from "../../common/lists.ts";
import type { Budget } from "../../dice/budget.ts";
import { addChance, tidyChance } from "../../dice/distribution.ts";
import type { Row } from "../../tables/table.ts";
import type { Score } from "../model/scores.ts";
import type { Bindings } from "./bindings.ts";
import { fellToLowest, scoresAmong } from "./limits.ts";
import type { LoadedStep } from "./load-effect.ts";
import { slotsChangedBy } from "./loaded-steps.ts";
import type { Stakes } from "./prepared-roll.ts";
import { isInRoster, type Slot, type Values } from "./slots.ts";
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

type Chances = NonNullable<Stakes["changes"]>;

/** The chance of each description that a world has. */
function chancesOf(worlds: readonly World[], describe: (values: Values) => string[]): Chances {
  const chances = new Map<string, number>();
  for (const { values, chance } of worlds) for (const name of describe(values)) addChance(chances, name, chance);
  return [...chances].map(([name, chance]) => ({ name, chance: tidyChance(chance) }));
}

function rowsMade({ slots: { newRows } }: Bindings, worldsOf: (slots: readonly number[]) => World[]): Chances {
  if (newRows.length === 0) return [];
  return chancesOf(worldsOf(newRows.map(({ name }) => name.index)), (values) => {
    const made = newRows.filter(({ name }) => values[name.index]);
    return [...groupBy(made, ({ template }) => template.name)].map(
      ([name, { length }]) => `Makes ${length === 1 ? "a" : length} new ${name}`,
    );
  });
}

function textsSet(bindings: Bindings, { row, column, index }: Slot, worlds: readonly World[]): Chances {
  const { values: before, newRows } = bindings.slots;
  return chancesOf(worlds, (values) => {
    const text =
      newRows.find(({ name }) => values[index] && values[name.index] === values[index])?.standIn.name ?? values[index];
    return values[index] === before[index] ? [] : [`${bindings.label(row, column)} becomes ${text || "blank"}`];
  });
}

/** The exact expected changes and risks, for the actor and everyone else affected. */
export function stakesOf(bindings: Bindings, branches: readonly Branch[], budget: Budget): Stakes {
  const { rules, actor, order } = bindings;
  const all = slotsChangedBy(branches.flatMap(({ steps }) => steps)).filter(({ row }) => isInRoster(row));
  const changed = all.filter(({ kind }) => kind === "number");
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
    changes: nonEmpty([
      ...rowsMade(bindings, worldsOf),
      ...all.filter(({ kind }) => kind === "words").flatMap((slot) => textsSet(bindings, slot, worldsOf([slot.index]))),
    ]),
    loss: own ? mean(own.worlds, (values) => own.scores.some(({ slot }) => change(values, slot) < 0)) : 0,
    dangers: sides.flatMap((side) => dangersTo(bindings, side)).filter(({ chance }) => chance > 0),
  };
}
