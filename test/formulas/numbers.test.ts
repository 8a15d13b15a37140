import { describe, expect, it } from "vitest";
import { TestSheet } from "../support/sheet.ts";
import { call, failure } from "./call.ts";

const near = (value) => expect.closeTo(value, 6);
const column = (...values) => values.map((value) => [value]);

describe("ORG_ODDS", () => {
  it.each([
    [[4, 3], 0.45],
    [["+ 4", "difficult"], 0.45],
    [["", ""], 0.45],
    [[0, 5, 11], 0.5],
    [[0, 2, "", "yes"], 0.6975],
  ])("%j is %d", (args, chance) => {
    expect(call("ORG_ODDS", ...args)).toBe(chance);
  });

  it("makes the rulebook's table from a column of scores and a row of tiers", () => {
    expect(call("ORG_ODDS", column(-5, 0, 4, 10), [[1, 2, 3, 4, 5]])).toEqual([
      [0.4, 0.2, 0.05, 0.05, 0.05],
      [0.65, 0.45, 0.25, 0.05, 0.05],
      [0.85, 0.65, 0.45, 0.25, 0.05],
      [0.95, 0.95, 0.75, 0.55, 0.3],
    ]);
  });

  it("keeps a faulty cell's message in its own place", () => {
    expect(call("ORG_ODDS", column(0, "high", 4), 2)).toEqual(column(0.45, expect.stringContaining('"score"'), 0.65));
  });
});

describe("ORG_CLOUT and ORG_CLASS", () => {
  it("read the Power table, and leave blanks blank", () => {
    expect(call("ORG_CLOUT", column(6, 7, "", "31"))).toEqual(column(0, 5, "", 1000000));
    expect(call("ORG_CLASS", [[12, 13, "-"]])).toEqual([["Middle class", "Well off", ""]]);
  });
});

describe("ORG_ADVANCE_ODDS", () => {
  it("gives success, Setback and the expected change", () => {
    // Each further 10 of Outcome gives one more; P(dice >= n + 6) is a sixth of P(dice >= n).
    const tens = (11 / 420 + 11 / 35 / 216 + 2 / 21 / 1296) / (1 - 6 ** -5);
    expect(call("ORG_ADVANCE_ODDS", 12, 6, 12)).toEqual([[near(4 / 7), near(2 / 21), near(4 / 7 + tens - 6 / 21)]]);
  });

  it("takes columns, a modifier and Fortune, and leaves empty rows empty", () => {
    const rows = call(
      "ORG_ADVANCE_ODDS",
      column(14, 14, ""),
      column(6, 6, ""),
      column(12, 12, ""),
      -2,
      column(false, true, ""),
    );
    expect(rows.map(([success]) => success)).toEqual([near(4 / 7), near(0.844898), ""]);
  });
});

describe("ORG_ROLL", () => {
  const keys = column(...Array.from({ length: 300 }, (_, n) => `week ${n}`));

  it("gives the rolls that version 0.2.0 gave, so that an upgrade changes none in a GM's sheet", () => {
    const rolls = ["d1000000", "4d100dl1+2", "10d100>=50", "(2d50)d100"].map((dice) => call("ORG_ROLL", dice, "omen"));
    expect(rolls).toEqual([436406, 186, 6, 1641]);
  });

  it("is the same for every viewer, and for any spelling of the dice", () => {
    expect(new TestSheet({ seed: 9 }).formula("ORG_ROLL", ["2D6 + 1", keys]).value).toEqual(
      call("ORG_ROLL", "2d6+1", keys),
    );
    expect(call("ORG_ROLL", "1d1000", 7)).toBe(call("ORG_ROLL", "1d1000", column("7", "8"))[0][0]);
  });

  it("changes with the key, over all that the dice can show", () => {
    const seen = [...new Set(call("ORG_ROLL", "2d6+1", keys).flat())].sort((a, b) => a - b);
    expect(seen).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
  });

  it("leaves empty rows empty", () => {
    expect(call("ORG_ROLL", column("1d1", "", "1d1"), column("a", "", ""))).toEqual(column(1, "", ""));
  });
});

describe("bad input", () => {
  it.each([
    ["ORG_ODDS", [11, 2], "score"],
    ["ORG_ODDS", [0, 6], "tier"],
    ["ORG_ODDS", [0, 2, "hard"], "dc"],
    ["ORG_ODDS", [0, 2, "", "maybe"], "sacrifice"],
    ["ORG_ODDS", [column(1, 2, 3), column(1, 2)], "tier"],
    ["ORG_CLOUT", [0], "power"],
    ["ORG_CLASS", ["rich"], "power"],
    ["ORG_ADVANCE_ODDS", [12, "", 12], "attribute"],
    ["ORG_ADVANCE_ODDS", [12, 6, 12, 0.5], "modifier"],
    ["ORG_ROLL", ["2d6"], "key"],
    ["ORG_ROLL", ["", 1], "dice"],
    ["ORG_ROLL", ["Tier d6", 1], "dice"],
    ["ORG_ROLL", ["1001d6", 1], "dice"],
  ])("to %s%j names the %s", (name, args, argument) => {
    expect(failure(name, ...args)).toContain(`The "${argument}" argument`);
  });
});

describe("ORG_CHANCE", () => {
  it("is exact, and takes ranges", () => {
    expect(call("ORG_CHANCE", "2d20kh1", 11)).toBe(0.75);
    expect(call("ORG_CHANCE", [["2d6"], ["d66"], [""]], [[7, 61]])).toEqual([
      [expect.closeTo(21 / 36, 12), 0],
      [1, expect.closeTo(1 / 6, 12)],
      ["", ""],
    ]);
  });

  it.each([
    [["101d6kh3", 3], "the limit is 100"],
    [["2d6", ""], '"at_least" argument is empty'],
    [["Might d6", 3], "which is not dice"],
  ])("refuses %j", (args, words) => {
    expect(failure("ORG_CHANCE", ...args)).toContain(words);
  });
});
