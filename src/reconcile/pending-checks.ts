import { unlessRefused } from "../common/refusal.ts";
import { type Game, type HandEdit, rostersOf } from "../engine/game/game.ts";
import { backedUp } from "../store/pending-backup.ts";
import type { Transaction } from "../store/transaction.ts";
import { areaOfValues } from "../store/workbook.ts";
import { cellText, isEmpty } from "../tables/cell.ts";
import { OURS } from "../tables/headers.ts";
import { ACTED } from "../tables/layout.ts";
import { manifestKey, manifestOf } from "../tables/manifest.ts";
import type { Row } from "../tables/table.ts";

/**
 * Adds the column to a campaign from before it existed. This does not wait for the GM's upgrade, since a player's edit
 * may be the first thing that could lose a check. The manifest is written last, so an interrupted run is retried.
 */
function addColumn(transaction: Transaction, game: Game, header: string): void {
  const { book, reader, draft } = transaction;
  const table = draft.table(game.actors);
  if (table.owns(header)) return;
  const { sheet } = reader.tab(table.name);
  const { headerRow, grid } = table;
  const area = areaOfValues(grid.values);
  if (!sheet.canEdit({ ...area, column: area.columns - 1, columns: 1 })) return;

  const lastHeader = cellText(grid.values[headerRow]?.[area.columns - 1] ?? "");
  const isBegun =
    [header, header + OURS].includes(lastHeader) &&
    grid.values.slice(headerRow + 1).every((cells) => isEmpty(cells[area.columns - 1]));
  const index = area.columns - Number(isBegun);
  if (!isBegun) {
    if (index >= sheet.maxColumns()) sheet.insertColumns(index - 1, 1);
    sheet.write(headerRow, index, [table.headed(header) ? header + OURS : header]);
  }
  const features = { columns: [manifestKey(header)] };
  const columns = game.setup
    .layouts(manifestOf(draft.manifest, features))
    .flatMap((layout) => layout.columns.filter((column) => column.header === header))
    .map((column) => ({ index, column }));
  const body = [{ row: headerRow + 1, rows: Math.max(1, sheet.maxRows() - headerRow - 1) }];
  sheet.formatColumns({ headerRow, colour: table.layout.colour, columns, body });
  book.addToManifest(features, [sheet]);
  reader.reread(table.name);
  transaction.commit();
}

/** Puts back the checks whose cells have changed since they were stored, unless the GM is the one editing them. */
function restoreChecks({ draft, reader }: Transaction, game: Game, column: string, edit?: HandEdit): void {
  const table = draft.table(game.actors);
  if (!table.owns(column)) return;
  const edited = table.rows.filter((row) => edit?.covers(row, column));
  // An edit anywhere in the column counts, since the GM may have cleared more cells while this event waited.
  if (edited.length > 0 && edit?.isByGm()) return;
  const blanks = edited.map((row): [Row, string] => [row, ""]);
  for (const [row, text] of new Map([...blanks, ...backedUp(draft, game, reader.log().head.pendingChecks)]))
    if (row.text(column) !== text) unlessRefused(() => row.set(column, text));
}

/** Puts back the Acted cells that a player has edited, or a check that has been rolled would fall due again. */
function restoreActed({ draft, reader }: Transaction, game: Game, edit: HandEdit): void {
  const edited = draft.table(game.actors).rows.filter((row) => edit.covers(row, ACTED));
  if (edited.length === 0 || edit.isByGm()) return;
  const changes = reader
    .log()
    .all()
    .flatMap((entry) => entry.changes);
  const logged = new Map(changes.filter(({ column }) => column === ACTED).map(({ id, after }) => [id, after]));
  for (const row of edited) unlessRefused(() => row.set(ACTED, edit.before ?? logged.get(row.id) ?? ""));
}

/** Stores the checks that have fallen due. It costs no round trip unless there is one to store. */
export function storePendingChecks(transaction: Transaction, game: Game, edit?: HandEdit): void {
  const { pendingChecks } = game.cells;
  const isReadable = (name: string): unknown => unlessRefused(() => transaction.draft.table(name).rows);
  if (!pendingChecks || !rostersOf(transaction.draft, game).every(isReadable)) return;
  addColumn(transaction, game, pendingChecks.column);
  const hasRestored = transaction.editUnlogged(() => {
    restoreChecks(transaction, game, pendingChecks.column, edit);
    if (edit) restoreActed(transaction, game, edit);
  });
  if (hasRestored) transaction.commit();
  if (hasRestored && edit)
    transaction.notices.push(
      `${pendingChecks.column} or ${ACTED} was changed, and has been put back. To lift a check, the GM can clear ${pendingChecks.column}.`,
    );
  const store = (): boolean => transaction.editUnlogged(() => pendingChecks.store(transaction.draft, edit));
  // The first commit stores a check and the second clears its old cell, so an interruption between them loses nothing.
  for (let commits = 0; commits < 2 && store(); commits++) transaction.commit();
  const explanation = edit && unlessRefused(() => pendingChecks.explain(transaction.draft, edit));
  if (explanation) transaction.notices.push(explanation);
}
