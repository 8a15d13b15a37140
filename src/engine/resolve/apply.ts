import type { Throw } from "../../dice/dice.ts";
import { DiceRecorder } from "../../dice/dice.ts";
import type { Dice } from "../../dice/pool.ts";
import type { Checkpoint, Draft } from "../../tables/draft.ts";
import type { Edit } from "../../tables/table.ts";
import type { PreparedRoll } from "./prepared-roll.ts";
import { described } from "./prepared-roll.ts";
import type { Describe } from "./result.ts";

/** A roll that has been made. It has no IDs, sentences or snapshots: the Log adds those. */
export interface Applied {
  describe: Describe;
  throws: Throw[];
  /** One for each cell that changed. */
  edits: Edit[];
  /** The draft's checkpoint just before the dice, and so after a reroll has taken the first roll back. */
  beforeDice: Checkpoint;
}

/** Rolls into the draft. */
export function apply(draft: Draft, prepared: PreparedRoll, dice: Dice): Applied {
  const start = draft.checkpoint();
  prepared.rewind?.();
  const beforeDice = draft.checkpoint();
  const recorder = new DiceRecorder(dice);
  const describe = prepared.roll(recorder);
  prepared.always?.();
  return { describe, throws: recorder.throws, edits: draft.editsSince(start), beforeDice };
}

/** For a preview: the same roll, except that it changes nothing if it would need dice. */
export function withoutDice(draft: Draft, prepared: PreparedRoll): PreparedRoll {
  return {
    ...prepared,
    roll(recorder) {
      const trial = new DiceRecorder(() => 1);
      const result = draft.supposing(() => prepared.roll(trial)());
      const needsDice = trial.throws.some(({ typed }) => !typed);
      return needsDice
        ? described({ ...result, story: "The dice decide.", telling: undefined, events: undefined })
        : prepared.roll(recorder);
    },
  };
}
