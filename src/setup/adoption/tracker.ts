import { tidy } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import { gameManifest } from "../../games/index.ts";
import { address } from "../../tables/address.ts";
import { type Cell, cellText, isBlank } from "../../tables/cell.ts";
import type { Layout } from "../../tables/layout.ts";
import type { Manifest } from "../../tables/manifest.ts";
import type { Choices, Tracker } from "./types.ts";

/** A cell of the GM's tab. It keeps its place there when the table is turned, so that messages can name it. */
export interface TrackerCell {
  value: Cell;
  row: number;
  column: number;
  isSum: boolean;
  isPercent: boolean;
}

/** A row of the tab or, if the table is turned, a column. */
export type Line = readonly TrackerCell[];

export function linesOf({ values, sums, percentages }: Tracker, isTurned: boolean): Line[] {
  const cellAt = (row: number, column: number): TrackerCell => ({
    value: values[row]?.[column] ?? "",
    row,
    column,
    isSum: Boolean(sums[row]?.includes(column)),
    isPercent: Boolean(percentages[row]?.includes(column)),
  });
  const columns = [...(values[0] ?? []).keys()];
  return isTurned
    ? columns.map((column) => values.map((_, row) => cellAt(row, column)))
    : values.map((_, row) => columns.map((column) => cellAt(row, column)));
}

/** A turned table has no titles above its header, and its labels may be on any side of its organizations. */
export function splitAtHeader(
  lines: readonly Line[],
  { isTurned, headerRow }: Pick<Choices, "isTurned" | "headerRow">,
): { titles: Line[]; header: Line; body: Line[] } {
  const [above, header = [], below] = [lines.slice(0, headerRow), lines[headerRow], lines.slice(headerRow + 1)];
  return isTurned ? { titles: [], header, body: [...above, ...below] } : { titles: above, header, body: below };
}

export function textOf(cell: TrackerCell | undefined): string {
  return !cell || isBlank(cell.value) ? "" : tidy(cellText(cell.value));
}

export function addressOf({ name }: Tracker, { row, column }: TrackerCell): string {
  return address(name, row, column);
}

export function actorsLayout(game: Game, manifest?: Manifest): Layout {
  return game.setup.layouts(gameManifest(game, manifest)).find(({ name }) => name === game.actors) as Layout;
}

export function isInFile({ games }: Tracker, game: Game): boolean {
  return games.some(({ name }) => name === game.name);
}

/** The layout that the tab will have. A game that the file already plays keeps its features, such as rivals. */
export function layoutFor(tracker: Tracker, game: Game): Layout {
  return actorsLayout(game, isInFile(tracker, game) ? tracker.manifest : undefined);
}
