import { unlessRefused } from "../common/refusal.ts";
import { rivalActions } from "../engine/table-game/rival-actions.ts";
import { gamesIn, tableGameIn } from "../games/index.ts";
import type { Cells } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Layout } from "../tables/layout.ts";
import { SETTINGS } from "../tables/settings.ts";

/** The rows that set-up has given a tab of rules, including the actions that came with rivals. */
export function builtInRows(draft: Draft, layout: Layout): readonly Cells[] {
  if (layout === SETTINGS)
    return [...gamesIn(draft.source).flatMap(({ setup }) => setup.settings(draft.manifest)), ...layout.rows];
  const game = tableGameIn(draft.source);
  const gainedRivals = game && draft.manifest.rivals && !game.setup.features.rivals;
  const added = gainedRivals && layout.name === "Actions" ? unlessRefused(() => rivalActions(game.rules(draft))) : [];
  const isNew = ({ Action }: Cells): boolean => !layout.rows.some((row) => row.Action === Action);
  return [...layout.rows, ...(added ?? []).filter(isNew)];
}
