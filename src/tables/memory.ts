import { unique } from "../common/lists.ts";
import type { Cell, Cells } from "./cell.ts";
import type { Grid } from "./columns.ts";
import { Draft } from "./draft.ts";
import type { Layout } from "./layout.ts";
import type { Manifest } from "./manifest.ts";
import { manifestOf } from "./manifest.ts";

/** Rows written as lists under one list of headers. */
export function rowsUnder(headers: readonly string[], ...lines: Cell[][]): Cells[] {
  return lines.map((cells) => Object.fromEntries(cells.map((cell, n) => [headers[n], cell])));
}

/** A table's cells under its usual headers, and under any others that the rows use. */
export function valuesUnder(layout: Layout, rows: readonly Cells[]): Cell[][] {
  const headers = unique([...layout.columns.map(({ header }) => header), ...rows.flatMap(Object.keys)]);
  return [headers, ...rows.map((row) => headers.map((header) => row[header] ?? ""))];
}

/** A campaign that is in no file: each table as set-up would write it, but for the rows given here. */
export function draftInMemory(
  layouts: readonly Layout[],
  rows: Readonly<Record<string, readonly Cells[]>> = {},
  manifest: Manifest = manifestOf(),
): Draft {
  const layoutOf = (table: string): Layout | undefined => layouts.find(({ name }) => name === table);
  const grid = (tab: string): Grid | undefined => {
    const layout = layoutOf(tab);
    return layout && { tab, headerRow: 0, columnOverrides: {}, values: valuesUnder(layout, rows[tab] ?? layout.rows) };
  };
  const has = (table: string): boolean => layoutOf(table) !== undefined;
  return new Draft({ grid, has, manifest: () => manifest, decimalMark: () => "." }, layouts);
}
