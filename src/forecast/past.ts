import { findLast } from "../common/lists.ts";
import type { Game } from "../engine/game/game.ts";
import type { Entry } from "../log/entry.ts";
import { activeEntries, valuesOver } from "../log/history.ts";
import type { Row } from "../tables/table.ts";

/** A number at the end of each of the latest turns, from the first entry that involves its row. */
export function pastValues(
  entries: readonly Entry[],
  game: Game,
  { table, id }: Row,
  column: string,
  most: number,
): { turn: number; value: number }[] {
  const logged = valuesOver(entries, table.name, id, column);
  const read = entries.flatMap(({ number, readings }): [number, number][] => {
    const numbers = readings.find((each) => each.table === table.name && each.id === id)?.numbers;
    return (numbers ?? []).flatMap(([each, value]) => (each === column ? [[number, Number(value)]] : []));
  });
  // A number that never changed has no history, but the entries that read it say what it was.
  const values = logged.length > 0 ? logged : read;
  const ends = activeEntries(entries).filter(
    ({ kind, during, batch, number }) => kind === "turn" && during?.actors === game.actors && number === batch[1],
  );
  return ends.slice(-most).flatMap(({ number, during }) => {
    const value = findLast(values, ([entry]) => entry <= number)?.[1];
    return value === undefined ? [] : { turn: Number(during?.turn), value };
  });
}
