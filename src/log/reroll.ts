import type { Order } from "../engine/resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../engine/resolve/prepared-roll.ts";
import { reworded } from "../engine/resolve/prepared-roll.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { Draft } from "../tables/draft.ts";
import type { Field } from "../tables/field.ts";
import { ACTED } from "../tables/layout.ts";
import type { Row } from "../tables/table.ts";
import { addedIds, type Change, type Entry, rowAt } from "./entry.ts";
import { activeAfter, lastRoll } from "./history.ts";
import { renamer } from "./renames.ts";
import { checkNothingRestsOn, clearRemovedRow, rowsAddedBy, takeBack } from "./take-back.ts";

/** Prepares a row's last roll again, as if it and all that it set off had not happened. Its action stays used. */
export function prepareReroll(
  draft: Draft,
  game: PlayableGame,
  actor: Row,
  entries: readonly Entry[],
  order: Order,
): PreparedRoll {
  const box: Field = actor.field(actor.table.owns("Sacrifice") ? "Sacrifice" : "Name");
  const { reroll } = game.play;
  const renamed = renamer(draft, entries);
  const logged = lastRoll(entries, actor);
  const first = logged && renamed(logged);
  if (!reroll?.offer(draft)) box.refuse("cannot reroll, since this game has no Reroll cost: the roll stands.");
  if (!first) box.refuse(`has no check of ${actor.name} to reroll: roll an action first.`);
  const which = `entry ${first.number}`;
  if (first.kind === "sacrifice")
    box.refuse(`has been used on this check already, in ${which}: the second roll stands.`);
  const since = activeAfter(entries, first.number);
  const taken = [first, ...since.filter(({ cause }) => cause === first.number).map(renamed)].reverse();
  if ((first.check && first.telling?.mayLearn) || taken.some(({ telling }) => telling?.learned))
    box.refuse(
      `cannot reroll ${first.action} (${which}), since what is learned cannot be taken back: the roll stands.`,
    );
  if (!first.terms) box.refuse(`cannot reroll ${first.action} (${which}), which rolls nothing: roll an action first.`);
  const changesOf = (entry: Entry): Change[] => {
    const added = addedIds(entry);
    return entry.changes.filter(({ column, id }) => column !== ACTED || added.has(id));
  };
  const later = since.filter(({ cause }) => cause !== first.number);
  checkNothingRestsOn(taken.flatMap(changesOf), later, `${first.action} (${which}) stands`);
  const rewind = (): void => {
    for (const entry of taken) {
      const added = rowsAddedBy(draft, entry);
      takeBack(draft, entry, changesOf(entry));
      for (const [row, label] of added) clearRemovedRow(draft, row, label);
    }
  };
  const rewound = <T>(work: () => T): T =>
    draft.supposing(() => {
      rewind();
      return work();
    });
  const target = first.target && rowAt(draft, first.target);
  const prepared = rewound(() => reroll.prepare(draft, actor, { ...first, target }, order));
  const putBack = taken.flatMap(changesOf).map((change): CellOf => [rowAt(draft, change) as Row, change.column]);
  return {
    ...reworded(prepared, (result) => ({ ...result, action: `${first.action} (sacrifice)` })),
    touches: [...prepared.touches, ...putBack],
    rewind,
    odds: (budget) => rewound(() => prepared.odds(budget)),
  };
}
