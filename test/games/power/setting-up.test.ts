import { describe, expect, it } from "vitest";
import { power } from "../../../src/games/power/game.ts";
import { TYPICAL_ORGANIZATIONS } from "../../../src/games/power/typical.ts";
import { looseField } from "../../../src/tables/field.ts";
import { lotus, refusal } from "../../support/table.ts";

describe("setting up", () => {
  it.each([
    ["Young", 6],
    ["established", 12],
    ["Apex", 18],
  ])("starts a blank Power from the career %s at %i", (Career, start) => {
    expect(lotus([{ Power: "", Career }], { "Final Power": 30 }).get("Power")).toBe(start);
  });

  it("starts nobody but a leader above Final Power, and lets a typed Power stand", () => {
    const start = (cells) => lotus([{ Power: "", Career: "Apex", ...cells }], { "Final Power": 10 }).get("Power");
    expect([start({}), start({ Role: "Leader" }), start({ Power: 4 })]).toEqual([10, 18, 4]);
  });

  it.each([
    [1, 3, 0, "Starving"],
    [4, 6, 0, "Destitute"],
    [7, 9, 5, "Poor"],
    [10, 12, 25, "Middle class"],
    [13, 15, 125, "Well off"],
    [16, 18, 1000, "Affluent"],
    [19, 21, 5000, "Rich"],
    [22, 24, 25000, "Wealthy"],
    [25, 27, 125000, "Magnate"],
    [28, 99, 1000000, "Mogul"],
  ])("gives Power %i to %i a Clout of %i and the class %s", (least, most, ...band) => {
    for (const table of [lotus([{ Power: least }]), lotus([{ Power: most }])]) {
      expect([table.get("Clout"), table.get("Class")]).toEqual(band);
    }
  });

  it("has Final Power follow the leader, up and down", () => {
    const table = lotus([{ Role: "Leader" }]);
    expect(table.get("Final Power", "Lotus")).toBe(12);
    expect(table.roll({ Action: "Advance", Die: 0 }).moved).toEqual({ Power: 1, "Lotus.Final Power": 1 });
    table.endTurn();
    expect(table.roll({ Action: "Advance", Die: -9 }).moved).toEqual({ Power: -3, "Lotus.Final Power": -3 });
  });

  it("suggests 9 x 3 kinds of organization, with two for Create and Impress", () => {
    const counts = {};
    for (const { skill, attribute } of TYPICAL_ORGANIZATIONS)
      counts[skill + attribute] = (counts[skill + attribute] ?? 0) + 1;
    expect(Object.keys(counts)).toHaveLength(27);
    for (const [cell, count] of Object.entries(counts)) expect(count).toBe(/^(Create|Impress)/.test(cell) ? 2 : 1);
  });

  it("allows any skill", () => {
    expect(lotus([{ Skill: "Alchemy" }]).roll({ Action: "Advance", Die: 0 }).check?.modifiers[0].label).toBe("Alchemy");
  });

  it("lets the GM adjust a number, with all that follows it, but never to a faulty one", () => {
    const table = lotus([{ Role: "Leader" }, { Name: "Wren", Serves: "Mei", Power: 9 }]);
    const adjust = (who, column, by) =>
      power.play.adjust(table.draft, table.row(who), looseField(column, "what", "What"), looseField(by, "by", "By"));
    adjust("Lotus", "Final Power", -3);
    expect([table.get("Power"), table.get("Power", "Wren"), table.get("Final Power", "Lotus")]).toEqual([9, 6, 9]);
    expect(refusal(() => adjust("Mei", "Power", -9))).toContain("keep it at 1 or more");
    expect(refusal(() => adjust("Mei", "Skill rating", 989))).toContain("keep it at 1000 or less");
  });
});
