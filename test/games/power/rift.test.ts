import { describe, expect, it } from "vitest";
import { lotus, swing } from "../../support/table.ts";

const RIFT = { Action: "Rift", Detail: "Thorn", Amount: 4 };
const cells = (table, who, ...columns) => columns.map((column) => table.get(column, who));

describe("Rift", () => {
  it("gives up Power to lead a splinter at what is left, with no roll, and keeps the check", () => {
    const table = lotus();
    table.roll(RIFT);
    expect(cells(table, "Mei", "Organization", "Role", "Power")).toEqual(["Thorn", "Leader", 8]);
    expect(cells(table, "Lotus", "Final Power", "Penalty")).toEqual([18, 8]);
    expect(table.roll({ Action: "Advance" }, swing(0)).moved).toEqual({ Power: 1, "Thorn.Final Power": 1 });
  });

  it("costs at least 1 and leaves at least 1", () => {
    for (const Amount of [0, 12, ""])
      expect(lotus([{ Amount }]).refusal({ Action: "Rift", Detail: "Thorn" })).toMatch(/^Members!E2 /);
    for (const Amount of [1, 11]) expect(lotus().roll({ ...RIFT, Amount }).moved.Power).toBe(-Amount);
    expect(lotus([{ Power: 1 }]).refusal(RIFT)).toContain("nothing to give up");
  });

  it.each([
    ["", "is empty"],
    ["lotus", "already has"],
    ["Total", "heading or total"],
  ])("refuses the name %j, and leaves no row", (Detail, words) => {
    const table = lotus();
    expect(table.refusal({ ...RIFT, Detail })).toContain(words);
    expect(table.draft.table("Power Organizations").rows).toHaveLength(1);
  });

  it("takes the founder's subordinates along, lowered to fit", () => {
    const table = lotus([
      { Role: "Leader" },
      { Name: "Wren", Role: "Subordinate", Power: 9 },
      { Name: "Bo", Serves: "Wren", Power: 2 },
    ]);
    table.roll(RIFT);
    expect(cells(table, "Wren", "Organization", "Power")).toEqual(["Thorn", 6]);
    expect(cells(table, "Bo", "Organization", "Power")).toEqual(["Thorn", 2]);
    expect([table.get("Final Power", "Lotus"), table.faults()]).toEqual([12, []]);
  });

  it("frees a subordinate, who starts from their rank", () => {
    const table = lotus([{}, { Name: "Wren", Serves: "Mei", Power: 9 }]);
    table.roll(RIFT, "", "Wren");
    expect(cells(table, "Wren", "Role", "Serves", "Power")).toEqual(["Leader", "", 5]);
  });

  it("leaves partners their Power, and the lead that they shared", () => {
    const table = lotus([
      { Role: "Leader", Partnership: "K" },
      { Name: "Fox", Partnership: "K" },
    ]);
    table.roll(RIFT);
    expect([...cells(table, "Fox", "Power", "Role"), table.get("Partnership")]).toEqual([12, "Leader", ""]);
  });

  it.each([
    ["Leader", [12, 4]],
    ["Member", [4, 12]],
  ])("penalizes the leader or, with none, the next to roll: last a %s", (Role, totals) => {
    const table = lotus([{}, { Name: "Fox" }, { Name: "Gao", Role }]);
    table.roll(RIFT);
    expect(["Fox", "Gao"].map((who) => table.roll({ Action: "Advance", Die: 0 }, "", who).check?.total)).toEqual(
      totals,
    );
  });

  it("adds to an earlier rift's penalty, and keeps a secret parent's splinter secret", () => {
    const table = lotus([{}], { Penalty: 3, Visibility: "Secret", "Gained boon": true });
    table.roll(RIFT);
    expect([table.get("Penalty", "Lotus"), table.get("Visibility", "Thorn")]).toEqual([11, "Secret"]);
  });
});
