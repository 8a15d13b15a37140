// What an entry records of who was hidden, which their cells may no longer say when it is told.

import { nonEmpty, unique } from "../common/lists.ts";
import type { Draft } from "../tables/draft.ts";
import { rowFinder } from "../tables/mentions.ts";
import type { Row } from "../tables/table.ts";
import { standingsWithoutMerges } from "../tables/visibility.ts";
import { type Entry, type RowRef, standingKey } from "./entry.ts";

/** The Secret rows whose names are part of this row's. */
export function secretsInNameOf(draft: Draft, row: Row): Row[] {
  const standings = standingsWithoutMerges(draft);
  // A former name that this row has taken over is its own.
  const hasPassedOn = (other: Row): boolean => other.name !== row.name && other.knownNames.includes(row.label);
  return rowFinder(draft)(row.name, true).filter(
    (other) => other !== row && !hasPassedOn(other) && standings.of(other).visibility === "Secret",
  );
}

export function playersOf(draft: Draft, row: Row): Row[] {
  return standingsWithoutMerges(draft).playersOf(row);
}

/** Who was hidden, and whose each row was. */
export function secrecyOf(
  draft: Draft,
  rows: readonly Row[],
  ref: (row: Row) => RowRef,
): Pick<Entry, "hidden" | "owners"> {
  const standings = standingsWithoutMerges(draft, (row) => secretsInNameOf(draft, row)[0]?.name);
  const key = (row: Row): string => standingKey(ref(row));
  const [hidden, owners]: [NonNullable<Entry["hidden"]>, NonNullable<Entry["owners"]>] = [[], []];
  for (const row of unique(rows).filter(({ table }) => table.layout.roster)) {
    const { visibility } = standings.of(row);
    if (visibility === "Secret" || visibility === "Name only") hidden.push([key(row), visibility]);
    const secrets = visibility === "Public" ? [] : secretsInNameOf(draft, row);
    const knowsSecrets = (player: Row): boolean =>
      secrets.every((secret) => secret === player || standings.playersOf(secret).includes(player));
    const players = standings.playersOf(row).filter(knowsSecrets);
    if (players.length > 0) owners.push([key(row), players.map(key)]);
  }
  return { hidden: nonEmpty(hidden), owners: nonEmpty(owners) };
}
