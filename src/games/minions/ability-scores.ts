import type { GameSetup } from "../../engine/game/setup.ts";
import { gameLayouts } from "../../engine/table-game/layouts.ts";
import type { Cell } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { findHeaderRow, matchHeaders } from "../../tables/headers.ts";
import type { Layout } from "../../tables/layout.ts";
import { manifestOf } from "../../tables/manifest.ts";
import { MINIONS, SCORE_COLUMNS } from "./tables.ts";

const ORDINARY_ABILITY = 8;

/**
 * Converts ability scores to modifiers (14 is +2), or returns undefined if the table does not seem to hold ability
 * scores.
 */
function withModifiers(values: readonly Cell[][]): Cell[][] | undefined {
  const [layout] = gameLayouts(MINIONS, manifestOf()) as [Layout];
  const headerRow = findHeaderRow(layout, values);
  const indexes = matchHeaders(layout, values[headerRow] ?? []);
  const columns = SCORE_COLUMNS.flatMap(({ header }) => indexes.get(header) ?? []);
  const scores = values
    .slice(headerRow + 1)
    .flatMap((cells) => columns.flatMap((column) => numberIn(cells[column]) ?? []));
  const high = scores.filter((score) => score >= ORDINARY_ABILITY);
  if (scores.some((score) => score < 1) || high.length <= scores.length * 0.6) return undefined;
  return values.map((cells, row) =>
    cells.map((cell, column) => {
      const score = row > headerRow && columns.includes(column) ? numberIn(cell) : undefined;
      return score === undefined ? cell : Math.floor((score - 10) / 2);
    }),
  );
}

export const ABILITY_SCORES: GameSetup["conversion"] = {
  question:
    "These look like ability scores, and the Minions rules use modifiers from -5 to +10. Copy them into a new tab as modifiers (14 is +2)?",
  name: "modifiers",
  convert: withModifiers,
};
