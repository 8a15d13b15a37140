import { refuse } from "../common/refusal.ts";
import { untilColumn } from "../engine/model/bonuses.ts";
import { isTableGame, type TableGame } from "../engine/table-game/table-game.ts";
import { draftOf, GAMES, tableGameIn, viewOf } from "../games/index.ts";
import { checkFormat, type Reader } from "../store/reader.ts";
import { gridOf } from "../tables/arguments.ts";
import { type Cell, isBlank, isEmpty, isSameText, sameCell } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import type { Draft, GridSource } from "../tables/draft.ts";
import type { Field } from "../tables/field.ts";
import { findHeaderRow, headerCount, matchHeaders } from "../tables/headers.ts";
import type { Layout } from "../tables/layout.ts";
import { manifestOf } from "../tables/manifest.ts";
import { draftInMemory } from "../tables/memory.ts";
import { isShownAs } from "../tables/percentages.ts";
import { SETTINGS } from "../tables/settings.ts";

/** The file's table game or, if it has none, the default one with an empty roster. */
export function tableGameOrDefault(reader: Reader): { game: TableGame; source: GridSource } {
  const game = tableGameIn(reader);
  if (game) return { game, source: reader };
  const fallback = GAMES.find(isTableGame) as TableGame;
  const manifest = manifestOf(fallback.setup.features);
  const { source } = draftInMemory(
    [...fallback.setup.layouts(manifest), SETTINGS],
    { [fallback.actors]: [], Settings: fallback.setup.settings(manifest) },
    manifest,
  );
  return { game: fallback, source };
}

/** Whether a range matches some columns of a tab, starting at row 1 or at the header row. */
function isPartOf(values: readonly Cell[][], grid: Grid): boolean {
  const isSame = (cells: readonly Cell[], own: readonly Cell[] = []): boolean =>
    cells.every(
      (cell, column) =>
        sameCell(cell, own[column] ?? "") ||
        isShownAs(cell, own[column] ?? "") ||
        (isEmpty(cell) && isEmpty(own[column])),
    );
  // A:Z becomes B:AA when a column is inserted on the left.
  const lefts = (grid.values[0] ?? []).map((_, column) => column);
  return [0, grid.headerRow].some((top) =>
    lefts.some((left) => values.every((cells, row) => isSame(cells, grid.values[top + row]?.slice(left)))),
  );
}

function gridFromRange(layout: Layout, values: Cell[][], own: Grid | undefined): Grid {
  const name = layout.name.toLowerCase();
  const header = own?.values[own.headerRow] ?? [];
  // A range with the tab's header row is a copy of it, so the tab's hand-matched columns apply.
  const copied = values.findIndex(
    (cells) => cells.length > 1 && cells.every((cell, column) => sameCell(cell, header[column] ?? "")),
  );
  if (own && copied >= 0) {
    const overrides = Object.entries(own.columnOverrides).filter(([, index]) => index < Number(values[0]?.length));
    return { tab: name, headerRow: copied, columnOverrides: Object.fromEntries(overrides), values };
  }
  const headerRow = findHeaderRow(layout, values);
  if (headerCount(layout, values[headerRow] ?? []) < 2)
    refuse(`The "${name}" argument has no headers: select the ${layout.name} tab's columns with their header row.`);
  return { tab: name, headerRow, columnOverrides: {}, values };
}

function withTurn(settings: Grid, label: string, turn: number): Grid {
  const [key, value] = ["Setting", "Value"].map(
    (column) => matchHeaders(SETTINGS, settings.values[settings.headerRow] ?? []).get(column)?.[0],
  );
  const isTurn = (cells: Cell[]): boolean => isSameText(cells[Number(key)] ?? "", label);
  return {
    ...settings,
    values: settings.values.map((cells) =>
      isTurn(cells) ? cells.map((cell, n) => (n === value ? turn : cell)) : cells,
    ),
  };
}

/**
 * The campaign for a formula with range arguments. A range that is part of the real tab only triggers recalculation,
 * and the whole tab is read from the file. Any other range replaces that tab.
 */
export function campaignWithRanges(
  reader: Reader,
  ranges: Readonly<Record<string, unknown>>,
  turn: Field,
): { draft: Draft; game: TableGame } {
  const { game, source } = tableGameOrDefault(reader);
  const isInFile = source === reader;
  if (isInFile) checkFormat(draftOf(reader));
  const given = new Map<string, Grid>();
  for (const layout of game.setup.layouts(source.manifest()).filter(({ name }) => name in ranges)) {
    const [values, own] = [gridOf(ranges[layout.name]), isInFile ? source.grid(layout.name) : undefined];
    const isLeftOut = values.flat().every(isBlank) && (isInFile || layout.rows.length === 0);
    if (!isLeftOut && !(own && isPartOf(values, own))) given.set(layout.name, gridFromRange(layout, values, own));
  }
  const [number, settings] = [turn.whole(0), source.grid("Settings")];
  if (number !== undefined && settings) given.set("Settings", withTurn(settings, game.turnSetting, number));

  const draft = viewOf(
    {
      grid: (table) => given.get(table) ?? source.grid(table),
      has: (table) => source.has(table),
      manifest: () => source.manifest(),
      decimalMark: () => source.decimalMark(),
      pastNames: () => reader.pastNames(),
      merges: (table) => (given.has(table) ? [] : (source.merges?.(table) ?? [])),
    },
    [game],
  );
  if (
    !isInFile &&
    number === undefined &&
    draft.table("Bonuses").rows.some((row) => row.text(untilColumn(game.tables)))
  )
    turn.refuse("is empty, but some bonuses expire: give it the current turn.");
  return { draft, game };
}
