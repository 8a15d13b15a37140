import { describe, expect, it } from "vitest";
import { previewTurn } from "../../../src/commands/turn-preview.ts";
import { power } from "../../../src/games/power/game.ts";
import { lotus, swing } from "../../support/table.ts";

const FAILED = { "Adventure failed": true };
const CRANE = { Name: "Crane", "Final Power": 20, "Attribute rating": 5 };
const preview = (table) => previewTurn(table.draft, power).map(({ who, text }) => `${who}: ${text}`);

describe("a compulsory check", () => {
  it.each([
    [{}, {}, false],
    [{}, FAILED, true],
    [{}, { ...FAILED, "Gained boon": true }, false],
    [{}, { "Suffered setback": true, "Gained boon": true }, true],
    [{ Modifier: 2 }, FAILED, false],
    [{ Modifier: 1 }, FAILED, true],
    [{ Modifier: -1 }, {}, true],
    [{ Penalty: 2 }, { Involved: true }, false],
    [{ Penalty: 3 }, { Involved: true }, true],
  ])("for %o in %o: %s", (member, organization, forced) => {
    const table = lotus([member], organization);
    expect(table.endTurn(forced ? swing(0) : "")).toEqual(forced ? ["Mei: Advance"] : []);
    expect(table.entries.at(-1)).toMatchObject({ kind: "turn", turn: "Adventure 1" });
  });

  it("is not lifted by help, and never falls on a subordinate", () => {
    const table = lotus(
      [{}, { Name: "Wren", Serves: "Mei", Power: 3, Action: "Help" }, { Name: "Bo", Serves: "Mei", Power: 3 }],
      FAILED,
    );
    expect(preview(table)).toEqual(["Mei (Lotus): Advance (compulsory: Adventure failed -2), helped by Wren"]);
  });

  it("is satisfied only by Advance or Take Control", () => {
    const table = lotus([{ Power: 18 }], FAILED, [CRANE]);
    for (const Action of ["Nudge", "Attack"])
      expect(table.refusal({ Action, Detail: "Crane" })).toContain("compulsory");
    expect(preview(table)).toEqual([expect.stringContaining("compulsory")]);
    expect(table.roll({ Action: "Take Control", Die: 3 }).outcome).toBe("Failure");
    expect([table.endTurn(), table.entries.at(-1)?.kind]).toEqual([[], "turn"]);
  });

  it("still falls on one who attacked before the penalty came", () => {
    const table = lotus([{}], {}, [CRANE]);
    table.roll({ Action: "Attack", Detail: "Crane", Die: 5 });
    table.row("Lotus").set("Suffered setback", true);
    expect(table.endTurn(swing(0))).toEqual(["Mei: Advance"]);
  });

  it("falls in every organization with a penalty, and uses up the free one", () => {
    const members = [{ Organization: "Kite", Action: "Advance" }, {}, { Organization: "Crane" }];
    const table = lotus(members, FAILED, [
      { ...CRANE, ...FAILED },
      { ...CRANE, Name: "Kite" },
    ]);
    expect(table.endTurn(swing(0, 0))).toEqual([
      expect.stringContaining("Mei (Lotus) has a compulsory check"),
      "Mei: Advance",
      "Mei: Advance",
    ]);
  });

  it("takes the Modifier that made it compulsory, when the row's own order is refused", () => {
    const table = lotus([{ Action: "Take Control", Modifier: -6 }]);
    expect(table.endTurn(swing(0))).toEqual([expect.stringContaining("Take Control needs"), "Mei: Advance"]);
    expect(table.get("Power")).toBe(9);
  });

  it("leaves alone the Modifier and Die of an Attack", () => {
    const table = lotus([{ Action: "Attack", Detail: "Crane", Modifier: -9, Die: -9 }], FAILED, [CRANE]);
    table.endTurn(swing(2));
    expect([table.get("Power"), table.get("Modifier")]).toEqual([13, -9]);
  });
});

describe("End the adventure", () => {
  it("rolls chosen and compulsory checks in sheet order, then clears the situations", () => {
    const members = [{ Name: "Bo", Penalty: 9 }, { Name: "Idle" }, { Action: "Nudge" }];
    const table = lotus(members, { Involved: "yes" });
    expect(preview(table)).toEqual([
      "Bo (Lotus): Advance (compulsory: Involved +2, penalty -9)",
      "Mei (Lotus): Nudge (chosen)",
    ]);
    expect(table.endTurn(swing(0, 4))).toEqual(["Bo: Advance", "Mei: Nudge"]);
    expect([table.get("Nudges", "Lotus"), table.get("Involved", "Lotus")]).toEqual([1, false]);
  });

  it("follows an order that uses no check with the compulsory one", () => {
    const table = lotus([{ Action: "Use Power", Amount: 5, Die: 0 }], FAILED);
    expect(table.endTurn(swing(0))).toEqual(["Mei: Use Power", "Mei: Advance"]);
  });

  it("reports each row that cannot act, once, and goes on", () => {
    const members = [
      { Name: "Bo", Action: "Advance", "Skill rating": "" },
      { Name: "Jo", Action: "Help", Modifier: 2 },
      { Action: "Advance" },
    ];
    expect(lotus(members, { Involved: true }).endTurn(swing(0))).toEqual([
      expect.stringMatching(/^Bo: Members!O2 is empty/),
      expect.stringMatching(/^Jo: Members!C3 cannot be Help/),
      "Mei: Advance",
    ]);
    expect(lotus([members[0]], FAILED).endTurn()).toHaveLength(1);
  });
});
