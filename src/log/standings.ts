// What an entry records of who was hidden, which their cells may no longer say when it is told.

import { nonEmpty, unique } from "../common/lists.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import { secretsInNameOf, standingsByName, standingsWithoutMerges } from "../tables/visibility.ts";
import { type Entry, type RowRef, standingKey } from "./entry.ts";

export function playersOf(draft: Draft, row: Row): Row[] {
  return standingsWithoutMerges(draft).playersOf(row);
}

/** Who was hidden, and whose each row was. */
export function secrecyOf(
  draft: Draft,
  rows: readonly Row[],
  ref: (row: Row) => RowRef,
): Pick<Entry, "hidden" | "owners"> {
  const standings = standingsByName(draft);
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
