// A row that is cleared or pasted over keeps its ID, out of sight at the far right. Its link must not open whichever
// organization is typed there next, so it is suspended until the old name is back.

import { unlessRefused } from "../../common/refusal.ts";
import type { Link, Links } from "../../store/links.ts";
import { Reader } from "../../store/reader.ts";
import { layoutOnSheet, type Workbook } from "../../store/workbook.ts";
import { covers } from "../../tables/address.ts";
import { isSameText } from "../../tables/cell.ts";
import { nameInLabel } from "../../tables/identity.ts";
import type { Row } from "../../tables/table.ts";
import type { EditEvent } from "../edit-event.ts";

/** For a row whose name has just been edited. Returns what to tell the GM. */
function updateLink(links: Links, link: Link, row: Row, { area, oldValue = "" }: EditEvent): string[] {
  const { awaitsName } = link;
  if (awaitsName) {
    // Ctrl+Z may have brought the name back with no event, and it is now being renamed.
    const isBack = isSameText(row.name, awaitsName) || (row.name !== "" && isSameText(oldValue, awaitsName));
    if (isBack) links.add({ ...link, awaitsName: undefined });
    return [];
  }
  const former = nameInLabel(row, row.knownNames[0] ?? row.label);
  // A new name that comes alone is a rename, which the link follows.
  if (row.name && (area.columns === 1 || isSameText(row.name, former))) return [];
  links.add({ ...link, awaitsName: former });
  return [`The link of ${former} will not work until its row has that name again.`];
}

/** Call it before the edit is handled, which stores a new name as a rename. Returns what to tell the GM. */
export function suspendLinksOfReplacedRows(book: Workbook, links: Links, event: EditEvent): string[] {
  const layout = book.manifest().playerLinks ? layoutOnSheet(book, event.sheet) : undefined;
  if (!layout?.roster) return [];
  const ofTable = links.all().filter(({ table }) => table === layout.name);
  // A tick or a typed cell has a value and suspends nothing, so it is usually spared the reading.
  if (event.value && !ofTable.some(({ awaitsName }) => awaitsName)) return [];
  const table = unlessRefused(() => new Reader(book).view().table(layout.name));
  const nameColumn = table?.indexOf(layout.key) ?? -1;
  return ofTable.flatMap((link) => {
    const row = table?.allRows.find(({ id, index }) => id === link.id && covers(event.area, index, nameColumn));
    return row ? updateLink(links, link, row, event) : [];
  });
}
