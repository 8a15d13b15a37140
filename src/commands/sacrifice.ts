import { refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { asksForSacrifice } from "../engine/resolve/checkboxes.ts";
import type { Order } from "../engine/resolve/orders.ts";
import type { Entry } from "../log/entry.ts";
import { lastRoll } from "../log/history.ts";
import { playLogged } from "../log/logged-play.ts";
import { prepareReroll } from "../log/reroll.ts";
import type { Transaction } from "../store/transaction.ts";
import { checkName } from "../tables/lookup.ts";
import { withWarningMark } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";

export interface SacrificeRequest {
  /** The entry to reroll. Absent for a checkbox, which means the row's last roll. */
  entry?: number;
  request?: string;
  /** Whether the user has already been warned about rerolling that entry. */
  isWarned(entry: number): boolean;
}

/** Loads the Log at least as far back as the row's last roll. */
function entriesSinceLastRoll({ reader }: Transaction, actor: Row): readonly Entry[] {
  const log = reader.log();
  if (actor.id) log.search((entries) => lastRoll(entries, actor));
  return log.recent();
}

/** One entry that takes back the first roll's changes, and applies the reroll's. */
export function sacrifice(
  transaction: Transaction,
  game: Game,
  actor: Row,
  order: Order,
  options: SacrificeRequest,
): Entry {
  checkName(actor);
  const entries = entriesSinceLastRoll(transaction, actor);
  const first = lastRoll(entries, actor);
  if (options.entry !== undefined && options.entry !== first?.number)
    refuse(`Entry ${options.entry} is no longer the last roll of ${actor.name}, so it cannot be rerolled.`);
  const prepared = prepareReroll(transaction.draft, game, actor, entries, order);
  const { number, origin } = first as Entry;
  if (prepared.warning && !options.isWarned(number))
    refuse(withWarningMark(`${prepared.warning} Tick Sacrifice again to go ahead.`, number), "confirm");
  const heading = { kind: "sacrifice", reverses: number, request: options.request, origin } as const;
  const clears = asksForSacrifice(actor) ? ["Die"] : ["Sacrifice", "Die"];
  return playLogged(transaction, game, actor, prepared, { ...heading, clears });
}
