import { groupBy } from "../common/lists.ts";
import { counted, listed } from "../common/text.ts";
import { refusedStepText } from "../engine/turn/blame.ts";
import { runTurn } from "../engine/turn/loop.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { PlayListener, StepResult } from "../engine/turn/session.ts";
import type { Step } from "../engine/turn/step.ts";
import { cellsToWrite } from "../log/logged-play.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";

export interface TurnLine {
  kind: Step["kind"];
  row?: Row;
  who: string;
  /** What it will do and why, or why it cannot. */
  text: string;
  /** For an order chosen by a plan: what it will do, and the part of the plan that says so. */
  planned?: { deed: string; why: string };
  refused: boolean;
  /** The row has a plan, and no part of it is allowed. */
  waits?: true;
  /** The row is a clock that is sure to fill. */
  fills?: true;
}

/** Logs nothing, but refuses what the Log would, such as a roll for a row that has no Result cell. */
const DRY_RUN: PlayListener = { beforeRoll: cellsToWrite, afterRoll() {}, afterBookkeeping() {} };

function lineOf(draft: Draft, { step, played, refusal, waits }: StepResult): TurnLine[] {
  const { kind, actor, why, isPlanned, fills } = step;
  const line = { kind, row: actor, who: actor?.label ?? "" };
  if (refusal) return [{ ...line, text: refusedStepText(draft, step, refusal), refused: true }];
  if (waits) return [{ ...line, text: waits, refused: false, waits: true }];
  if (!played || kind === "turn") return [];
  if (fills) return [{ kind, row: fills, who: fills.label, text: "will fill", refused: false, fills: true }];
  const { action, target, joined = [] } = played.prepared;
  const detail = isPlanned && step.order?.("Detail").text();
  const deed =
    (target && kind === "roll" ? `${action} on ${target.label}` : action) + (detail ? ` with ${detail}` : "");
  const helpers = joined.length > 0 ? `, helped by ${joined.map(({ name }) => name).join(", ")}` : "";
  const text = `${deed} (${isPlanned ? "by its plan" : why})${helpers}`;
  return [{ ...line, planned: isPlanned && { deed, why }, text, refused: false }];
}

/** What will happen when the turn ends, and why. Nothing is changed. */
export function previewTurn(draft: Draft, game: PlayableGame): TurnLine[] {
  // The lines are worded before the turn is taken back, while the rows that it makes still have their names.
  const lines = draft.supposing(() =>
    runTurn({ draft, dice: () => 1, listener: DRY_RUN, isPreview: true }, game)
      .flatMap((result) => [result, ...(result.setOff ?? [])])
      .flatMap((result) => lineOf(draft, result).map((line) => ({ line, about: result.refusal?.message }))),
  );
  // One faulty cell may stop several of a row's steps, and is reported for the first.
  const distinct = groupBy(lines, ({ line, about }) => `${line.who}\n${about ?? line.text}`);
  return [...distinct.values()].flatMap(([first]) => first?.line ?? []);
}

function named(lines: readonly TurnLine[]): string {
  const noun = lines[0]?.row?.table.layout.noun ?? "row";
  return lines.length > 3 ? counted(lines.length, noun) : listed(lines.map(({ who }) => who));
}

/** The lines of a preview that are the same for many rows, counted: `Events will be rolled for 12 organizations.` */
export function routineLines(lines: readonly TurnLine[]): string[] {
  const filling = lines.filter(({ fills }) => fills);
  const routine = lines.filter(({ kind, refused, fills }) => !refused && !fills && kind !== "roll");
  return [
    ...(filling.length > 0 ? [`${named(filling)} will fill.`] : []),
    ...[...groupBy(routine, ({ text }) => text)].map(([text, some]) =>
      some[0]?.kind === "event"
        ? `Events will be rolled for ${counted(some.length, "organization")}.`
        : `${text}: ${named(some)}.`,
    ),
  ];
}

/** The lines of the orders that will be rolled. */
export function rollLines(lines: readonly TurnLine[]): TurnLine[] {
  return lines.filter(({ kind, refused, waits }) => kind === "roll" && !refused && !waits);
}
