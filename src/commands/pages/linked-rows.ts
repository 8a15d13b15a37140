import { nameKey } from "../../common/text.ts";
import type { Link } from "../../store/links.ts";
import type { Workbook } from "../../store/workbook.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";

/** Nothing if the row has been deleted, cleared or pasted over. A missing tab or ID column refuses instead. */
export function rowOf(draft: Draft, { table: name, id, awaitsName }: Omit<Link, "key">): Row | undefined {
  if (!draft.layouts.some((layout) => layout.name === name)) return undefined;
  const table = draft.table(name);
  table.needIndex("ID");
  const row = table.withId(id);
  return row && table.rows.includes(row) && nameKey(row.name) === nameKey(awaitsName ?? row.name) ? row : undefined;
}

/** The same for all the rows of one character. */
export function playerKey({ table, name, id }: Row): string {
  return `${table.name}\n${table.layout.qualifier ? nameKey(name) : id || name}`;
}

/** Records in the file that it has links, which makes a blank Visibility Secret for the sidebar and the Log too. */
export function markLinks(book: Workbook): void {
  book.addToManifest(
    { playerLinks: true },
    ["Settings", "Log"].flatMap((table) => book.tab(table)?.sheet ?? []),
  );
}
