import { describe, expect, it } from "vitest";
import { power } from "../../../src/games/power/game.ts";
import { both, PLAYER } from "../../support/campaign.ts";
import { rolled } from "../../support/result.ts";
import { lotus } from "../../support/table.ts";

const CRANE = { Name: "Crane", "Final Power": 20, "Attribute rating": 5 };

describe("yet to act", () => {
  const yetToAct = (table) => power.view.glance(table.draft).yetToAct.map(({ label }) => label);

  it("leaves out a subordinate whose Help is waiting, and says whom it waits for", () => {
    const table = lotus([{}, { Name: "Wren", Serves: "Mei", Action: "Help" }, { Name: "Bo", Serves: "Mei" }]);
    expect(yetToAct(table)).toEqual(["Mei (Lotus)", "Bo (Lotus)"]);
    expect(power.view.profile(table.draft, table.row("Wren")).status).toBe("Waiting to help Mei");
  });

  it("leaves out a character who has used their one check elsewhere", () => {
    const table = lotus([{}, { Organization: "Crane" }], {}, [CRANE]);
    expect(yetToAct(table)).toEqual(["Mei (Lotus)", "Mei (Crane)"]);
    table.roll({ Action: "Advance", Die: 0 }, "", "Mei (Crane)");
    expect(yetToAct(table)).toEqual([]);
  });

  it.each([
    [{ Action: "Nudge" }, false],
    [{ Penalty: 2 }, false],
    [{ Action: "Use Power" }, true],
  ])("with %j in the character's other row, lists this one: %s", (cells, isListed) => {
    const table = lotus([{}, { Organization: "Crane", ...cells }], {}, [CRANE]);
    expect(yetToAct(table).includes("Mei (Lotus)")).toBe(isListed);
  });
});

describe("adjusting a subordinate whose Power is blank", () => {
  function adjusted(by: string) {
    const campaign = both();
    campaign.members.type("Wren", "Power", "");
    const row = campaign.ref("Members", "Wren");
    const { refusal } = campaign.ask({ type: "adjust", row, column: "Power", by, reason: "Merit" });
    return refusal ?? campaign.members.get("Wren", "Power");
  }

  it("starts from their rank", () => {
    const table = lotus([{ Power: 14 }, { Name: "Wren", Serves: "Mei", Power: "" }]);
    expect([power.view.adjustedFrom?.(table.draft, table.row("Wren"), "Power"), adjusted("-2")]).toEqual([12, 10]);
  });

  it("blames the change, and not the blank cell, for a rank that is too high", () => {
    expect(adjusted("1")).toBe('Change holds "1", which takes Power from 12 to 13: under Gao, keep it at 12 or less.');
  });
});

describe("an Attack's targets", () => {
  const targets = (table) =>
    power.view.choices(table.draft, table.row()).find(({ action }) => action === "Attack")?.targets;
  const OTHERS = [{ Name: "Fox" }, { Name: "Fox", Organization: "Crane", Power: 15 }];

  it("are all whose Power the member does not share, each with its own odds", () => {
    const table = lotus([{ Role: "Leader", Partnership: "K" }, { Name: "Bo", Partnership: "K" }, ...OTHERS], {}, [
      CRANE,
    ]);
    expect(targets(table)).toEqual(["Fox (Lotus)", "Fox (Crane)", "Crane"]);
    expect(targets(table).map((Target) => table.odds({ Action: "Attack", Target }).check?.against)).toEqual([
      "Power 12",
      "Power 15",
      "Power 20",
    ]);
  });

  it("include a waiting order's, as it is written", () => {
    expect(targets(lotus([{ Action: "Attack", Detail: "Bo (Lotus)" }, { Name: "Bo" }]))).toEqual([
      "Bo (Lotus)",
      "Lotus",
    ]);
  });

  it("reach Detail when the sidebar's order has to wait for the GM", () => {
    const campaign = both();
    campaign.members.tab.protect(campaign.members.column("Power"));
    const order = { Action: "Attack", Target: "Gao", Detail: "" };
    campaign.ask({ type: "roll", row: campaign.ref("Members", "Mei Lin"), order }, { user: PLAYER });
    expect(campaign.members.records[0]).toMatchObject({ Action: "Attack", Detail: "Gao", Roll: true });
  });

  it.each([
    ["Gao", "members", "Gao", "Old Gao"],
    ["Gao (Iron Crane)", "members", "Gao", "Old Gao"],
    ["Gao (Iron Crane)", "powerOrgs", "Iron Crane", "Tin Crane"],
    ["Iron Crane", "powerOrgs", "Iron Crane", "Tin Crane"],
  ])("are followed from %s through a rename in %s", (Detail, table, from, to) => {
    const campaign = both();
    campaign.members.fill("Mei Lin", { Action: "Attack", Detail, Die: 1 });
    campaign[table].type(from, "Name", to);
    expect([campaign.members.roll("Mei Lin"), campaign.members.get(3, "Power")]).toEqual([
      expect.stringMatching(rolled("Success")),
      12,
    ]);
  });
});
