import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { isEmpty } from "../../tables/cell.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import type { Applied } from "../resolve/apply.ts";
import { apply, withoutDice } from "../resolve/apply.ts";
import { asksForSacrifice, clear } from "../resolve/checkboxes.ts";
import { orderIn } from "../resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../resolve/prepared-roll.ts";
import { plainRoll } from "../resolve/prepared-roll.ts";
import { tellsAnything } from "../resolve/telling.ts";
import { usedUp } from "./given-orders.ts";
import type { PlayableGame } from "./playable-game.ts";
import type { Occasion, Played, PlayResult, Session, StepResult } from "./session.ts";
import type { Cause, Chain, Step } from "./step.ts";
import { checkWritable } from "./writable.ts";

function cellsToClear(game: PlayableGame, who: readonly Row[], { waits }: PreparedRoll, occasion: Occasion): CellOf[] {
  const { order, clears = [] } = occasion;
  const cells: CellOf[] = [];
  for (const row of who) {
    const columns =
      row === who[0] ? [...clears, ...(order ? usedUp(game, row, order) : [])] : usedUp(game, row, orderIn(row));
    for (const column of columns)
      if (!isEmpty(row.value(column)) && (!waits || column === "Roll")) cells.push([row, column]);
  }
  return cells;
}

function changedNothing({ edits, describe }: Applied): boolean {
  if (!edits.every(({ row, column }) => row.table.ours(column)?.bookkeeping)) return false;
  const { story, telling, events } = describe();
  return story === "" && !tellsAnything(telling) && !events;
}

function eventsRolledBy(played: Played | undefined): number {
  return (played?.prepared.mayRollEvents && played.describe().events) || 0;
}

/** One roll, without what it sets off. */
function playOne(
  session: Session,
  game: PlayableGame,
  actor: Row | undefined,
  prepared: PreparedRoll,
  occasion: Occasion,
): Played | undefined {
  const { draft, listener } = session;
  const who = actor ? [actor, ...(prepared.joined ?? [])] : [];
  const pending = { who, prepared, clearing: cellsToClear(game, who, prepared, occasion) };
  checkWritable(pending);
  listener?.beforeRoll(pending);

  const start = draft.checkpoint();
  return draft.atomically(() => {
    const dice = (actor && session.diceFor?.(actor, occasion.kind)) ?? session.dice;
    const applied = apply(draft, session.isPreview ? withoutDice(draft, prepared) : prepared, dice);
    if (occasion.skipIfNoChange && changedNothing(applied)) {
      draft.rollBack(start);
      return undefined;
    }
    const rolled = draft.checkpoint();
    for (const [row, column] of pending.clearing) clear(row, column);
    const { describe, throws, edits, beforeDice } = applied;
    const played = {
      describe,
      throws,
      edits,
      beforeDice,
      occasion,
      who,
      prepared,
      start,
      cleared: draft.editsSince(rolled),
    };
    listener?.afterRoll(played);
    return played;
  });
}

/** Bookkeeping that cannot be written is skipped: the end of the turn catches up with it. */
function applyBookkeeping({ draft, listener }: Session, work: () => void): void {
  unlessRefused(() =>
    draft.atomically(() => {
      const { edits } = draft.track(work);
      listener?.afterBookkeeping(edits);
    }),
  );
}

function prepareStep(step: Step): PreparedRoll {
  if (step.actor) checkName(step.actor);
  return step.prepare();
}

/** Plays the triggers and clocks that a roll sets off, and those that they do. */
function playChain(session: Session, game: PlayableGame, chain: Chain, cause: Played): PlayResult {
  const queue: Step[] = [];
  const refused: StepResult[] = [];
  const setOff: StepResult[] = [];
  const follow = (change: Cause): void => {
    const { steps, bookkeeping } = chain(change);
    for (const work of bookkeeping) applyBookkeeping(session, work);
    queue.push(...steps);
  };

  const { occasion, who, prepared, beforeDice } = cause;
  follow({ kind: occasion.kind, actor: who[0], prepared, beforeDice, events: eventsRolledBy(cause) });
  // The queue grows while it is looped over.
  for (const step of queue) {
    if (step.isCancelled?.()) continue;
    const { kind, actor, skipIfNoChange } = step;
    const result = attempt(() => {
      const [prepared, beforeDice] = [prepareStep(step), session.draft.checkpoint()];
      const played = playOne(session, game, actor, prepared, { kind, skipIfNoChange, cause });
      // A trigger that changed nothing was rolled back, but must still be marked as fired.
      if (!played && prepared.always) applyBookkeeping(session, prepared.always);
      if (played) setOff.push({ step, played });
      return { kind, actor, prepared, beforeDice, events: eventsRolledBy(played) };
    });
    if (result instanceof Refusal) refused.push({ step, refusal: result });
    else follow(result);
  }
  return { played: cause, refused, setOff };
}

/** Makes a roll, and then whatever it sets off. Every way of rolling comes here. */
export function play(
  session: Session,
  game: PlayableGame,
  actor: Row | undefined,
  prepared: PreparedRoll,
  occasion: Occasion,
): PlayResult {
  // Read first, since the roll clears the order.
  const { order } = occasion;
  const wantsSacrifice = actor && order && asksForSacrifice(actor) && usedUp(game, actor, order).includes("Roll");
  const played = playOne(session, game, actor, prepared, occasion);
  const chain = played && game.play.startChain?.(session.draft, prepared);
  const result = played && chain ? playChain(session, game, chain, played) : { played, refused: [], setOff: [] };
  const reroll = wantsSacrifice && played?.describe().countsAs === "Failure" && session.listener?.sacrifice?.(actor);
  if (!reroll) return result;
  return { ...result, refused: [...result.refused, ...reroll.refused], reroll: reroll.played && reroll };
}

/**
 * A trigger that changed nothing must still be marked as fired. In a turn there may be no entry yet to add that to, so
 * it gets one of its own, which no Result or recap shows.
 */
function markOnly(session: Session, game: PlayableGame, actor: Row, { action, touches, always }: PreparedRoll): void {
  const prepared = plainRoll(`${action} changes nothing`, touches, () => ({ outcome: "Done", story: "" }));
  playOne(session, game, undefined, { ...prepared, about: [actor], always }, { kind: "turn" });
}

/** Plays one step of a turn. A refusal stops only that step. Its own result comes last. */
export function playStep(session: Session, game: PlayableGame, step: Step): StepResult[] {
  if ((step.isPreviewOnly && !session.isPreview) || step.isCancelled?.()) return [];
  const { kind, actor, order, skipIfNoChange } = step;
  const why = step.isPlanned && step.why;
  const result = attempt(() => {
    const prepared = prepareStep(step);
    const done = play(session, game, actor, prepared, { kind, order, why, skipIfNoChange });
    if (!done.played && prepared.always && actor) markOnly(session, game, actor, prepared);
    return done;
  });
  if (result instanceof Refusal)
    return [result.code === "idle" ? { step, waits: result.message } : { step, refusal: result }];
  const { refused, played, setOff, reroll } = result;
  return [...refused, { step, played, setOff, reroll }];
}
