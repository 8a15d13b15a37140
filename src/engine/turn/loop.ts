import { groupBy, unique } from "../../common/lists.ts";
import { attempt, Refusal } from "../../common/refusal.ts";
import { counted, listed, sentences } from "../../common/text.ts";
import type { Entry } from "../../log/entry.ts";
import type { Draft } from "../../tables/draft.ts";
import { withoutQualifier } from "../../tables/identity.ts";
import type { Row } from "../../tables/row.ts";
import { turnNumber } from "../model/turn-number.ts";
import { checkedPlan, play, type Session, sessionOn, unlessIdle } from "./play.ts";
import type { PlayableGame } from "./playable-game.ts";
import { endTurnLabel } from "./playable-game.ts";
import type { Step } from "./step.ts";

/** One step of a turn, and how it went. It has neither entry nor refusal if it came to nothing. */
export interface Played {
  step: Step;
  entry?: Entry;
  refusal?: Refusal;
}

/** The one turn loop: for the turn itself, its preview and the example. It ends with the entry that moves the turn on. */
export function runTurn(session: Session, game: PlayableGame, request?: string): Played[] {
  const { batch } = session;
  const { draft } = batch;
  const [turn, name] = [turnNumber(draft, game), game.turnName(draft)];
  const played: Played[] = [];
  const reporting: Session = {
    batch,
    isPreview: session.isPreview,
    admit: (cells) => session.admit(cells),
    report: (step, refusal) => played.push({ step, refusal }),
  };

  for (const step of game.play.endOfTurn(draft)) {
    const { actor, kind } = step;
    const playing = { kind, order: step.order, why: step.logsWhy && step.why };
    const result = attempt(() =>
      unlessIdle(batch, step, () => play(reporting, game, actor, checkedPlan(step), playing)),
    );
    played.push(result instanceof Refusal ? { step, refusal: result } : { step, entry: result });
  }

  if (session.isPreview) return played;

  const rolled = played.filter(({ entry }) => entry?.kind === "roll" || entry?.kind === "event").length;
  const refused = refusalsIn(played).length;
  const tally = [rolled > 0 && `${counted(rolled, "roll")} made`, refused > 0 && `${refused} refused`].filter(Boolean);
  const end = batch.add({ kind: "turn", game, request }, () => {
    draft.settingRow(game.turnSetting).shift("Value", turn, turn + 1);
    const story = sentences(`${name} ${turn} is over`, tally.join(", "));
    return { action: endTurnLabel(draft, game), outcome: "Done", story };
  });
  for (const change of end.changes) change.header = name;
  return played;
}

/** Once each, since one faulty cell may stop both an order and an event. */
export function refusalsIn(played: readonly Played[]): string[] {
  return unique(played.flatMap(({ refusal }) => refusal?.message ?? []));
}

export interface TurnLine {
  kind: Step["kind"];
  row?: Row;
  who: string;
  /** What it will do and why, or why it cannot. */
  text: string;
  /** For a plan's order: what it will do, and apart from that the part of the plan that says so. */
  planned?: { deed: string; why: string };
  refused: boolean;
}

/** What will happen when the turn ends, and why. Nothing is changed. */
export function previewTurn(draft: Draft, game: PlayableGame): TurnLine[] {
  const played = draft.supposing(() => runTurn({ ...sessionOn(draft), isPreview: true }, game));
  const lines = played.flatMap(({ step: { kind, actor, why, logsWhy }, entry, refusal }): TurnLine[] => {
    const line = { kind, row: actor, who: actor?.label ?? "" };
    if (refusal) return [{ ...line, text: refusal.message, refused: true }];
    if (!entry || kind === "turn") return [];
    const helpers = entry.who.slice(1).map(({ name }) => withoutQualifier(name));
    const aim = entry.target && kind === "roll" ? ` on ${entry.target.name}` : "";
    const planned = logsWhy && { deed: entry.action + aim, why };
    const text = `${kind === "event" ? "Event" : entry.action}${aim} (${logsWhy ? "by its plan" : why})`;
    return [
      {
        ...line,
        planned,
        text: helpers.length > 0 ? `${text}, helped by ${helpers.join(", ")}` : text,
        refused: false,
      },
    ];
  });
  return [...new Map(lines.map((line) => [`${line.who}\n${line.text}`, line])).values()];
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
