// What a GM would want to hear first. The figures are a matter of taste, and only decide an order.

import { CLOCKS, OWNER, PLAN } from "../engine/language/known-names.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Frequency } from "./forecast.ts";
import { keyOfRow } from "./world.ts";

export interface Weighed {
  kind: Frequency["kind"] | "number";
  weight: number;
}

/** The players' rows, by `keyOfRow`. */
export type Party = ReadonlySet<string>;

/** What each is worth if it is certain. */
const WEIGHTS: Record<Weighed["kind"], number> = {
  ends: 160,
  captured: 100,
  fills: 80,
  "new clock fills": 60,
  falls: 40,
  aims: 25,
  trigger: 20,
  makes: 20,
  number: 15,
};
/** These are worth knowing even if they are rare. */
const LASTING: readonly Weighed["kind"][] = ["ends", "captured", "fills", "new clock fills"];
const FOR_THE_PARTY = 2.5;
const FOR_AN_ASSET = 0.2;
const FOR_A_CLOCK = 0.3;
const FOR_DOING_NO_HARM = 0.4;
/** For each sentence of the same kind that comes before, so that the first few are not all alike. */
const FOR_A_REPEAT = 0.6;
/** A change of less than this counts for little, however small the number was. */
const SMALL_CHANGE = 5;
const MOST_SHOWN = 20;

function isAsset(row: Row): boolean {
  return row.table.owns(PLAN) && row.text(row.table.column(OWNER) ?? OWNER) !== "";
}

/** The rows that have players' links or, if none has, the factions with no plan. */
export function partyOf(actors: Table, linked: readonly Row[]): Party {
  const unplanned = actors.owns(PLAN) ? actors.rows.filter((row) => !row.text(PLAN) && !isAsset(row)) : [];
  return new Set((linked.length > 0 ? linked : unplanned).map(keyOfRow));
}

function importanceOf(row: Row, party: Party): number {
  return party.has(keyOfRow(row)) ? FOR_THE_PARTY : isAsset(row) ? FOR_AN_ASSET : 1;
}

export function weightOfHappening({ kind, row, target, timesHurt }: Frequency, chance: number, party: Party): number {
  const likelihood = LASTING.includes(kind) ? Math.sqrt(chance) : chance;
  const harm = target && timesHurt === 0 ? FOR_DOING_NO_HARM : 1;
  return WEIGHTS[kind] * likelihood * harm * importanceOf(target ?? row, party);
}

export function weightOfChange(row: Row, from: number, to: number, party: Party): number {
  // Nearly every clock moves, and what matters is when it fills.
  if (row.table.name === CLOCKS) return WEIGHTS.number * FOR_A_CLOCK;
  const size = Math.min(1, Math.abs(to - from) / Math.max(Math.abs(from), SMALL_CHANGE));
  return WEIGHTS.number * size * Math.sqrt(importanceOf(row, party));
}

export function weightiest<T extends Weighed>(items: readonly T[]): T[] {
  const heaviestFirst = (a: { weight: number }, b: { weight: number }): number => b.weight - a.weight;
  const factors = new Map<Weighed["kind"], number>();
  const damped = [...items].sort(heaviestFirst).map((item) => {
    const factor = factors.get(item.kind) ?? 1;
    factors.set(item.kind, factor * FOR_A_REPEAT);
    return { item, weight: item.weight * factor };
  });
  return damped
    .sort(heaviestFirst)
    .slice(0, MOST_SHOWN)
    .map(({ item }) => item);
}
