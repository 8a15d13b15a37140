import { unlessRefused } from "../common/refusal.ts";
import { fileSettings } from "../engine/game/game.ts";
import type { Rename } from "../engine/names/rename.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import { gamesIn, tableGameIn } from "../games/index.ts";
import { type Cell, type Cells, cellText, isEmpty } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { numberIn } from "../tables/field.ts";
import type { Layout } from "../tables/layout.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { renamedRows } from "./todays-names.ts";

/** The GM's own columns that hold numbers and nothing else, which is what adoption takes for scores. */
function ownScores(roster: Table | undefined): Cells[] {
  const rows = unlessRefused(() => roster?.rows) ?? [];
  const holdsNumbers = (column: string): boolean => {
    const cells = rows.map((row) => row.value(column)).filter((cell) => !isEmpty(cell));
    return cells.length > 0 && cells.every((cell) => numberIn(cell) !== undefined);
  };
  return (roster?.columns() ?? [])
    .filter((column) => !roster?.owns(column) && holdsNumbers(column))
    .map((Score) => ({ Score }));
}

/** An effect without the steps that only tell. */
export function withoutStories(effect: Cell): string {
  return cellText(effect).replace(/(^|; )(Unseen|(Rumour )?"[^"]*")(?=;|$)/g, "");
}

/** The rows that set-up has given a tab of rules, including the actions that came with rivals, after these renames. */
export function builtInRows(draft: Draft, layout: Layout, renames: readonly Rename[]): readonly Cells[] {
  if (layout === SETTINGS)
    return [
      ...gamesIn(draft.source).flatMap(({ setup }) => setup.settings(draft.manifest)),
      ...fileSettings(draft.manifest),
    ];
  const game = tableGameIn(draft.source);
  if (layout.name === "Scores" && game?.setup.takesScores) return ownScores(draft.optional(game.actors));
  const gainedRivals = game && draft.manifest.rivals && !game.setup.features.rivals;
  const added = gainedRivals && layout.name === "Actions" ? unlessRefused(() => rivalActions(game.rules(draft))) : [];
  const isNew = ({ Action }: Cells): boolean => !layout.rows.some((row) => row.Action === Action);
  // The rivals' actions are written in today's scores, outcomes and turn already.
  const ofActions = renames.filter(({ of }) => of === "Actions");
  return [
    ...renamedRows(draft, layout, layout.rows, renames),
    ...renamedRows(draft, layout, (added ?? []).filter(isNew), ofActions),
  ];
}
