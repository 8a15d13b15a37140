// The Log's head keeps a copy of the pending checks, since a player can clear or paste over their cells.

import * as v from "valibot";
import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { parseJson } from "../log/schema.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";

/** The head is one cell, and has other things to hold. This is room for about 100 checks. */
const MOST_CHARACTERS = 15_000;

/** The copy to store, or undefined if no check is pending. It has no spaces, and rows past its limit are left out. */
export function backupOf(draft: Draft, { actors, cells }: Game): string | undefined {
  const column = cells.pendingChecks?.column ?? "";
  const table = draft.table(actors);
  // Refuse if the column is missing, so that the earlier copy is kept for when it is back.
  table.needIndex(column);
  let room = MOST_CHARACTERS;
  const items = table.rows
    .filter((row) => row.text(column))
    .map((row) => encodeURIComponent(JSON.stringify([row.id, row.label, row.text(column)])))
    .filter(({ length }) => {
      room -= length + 1;
      return room >= 0;
    });
  return items.join("&") || undefined;
}

/** Each row in a copy, with its check. A row is found by its ID or, if no row has that any more, by its name. */
export function backedUp(draft: Draft, { actors }: Game, backup: string | undefined): [Row, string][] {
  const table = draft.table(actors);
  const schema = v.tuple([v.string(), v.string(), v.string()]);
  return (backup?.split("&") ?? []).flatMap((item): [Row, string][] => {
    const [id = "", label = "", text] = parseJson(schema, decoded(item)) ?? [];
    const row = (id ? table.withId(id) : undefined) ?? unlessRefused(() => table.named(label)[0]);
    return row && text ? [[row, text]] : [];
  });
}

/** Blank if someone has damaged the head by hand. */
function decoded(item: string): string {
  try {
    return decodeURIComponent(item);
  } catch {
    return "";
  }
}
