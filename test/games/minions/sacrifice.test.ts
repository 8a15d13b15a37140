import { describe, expect, it } from "vitest";
import { orderIn } from "../../../src/engine/resolve/orders.ts";
import { minions } from "../../../src/games/minions/game.ts";
import { prepareReroll } from "../../../src/log/reroll.ts";
import { hand, refusal } from "../../support/table.ts";

const KILL = { Action: "Assassination" };

describe("the sacrifice", () => {
  it("costs 1 Loyalty, and nothing of the first roll remains", () => {
    const table = hand({ Secrecy: 2, Reserves: 1 });
    const entry = table.sacrifice(table.roll(KILL, "d20:1"), "d20:20");
    expect(["Might", "Secrecy", "Reserves", "Loyalty"].map((score) => table.get(score))).toEqual([1, 2, 1, -1]);
    expect(entry.action).toBe("Assassination (sacrifice)");
  });

  it("may follow a success, and the second roll stands even if it is worse", () => {
    const table = hand({ Treasury: "280gp" });
    table.sacrifice(table.roll({ Action: "Criminal Enterprise (sneaky)", Tier: 1 }, "d20:15 d4:1"), "d20:2");
    expect(table.get("Treasury")).toBe("280gp");
  });

  it("keeps the first score, modifier, tier, DC and detail, with a new die", () => {
    const table = hand({ Might: 3 });
    const first = table.roll({ Action: "Abduct Peasants", Tier: 3, DC: 10, Modifier: 2, Detail: "Oakby", Die: 4 });
    table.row().set("Might", 9);
    const entry = table.sacrifice(first, "d6:1,1,1", { Tier: 1, DC: 30, Modifier: -9, Die: 5 });
    expect(entry).toMatchObject({ check: { total: 10, against: "DC 10" }, story: expect.stringContaining("Oakby") });
  });

  it("pays for a trap once", () => {
    const table = hand({ Treasury: 100 });
    table.sacrifice(table.roll({ Action: "Trap Building", Amount: 100 }, "d20:1"), "d20:15");
    expect(table.get("Treasury")).toBe(0);
  });

  it("is once for each check", () => {
    const table = hand();
    const second = table.sacrifice(table.roll(KILL, "d20:2"), "d20:2");
    expect(refusal(() => table.sacrifice(second))).toContain("the second roll stands");
  });

  it("is not for actions that roll nothing", () => {
    const table = hand();
    const layLow = table.roll({ Action: "Lay Low" });
    expect(layLow.outcome).toBe("Done");
    for (const first of [undefined, layLow]) {
      expect(refusal(() => table.sacrifice(first))).toMatch(/^Organizations!H2 .*roll an action first/);
    }
  });

  it("is no second action, even in the next week", () => {
    const table = hand({}, { settings: { "Actions per week": 1 } });
    table.sacrifice(table.roll(KILL, "d20:2"), "d20:2");
    table.endTurn();
    const first = table.roll(KILL, "d20:2");
    table.endTurn();
    table.sacrifice(first, "d20:2");
    expect(table.roll(KILL, "d20:2").outcome).toBe("Failure");
  });

  it("can save an organization that the check ended", () => {
    const table = hand({ Reserves: -4 });
    table.sacrifice(table.roll(KILL, "d20:1"), "d20:2");
    expect(table.get("Reserves")).toBe(-4);
  });

  it("is refused if a cell that the check changed has changed since", () => {
    const table = hand({ Secrecy: 2 });
    const first = table.roll(KILL, "d20:1");
    table.row().set("Secrecy", 4);
    expect(refusal(() => table.sacrifice(first))).toMatch(/^Organizations!J2 has changed since entry 1/);
    expect(table.get("Reserves")).toBe(-1);
  });

  it.each([
    [-3, undefined],
    [-4, "This sacrifice takes Loyalty to -5, which ends Hand after the reroll."],
  ])("from Loyalty %i warns: %s", (Loyalty, warning) => {
    const table = hand({ Loyalty });
    const first = table.roll(KILL, "d20:2");
    expect(prepareReroll(table.draft, minions, table.row(), [first], orderIn(table.row())).warning).toBe(warning);
  });

  it("resolves its reroll before the organization ends", () => {
    const table = hand({ Loyalty: -4 });
    expect(table.sacrifice(table.roll(KILL, "d20:2"), "d20:20").moved).toEqual({ Might: 1, Loyalty: -1 });
    expect(table.refusal(KILL)).toContain("has ended");
  });
});
