import { describe, expect, it } from "vitest";
import { lotus, outcomeAndMoves, swing } from "../../support/table.ts";

const GAO = { Name: "Gao", Organization: "Crane", "Attribute rating": 4 };
const CRANE = { Name: "Crane", "Final Power": 12, "Attribute rating": 2 };
const attack = (Detail, more = {}) => ({ Action: "Attack", Detail, ...more });
const rivals = (gao = {}, mei = {}, ...more) =>
  lotus([{ "Skill rating": 1, ...mei }, { ...GAO, ...gao }, ...more], {}, [CRANE]);

describe("Attack", () => {
  it.each([
    [9, "Decisive success", { "Gao.Power": -3, Power: 1 }],
    [4, "Decisive success", { "Gao.Power": -3, Power: 1 }],
    [3, "Success", { "Gao.Power": -1 }],
    [0, "Success", { "Gao.Power": -1 }],
    [-1, "Failure", {}],
    [-6, "Failure", {}],
    [-7, "Backfire", { Power: -1 }],
  ])("with Outcome %i, attribute 6 against 4, is a %s: %o", (margin, outcome, moved) => {
    expect(outcomeAndMoves(rivals().roll(attack("Gao"), swing(margin)))).toEqual([outcome, moved]);
  });

  it("takes the GM's modifier, and no situation, penalty or help", () => {
    const table = rivals({}, { Penalty: 1 }, { Name: "Wren", Serves: "Mei", Power: 3, Action: "Help" });
    table.row("Lotus").set("Gained boon", true);
    expect([table.roll(attack("Gao", { Modifier: -3 }), swing(0)).check?.total, table.get("Penalty")]).toEqual([9, 1]);
    expect(table.refusal({ Action: "Advance" })).toContain("has used this");
  });

  it.each(["Gao", "Crane"])("on %s, a leader, lowers Final Power, and other members keep theirs", (target) => {
    const table = rivals({ Role: "Leader" }, {}, { ...GAO, Name: "Fox" });
    expect(table.roll(attack(target), swing(3)).moved).toEqual({ "Gao.Power": -1, "Crane.Final Power": -1 });
  });

  it("on an organization with no leader meets its Final Power and attribute rating", () => {
    expect(rivals().roll(attack("Crane"), swing(2)).moved).toEqual({ "Crane.Final Power": -3, Power: 1 });
  });

  it("leaves the target at least 1, and the attacker at most Final Power", () => {
    expect(rivals({ Power: 2 }, { Power: 18 }).roll(attack("Gao"), swing(0)).moved).toEqual({ "Gao.Power": -1 });
  });

  it("on one's own leader gains nothing above the lowered Final Power", () => {
    const table = rivals({ Organization: "Lotus", Role: "Leader", Power: 14 });
    expect(table.roll(attack("Lotus"), swing(6)).moved).toEqual({ "Gao.Power": -3, "Lotus.Final Power": -3 });
  });

  it("is refused on a Power that the attacker shares", () => {
    const table = lotus([
      { Partnership: "K", Role: "Leader" },
      { Name: "Fox", Partnership: "K" },
    ]);
    for (const target of ["Mei", "Fox", "Lotus"])
      expect(table.refusal(attack(target))).toContain("whose Power Mei shares");
  });

  it("needs a target that fits one row", () => {
    const table = rivals({}, {}, { Name: "Gao" });
    expect(table.refusal(attack("Crain"))).toContain('did you mean "Crane"?');
    expect(table.refusal(attack("Gao"))).toContain("fits Members!A3 and Members!A4");
    expect(table.roll(attack("gao (crane)"), swing(0)).moved).toEqual({ "Gao.Power": -1 });
  });
});
