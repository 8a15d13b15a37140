import { expect, it } from "vitest";
import { Evening } from "./careless-evening.ts";
import { FILES } from "./careless-files.ts";

/** For a long run: CARELESS=200 npx vitest run careless */
const SEEDS = Array.from({ length: Number(process.env.CARELESS ?? 8) }, (_, n) => n + 1);
const STEPS = 32;

const COMMANDS = ["roll", "roll", "roll", "roll", "hire", "hire", "endWeek", "undo", "mend", "mend"] as const;
const ACCIDENTS = [
  "rename",
  "copyRow",
  "retypeHeader",
  "deleteColumn",
  "deleteSetting",
  "deleteLogRow",
  "merge",
  "sort",
  "duplicateTab",
  "rejectValues",
  "renameRule",
  "editTheGame",
  "deleteHeaderRow",
  "deleteAnyColumn",
  "deleteAnyColumn",
  "deleteRulesTab",
] as const;

it.each(SEEDS)("a careless GM and two players never get a wrong number, or give a secret away (seed %i)", (seed) => {
  const evening = new Evening(seed, FILES[seed % FILES.length]);
  const done: string[] = [];
  try {
    for (let n = 0; n < STEPS; n++) {
      const step = evening.pick(evening.die(5) > 2 ? COMMANDS : ACCIDENTS);
      done.push(step);
      evening[step]();
      evening.expectSound();
    }
  } catch (error) {
    throw Object.assign(error as Error, {
      message: `After ${done.slice(-6)} with damage to ${[...evening.damage.keys()]}: ${(error as Error).message}`,
    });
  }
  expect(evening.campaign.entries.length).toBeGreaterThan(3);
  expect(evening.logged("roll")).toBeGreaterThan(0);
});
