// The game's own rules are written with its original names. This gives them the names that the GM has chosen since.

import { TEMPLATES } from "../engine/language/known-names.ts";
import { COLUMN, type Rename, TEMPLATE_COLUMN } from "../engine/names/rename.ts";
import { Rewriter } from "../engine/names/rewriter.ts";
import type { Cells } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { isSameHeader } from "../tables/headers.ts";
import { type ListedColumn, listedAs, usualColumns, valuesIn } from "../tables/inventory.ts";
import type { Layout } from "../tables/layout.ts";
import { Row, Table } from "../tables/table.ts";

function nameAfter(renames: readonly Rename[], of: string, name: string): string {
  const step = (now: string, each: Rename): string => (each.of === of && isSameHeader(each.from, now) ? each.to : now);
  return renames.reduce(step, name);
}

/**
 * The renames of rules, columns and the turn, in order. A pinned header counts as one too, since the Log may have lost
 * its note.
 */
export function ruleRenames(logged: readonly Rename[], roster: Table | undefined): Rename[] {
  const noted = logged.filter(({ id }) => !id);
  const pinned = Object.keys(roster?.grid.columnOverrides ?? {})
    .filter((column) => roster?.indexOf(column) !== undefined && roster.ours(column)?.isScore)
    .map((column) => ({ of: COLUMN, from: nameAfter(noted, COLUMN, column), to: String(roster?.header(column)) }));
  return [...noted, ...pinned.filter(({ from, to }) => from !== to)];
}

/** An outcome's effects are in a column under its name, and a template's cells under the roster's headers. */
function columnAfter(renames: readonly Rename[], layout: Layout, column: string): string {
  if (layout.name === TEMPLATES) return nameAfter(renames, TEMPLATE_COLUMN, nameAfter(renames, COLUMN, column));
  return layout.name === "Actions" || layout.name === "Events" ? nameAfter(renames, "Outcomes", column) : column;
}

export function renamedColumns(layout: Layout, renames: readonly Rename[]): ListedColumn[] {
  return usualColumns(layout).map(({ column }) => listedAs(columnAfter(renames, layout, column)));
}

/** Does to rows of rules what these renames did to the sheet. */
export function renamedRows(draft: Draft, layout: Layout, rows: readonly Cells[], renames: readonly Rename[]): Cells[] {
  const grid = { tab: layout.name, headerRow: 0, columnOverrides: {}, values: valuesIn(usualColumns(layout), []) };
  // The rewriter asks a row only which table it is in.
  const row = new Row(new Table(layout, grid, draft.context), 1, []);
  const rewriters = renames.map((rename) => ({ of: rename.of, rewriter: new Rewriter(draft, rename, renames) }));
  const keysAre = layout.name === "Scores" ? COLUMN : layout.name;
  const renamed = (column: string, text: string): string =>
    rewriters.reduce(
      (now, { of, rewriter }) =>
        column === layout.key && of === keysAre ? rewriter.whole(now) : rewriter.cell(row, column, now),
      text,
    );
  return rows.map((cells) =>
    Object.fromEntries(
      Object.entries(cells).map(([column, cell]) => [
        columnAfter(renames, layout, column),
        typeof cell === "string" && cell ? renamed(column, cell) : cell,
      ]),
    ),
  );
}
