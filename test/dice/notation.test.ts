import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { refuse } from "../../src/common/refusal.ts";
import { evaluate } from "../../src/dice/amount.ts";
import { Bounding, Rolling, weighing } from "../../src/dice/arithmetic.ts";
import { Budget } from "../../src/dice/budget.ts";
import { DiceRecorder, seededDice } from "../../src/dice/dice.ts";
import { expectation, sumOfDice } from "../../src/dice/distribution.ts";
import { parseDice } from "../../src/dice/notation.ts";

const parse = (text) => parseDice(text, refuse);
const roll = (text, dice) => evaluate(parse(text), new Rolling(refuse, new DiceRecorder(dice)));
const upTo = (max) => fc.integer({ min: 1, max });

/** Division is left out: the other roller keeps fractions, and these rules round down. */
const { notation: anyNotation } = fc.letrec((tie) => ({
  notation: fc.oneof(
    { maxDepth: 3 },
    upTo(20).map(String),
    fc.tuple(fc.constantFrom("", "1", "2", "3"), upTo(8)).map((parts) => parts.join("d")),
    fc
      .tuple(tie("notation"), fc.constantFrom("+", "-", "*", " + ", " - "), tie("notation"))
      .map((parts) => parts.join("")),
    tie("notation").map((inner) => `(${inner})`),
  ),
}));

/** A bare `10-60` is refused as a range. */
const notation = anyNotation.filter((text) => !/^\d+ ?- ?\d+$/.test(text));

describe("dice notation", () => {
  it("throws the same dice as rpg-dice-roller, in the same order, to the same total", () => {
    const property = fc.property(notation, fc.string(), (text, seed) => {
      const [ours, theirs] = [seededDice(seed), seededDice(seed)];
      NumberGenerator.generator.integer = (_, sides) => theirs(sides);
      expect(roll(text, ours) + 0).toBe(new DiceRoll(text).total + 0);
    });
    fc.assert(property, { seed: 6, numRuns: 200 });
  });

  it("rolls only what its bounds and its distribution allow", () => {
    const property = fc.property(notation, fc.string(), (text, seed) => {
      const [least, most] = evaluate(parse(text), new Bounding(refuse, refuse));
      const chances = evaluate(parse(text), weighing(refuse, new Budget(1e8)));
      const values = [...chances.keys()].sort((a, b) => a - b);
      expect([values[0], values.at(-1)]).toEqual([least + 0, most + 0]);
      expect(chances.get(roll(text, seededDice(seed)))).toBeGreaterThan(0);
      expect(expectation(chances, () => 1)).toBeCloseTo(1, 9);
    });
    fc.assert(property, { seed: 6, numRuns: 200 });
  });

  it.each([
    ["7/2", 3],
    ["-7/2", -3],
    ["10-7/2", 7],
    ["7/2*2", 6],
    ["1D6 x 10", 60],
    ["(1d2)d4", 8],
    ["1d20+-5", 15],
  ])("%s is at most %i", (text, most) => {
    expect(roll(text, (sides) => sides)).toBe(most);
  });

  it("gives 3d6 its 216 ways", () => {
    const ways = [...sumOfDice(3, 6).values()].map((chance) => Math.round(chance * 216));
    expect(ways).toEqual([1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]);
  });
});

describe("seeded dice", () => {
  it("are fair from the first throw, even for neighbouring seeds", () => {
    const counts = Array(20).fill(0);
    for (let seed = 0; seed < 4000; seed++) counts[seededDice(String(seed))(20) - 1]++;
    // Chi-squared with 19 degrees of freedom passes 43.8 one time in a thousand.
    expect(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(43.8);
  });
});
