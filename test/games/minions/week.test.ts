import { describe, expect, it } from "vitest";
import { previewTurn } from "../../../src/commands/turn-preview.ts";
import { minions } from "../../../src/games/minions/game.ts";
import { hand } from "../../support/table.ts";

const REST = { Action: "Recover" };

describe("Actions per week", () => {
  it("is no limit when blank", () => {
    const table = hand();
    for (let n = 0; n < 12; n++) table.roll(REST);
    expect(table.get("Acted")).toBe("12 in week 1");
  });

  it("counts each organization's actions, not its plain checks, and starts again each week", () => {
    const table = hand({}, { others: [{ Name: "Ash" }], settings: { "Actions per week": 2 } });
    table.roll(REST);
    table.roll({ Action: "Might" }, "d20:5");
    table.roll(REST);
    expect(table.refusal(REST)).toContain("2 actions this week, which is the limit");
    table.roll({ Action: "Might" }, "d20:5");
    table.roll(REST, "", "Ash");
    table.endTurn();
    table.roll(REST);
    expect(table.get("Acted")).toBe("1 in week 2");
  });
});

describe("End the week", () => {
  it("rolls waiting orders in sheet order, past a score at its top and a faulty row", () => {
    const others = [{ Name: "Idle" }, { Name: "Bad", Recon: "high", ...REST }, { Name: "Ash", ...REST }];
    const table = hand({ Might: 10, Action: "Assassination" }, { others });
    expect(table.endTurn("d20:20")).toEqual([
      "Hand: Assassination",
      expect.stringMatching(/^Bad: Organizations!M4/),
      "Ash: Recover",
    ]);
    expect(table.get("Might")).toBe(10);
  });

  it("rolls a repeating order only if the row has not acted this week", () => {
    const table = hand({ ...REST, Repeat: "x" });
    table.roll({ Action: "Lay Low" });
    expect([table.endTurn(), table.endTurn(), table.endTurn()]).toEqual([[], ["Hand: Recover"], ["Hand: Recover"]]);
  });

  it("rolls an order that does not repeat even if the row has acted", () => {
    const table = hand(REST);
    table.roll({ Action: "Lay Low" });
    expect([table.endTurn(), table.endTurn()]).toEqual([["Hand: Recover"], []]);
  });

  it("is previewed without changing anything", () => {
    const table = hand({ ...REST, Reserves: -2, Repeat: true });
    expect(previewTurn(table.draft, minions)).toMatchObject([{ who: "Hand", text: "Recover (repeating order)" }]);
    expect([table.get("Reserves"), table.get("Acted")]).toEqual([-2, ""]);
  });
});
