import { unique } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import { IN_PASSING, nameInLabel, qualifiedLast } from "../../tables/identity.ts";
import { hasSoundName } from "../../tables/ids.ts";
import type { Row, Table } from "../../tables/table.ts";
import { CLOCKS, ORGANIZATIONS } from "../language/known-names.ts";
import { TABLES_WITH_NAMES } from "./cell-kinds.ts";
import type { Rename } from "./rename.ts";
import { Rewriter } from "./rewriter.ts";

/** The tables that may name the renamed thing. Each is a round trip, so the other game's are left alone. */
function tablesNaming(draft: Draft, { of }: Rename): Table[] {
  const byColumn = draft.layouts.filter(({ columns }) => columns.some(({ names }) => names?.includes(of)));
  const isOtherGame =
    draft.layouts.some(({ name, roster }) => name === of && roster) && !TABLES_WITH_NAMES.includes(of);
  return unique(isOtherGame ? [of, ...byColumn.map(({ name }) => name)] : TABLES_WITH_NAMES).flatMap(
    (name) => draft.optional(name) ?? [],
  );
}

/** Gives the new name to every cell that holds the old one. Returns those cells. */
export function followRename(draft: Draft, rename: Rename): [Row, string][] {
  if (rename.id && nameKey(rename.from) === nameKey(rename.to)) return [];
  const rewriter = new Rewriter(draft, rename);
  // Worked out before any is changed, since a GM's column is judged by what it holds.
  const changes = tablesNaming(draft, rename).flatMap((table) => {
    const columns = table.columns();
    // A row's name may have been cleared only to be retyped.
    const unnamed = table.layout.roster ? table.allRows.filter(({ id, name }) => id && !name) : [];
    return [...(unlessRefused(() => table.rows) ?? []), ...unnamed].flatMap((row) =>
      columns.flatMap((column) => {
        const text = row.value(column);
        const next = typeof text === "string" && text ? rewriter.cell(row, column, text) : text;
        return next === text ? [] : [{ row, column, next }];
      }),
    );
  });
  for (const { row, column, next } of changes) row.copy(column, next);
  return changes.map(({ row, column }) => [row, column]);
}

export function rowRename(draft: Draft, row: Row, from: string): Rename {
  const of = row.table.name;
  const other = { [ORGANIZATIONS]: CLOCKS, [CLOCKS]: ORGANIZATIONS }[of];
  const isShared = other && unlessRefused(() => draft.optional(other)?.named(from).length);
  return { of, from, to: row.name, id: row.id, isShared: isShared ? true : undefined };
}

/** A row that has taken another's old name goes in a later wave, or the cells that name the two would be mixed up. */
export function inWaves(renames: readonly Rename[]): Rename[][] {
  let left = renames;
  const waves: Rename[][] = [];
  while (left.length > 0) {
    const holders = new Map(left.map((each) => [nameKey(each.from), each]));
    const ready = new Set(left.filter((each) => (holders.get(nameKey(each.to)) ?? each) === each));
    if (ready.size > 0) {
      waves.push([...ready]);
      left = left.filter((each) => !ready.has(each));
    } else {
      const [first, ...rest] = left as [Rename, ...Rename[]];
      waves.push([{ ...first, to: first.from + IN_PASSING }]);
      left = [...rest, { ...first, from: first.from + IN_PASSING }];
    }
  }
  return waves;
}

/** The renames of a roster's rows that their ID cells do not show yet. */
export function pendingRenames(draft: Draft, table: Table): Rename[][] {
  const renames = (unlessRefused(() => table.rows) ?? [])
    .filter((row) => row.id && (row.knownNames[0] ?? row.label) !== row.label && hasSoundName(row))
    .map((row) => rowRename(draft, row, nameInLabel(row, String(row.knownNames[0]))));
  return inWaves(renames.filter(({ from, to }) => from !== to));
}

/**
 * Applies pending renames to the draft: those whose edit event was dropped, or that a player could not write into the
 * GM's tabs. Every reader does this, so they all see the same names.
 */
export function followRenames(draft: Draft, rosters: readonly string[]): void {
  for (const table of qualifiedLast(draft, rosters))
    for (const rename of pendingRenames(draft, table).flat()) followRename(draft, rename);
}
