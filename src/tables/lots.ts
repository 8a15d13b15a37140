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
function firstLot(table: Table, label: string): string {
  for (let tries = 0; ; tries++) {
    const lot = checksum(`${tries} ${nameKey(label)}`)
      .padStart(LENGTH, "0")
      .slice(-LENGTH);
    if (!storedLots(table).has(lot)) return lot;
  }
}

export function lotOf(row: Row): string {
  return row.id ? row.id.slice(-LENGTH) : firstLot(row.table, row.label);
}

/** Completes a row's first ID. `label` is what the row was called until now. */
export function withLot(id: string, row: Row, label: string = row.label): string {
  return id + firstLot(row.table, label);
}
