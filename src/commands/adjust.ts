import { refusalsOf, refuse, unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { type CellOf, plainRoll } from "../engine/resolve/prepared-roll.ts";
import type { Entry } from "../log/entry.ts";
import { playLogged } from "../log/logged-play.ts";
import type { Transaction } from "../store/transaction.ts";
import { type Cell, isBlank } from "../tables/cell.ts";
import { type Field, looseField } from "../tables/field.ts";
import { checkName, cite } from "../tables/lookup.ts";
import type { Row } from "../tables/row.ts";

export interface Adjustment {
  column: Field;
  by: Field;
  reason: Field;
  request?: string;
}

/** A manual change by the GM, logged with its reason. */
export function adjust(
  transaction: Transaction,
  game: Game,
  row: Row,
  { column, by, reason, request }: Adjustment,
): Entry {
  transaction.requireGm("adjust a value");
  checkName(row);
  if (!by.number()) by.refuse("is empty or 0: type how much to add, or to take away with a minus.");
  if (reason.blank) reason.refuse("is empty: say why, for the Log.");
  const { draft } = transaction;
  const change = (): void => game.play.adjust(draft, row, column, by);
  // Dry run, to find which cells the change touches.
  const touches = draft.supposing(() => draft.track(change).edits.map((edit): CellOf => [edit.row, edit.column]));
  const prepared = plainRoll("Adjustment", touches, () => {
    change();
    return { outcome: "Adjusted", story: reason.text() };
  });
  return playLogged(transaction, game, row, prepared, { kind: "adjust", request });
}

export interface NewRow {
  table: string;
  values: Record<string, Cell>;
}

/** Keeps only the columns that a user could type in, and parses the values as if typed. */
function parsedValues(transaction: Transaction, { table, values }: NewRow): Record<string, Cell> {
  const roster = transaction.draft.table(table);
  const columns = roster.columns().filter((column) => !roster.ours(column)?.role);
  const given = Object.entries(values).filter(([column, value]) => columns.includes(column) && !isBlank(value));
  return Object.fromEntries(
    given.map(([column, value]) => {
      const field = looseField(value, roster.header(column), roster.header(column), transaction.reader.decimalMark);
      return [
        column,
        roster.isNumberColumn(column) ? (unlessRefused(() => field.number()) ?? field.text()) : field.text(),
      ];
    }),
  );
}

/** Adds rows in one entry, such as an organization with its founder. */
export function create(transaction: Transaction, game: Game, rows: readonly NewRow[], request?: string): Entry {
  transaction.requireGm("add rows from the sidebar");
  const { draft } = transaction;
  return transaction.batch.add({ kind: "create", game, request }, () => {
    const added = rows.map((row) => {
      const values = parsedValues(transaction, row);
      const table = draft.table(row.table);
      if (!values[table.layout.key]) refuse(`The new ${table.layout.noun} has no name: type one.`);
      return table.add(values);
    });
    for (const row of added) {
      const [namesake] = row.table.named(row.label).filter((other) => other !== row);
      if (namesake) refuse(`${cite([namesake])} already has the name ${row.name}: choose another.`);
      const [fault] = refusalsOf([() => checkName(row), ...game.cells.rowChecks(draft, row)]);
      // The row is not in the sheet yet, so name the form's field instead of a cell address.
      const { label, problem, place } = fault?.blamed ?? {};
      const isOwn = place?.table === row.table.name && place.row === row.index;
      if (fault) refuse(isOwn ? `${label} ${problem}` : fault.message);
    }
    const story = added.map((row) => `${row.label} joins the campaign.`).join(" ");
    return { action: `New ${added[0]?.table.layout.noun}`, outcome: "Added", story };
  });
}
