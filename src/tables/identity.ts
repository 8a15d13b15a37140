import { oncePer, Refusal } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import type { Draft } from "./draft.ts";
import { namesInIdCell } from "./id-cell.ts";
import type { Row, Table } from "./table.ts";

/**
 * In an ID cell, this follows a name that was typed for the row but is still another's. When rows swap names, one also
 * goes by way of a name with this ending, so that each step can safely be repeated.
 */
export const IN_PASSING = " [renaming]";

/** The name part of a row's present or former label: `Mei Lin` in `Mei Lin (Jade Lotus)`. */
export function nameInLabel(row: Row, label: string): string {
  const { qualifier } = row.table.layout;
  if (!qualifier) return label;
  const suffix = ` (${row.text(qualifier)})`;
  if (label.endsWith(suffix)) return label.slice(0, -suffix.length);
  return label === row.name || label.startsWith(`${row.name} (`) ? row.name : withoutQualifier(label);
}

/** `Mei Lin` from `Mei Lin (Jade Lotus)`, when there is no row to ask. */
export function withoutQualifier(label: string): string {
  return label.replace(/ \(.*$/, "");
}

/**
 * Rows that hold each other's IDs, as happens when only some of a tab's columns are sorted. Their Visibility and
 * history may be another row's too, so nothing may be rolled or published for them.
 */
export const mixedUpRows = oncePer((table: Table): Map<Row, Refusal> => {
  const known = (row: Row): string => nameKey(namesInIdCell(row.stored("ID"))[0] ?? "");
  const wasTyped = (row: Row): boolean => namesInIdCell(row.stored("ID")).includes(row.storedLabel + IN_PASSING);
  const mismatched = table.allRows.filter(
    (row) => known(row) && known(row) !== nameKey(row.storedLabel) && !wasTyped(row),
  );
  const labels = new Set(mismatched.map(known));
  return new Map(
    mismatched
      .filter((row) => labels.has(nameKey(row.storedLabel)) && table.named(known(row)).length > 0)
      .map((row) => {
        const cause = `${row.field("ID").where} is the ID of ${row.knownNames[0]}, as if only some columns had been sorted`;
        return [row, new Refusal(`${cause}: sort them back or, once each row's Visibility is right, clear the IDs.`)];
      }),
  );
});

export function checkNotMixedUp(table: Table): void {
  const [refusal] = mixedUpRows(table).values();
  if (refusal) throw refusal;
}

/** These rosters, with organizations before their members, whose labels hold an organization's name. */
export function qualifiedLast(draft: Draft, rosters: readonly string[]): Table[] {
  return rosters
    .flatMap((name) => draft.optional(name) ?? [])
    .sort((a, b) => Number(Boolean(a.layout.qualifier)) - Number(Boolean(b.layout.qualifier)));
}
