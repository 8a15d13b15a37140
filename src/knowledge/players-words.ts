// What players have typed on their pages. It is never searched for hidden names: leaving it out would tell them that
// they had guessed one.

import type { Entry } from "../log/entry.ts";
import type { Cell } from "../tables/cell.ts";

interface HasId {
  id: string;
}

export class PlayersWords {
  private readonly details = new Set<string>();
  private readonly cells = new Set<string>();

  /** `entries` is the whole Log, in order. */
  constructor(entries: readonly Entry[]) {
    for (const { fromPage, who, readings, changes } of entries) {
      if (fromPage?.detail) this.details.add(`${fromPage.id}\n${fromPage.detail}`);
      if (this.details.size === 0) continue;
      const isCopied = (text: Cell): boolean =>
        readings.some((row) => row.used?.some((column) => this.areInCell(row, column, text)));
      for (const { id, column, after, by } of changes)
        if (by === undefined && ((who[0] && this.areInDetail(who[0], after)) || isCopied(after)))
          this.cells.add(`${id}\n${column}\n${after}`);
    }
  }

  /** Whether a row's player wrote this Detail. */
  areInDetail({ id }: HasId, detail: Cell): boolean {
    return this.details.has(`${id}\n${detail}`);
  }

  /** Whether a rule put this text in the cell from such a Detail, or from another cell that held it. */
  areInCell({ id }: HasId, column: string, text: Cell): boolean {
    return this.cells.has(`${id}\n${column}\n${text}`);
  }
}
