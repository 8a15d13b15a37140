import { nonEmpty, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { PlayableGame, Status } from "../engine/turn/playable-game.ts";
import type { Checkpoint, Draft } from "../tables/draft.ts";
import type { Edit, Row } from "../tables/table.ts";
import type { Entry, RowRef } from "./entry.ts";

function statusesOf(draft: Draft, game: PlayableGame, row: Row): Status[] {
  return unlessRefused(() => game.play.statusesOf?.(draft, row)) ?? [];
}

/** The statuses that a row has, and did not have at a checkpoint. */
export function statusesSince(draft: Draft, game: PlayableGame, row: Row, checkpoint: Checkpoint): Status[] {
  const now = statusesOf(draft, game, row).filter(({ status, ends }) => status || ends);
  const before = now.length > 0 ? draft.asOf(checkpoint, () => statusesOf(draft, game, row)) : [];
  return now.filter(({ status }) => !before.some((each) => each.status === status));
}

/** The statuses that these edits brought on, and the endings that they took back. */
export function statusChanges(
  draft: Draft,
  game: PlayableGame,
  { edits, start, beforeDice = start }: { edits: readonly Edit[]; start: Checkpoint; beforeDice?: Checkpoint },
  ref: (row: Row) => RowRef,
): Pick<Entry, "falls" | "revives"> {
  const hasEnded = (row: Row): boolean => statusesOf(draft, game, row).some(({ ends }) => ends);
  // A reroll may do just what the first roll did, which leaves no edit since the start.
  const moved = [...edits, ...draft.editsSince(beforeDice)].filter(
    ({ row, by }) => by && row.table.name === game.actors,
  );
  const rows = game.play.statusesOf ? unique(moved.map(({ row }) => row)) : [];
  const falls = rows.flatMap((row) =>
    statusesSince(draft, game, row, beforeDice).map((status) => ({ row: ref(row), ...status })),
  );
  const raised = rows.filter((row) => edits.some((edit) => edit.row === row && Number(edit.by) > 0));
  const revived = raised.filter((row) => !hasEnded(row) && draft.asOf(start, () => hasEnded(row)));
  return { falls: nonEmpty(falls), revives: nonEmpty(revived.map(ref)) };
}
