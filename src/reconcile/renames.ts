import { unlessRefused } from "../common/refusal.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import { rowsOf } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import { readsAsHeading } from "../tables/headings.ts";
import { idCell } from "../tables/id-cell.ts";
import { nameInLabel } from "../tables/identity.ts";
import { withLot } from "../tables/lots.ts";
import { entryShownIn } from "../tables/marks.ts";
import { followRename, followRenames, hasSoundName } from "../tables/renames.ts";
import type { Row } from "../tables/table.ts";

/**
 * Writes each renamed row's new name into the cells that refer to it, and only then into its ID cell. Until the ID cell
 * is updated, every reader resolves the old name itself. Returns whether there is anything to commit.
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
  // Log a rename only for rows that have entries.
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

/** Saves the old name from an edit event, for a row that no command has seen yet and so has no names in its ID cell. */
export function rememberOldName(transaction: Transaction, row: Row, oldName: string): boolean {
  const { qualifier } = row.table.layout;
  const label = qualifier && row.text(qualifier) ? `${oldName} (${row.text(qualifier)})` : oldName;
  const isUnrecorded =
    row.table.indexOf("ID") !== undefined && row.knownNames.length === 0 && row.table.named(label).length === 0;
  if (!isUnrecorded || readsAsHeading(oldName) || row.text("ID") !== row.id) return false;
  return transaction.editUnlogged(() =>
    row.set("ID", idCell(row.id || withLot(transaction.batch.newId(), row, label), [label])),
  );
}

/** Updates the cells that refer to a renamed row of a rules tab, such as an action. */
export function followRuleRename(transaction: Transaction, row: Row, oldName: string): void {
  if (hasSoundName(row) && row.table.named(oldName).length === 0)
    transaction.editUnlogged(() => followRename(transaction.draft, row, oldName));
}
