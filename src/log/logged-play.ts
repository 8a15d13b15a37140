// The engine plays, and knows no Log. These functions listen to it, and make an entry of each roll.

import { last, nonEmpty } from "../common/lists.ts";
import { attempt, Refusal, refuse, unlessRefused } from "../common/refusal.ts";
import { capitalized, sentences } from "../common/text.ts";
import type { Modifier } from "../engine/model/modifier.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { isTicked } from "../engine/resolve/checkboxes.ts";
import { type Order, orderIn } from "../engine/resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../engine/resolve/prepared-roll.ts";
import { oddsStamp } from "../engine/resolve/prepared-roll.ts";
import { runTurn } from "../engine/turn/loop.ts";
import { play } from "../engine/turn/play.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { Occasion, PendingRoll, Played, PlayResult, Session, StepResult } from "../engine/turn/session.ts";
import type { Step } from "../engine/turn/step.ts";
import { checkAddressable } from "../engine/turn/writable.ts";
import type { Draft } from "../tables/draft.ts";
import { checkName } from "../tables/lookup.ts";
import { SACRIFICE_REFUSED, WARNING } from "../tables/marks.ts";
import type { Edit, Row } from "../tables/table.ts";
import type { BatchServices } from "./batch.ts";
import { Batch } from "./batch.ts";
import type { Entry } from "./entry.ts";
import { lastRoll } from "./history.ts";
import { prepareReroll } from "./reroll.ts";
import { keepResults } from "./results-before.ts";
import type { EntryMeta } from "./to-entry.ts";

/** Where logged rolls go: the real file, or the example in memory. */
export interface LogTarget {
  readonly batch: Batch;
  readonly diceFor?: Session["diceFor"];
  /** Refuses unless the person acting may write all of these cells. */
  checkMayWrite(cells: readonly CellOf[]): void;
  /** Hears of a trigger, clock or sacrifice that a roll set off, but that was refused. */
  report(step: Step, refusal: Refusal): void;
}

/** What ties an entry to the request or the earlier entry that it answers. */
export type EntryLinks = Pick<EntryMeta, "request" | "origin" | "reverses" | "fromPage">;

/** A Log that is stored nowhere. */
export function logInMemory(draft: Draft, services: Partial<BatchServices> = {}): LogTarget {
  const defaults = { firstNumber: () => 1, seed: () => "", now: () => 0, allows: () => true };
  return { batch: new Batch(draft, { ...defaults, ...services }), checkMayWrite() {}, report() {} };
}

/** Every cell that a logged roll may write: its own, and its rows' Result and ID. Refuses if one of those is missing. */
export function cellsToWrite({ who, prepared, clearing }: PendingRoll): CellOf[] {
  const { target, touches, about = [], reads = [] } = prepared;
  const sides = [...who, ...(target ? [target] : [])];
  const involved = [...sides, ...about, ...[...touches, ...reads].map(([row]) => row)];
  const forLog = [
    ...sides.filter((row) => row.table.owns("Result")).map((row): CellOf => [row, "Result"]),
    ...involved.filter((row) => !row.id).map((row): CellOf => [row, "ID"]),
  ];
  checkAddressable(forLog);
  return [...touches, ...clearing, ...forLog];
}

/** The DC and Modifier that were typed for a roll. */
function typedNumbers(order: Order): Modifier[] | undefined {
  const numbers = ["DC", "Modifier"].flatMap((label) => {
    const value = unlessRefused(() => order(label).number());
    return value === undefined ? [] : [{ label, value }];
  });
  return nonEmpty(numbers);
}

/** Top-level entries get `links`, and triggered ones get a `cause`. */
export function loggingSession(to: LogTarget, game: PlayableGame, links: EntryLinks = {}): Session {
  const { batch } = to;
  const { draft } = batch;
  const numbers = new Map<Played | undefined, number>();

  function beforeRoll(roll: PendingRoll): void {
    to.checkMayWrite(cellsToWrite(roll));
    // The entry names its turn, so a faulty setting must refuse before the dice.
    turnNumber(draft, game);
    game.turnName(draft);
  }

  function afterRoll(played: Played): void {
    const { start, beforeDice, who, prepared, throws, edits, cleared } = played;
    const { kind, order, why, cause } = played.occasion;
    const { target, about, reads } = prepared;
    const typed = order && !prepared.waits ? draft.asOf(start, () => typedNumbers(order)) : undefined;
    const result = why ? { ...played.describe(), why: sentences(capitalized(why)) } : played.describe();
    const meta = {
      kind,
      ...(cause ? { cause: numbers.get(cause) } : links),
      game,
      who,
      target,
      about,
      reads,
      typed,
    };
    numbers.set(played, batch.log(meta, { start, beforeDice, result, throws, edits, housekeeping: cleared }).number);
  }

  function afterBookkeeping(edits: readonly Edit[]): void {
    to.checkMayWrite(edits.map(({ row, column }) => [row, column]));
    batch.amend(edits);
  }

  return {
    draft,
    dice: batch.dice,
    diceFor: to.diceFor,
    listener: { beforeRoll, afterRoll, afterBookkeeping, sacrifice: (actor) => sacrificeAsAsked(to, game, actor) },
  };
}

/** Rerolls a roll that is still in the batch. If it is refused, nothing is played. */
function sacrificeAsAsked(to: LogTarget, game: PlayableGame, actor: Row): PlayResult {
  const entries = [...to.batch.entries];
  const prepare = (): PreparedRoll => prepareReroll(to.batch.draft, game, actor, entries, orderIn(actor));
  const result = attempt(() => {
    const prepared = prepare();
    // Nobody is there to confirm a warning.
    if (prepared.warning) refuse(`${prepared.warning} Tick Sacrifice to go ahead.`);
    const session = loggingSession(to, game, { reverses: lastRoll(entries, actor)?.number });
    return play(session, game, actor, prepared, { kind: "sacrifice" });
  });
  if (!(result instanceof Refusal)) return result;
  const refusal = new Refusal(`${SACRIFICE_REFUSED}. ${result.message}`, result.code);
  return { refused: [{ step: { kind: "roll", actor, why: "its order failed", prepare }, refusal }], setOff: [] };
}

/** Makes a roll and all that it sets off, into the batch. Returns the roll's own entry. */
export function playLogged(
  to: LogTarget,
  game: PlayableGame,
  actor: Row | undefined,
  prepared: PreparedRoll,
  { kind, order, clears, ...links }: Pick<Occasion, "kind" | "order" | "clears"> & EntryLinks,
): Entry {
  const index = to.batch.entries.length;
  const { refused } = play(loggingSession(to, game, links), game, actor, prepared, { kind, order, clears });
  for (const { step, refusal } of refused) to.report(step, refusal as Refusal);
  return to.batch.entries[index] as Entry;
}

/** Rolls an order, whether it came by checkbox, by formula or from the sidebar. */
export function playOrder(
  to: LogTarget,
  game: PlayableGame,
  actor: Row,
  order: Order,
  { shownOdds, ...links }: EntryLinks & { shownOdds?: string } = {},
): Entry {
  checkName(actor);
  const prepared = game.play.prepare(to.batch.draft, actor, order);
  if (isTicked(actor, "Sacrifice"))
    refuse(
      `${WARNING.waiting} for the GM: the sacrifice in ${actor.field("Sacrifice").where} has to come first.`,
      "waiting",
    );
  if (shownOdds !== undefined && shownOdds !== oddsStamp(prepared.odds()))
    refuse("The sheet has changed since those odds were shown, so nothing was rolled: look at the new ones first.");
  return playLogged(to, game, actor, prepared, { kind: "roll", order, ...links });
}

/** Ends the turn into the batch. Its last entry moves the turn on, and carries the request's id. */
export function runLoggedTurn(to: LogTarget, game: PlayableGame, request?: string): StepResult[] {
  const start = to.batch.entries.length;
  const results = runTurn(loggingSession(to, game), game);
  keepResults(to.batch.draft, to.batch.entries.slice(start), results);
  const end = last(to.batch.entries) as Entry;
  end.request = request;
  // So that the Log shows `Week 3 → 4`, and not the header of the column in Settings.
  for (const change of end.changes) change.header = game.turnName(to.batch.draft);
  return results;
}
