import { refusalsOf } from "../../common/refusal.ts";
import { doubtsAbout } from "./doubts.ts";
import { checkPlayable, type PlayedTable, playedTable } from "./played-table.ts";
import { type Proposal, propose } from "./propose.ts";
import { sampleRoll } from "./sample-roll.ts";
import type { Choices, Tracker } from "./types.ts";

/** All that the dialog shows. */
export interface Review {
  proposal: Proposal;
  table: PlayedTable;
  /** Why the table cannot be confirmed as it is. */
  refusal?: string;
  doubts: string[];
  sample?: string;
}

export function review(tracker: Tracker, chosen: Partial<Choices> = {}): Review {
  const proposal = propose(tracker, chosen);
  const table = playedTable(tracker, proposal.choices);
  return {
    proposal,
    table,
    refusal: refusalsOf([() => checkPlayable(tracker, table)])[0]?.message,
    doubts: doubtsAbout(tracker, chosen, proposal, table),
    sample: sampleRoll(tracker, table),
  };
}

/** Adds a choice, and forgets the earlier ones that it makes meaningless, so that they are guessed afresh. */
export function withChoice(chosen: Partial<Choices>, choice: Partial<Choices>): Partial<Choices> {
  const { isTurned, headerRow, game, skip } = chosen;
  if ("isTurned" in choice) return { game, ...choice };
  if ("headerRow" in choice) return { isTurned, game, ...choice };
  if ("game" in choice) return { isTurned, headerRow, skip, ...choice };
  return "matches" in choice || "conversions" in choice
    ? { ...chosen, scores: undefined, ...choice }
    : { ...chosen, ...choice };
}
