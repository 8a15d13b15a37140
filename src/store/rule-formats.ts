// The colours and dropdowns that a game's current rules give its tabs.

import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { gameOf, gamesIn } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { CHECK_BY_HAND, toneOf } from "../log/wording.ts";
import type { Draft } from "../tables/draft.ts";
import { type Colouring, type Column, startingWith, type Tone } from "../tables/layout.ts";
import { WARNING } from "../tables/marks.ts";
import { outcomeFragment } from "../tables/outcome-fragment.ts";
import type { Table } from "../tables/table.ts";
import type { TabColours } from "./workbook.ts";

function tonedOutcomes(draft: Draft, games: readonly Game[]): { name: string; tone: Tone }[] {
  return games
    .flatMap((game) => unlessRefused(() => game.view.outcomes(draft)) ?? [])
    .map(({ name, countsAs }) => ({ name, tone: toneOf(countsAs) as Tone }));
}

function warningColours(): Colouring[] {
  return startingWith([...Object.values(WARNING), CHECK_BY_HAND], "wary");
}

function logColours(draft: Draft): Colouring[] {
  // The longest go first, so that "Success at a cost" is not coloured as Success.
  const outcomes = tonedOutcomes(draft, gamesIn(draft.source)).sort((a, b) => b.name.length - a.name.length);
  return [...outcomes.map(({ name, tone }) => ({ startsWith: name, tone })), ...warningColours()];
}

/** Warnings go first, since the last roll and its outcome are still shown below one. */
function resultColours(draft: Draft, game: Game): Colouring[] {
  const outcomes = tonedOutcomes(draft, [game]).map(({ name, tone }) => ({ contains: outcomeFragment(name), tone }));
  return [...warningColours(), ...outcomes];
}

/** By header: colours for outcomes and scores, dropdown choices and notes. */
export function formatsFromRules(draft: Draft, table: string): Map<string, Partial<Column>> {
  const game = gameOf(draft, table);
  const own = game && unlessRefused(() => game.setup.columnFormats?.(draft, table));
  const formats = new Map(own ?? []);
  if (table === LOG.name) formats.set("Outcome", { colours: logColours(draft) });
  if (table === game?.actors) formats.set("Result", { colours: resultColours(draft, game) });
  return formats;
}

/**
 * All of a table's colour rules. Columns that were just `added` may still be under placeholders, and are listed even
 * with no colours: an inserted column inherits its neighbour's.
 */
export function coloursOf(
  draft: Draft,
  table: Table,
  added: readonly { index: number; column: Column }[] = [],
): Pick<TabColours, "columns" | "ended"> {
  const indexOf = (header: string): number | undefined =>
    added.find(({ column }) => column.header === header)?.index ?? table.indexOf(header);
  const byIndex = new Map(added.map(({ index }): [number, readonly Colouring[]] => [index, []]));
  for (const [header, { colours }] of formatsFromRules(draft, table.name)) {
    const index = indexOf(header);
    if (colours && index !== undefined) byIndex.set(index, colours);
  }
  const columns = [...byIndex].map(([index, colours]) => ({ index, colours })).sort((a, b) => a.index - b.index);

  const game = gameOf(draft, table.name);
  const ending = game?.actors === table.name ? unlessRefused(() => game.setup.ending?.(draft)) : undefined;
  const index = ending && indexOf(ending.column);
  if (!ending || index === undefined) return { columns };
  const width = Math.max(table.grid.values[table.headerRow]?.length ?? 0, ...columns.map((each) => each.index + 1));
  return { columns, ended: { index, prefix: ending.prefix, texts: ending.texts, width } };
}
