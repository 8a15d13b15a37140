// Inventories are part of the manifest, so reading one costs no round trip and a copy of the file keeps them. A marker
// holds only word characters and is short, so the text is escaped and split: `<table>_<checksum>_<part>_<text>`.

import { checksum } from "../common/hash.ts";
import { groupBy } from "../common/lists.ts";
import { isSameHeader } from "./headers.ts";
import type { Inventory, ListedColumn } from "./inventory.ts";
import { type Manifest, manifestKey } from "./manifest.ts";

/** A range's name may have 250 characters, and the rest of it takes up to 75. */
const PART = /.{1,170}/g;
/** Every run lists every named range, so a tab with more header text than this has no inventory. */
const MOST_PARTS = 20;
/** Not written as a literal, which the build would print as a raw tab that an editor may turn into spaces. */
const TAB = String.fromCharCode(9);
const MARKER = /^([^_]+)_([^_]+)_(\d+)_(.*)$/;

/** Line breaks are the commonest, so they have a short form. Other characters are written as UTF-16 code units. */
function escaped(text: string): string {
  const code = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, "0");
  return text.replace(/[^A-Za-z\d]/g, (character) => `_${character === "\n" ? "_" : code(character)}`);
}

function unescaped(text: string): string {
  return text.replace(/__|_([\da-f]{4})/g, (_, code) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : "\n"));
}

/** A line for each column, with tabs between its fields. Headers have been tidied, so they contain neither. */
function toText({ sheetId, headerRow, afterEntry, columns }: Inventory): string {
  const lines = columns.map(({ column, header, isGone, inPlaceOf }) =>
    [header, column === header ? "" : `=${column}`, isGone ? "gone" : "", ...inPlaceOf].join(TAB).replace(/\t+$/, ""),
  );
  return [sheetId, headerRow, afterEntry, ...lines].join("\n");
}

function fromText(text: string): Inventory {
  const [sheetId, headerRow, afterEntry, ...lines] = text.split("\n");
  const columns = lines.map((line): ListedColumn => {
    const [header = "", column, gone, ...inPlaceOf] = line.split(TAB);
    return { column: column ? column.slice(1) : header, header, isGone: Boolean(gone), inPlaceOf };
  });
  return { sheetId: Number(sheetId), headerRow: Number(headerRow), afterEntry: Number(afterEntry), columns };
}

export function inventoryMarkers(table: string, inventory: Inventory): string[] {
  const text = escaped(toText(inventory));
  const parts = text.match(PART) ?? [];
  const prefix = `${manifestKey(table)}_${checksum(text)}`;
  return parts.length > MOST_PARTS ? [] : parts.map((part, n) => `${prefix}_${n}_${part}`);
}

export function markersOf({ inventories }: Manifest, table: string): string[] {
  return inventories.filter((marker) => marker.startsWith(`${manifestKey(table)}_`));
}

/** An interrupted update may have left parts of a second version, which the checksum rules out. */
export function storedInventory(manifest: Manifest, table: string): Inventory | undefined {
  const parts = markersOf(manifest, table).map((marker) => MARKER.exec(marker) ?? []);
  for (const [sum, own] of groupBy(parts, (part) => part[2])) {
    const text = own
      .sort((a, b) => Number(a[3]) - Number(b[3]))
      .map((part) => part[4])
      .join("");
    if (checksum(text) === sum) return fromText(unescaped(text));
  }
  return undefined;
}

/** Whether a table had a column under this header when its inventory was taken, or earlier. */
export function hadColumn(manifest: Manifest, table: string, text: string): boolean {
  const columns = storedInventory(manifest, table)?.columns ?? [];
  return columns.some(({ column, header }) => column && isSameHeader(header, text));
}
