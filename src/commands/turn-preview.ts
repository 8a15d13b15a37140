import { groupBy } from "../common/lists.ts";
import { counted, listed } from "../common/text.ts";
import { runTurn } from "../engine/turn/loop.ts";
import type { StepResult } from "../engine/turn/play.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { PlayListener } from "../engine/turn/session.ts";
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
}

/** Logs nothing, but refuses what the Log would, such as a roll for a row that has no Result cell. */
const DRY_RUN: PlayListener = { beforeRoll: cellsToWrite, afterRoll() {}, afterBookkeeping() {} };

function lineOf({ step: { kind, actor, why, isPlanned }, played, refusal }: StepResult): TurnLine[] {
  const line = { kind, row: actor, who: actor?.label ?? "" };
  if (refusal) return [{ ...line, text: refusal.message, refused: true }];
  if (!played || kind === "turn") return [];
  const { action, target, joined = [] } = played.prepared;
  const deed = target && kind === "roll" ? `${action} on ${target.label}` : action;
  const helpers = joined.length > 0 ? `, helped by ${joined.map(({ name }) => name).join(", ")}` : "";
  const text = `${deed} (${isPlanned ? "by its plan" : why})${helpers}`;
  return [{ ...line, planned: isPlanned && { deed, why }, text, refused: false }];
}

/** What will happen when the turn ends, and why. Nothing is changed. */
export function previewTurn(draft: Draft, game: PlayableGame): TurnLine[] {
  const results = draft.supposing(() => runTurn({ draft, dice: () => 1, listener: DRY_RUN, isPreview: true }, game));
  return [...new Map(results.flatMap(lineOf).map((line) => [`${line.who}\n${line.text}`, line])).values()];
}

/** The lines of a preview that are the same for many rows, counted: `Events will be rolled for 12 organizations.` */
export function routineLines(lines: readonly TurnLine[]): string[] {
  const routine = lines.filter(({ kind, refused }) => !refused && kind !== "roll");
  return [...groupBy(routine, ({ text }) => text)].map(([text, some]) => {
    const whom = some.length > 3 ? counted(some.length, "organization") : listed(some.map(({ who }) => who));
    return some[0]?.kind === "event"
      ? `Events will be rolled for ${counted(some.length, "organization")}.`
      : `${text}: ${whom}.`;
  });
}
