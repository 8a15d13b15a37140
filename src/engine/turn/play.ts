import { LIMITS } from "../../common/limits.ts";
import { nonEmpty } from "../../common/lists.ts";
import { attempt, orRefuse, Refusal, refuse, unlessRefused } from "../../common/refusal.ts";
import { capitalized, grouped, sentences } from "../../common/text.ts";
import { DiceRecorder } from "../../dice/dice.ts";
import { Batch, type Heading, type Surroundings } from "../../log/batch.ts";
import type { ActionResult, Entry, Modifier } from "../../log/entry.ts";
import { isEmpty } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { readsCells } from "../../tables/formula-text.ts";
import { mixedUpRows } from "../../tables/identity.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/row.ts";
import { clear, isTicked, type Order, orderIn } from "../resolve/orders.ts";
import { type CellOf, oddsStamp, type PreparedRoll } from "../resolve/prepared-roll.ts";
import { usedUp } from "./given-orders.ts";
import type { PlayableGame } from "./playable-game.ts";
import type { Aftermath, Step } from "./step.ts";

/** Where plans are played: the real file, a preview of it, or the example in memory. */
export interface Session {
  readonly batch: Batch;
  /** Refuses unless the person acting could write all of these cells. */
  admit(cells: readonly CellOf[]): void;
  /** Hears of a trigger or clock that could not follow from a roll. The roll itself stands. */
  report(step: Step, refusal: Refusal): void;
  /** In a preview, nothing that depends on dice is taken to have happened. */
  readonly isPreview?: true;
}

/** A session that stores nothing. */
export function sessionOn(draft: Draft, surroundings: Partial<Surroundings> = {}): Session {
  const usual = { firstNumber: () => 1, seed: () => "", now: () => 0, allows: () => true };
  return { batch: new Batch(draft, { ...usual, ...surroundings }), admit() {}, report() {} };
}

export interface Playing extends Omit<Heading, "who" | "target" | "about" | "reads" | "game" | "typed"> {
  /** The order that is being rolled. The cells that it uses up are cleared, and so are its joiners'. */
  order?: Order;
  /** Other cells of the actor to clear. */
  clears?: readonly string[];
  /** Why nobody had to order it, for the Log. */
  why?: string;
}

/** A GM's formula is never written over, so one that could not be added to, or would roll for ever, stops the roll. */
function checkFormulas(touched: readonly CellOf[], cleared: readonly CellOf[]): void {
  for (const [row, column] of [...touched, ...cleared]) {
    if ((row.formula(column)?.length ?? 0) > LIMITS.formulaLength) {
      const limit = grouped(LIMITS.formulaLength);
      row
        .field(column)
        .refuse(`holds a formula of over ${limit} characters: move it to another cell, and refer to that.`);
    }
  }
  for (const [row, column] of touched.filter(([each, header]) => each.formula(header))) {
    if (row.table.isNumberColumn(column) && typeof row.value(column) !== "number")
      row.field(column).refuse("holds a formula that gives text, which cannot be added to: make it give a number.");
    if (row.table.ours(column)?.kind === "prose" || row.table.ours(column)?.bookkeeping)
      row.field(column).refuse("holds a formula, which a roll cannot add to: type its value in its place.");
  }
  for (const [row, column] of cleared) {
    const mustGo = column === "Action" || row.table.ours(column)?.spent === "for good";
    if (mustGo && readsCells(row.formula(column)))
      row.field(column).refuse("holds a formula, which a roll cannot use up: type its value in its place.");
  }
}

/** Tries the roll, and keeps it only if no die was needed. */
function foreseen(draft: Draft, plan: PreparedRoll, recorder: DiceRecorder): ActionResult {
  const trial = new DiceRecorder(() => 1);
  const result = draft.supposing(() => plan.roll(trial));
  return trial.throws.every(({ typed }) => typed) ? plan.roll(recorder) : { ...result, story: "The dice decide." };
}

function typedNumbers(order: Order | undefined): Modifier[] | undefined {
  const numbers = ["DC", "Modifier"].flatMap((label) => {
    const value = unlessRefused(() => order?.(label).number());
    return value === undefined ? [] : [{ label, value }];
  });
  return nonEmpty(numbers);
}

/** Makes one entry of a plan, once it is known that every outcome could be written. */
function record(
  session: Session,
  game: PlayableGame,
  actor: Row | undefined,
  plan: PreparedRoll,
  playing: Playing,
  watch = () => {},
): Entry {
  const { order, clears = [], why, ...heading } = playing;
  const { batch } = session;
  const { target, about = [], reads = [] } = plan;
  const who = actor ? [actor, ...(plan.joined ?? [])] : [];
  const spent = (row: Row): readonly string[] =>
    row === actor ? [...clears, ...(order ? usedUp(game, row, order) : [])] : usedUp(game, row, orderIn(row));
  const cleared = who
    .flatMap((row) => spent(row).map((column): CellOf => [row, column]))
    .filter(([row, column]) => !isEmpty(row.value(column)) && !(plan.waits && column !== "Roll"));
  const told = [...who, ...(target ? [target] : [])];
  const unnamed = [...told, ...about, ...[...plan.touches, ...reads].map(([row]) => row)].filter((row) => !row.id);
  const cells = [
    ...plan.touches,
    ...cleared,
    ...told.filter((row) => row.table.owns("Result")).map((row): CellOf => [row, "Result"]),
    ...unnamed.map((row): CellOf => [row, "ID"]),
  ];
  for (const [row, column] of cells) {
    row.field(column);
    orRefuse(mixedUpRows(row.table).get(row));
  }
  checkFormulas(plan.touches, cleared);
  session.admit(cells);

  const happen = (recorder: DiceRecorder): ActionResult => {
    plan.rewind?.();
    watch();
    const result = session.isPreview ? foreseen(batch.draft, plan, recorder) : plan.roll(recorder);
    plan.always?.();
    return why ? { ...result, why: sentences(capitalized(why)) } : result;
  };
  const typed = plan.waits ? undefined : typedNumbers(order);
  return batch.add({ ...heading, game, who, target, about, reads, typed }, happen, () => {
    for (const [row, column] of cleared) clear(row, column);
  });
}

function isIdle(entry: Entry): boolean {
  return entry.story === "" && entry.changes.every(({ untold }) => untold);
}

/** Rolls a plan into the batch, and then whatever it sets off. Every way of rolling comes here. */
export function play(
  session: Session,
  game: PlayableGame,
  actor: Row | undefined,
  plan: PreparedRoll,
  playing: Playing,
): Entry {
  const { batch } = session;
  let aftermath: Aftermath | undefined;
  const entry = record(session, game, actor, plan, playing, () => {
    aftermath = game.play.watch?.(batch.draft, plan);
  });
  const note = (work: () => void): void => void unlessRefused(() => batch.amend(work, (cells) => session.admit(cells)));
  for (const step of aftermath?.(note) ?? []) {
    const result = attempt(() =>
      unlessIdle(batch, step, () =>
        record(session, game, step.actor, checkedPlan(step), { kind: step.kind, cause: entry.number }),
      ),
    );
    if (result instanceof Refusal) session.report(step, result);
    else step.played?.();
  }
  return entry;
}

export function checkedPlan(step: Step): PreparedRoll {
  if (step.actor) checkName(step.actor);
  return step.prepare();
}

/** Plays a step, and takes it out of the batch again if it was not worth an entry. */
export function unlessIdle(batch: Batch, step: Step, work: () => Entry): Entry | undefined {
  const { length } = batch.entries;
  const idle = new Refusal("");
  const result = attempt(
    () =>
      batch.draft.track(() => {
        const entry = work();
        return step.unlessIdle && isIdle(entry) ? orRefuse<Entry>(idle) : entry;
      }).value,
  );
  if (result instanceof Refusal) batch.entries.length = length;
  return result === idle ? undefined : orRefuse(result);
}

/** An order, whichever of the three ways it came. */
export function playOrder(
  session: Session,
  game: PlayableGame,
  actor: Row,
  order: Order,
  asked: Pick<Heading, "request" | "origin"> & { shownOdds?: string } = {},
): Entry {
  const { shownOdds, ...heading } = asked;
  checkName(actor);
  const plan = game.play.prepare(session.batch.draft, actor, order);
  if (isTicked(actor, "Sacrifice"))
    refuse(`Waiting for the GM: the sacrifice in ${actor.field("Sacrifice").where} has to come first.`, "waiting");
  if (shownOdds !== undefined && shownOdds !== oddsStamp(plan.odds()))
    refuse("The sheet has changed since those odds were shown, so nothing was rolled: look at the new ones first.");
  return play(session, game, actor, plan, { kind: "roll", ...heading, order });
}
