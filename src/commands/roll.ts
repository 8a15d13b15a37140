import { attempt, type Refusal, unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Entry } from "../log/entry.ts";
import { playOrder } from "../log/logged-play.ts";
import { CHECK_BY_HAND, toneOf } from "../log/wording.ts";
import type { Draft } from "../tables/draft.ts";
import { type Colouring, startingWith, type Tone } from "../tables/layout.ts";
import { withWaitingMark } from "../tables/marks.ts";

/** Makes a refusal readable on its own, in a Result cell or a toast. */
export function refusalText({ code, message }: Refusal): string {
  return code === "waiting" ? withWaitingMark(message) : `Not rolled: ${message}`;
}

/** An order's entry, or why there is none. */
export function rollOrder(...order: Parameters<typeof playOrder>): Entry | Refusal {
  return attempt(() => playOrder(...order));
}

/** Colour rules for cells that show a result: these games' outcomes, then refusals and warnings. */
export function outcomeColours(draft: Draft, games: readonly Game[]): Colouring[] {
  const outcomes = games.flatMap((game) => unlessRefused(() => game.view.outcomes(draft)) ?? []);
  return [
    // The longest go first, so that "Success at a cost" is not coloured as Success.
    ...outcomes
      .sort((a, b) => b.name.length - a.name.length)
      .map(({ name, countsAs }) => ({ startsWith: name, tone: toneOf(countsAs) as Tone })),
    ...startingWith(["Not rolled", "Waiting", "Already", "This sacrifice", CHECK_BY_HAND], "wary"),
  ];
}
