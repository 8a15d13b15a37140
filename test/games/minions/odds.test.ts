import { describe, expect, it } from "vitest";
import { total } from "../../../src/common/lists.ts";
import { Budget } from "../../../src/dice/budget.ts";
import { errors, hand, houseRule, RULE, sample } from "../../support/table.ts";

const CRIME = { Action: "Criminal Enterprise (violent)", Tier: 2 };
const near = (value) => expect.closeTo(value, 9);
const wordsOf = (table, order = RULE) => table.odds(order).outcomes.map(({ effects }) => effects);

describe("the odds of an action", () => {
  it.each([
    [-5, [40, 20, 5, 5, 5]],
    [0, [65, 45, 25, 5, 5]],
    [4, [85, 65, 45, 25, 5]],
    [10, [95, 95, 75, 55, 30]],
  ])("at score %i are %j per cent", (Secrecy, chances) => {
    const odds = (Tier) => hand({ Secrecy }).odds({ Action: "Criminal Enterprise (sneaky)", Tier }).success;
    expect([1, 2, 3, 4, 5].map(odds)).toEqual(chances.map((chance) => chance / 100));
  });

  it("give each outcome's chance and effects", () => {
    expect(hand({ Might: 3 }).odds(CRIME).outcomes).toMatchObject([
      { name: "Natural 20", chance: 0.05, effects: ["Treasury +20 to +160", "The frightened pay up", "Might +1"] },
      { name: "Success", chance: 0.55, effects: ["Treasury +20 to +160", "The frightened pay up"] },
      { name: "Failure", chance: 0.35, effects: ["Secrecy -1", expect.any(String)] },
      { name: "Natural 1", chance: 0.05, effects: ["Secrecy -1", expect.any(String), "Reserves -1"] },
    ]);
  });

  it("give the expected changes, and the chance of ending or exposing it", () => {
    expect(hand({ Might: 3, Secrecy: -4, Reserves: -4 }).odds(CRIME).stakes).toEqual({
      expected: [
        { column: "Treasury", change: near(54) },
        { column: "Might", change: near(0.05) },
        { column: "Secrecy", change: near(-0.4) },
        { column: "Reserves", change: near(-0.05) },
      ],
      loss: near(0.4),
      dangers: [
        { name: "Ends the organization", chance: near(0.05) },
        { name: "Exposed", chance: near(0.4) },
      ],
    });
  });

  it("give the chance of a bar", () => {
    const { stakes } = hand({ Recon: -4 }).odds({ Action: "Spread Disinformation" });
    expect(stakes?.dangers).toEqual([{ name: "Bars Recon actions", chance: 0.05 }]);
  });

  it.each([
    ["Might +1", { Might: 10 }, ["Might stays at 10"]],
    ["Might +1d6", { Might: 7 }, ["Might +1 to +3"]],
    ["Loyalty +1d2; Loyalty +1 up to 0", { Loyalty: -2 }, ["Loyalty +1 to +2", "Loyalty +0 to +1"]],
    ["Loyalty +1d2; Loyalty +1 up to 0", {}, ["Loyalty +1 to +2", "Loyalty stays as it is"]],
    ['"Dies" or (Recon -1; "Flees") or nothing', {}, ["Even odds: Dies / Recon -1, Flees / nothing"]],
  ])("put %j truly", (effect, cells, words) => {
    expect(wordsOf(houseRule(effect, cells))).toEqual([words]);
  });

  it("follow a column through the others that it reads", () => {
    const { stakes } = houseRule("Corpses +2; Treasury +Peasants+5; Peasants +1d(Corpses)").odds(RULE);
    expect(stakes?.expected.map(({ change }) => change)).toEqual([2, 5, 1.5]);
  });

  it.each([
    "Abduct Peasants",
    "Criminal Enterprise (violent)",
    "Grave-Robbing",
    "Legitimate Enterprise",
    "Trap Building",
    "Rule",
  ])("of %s agree with seeded rolls", (Action) => {
    const rule = {
      ...RULE,
      Score: "Might",
      Success: "Peasants +1d4; Treasury +Peasants d6",
      Failure: "Reserves -1d3 or Might -1",
    };
    const table = hand({ Might: 2, Reserves: -3, Level: 3, Treasury: 99 }, { actions: [rule] });
    const order = { Action, Amount: 99 };
    const [{ outcomes, stakes }, rolls] = [table.odds(order), sample(table, order, 1500)];
    const gap = (worth, exact) =>
      errors(
        rolls.map((roll) => Number(worth(roll))),
        exact,
      );
    expect(total(outcomes.map(({ chance }) => chance))).toBeCloseTo(1, 6);
    for (const { name, chance } of outcomes) expect(gap(({ outcome }) => outcome === name, chance)).toBeLessThan(4);
    const changed = new Set(rolls.flatMap((roll) => Object.keys(roll.moved)));
    expect(stakes.expected.map(({ column }) => column)).toEqual(expect.arrayContaining([...changed]));
    for (const { column, change } of stakes.expected)
      expect(gap(({ moved }) => moved[column] ?? 0, change)).toBeLessThan(4);
    expect(gap(({ moved }) => moved.Reserves === -2, stakes.dangers[0]?.chance ?? 0)).toBeLessThan(4);
  });
});

describe("a house rule too large to weigh", () => {
  const HEAVY = "Treasury +1000d1000";

  it("still shows its chance and range, and rolls", () => {
    const table = houseRule(HEAVY, {}, { Score: "Might" });
    expect(table.odds(RULE)).toMatchObject({ success: 0.45, stakes: undefined });
    expect(wordsOf(table)[0]).toEqual(["Treasury +1000 to +1000000"]);
    expect(table.roll({ ...RULE, Die: 15 }, () => 2).moved).toEqual({ Treasury: 2000 });
  });

  it("cannot use up the odds of the built-in actions", () => {
    const [table, spent] = [houseRule("Treasury +100d20", { Level: 5 }), new Budget(0)];
    expect([table.prepare(RULE).odds(spent).stakes, table.odds(RULE).stakes?.loss]).toEqual([undefined, 0]);
    expect(table.prepare({ ...CRIME, Tier: 5, DC: 5 }).odds(spent).stakes).toBeDefined();
  });
});
