import type { Order } from "../engine/resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../engine/resolve/prepared-roll.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { Draft } from "../tables/draft.ts";
import type { Field } from "../tables/field.ts";
import { ACTED } from "../tables/layout.ts";
import type { Row } from "../tables/row.ts";
import { type Change, type Entry, rowAt } from "./entry.ts";
import { activeAfter, lastRoll } from "./history.ts";
import { checkNothingRestsOn, takeBack } from "./take-back.ts";

/** Takes back the row's last roll and all that it set off, but not its being counted, and plans it again. */
export function prepareReroll(
  draft: Draft,
  game: PlayableGame,
  actor: Row,
  entries: readonly Entry[],
  order: Order,
): PreparedRoll {
  const box: Field = actor.field(actor.table.owns("Sacrifice") ? "Sacrifice" : "Name");
  const { reroll } = game.play;
  const first = lastRoll(entries, actor);
  if (!reroll?.offer(draft)) box.refuse("cannot reroll, since this game has no Reroll cost: the roll stands.");
  if (!first) box.refuse(`has no check of ${actor.name} to reroll: roll an action first.`);
  const which = `entry ${first.number}`;
  if (first.kind === "sacrifice")
    box.refuse(`has been used on this check already, in ${which}: the second roll stands.`);
  if (!first.terms) box.refuse(`cannot reroll ${first.action} (${which}), which rolls nothing: roll an action first.`);

  const since = activeAfter(entries, first.number);
  const taken = [first, ...since.filter(({ cause }) => cause === first.number)].reverse();
  const changesOf = (entry: Entry): Change[] => entry.changes.filter(({ column }) => column !== ACTED);
  const later = since.filter((entry) => !taken.includes(entry));
  checkNothingRestsOn(taken.flatMap(changesOf), later, `${first.action} (${which}) stands`);
  const prepare = (): void => {
    for (const entry of taken) takeBack(draft, entry, changesOf(entry));
  };
  const plan = draft.supposing(() => {
    prepare();
    return reroll.prepare(draft, actor, first, order);
  });
  const putBack = taken.flatMap(changesOf).map((change): CellOf => [rowAt(draft, change) as Row, change.column]);
  return {
    ...plan,
    touches: [...plan.touches, ...putBack],
    rewind: prepare,
    odds: (budget) =>
      draft.supposing(() => {
        prepare();
        return plan.odds(budget);
      }),
    roll: (recorder) => ({ ...plan.roll(recorder), action: `${first.action} (sacrifice)` }),
  };
}
