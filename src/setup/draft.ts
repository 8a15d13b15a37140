import { once } from "../common/lists.ts";
import { layoutsOfFile } from "../games/index.ts";
import { withoutHead } from "../log/head.ts";
import { LOG } from "../log/layout.ts";
import { Reader } from "../store/reader.ts";
import type { Workbook } from "../store/workbook.ts";
import type { Grid } from "../tables/columns.ts";
import { Draft, type GridSource } from "../tables/draft.ts";
import type { Manifest } from "../tables/manifest.ts";

/** Reads the file with the manifest that it will have after set-up, so that tables have their new layouts. */
export class SetUpReader extends Reader {
  constructor(
    book: Workbook,
    private readonly planned: Manifest,
  ) {
    super(book);
  }

  /** The file's sheets, listed once. Whoever adds a sheet inserts it here. */
  readonly sheets = once(() => this.book.sheets());

  override manifest(): Manifest {
    return this.planned;
  }
}

/** A draft that includes the Log as a table. It reads no formulas or merges, and accepts a half-built campaign. */
export function draftForSetUp(source: GridSource): Draft {
  const grid = (name: string): Grid | undefined => {
    const read = source.grid(name);
    return read && name === LOG.name
      ? { ...read, values: read.values.map((cells, row) => (row === read.headerRow ? withoutHead(cells) : cells)) }
      : read;
  };
  return new Draft(
    {
      grid,
      has: (name) => source.has(name),
      manifest: () => source.manifest(),
      decimalMark: () => source.decimalMark(),
    },
    [...layoutsOfFile(source), LOG],
  );
}
