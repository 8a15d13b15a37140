import { unlessRefused } from "../../common/refusal.ts";
import { percent } from "../../common/text.ts";
import { orderFrom } from "../../engine/turn/given-orders.ts";
import { gameManifest } from "../../games/index.ts";
import { draftInMemory } from "../../tables/memory.ts";
import { SETTINGS } from "../../tables/settings.ts";
import type { Row } from "../../tables/table.ts";
import type { PlayedTable } from "./played-table.ts";
import { isInFile } from "./tracker.ts";
import type { Tracker } from "./types.ts";

/** The GM's header may also be one of ours, such as Tier. */
const SCORE = "Sample";

/**
 * The odds of the first row's first score, which show at a glance whether the dice suit the numbers. There are none for
 * a game that the file has already, since its dice may have been edited.
 */
export function sampleRoll(tracker: Tracker, { game, columns, rows }: PlayedTable): string | undefined {
  const index = columns.findIndex(({ isScore }) => isScore);
  const first = rows.find(({ plays }) => plays);
  const score = first?.cells[index]?.played;
  if (!game.setup.takesScores || isInFile(tracker, game) || score === undefined) return undefined;
  const manifest = gameManifest(game);
  const tables = {
    [game.actors]: [{ Name: "Anyone", [SCORE]: score }],
    Scores: [{ Score: SCORE }],
    Settings: game.setup.settings(manifest),
  };
  const draft = draftInMemory([...game.setup.layouts(manifest), SETTINGS], tables, manifest);
  const actor = draft.table(game.actors).rows[0] as Row;
  const odds = unlessRefused(() => game.play.prepare(draft, actor, orderFrom(game, actor, { Action: SCORE })).odds());
  return odds?.success === undefined
    ? undefined
    : `A plain roll of ${columns[index]?.header} for ${first?.name} succeeds ${percent(odds.success)} of the time.`;
}
