import { unlessRefused } from "../common/refusal.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import { rowsOf } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import { idCell, nameInLabel } from "../tables/identity.ts";
import { entryShownIn } from "../tables/marks.ts";
import { followRename, followRenames, hasSoundName } from "../tables/renames.ts";
import type { Row } from "../tables/row.ts";
import { readsAsHeading } from "../tables/table.ts";

/**
 * Writes each new name into the cells that had the old one, and only then into the row's ID cell: until that, every
 * reader follows the rename for itself. Says whether there is anything to store.
 */
export function storeRenames(transaction: Transaction, game: Game): boolean {
  const { draft, access } = transaction;
  let followed = new Map<Row, CellOf[]>();
  const hasWrites = transaction.editUnlogged(() => {
    followed = followRenames(draft, rostersOf(draft, game));
  });
  const done = [...followed].filter(([row, cells]) =>
    [...cells, [row, "ID"] as CellOf].every((cell) => access.allows(...cell)),
  );
  const renamed = done
    .map(([row]) => ({ row, known: String(row.knownNames[0]) }))
    .filter(({ row, known }) => nameInLabel(row, known) !== row.name);
  transaction.editUnlogged(() => {
    for (const { row } of renamed) row.set("ID", idCell(row.id, [row.label, ...row.knownNames]));
  });
  // A row with no entries has no history to explain.
  const logged = new Set(
    renamed.length > 0
      ? transaction.reader
          .log()
          .recent()
          .flatMap(rowsOf)
          .map(({ id }) => id)
      : [],
  );
  for (const { row, known } of renamed.filter(
    (each) => logged.has(each.row.id) || entryShownIn(each.row.value("Result")),
  ))
    unlessRefused(() =>
      transaction.note("Rename", "Renamed", `${known} is now called ${row.label}.`, { game, about: [row] }),
    );
  return hasWrites || renamed.length > 0;
}

/** A row that no command has seen has no names in its ID cell, so only the edit event knows what it was called. */
export function rememberOldName(transaction: Transaction, row: Row, oldName: string): boolean {
  const { qualifier } = row.table.layout;
  const label = qualifier && row.text(qualifier) ? `${oldName} (${row.text(qualifier)})` : oldName;
  const isNews =
    row.table.indexOf("ID") !== undefined && row.knownNames.length === 0 && row.table.named(label).length === 0;
  if (!isNews || readsAsHeading(oldName) || row.text("ID") !== row.id) return false;
  return transaction.editUnlogged(() => row.set("ID", idCell(row.id || transaction.batch.newId(), [label])));
}

/** The cells that named a row of rules, such as an action, take its new name. */
export function followRuleRename(transaction: Transaction, row: Row, oldName: string): void {
  if (hasSoundName(row) && row.table.named(oldName).length === 0)
    transaction.editUnlogged(() => followRename(transaction.draft, row, oldName));
}
