// What an entry records of how its rows stood, which their cells may no longer say when it is told.

import { nonEmpty, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { PlayableGame, Status } from "../engine/turn/playable-game.ts";
import type { Checkpoint, Draft } from "../tables/draft.ts";
import { type Field, looseField } from "../tables/field.ts";
import { rowFinder } from "../tables/mentions.ts";
import type { Edit, Row } from "../tables/table.ts";
import { Standings } from "../tables/visibility.ts";
import { type Entry, type RowRef, standingKey } from "./entry.ts";

/** Skips the lookup of merged cells, which would cost a roll a round trip. */
function readUnmerged(row: Row, column: string): Field {
  row.table.needIndex(column);
  return looseField(row.value(column), column, column);
}

/** The Secret rows whose names are part of this row's. */
export function secretsInNameOf(draft: Draft, row: Row): Row[] {
  const standings = new Standings(draft, readUnmerged);
  // A former name that this row has taken over is its own.
  const hasPassedOn = (other: Row): boolean => other.name !== row.name && other.knownNames.includes(row.label);
  return rowFinder(draft)(row.name, true).filter(
    (other) => other !== row && !hasPassedOn(other) && standings.of(other).visibility === "Secret",
  );
}

export function playersOf(draft: Draft, row: Row): Row[] {
  return new Standings(draft, readUnmerged).playersOf(row);
}

/** Who was hidden, and whose each row was. */
export function secrecyOf(
  draft: Draft,
  rows: readonly Row[],
  ref: (row: Row) => RowRef,
): Pick<Entry, "hidden" | "owners"> {
  const standings = new Standings(draft, readUnmerged, (row) => secretsInNameOf(draft, row)[0]?.name);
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

/** The statuses that these edits brought on, and the endings that they took back. */
export function statusChanges(
  draft: Draft,
  game: PlayableGame,
  { edits, start, beforeDice = start }: { edits: readonly Edit[]; start: Checkpoint; beforeDice?: Checkpoint },
  ref: (row: Row) => RowRef,
): Pick<Entry, "falls" | "revives"> {
  const statuses = (row: Row): Status[] => unlessRefused(() => game.play.statusesOf?.(draft, row)) ?? [];
  const hasEnded = (row: Row): boolean => statuses(row).some(({ ends }) => ends);
  // A reroll may do just what the first roll did, which leaves no edit since the start.
  const moved = [...edits, ...draft.editsSince(beforeDice)].filter(
    ({ row, by }) => by && row.table.name === game.actors,
  );
  const rows = game.play.statusesOf ? unique(moved.map(({ row }) => row)) : [];
  const falls = rows.flatMap((row) => {
    const now = statuses(row).filter(({ status, ends }) => status || ends);
    const before = now.length > 0 ? draft.asOf(beforeDice, () => statuses(row)) : [];
    const fresh = now.filter(({ status }) => !before.some((each) => each.status === status));
    return fresh.map((status) => ({ row: ref(row), ...status }));
  });
  const raised = rows.filter((row) => edits.some((edit) => edit.row === row && Number(edit.by) > 0));
  const revived = raised.filter((row) => !hasEnded(row) && draft.asOf(start, () => hasEnded(row)));
  return { falls: nonEmpty(falls), revives: nonEmpty(revived.map(ref)) };
}
