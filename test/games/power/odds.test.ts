import { describe, expect, it } from "vitest";
import { total } from "../../../src/common/lists.ts";
import { seededDice } from "../../../src/dice/dice.ts";
import { power } from "../../../src/games/power/game.ts";
import { errors, lotus, sample } from "../../support/table.ts";

const ADVANCE = { Action: "Advance" };
const HELPER = { Name: "Wren", Serves: "Mei", Power: 9, Action: "Help" };
const GAO = { Name: "Gao", "Attribute rating": 4 };
const ATTACK = { Action: "Attack", Detail: "Gao" };
const near = (value) => expect.closeTo(value, 9);

describe("the odds", () => {
  it("of skill 12, attribute 6 and Power 12 are 4 in 7, with a Setback 2 in 21", () => {
    expect(lotus().odds(ADVANCE).outcomes).toMatchObject([
      { name: "Success", chance: near(4 / 7), effects: ["Power +1 to +6", "Gains stop at Final Power 18"] },
      { name: "Failure", chance: near(1 / 3), effects: [] },
      { name: "Setback", chance: near(2 / 21), effects: ["Power -3"] },
    ]);
    expect(lotus().odds({ ...ADVANCE, Fortune: true }).success).toBeCloseTo(0.844898, 6);
  });

  it.each([
    [{ Role: "Leader" }, ["Power +1 or more"], ["Power -3"]],
    [{ Power: 18 }, ["Gains stop at Final Power 18"], ["Power -3"]],
    [{ Power: 2, Role: "Leader" }, ["Power +1 or more"], ["Power -1"]],
  ])("tell %o what can really happen", (member, success, setback) => {
    expect(
      lotus([member])
        .odds(ADVANCE)
        .outcomes.map(({ effects }) => effects),
    ).toEqual([success, [], setback]);
  });

  it("of an attack cover its four results", () => {
    expect(lotus([{ "Attribute rating": 5 }, GAO]).odds(ATTACK).outcomes).toMatchObject([
      { name: "Decisive success", chance: near(11 / 70), effects: ["Power +1", "Target's Power -3"] },
      { name: "Success", chance: near(4 / 7 - 11 / 70), effects: ["Target's Power -1"] },
      { name: "Failure", chance: near(3 / 7 - 2 / 21), effects: [] },
      { name: "Backfire", chance: near(2 / 21), effects: ["Power -1"] },
    ]);
  });

  it.each([
    ["Advance with a penalty", [{ Penalty: 3 }], ADVANCE],
    [
      "Advance with help and Fortune",
      [{ "Skill rating": 6 }, HELPER, { ...HELPER, Name: "Bo", Fortune: true }],
      { ...ADVANCE, Fortune: true },
    ],
    ["Take Control", [{ Power: 18 }, HELPER], { Action: "Take Control" }],
    ["Nudge", [{}, HELPER], { Action: "Nudge" }],
    ["Attack", [{}, GAO], { ...ATTACK, Modifier: -1 }],
    ["Use Power", [{}], { Action: "Use Power", Amount: 14 }],
  ])("of %s agree with seeded rolls", (_, members, order) => {
    const table = lotus(members);
    const [{ outcomes, stakes }, rolls] = [table.odds(order), sample(table, order, 1200)];
    const gap = (worth, exact) =>
      errors(
        rolls.map((roll) => Number(worth(roll))),
        exact,
      );
    expect(total(outcomes.map(({ chance }) => chance))).toBeCloseTo(1, 6);
    for (const { name, chance } of outcomes) expect(gap(({ outcome }) => outcome === name, chance)).toBeLessThan(4);
    const movesPower = rolls.some(({ moved }) => moved.Power);
    expect(stakes.expected.some(({ column }) => column === "Power")).toBe(movesPower);
    for (const { column, change } of stakes.expected) {
      expect(gap(({ moved }) => moved[column === "Power" ? column : "Gao.Power"] ?? 0, change)).toBeLessThan(4);
    }
    expect(gap(({ moved }) => moved.Power < 0, stakes.loss)).toBeLessThan(4);
  });
});

describe("the chance to reach Final Power", () => {
  const outlook = (table, who?) => power.view.outlook?.(table.draft, table.row(who), 5);

  it("one step below it starts at the chance of one success", () => {
    expect(outlook(lotus([{}], { "Final Power": 13 }))?.chances[0]).toBeCloseTo(4 / 7, 12);
  });

  it("agrees with seeded adventures", () => {
    const [table, dice] = [lotus([{}], { "Final Power": 14 }), seededDice("outlook")];
    const adventure = () => {
      if (table.get("Power") !== 14) table.roll(ADVANCE, dice);
      table.endTurn();
      return Number(table.get("Power") === 14);
    };
    const runs = Array.from({ length: 600 }, () => table.draft.supposing(() => Array.from({ length: 5 }, adventure)));
    const gaps = outlook(table).chances.map((chance, n) =>
      errors(
        runs.map((run) => run[n]),
        chance,
      ),
    );
    expect(gaps).toHaveLength(5);
    expect(Math.max(...gaps)).toBeLessThan(4);
  });

  it("is not offered to a leader, a subordinate or one who is there", () => {
    const table = lotus([{ Role: "Leader" }, HELPER, GAO]);
    expect(["Mei", "Wren", "Gao"].map((who) => outlook(table, who))).toEqual([undefined, undefined, undefined]);
  });
});
