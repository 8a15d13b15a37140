import { groupBy } from "../../common/lists.ts";
import { counted, sentences } from "../../common/text.ts";
import { turnNumber } from "../model/turn-number.ts";
import { apply } from "../resolve/apply.ts";
import { plainRoll } from "../resolve/prepared-roll.ts";
import { playStep } from "./play.ts";
import type { PlayableGame } from "./playable-game.ts";
import { endTurnLabel } from "./playable-game.ts";
import type { RefusedStep, Session, StepResult } from "./session.ts";
import type { Step } from "./step.ts";

/**
 * The one turn loop: for End the turn, its preview, the example and Look ahead. It yields after each step, so that a page
 * can pause it, with that step's own result last.
 */
export function* turnSteps(session: Session, game: PlayableGame): Iterable<StepResult[]> {
  // Read first, so that a faulty setting stops the turn before anything is rolled.
  const [turn, name] = [turnNumber(session.draft, game), game.turnName(session.draft)];
  const results: StepResult[] = [];
  const play = (step: Step): StepResult[] => {
    const own = playStep(session, game, step);
    results.push(...own);
    return own;
  };
  for (const step of game.play.endOfTurn(session.draft)) yield play(step);
  // The entry that moves the turn on has to be the last, so the rules are shown the new number before it is written.
  const setting = session.draft.settingRow(game.turnSetting);
  const stored = setting.value("Value");
  setting.overlay("Value", turn + 1);
  try {
    for (const step of game.play.startOfTurn?.(session.draft) ?? []) yield play(step);
  } finally {
    setting.overlay("Value", stored);
  }
  if (!session.isPreview) moveTurnOn(session, game, turn, () => summary(`${name} ${turn}`, results));
}

export function runTurn(session: Session, game: PlayableGame): StepResult[] {
  return [...turnSteps(session, game)].flat();
}

/** This skips `play`: only the GM ends a turn, so there is no protection to check, and no trigger reads Settings. */
function moveTurnOn({ draft, dice, listener }: Session, game: PlayableGame, turn: number, story: () => string): void {
  const prepared = plainRoll(endTurnLabel(draft, game), [], () => {
    draft.settingRow(game.turnSetting).shift("Value", turn, turn + 1);
    game.play.beginTurn?.(draft, dice);
    return { outcome: "Done", story: listener ? story() : "" };
  });
  const start = draft.checkpoint();
  const applied = apply(draft, prepared, dice);
  listener?.afterRoll({ ...applied, occasion: { kind: "turn" }, who: [], prepared, start, cleared: [] });
}

function summary(turn: string, results: readonly StepResult[]): string {
  const rolled = results.filter(({ step, played }) => played && (step.kind === "roll" || step.kind === "event")).length;
  const refused = refusalsIn(results).length;
  const tally = [rolled > 0 && `${counted(rolled, "roll")} made`, refused > 0 && `${refused} refused`].filter(Boolean);
  return sentences(`${turn} is over`, tally.join(", "));
}

/** Without repeats, since one faulty cell may stop both an order and an event. */
export function refusalsIn(results: readonly StepResult[]): RefusedStep[] {
  const refused = results.filter((result): result is RefusedStep => result.refusal !== undefined);
  // Unmet Needs give the same sentence for many rows, and each counts.
  const keyOf = ({ step, refusal }: RefusedStep): string =>
    refusal.code === "unmet" ? `${step.actor?.label} ${refusal.message}` : refusal.message;
  return [...groupBy(refused, keyOf).values()].map(([first]) => first as RefusedStep);
}
