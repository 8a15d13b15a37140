// A row that is cleared or pasted over keeps its ID, out of sight at the far right. Its link must not open whichever
// organization is typed there next.

import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import type { Links } from "../../store/links.ts";
import { Reader } from "../../store/reader.ts";
import { layoutOnSheet, type Workbook } from "../../store/workbook.ts";
import { covers } from "../../tables/address.ts";
import { nameInLabel } from "../../tables/identity.ts";
import type { Row } from "../../tables/table.ts";
import type { EditEvent } from "../edit-event.ts";

function formerName(row: Row): string {
  return nameInLabel(row, row.knownNames[0] ?? row.label);
}

/** Call it before the edit is handled, which stores a new name as a rename. Returns what to tell the GM. */
export function revokeLinksOfReplacedRows(book: Workbook, links: () => Links, event: EditEvent): string[] {
  const { sheet, area, value } = event;
  // A tick or a typed cell has a value, and is spared the reading.
  const layout = !value && book.manifest().playerLinks ? layoutOnSheet(book, sheet) : undefined;
  const table = layout?.roster && unlessRefused(() => new Reader(book).view().table(layout.name));
  if (!table) return [];
  const nameColumn = table.indexOf(table.layout.key) ?? -1;
  // A new name that comes alone is a rename, which the link follows.
  const isReplaced = (row: Row): boolean =>
    !row.name || (area.columns > 1 && nameKey(row.name) !== nameKey(formerName(row)));
  const rows = table.allRows.filter((row) => row.id && covers(area, row.index, nameColumn) && isReplaced(row));
  return rows.flatMap((row) => {
    const link = links()
      .all()
      .find(({ table: name, id }) => name === table.name && id === row.id);
    if (!link) return [];
    links().revoke(link);
    return `The link of ${formerName(row)} no longer works, since its name was ${row.name ? "pasted over" : "cleared"}.`;
  });
}
