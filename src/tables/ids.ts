import { refusalsOf, unlessRefused } from "../common/refusal.ts";
import { idCell } from "./id-cell.ts";
import { nameInLabel } from "./identity.ts";
import { checkName } from "./lookup.ts";
import { withLot } from "./lots.ts";
import type { Row, Table } from "./table.ts";

/** Whether a row's name is valid and unique, and so safe to write into other cells. */
export function hasSoundName(row: Row): boolean {
  return refusalsOf([() => checkName(row)]).length === 0;
}

/** A label that two rows share is not stored, or renaming one row would rewrite references to the other. */
export function idCellFor(row: Row, id: string): string {
  return idCell(id, hasSoundName(row) ? [row.label] : []);
}

/** Stores an ID and the current name for every row, so that a rename is detected even if the row has never rolled. */
export function keepIds(table: Table, newId: () => string): void {
  table.needIndex("ID");
  for (const row of table.rows.filter((each) => each.knownNames[0] !== each.label && hasSoundName(each))) {
    const [known, ...earlier] = row.knownNames;
    if (!row.text("ID")) unlessRefused(() => row.set("ID", idCellFor(row, withLot(newId(), row))));
    // Only the qualifier changed. A new name is stored later, once its references have been rewritten.
    else if (row.id && (!known || nameInLabel(row, known) === row.name))
      row.set("ID", idCell(row.id, [row.label, ...earlier]));
  }
}
