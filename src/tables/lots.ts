// A row's lot is the part of its ID that seeds its plan's choices and its place in a shuffled turn. So renaming it,
// sorting it and deleting other rows change neither.

import { checksum } from "../common/hash.ts";
import { oncePer } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { idIn } from "./id-cell.ts";
import type { Row, Table } from "./table.ts";

const LENGTH = 6;

const storedLots = oncePer(
  (table: Table) => new Set(table.allRows.map((row) => idIn(row.stored("ID")).slice(-LENGTH))),
);

/** Not random, since a preview cannot store an ID, and must make the choices that the row will make once it has one. */
function firstLot({ table, index, storedLabel }: Row, label: string): string {
  // A row that a rule has made is named after others, whose renames must not change its choices.
  const seed = storedLabel ? nameKey(label) : index;
  for (let tries = 0; ; tries++) {
    const lot = checksum(`${tries} ${seed}`).padStart(LENGTH, "0").slice(-LENGTH);
    if (!storedLots(table).has(lot)) return lot;
  }
}

export function lotOf(row: Row): string {
  return row.id ? row.id.slice(-LENGTH) : firstLot(row, row.label);
}

/** Completes a row's first ID. `label` is what the row was called until now. */
export function withLot(id: string, row: Row, label: string = row.label): string {
  return id + firstLot(row, label);
}
