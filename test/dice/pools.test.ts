import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checksum } from "../../src/common/hash.ts";
import { total } from "../../src/common/lists.ts";
import { attempt, refuse } from "../../src/common/refusal.ts";
import { evaluate } from "../../src/dice/amount.ts";
import { Rolling, weighing } from "../../src/dice/arithmetic.ts";
import { Budget } from "../../src/dice/budget.ts";
import { DiceRecorder, seededDice } from "../../src/dice/dice.ts";
import { addChance, expectation } from "../../src/dice/distribution.ts";
import { parseDice } from "../../src/dice/notation.ts";
import { poolChances } from "../../src/dice/pool-odds.ts";
import { errors, refusal } from "../support/table.ts";

const roll = (text, dice) => evaluate(parseDice(text, refuse), new Rolling(refuse, new DiceRecorder(dice)));
const chances = (text) => evaluate(parseDice(text, refuse), weighing(refuse, new Budget(1e7)));

/** What the roller gives for every way that the dice can fall, down to ways of negligible chance. */
function counted(text: string, faces: number[] = [], result = new Map<number, number>(), chance = 1) {
  let [thrown, wanted] = [0, 0];
  const value = roll(text, (sides) => {
    if (thrown === faces.length) wanted = sides;
    return faces[thrown++] ?? 1;
  });
  if (!wanted) addChance(result, value, chance);
  for (let face = 1; face <= wanted && chance > 1e-9; face++) counted(text, [...faces, face], result, chance / wanted);
  return result;
}

const upTo = (max) => fc.integer({ min: 1, max });
const keep = fc.tuple(fc.constantFrom("kh", "kl", "dh", "dl"), upTo(5)).map((parts) => parts.join(""));
const hits = fc.tuple(fc.constantFrom(">=", ">", "<=", "<", "="), upTo(6)).map((parts) => parts.join(""));
/** Leaves out a threshold that every face or none meets, which is refused. */
const isDice = (parts) => !/face does/.test(`${attempt(() => parseDice([parts].flat().join(""), refuse)).message}`);
const optional = (part) => fc.oneof(fc.constant(""), part);

describe("the odds of a pool", () => {
  it("are what counting every fall of the dice gives", () => {
    const plain = fc.tuple(fc.nat(4), fc.constantFrom("d2", "d4", "d5", "dF"), optional(keep), optional(hits));
    const rerolled = fc.tuple(
      upTo(3),
      fc.constantFrom("d3", "d4"),
      fc.constantFrom("r1", "ro1", "r2", "ro3"),
      optional(keep),
      optional(hits),
    );
    const cancelled = fc.tuple(
      upTo(4),
      fc.constantFrom("d5", "d5ro1", "d5r2"),
      optional(keep),
      fc.constantFrom(">=4f1", "<=2f5"),
    );
    const exploding = fc.tuple(upTo(2), fc.constantFrom("d3!", "d4!"), optional(keep));
    const property = fc.property(
      fc.oneof(plain.filter(isDice), rerolled.filter(isDice), cancelled, exploding, fc.constant(["2d66kh1"])),
      (parts) => {
        const [exact, brute] = [chances(parts.join("")), counted(parts.join(""))];
        for (const value of new Set([...exact.keys(), ...brute.keys()]))
          expect(exact.get(value) ?? 0).toBeCloseTo(brute.get(value) ?? 0, 6);
      },
    );
    fc.assert(property, { seed: 12, numRuns: 300 });
  });

  it("count matching dice as every fall does", () => {
    const pool = { count: 4, sides: 4, keep: { end: "highest", drops: false, count: 2 } } as const;
    const brute = new Map<string, number>();
    for (let fall = 0; fall < 256; fall++) {
      const faces = [0, 2, 4, 6].map((shift) => 1 + ((fall >> shift) & 3)).sort();
      addChance(brute, `${faces.filter((face) => face === faces[3]).length} ${faces[2] + faces[3]}`, 1 / 256);
    }
    const exact = [...poolChances(pool, true, new Budget(1e6))].flatMap(([matches, sums]) =>
      [...sums].map(([sum, chance]) => [`${matches} ${sum}`, expect.closeTo(chance, 12)]),
    );
    expect(Object.fromEntries(brute)).toEqual(Object.fromEntries(exact));
  });

  it.each(["30d20kh15", "12d10>=8", "6d6!", "8d6!kl3", "5d10>=8!", "20dF"])("of %s are those of its rolls", (text) => {
    const dice = seededDice(text);
    expect(
      errors(
        Array.from({ length: 3_000 }, () => roll(text, dice)),
        expectation(chances(text)),
      ),
    ).toBeLessThan(4);
  });

  it("leave out less than one in a billion of exploding dice", () => {
    const missing = 1 - total([...chances("3d6!").values()]);
    expect([missing > 0, missing < 1e-9]).toEqual([true, true]);
  });
});

describe("the notation", () => {
  it("gives the same totals as rpg-dice-roller on the same faces", () => {
    const pool = fc
      .tuple(
        fc.integer({ min: 5, max: 8 }),
        fc.constantFrom("d4", "d6", "d10", "d%"),
        fc.oneof(keep, hits, fc.constant("")),
      )
      .map((parts) => parts.join(""));
    const property = fc.property(
      fc.oneof(pool.filter(isDice), fc.constantFrom("3d6!", "4d4!kh2", "4dF")),
      fc.string(),
      (text, seed) => {
        NumberGenerator.generator.engine = NumberGenerator.engines.MersenneTwister19937.seed(
          checksum(seed).length + seed.length,
        );
        const theirs = new DiceRoll(text);
        const faces = theirs.rolls[0].rolls.map(({ initialValue }) => initialValue + (text.endsWith("F") ? 2 : 0));
        expect([roll(text, () => faces.shift()), faces]).toEqual([theirs.total + 0, []]);
      },
    );
    fc.assert(property, { seed: 12, numRuns: 300 });
  });

  it.each([
    ["4d6 keep highest 3", "4d6kh3"],
    ["2d20 keep lowest", "2d20kl1"],
    ["2d20kh", "2d20kh1"],
    ["4d6 drop lowest", "4d6dl1"],
    ["d00", "d100"],
    ["1d4 × 100 gp", "1d4*100"],
  ])("reads %s as %s", (text, same) => {
    expect(chances(text)).toEqual(chances(same));
  });

  it.each(["4d6r", "4d6r1!", "4d6r1r2", "3d6!!", "2d6min2", "{2d6,1d8}", "3d6!>=5", "d666"])(
    "calls %s unsupported",
    (text) => {
      expect(refusal(() => parseDice(text, refuse))).toContain("unsupported dice notation");
    },
  );
});
