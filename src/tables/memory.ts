import { unique } from "../common/lists.ts";
import type { Cell, Cells } from "./cell.ts";
import type { Grid } from "./columns.ts";
import { Draft } from "./draft.ts";
import type { Layout } from "./layout.ts";
import type { Manifest } from "./manifest.ts";
import { manifestOf } from "./manifest.ts";

/** Builds rows from lists of cells that share one list of headers. */
export function rowsUnder(headers: readonly string[], ...lines: Cell[][]): Cells[] {
  return lines.map((cells) => Object.fromEntries(cells.map((cell, n) => [headers[n], cell])));
}

/** Lays rows out as a grid: the layout's headers, then any others that the rows use. */
export function valuesUnder(layout: Layout, rows: readonly Cells[]): Cell[][] {
  const headers = unique([...layout.columns.map(({ header }) => header), ...rows.flatMap(Object.keys)]);
  return [headers, ...rows.map((row) => headers.map((header) => row[header] ?? ""))];
}

/** A campaign in memory. Each table has its layout's default rows, unless `rows` replaces them. */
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
