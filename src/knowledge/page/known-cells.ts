import type { KnownCells } from "../../engine/game/players.ts";
import { CONDITIONS } from "../../engine/language/known-names.ts";
import type { Row } from "../../tables/table.ts";
import type { Audience } from "../audience.ts";
import { isOpen } from "../sight.ts";

/** A player knows what they own, whether or not Owner is a shown column. */
function isOwnOwnerCell({ draft, sight }: Audience, row: Row, column: string): boolean {
  const { belongsTo } = row.table.layout;
  if (!belongsTo?.isOwner || sight.accessTo(row) !== "own" || column !== row.table.column(belongsTo.column))
    return false;
  const name = row.text(column);
  const [owner] = name ? draft.table(belongsTo.table).named(name) : [row];
  return owner !== undefined && sight.accessTo(owner) === "own";
}

export function cellsKnownTo(audience: Audience): KnownCells {
  const { sight, columns, playersWords } = audience;
  // Odds are searched for hidden names, so a player's own words stay out of them.
  const isShown = (row: Row, column: string): boolean =>
    columns.has(row.table, column) &&
    !playersWords.areInCell(row, column, row.value(column)) &&
    (column === CONDITIONS || columns.textOf(row, column, row.value(column)) !== undefined);
  return {
    isOpen: (row) => isOpen(sight.accessTo(row)),
    has: (row, column) =>
      isOpen(sight.accessTo(row)) && (isShown(row, column) || isOwnOwnerCell(audience, row, column)),
  };
}
