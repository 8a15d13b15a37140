import { describe, expect, it } from "vitest";
import { lotus, outcomeAndMoves, swing } from "../../support/table.ts";

const TAKE = { Action: "Take Control" };
const NUDGE = { Action: "Nudge", Detail: "no more poison" };
const READY = { Power: 18, "Skill rating": 18 };

describe("Take Control", () => {
  it("needs Power at or above Final Power, and someone else in the lead", () => {
    expect(lotus([{ Power: 17 }]).refusal(TAKE)).toMatch(/^Members!H2 has Power at 17.*Final Power 18/);
    expect(lotus([{ Role: "Leader" }]).refusal(TAKE)).toContain("already leads");
  });

  it("makes a leader, gives no Power, and uses the check", () => {
    const table = lotus([READY]);
    expect([table.roll(TAKE, swing(15)).moved, table.get("Role")]).toEqual([{}, "Leader"]);
    expect(table.refusal({ Action: "Advance" })).toContain("has used this");
  });

  it("makes the former leader a member, and Final Power follows the new one", () => {
    const table = lotus([READY, { Name: "Gao", Role: "Leader", Power: 15 }]);
    expect([table.roll(TAKE, swing(0)).moved, table.get("Role", "Gao")]).toEqual([
      { "Lotus.Final Power": 3 },
      "Member",
    ]);
  });

  it("gives no Power to one whose Power has yet to be written from a Career", () => {
    const table = lotus([{ ...READY, Career: "Apex" }]);
    table.row().set("Power", "");
    table.roll(TAKE, swing(0));
    expect([table.get("Power"), table.get("Final Power", "Lotus")]).toEqual([18, 18]);
  });

  it("brings partners into the lead", () => {
    const table = lotus([
      { ...READY, Partnership: "K" },
      { ...READY, Name: "Fox", Partnership: "K" },
    ]);
    table.roll(TAKE, swing(0));
    expect(table.get("Role", "Fox")).toBe("Leader");
  });

  it.each([
    [-1, "Failure", {}],
    [-6, "Setback", { Power: -3 }],
  ])("with Outcome %i is a %s: %o", (margin, outcome, moved) => {
    const table = lotus([READY]);
    expect([outcomeAndMoves(table.roll(TAKE, swing(margin))), table.get("Role")]).toEqual([[outcome, moved], ""]);
  });
});

describe("Nudge", () => {
  it.each([
    [16, "Success", { "Lotus.Nudges": 1 }],
    [6, "Success", { "Lotus.Nudges": 1 }],
    [5, "Failure", {}],
    [1, "Failure", {}],
    [0, "Setback", { Power: -3 }],
  ])("with skill 12 and dice of %i against Final Power 18 is a %s: %o", (dice, outcome, moved) => {
    expect(outcomeAndMoves(lotus().roll(NUDGE, swing(dice)))).toEqual([outcome, moved]);
  });

  it("takes the situation, logs what it changes, and uses the check", () => {
    const table = lotus([{}], { "Gained boon": true, Nudges: 2 });
    expect([table.roll(NUDGE, swing(1)).story, table.get("Nudges", "Lotus")]).toEqual([
      expect.stringContaining("no more poison"),
      3,
    ]);
    expect(table.refusal({ Action: "Advance" })).toContain("has used this");
  });
});

describe("Use Power", () => {
  const USE = { Action: "Use Power", Amount: 15 };

  it("rolls Power against the GM's difficulty, changes nothing and leaves the check", () => {
    const table = lotus([{ "Skill rating": 3, Penalty: 2 }], { "Gained boon": true });
    expect(table.roll(USE, swing(3))).toMatchObject({ outcome: "Success", changes: [] });
    expect(table.roll(USE, swing(2))).toMatchObject({ outcome: "Failure", changes: [] });
    expect(table.roll({ Action: "Advance" }, swing(0)).check?.total).toBe(6);
  });

  it("needs the difficulty", () => {
    expect(lotus().refusal({ Action: "Use Power" })).toMatch(/^Members!E2 is empty/);
  });
});
