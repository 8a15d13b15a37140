// What players have typed on their pages. It is never searched for hidden names: leaving it out would tell them that
// they had guessed one.

import { OWNER } from "../engine/language/known-names.ts";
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
    for (const { fromPage, who, telling, changes } of entries) {
      if (fromPage?.detail) this.details.add(`${fromPage.id}\n${fromPage.detail}`);
      for (const { text, row, column = "" } of telling?.copies ?? []) {
        const isPlayers = row ? this.areInCell(row, column, text) : who[0] && this.areInDetail(who[0], text);
        for (const change of isPlayers ? changes : [])
          if (change.after === text && change.column !== OWNER)
            this.cells.add(`${change.id}\n${change.column}\n${text}`);
      }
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
