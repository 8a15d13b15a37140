import { describe, expect, it } from "vitest";
import { BUILT_IN_ACTIONS } from "../../src/games/minions/actions.ts";
import { valuesOf } from "../support/table.ts";
import { call, failure } from "./call.ts";

const CRIME = "Criminal Enterprise (violent)";
const ACTIONS = valuesOf("Actions", BUILT_IN_ACTIONS);
const BONUSES = valuesOf("Bonuses", [{ Who: "Hand", Bonus: 2, "Until week": 3 }]);
const roster = (cells = {}) =>
  valuesOf("Organizations", [{ Name: "Ash" }, { Name: "Hand", Might: 3, Level: 5, ...cells }]);
const linesOf = (action, ...args) => call("ORG_OPTIONS", ...args).filter(([name]) => name.startsWith(action));

describe("ORG_OPTIONS", () => {
  it("lists every action at every tier that it may take", () => {
    // 13 checks at 5 tiers, less stronger corpses at tier 1; 4 actions with no roll; 3 kinds of Training; the header.
    expect(call("ORG_OPTIONS", roster(), ACTIONS, "hand")).toHaveLength(64 + 4 + 3 + 1);
  });

  it("follows a row that has been renamed", () => {
    const renamed = roster({ Name: "Fist", ID: 'g1 ["Fist","Hand"]' });
    expect(linesOf(CRIME, renamed, ACTIONS, "Hand")[1].slice(0, 3)).toEqual([CRIME, 2, 0.6]);
  });

  it("gives the chance, the expected gains and the risks", () => {
    expect(linesOf(CRIME, roster({ Reserves: -4 }), ACTIONS, "Hand")[1]).toEqual([
      CRIME,
      2,
      0.6,
      54,
      "Might +0.05, Secrecy -0.4, Reserves -0.05",
      "Losing a score point: 40%, Ends the organization: 5%",
    ]);
    expect(linesOf("Trap Building", roster(), ACTIONS, "Hand")[0][5]).toBe("Not counting the cost in gold");
  });

  it("leaves out what is barred", () => {
    expect(linesOf(CRIME, roster({ Might: -5 }), ACTIONS, "Hand")).toEqual([]);
  });

  it("says why an action cannot be weighed", () => {
    expect(linesOf("Legitimate", roster({ Level: "" }), ACTIONS, "Hand")).toEqual([
      ["Legitimate Enterprise", "", "", "", "", expect.stringMatching(/^organizations!P3 is empty/)],
    ]);
    const faulty = valuesOf("Actions", [{ Action: "Bribe", Success: "Secrcy +1" }]);
    expect(linesOf("Bribe", roster(), faulty, "Hand")[0][5]).toMatch(/^actions!C2 /);
  });

  it("counts bonuses until they expire", () => {
    expect([3, 4].map((week) => linesOf(CRIME, roster(), ACTIONS, "Hand", BONUSES, week)[1][2])).toEqual([0.7, 0.6]);
  });

  it("says when a house rule is too large, and still weighs the rest", () => {
    const heavy = { Action: "Heist", Score: "Might", Success: "Treasury +1d400; Treasury +1d400" };
    const actions = valuesOf("Actions", [heavy, { ...heavy, Action: "Heist 2" }, ...BUILT_IN_ACTIONS]);
    const lines = call("ORG_OPTIONS", roster(), actions, "Hand");
    expect(lines.filter((line) => String(line[4]).startsWith("Too large")).map(([name]) => name.slice(0, 5))).toEqual(
      Array(10).fill("Heist"),
    );
  });

  it.each([
    [[roster().slice(1), ACTIONS, "Hand"], '"organizations" argument'],
    [[roster(), "", "Hand"], '"actions" argument'],
    [[roster(), ACTIONS, "Hands"], '"name" argument'],
    [[roster(), ACTIONS, [["Hand"], ["Ash"]]], '"name" argument'],
    [[roster(), ACTIONS, "Hand", BONUSES], '"week" argument'],
    [[roster({ Loyalty: -5 }), ACTIONS, "Hand"], "Hand has ended"],
  ])("refuses bad input: %#", (args, words) => {
    expect(failure("ORG_OPTIONS", ...args)).toContain(words);
  });
});
