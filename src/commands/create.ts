import { refusalsOf, refuse, unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Entry } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Cell } from "../tables/cell.ts";
import { isBlank } from "../tables/cell.ts";
import { looseField } from "../tables/field.ts";
import { checkName, cite } from "../tables/lookup.ts";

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
