import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { gameNamed } from "../../src/games/index.ts";
import { Campaign, PLAYER } from "../support/campaign.ts";
import { afterSetUp, faultsOf, withRivals } from "../support/games.ts";
import { DONE } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";
import { asInSidebar, recapOf } from "../support/tracker.ts";

const endWeeks = (campaign: Campaign, count = 1) => {
  for (let n = 0; n < count; n++) campaign.confirm("End the week");
};
const undoWeek = (campaign: Campaign) => campaign.ask({ type: "undo", entry: campaign.entries.length });

describe("a trigger that typing made true", () => {
  function broke(Do: string) {
    const campaign = withRivals({ Name: "Ash", Treasury: 0, Visibility: "Public" });
    campaign.table("Triggers").add({ Trigger: "Broke", When: "Treasury at most 0", Do });
    return campaign;
  }

  it("is rolled once, though the roll changes nothing, and again if the week is undone", () => {
    const campaign = broke("if 1d1000 at least 1000 then Loyalty -1");
    endWeeks(campaign);
    const undone = campaign.clone();
    undoWeek(undone);
    expect([campaign, undone].map(({ orgs }) => orgs.get(2, "Triggered"))).toEqual(["Broke", ""]);
    campaign.table("Triggers").fill(2, { Do: "Loyalty -1" });
    endWeeks(campaign);
    expect([campaign.orgs.get(2, "Loyalty"), campaign.orgs.get(2, "Result"), recapOf(campaign)]).toEqual(["", "", []]);
  });

  it.each([undefined, PLAYER])("fires again once it has been typed false and then true (by %s)", (user) => {
    const campaign = broke("Loyalty -1");
    endWeeks(campaign);
    for (const value of [5, 0]) campaign.orgs.type(2, "Treasury", value, { user });
    endWeeks(campaign, 2);
    expect(campaign.orgs.get(2, "Loyalty")).toBe(-2);
  });
});

it("a trigger for every month, in a game of weeks, is refused with what to write", () => {
  const campaign = withRivals({ Name: "Ash" });
  campaign.table("Triggers").add({ Trigger: "Rent", When: "Every month", Do: "Treasury -1" });
  endWeeks(campaign);
  expect([campaign.toast, campaign.orgs.get(2, "Treasury")]).toEqual([expect.stringContaining("Every 4 weeks"), ""]);
});

describe("a clock", () => {
  function timed(...clocks: Record<string, unknown>[]) {
    const campaign = withRivals({ Name: "Ash" });
    const usual = { Owner: "Ash", Size: 4, "When full": "Might +1" };
    campaign.table("Clocks").add(...clocks.map((clock, n) => ({ Clock: `Clock ${n}`, ...usual, ...clock })));
    endWeeks(campaign);
    return campaign;
  }

  it.each([
    [{ Progress: 4, "Each turn": -1 }],
    [{ Progress: 4 }],
    [{ Progress: 3, "Each turn": 1 }],
    [{ Progress: 3, "Each turn": "1d3" }],
  ])("with %j is previewed as filling, and fills once", (clock) => {
    const campaign = timed(clock);
    expect([campaign.alert, campaign.orgs.get(2, "Might"), campaign.table("Clocks").get(2, "Done")]).toEqual([
      expect.stringContaining("Clock 0 will fill."),
      1,
      "Week 1",
    ]);
  });

  it("that only may fill is not promised, and clocks are counted as clocks", () => {
    const { alert } = timed(...Array(4).fill({ Progress: 2, "Each turn": "1d3" }));
    expect(alert).toBe("No orders are waiting.\n\nTime passes (each turn): 4 clocks.");
  });
});

describe("the choices of plans", () => {
  const rivals = () =>
    withRivals(..."ABCDEFGH".split("").map((Name) => ({ Name, Plan: "Sabotage on anyone or Make Peace on anyone" })));
  const previewed = (campaign: Campaign) =>
    previewTurn(asInSidebar(campaign).draft, gameNamed("Minions")).map(({ who, planned }) => `${who} ${planned?.deed}`);
  function played(campaign: Campaign) {
    const before = campaign.entries.length;
    endWeeks(campaign);
    const rolls = campaign.entries.slice(before).filter(({ kind }) => kind === "roll");
    return rolls.map(({ who, action, target }) => `${who[0].name} ${action} on ${target.name}`);
  }

  it("are those of the preview, in its order, and the same after an undo, even for rows that had no ID", () => {
    const campaign = rivals();
    const shown = previewed(campaign);
    expect([shown.length, played(campaign)]).toEqual([8, shown]);
    undoWeek(campaign);
    expect(played(campaign)).toEqual(shown);
    expect(campaign.log.records.at(-1)?.Changes).toBe("Week 1 → 2");
  });

  it("survive a rename and a sort", () => {
    const campaign = rivals();
    const shown = previewed(campaign);
    campaign.orgs.type("C", "Name", "Z");
    campaign.orgs.type("D", "Name", "Y");
    campaign.orgs.tab.sort(1, { descending: true });
    expect(played(campaign)).toEqual(shown.map((line) => line.replace(/\bC\b/, "Z").replace(/\bD\b/, "Y")));
  });

  it("change only where they fell on a row that is deleted", () => {
    const campaign = rivals();
    const shown = previewed(campaign);
    campaign.orgs.tab.deleteRows(2);
    const kept = shown.filter((line) => !/\bA\b/.test(line));
    const actors = kept.map((line) => line[0]);
    expect(kept.length).toBeGreaterThan(3);
    expect(played(campaign).filter((line) => actors.includes(line[0]))).toEqual(kept);
  });

  it("are still made, and can be undone, once the seed's row has been deleted or typed over", () => {
    const [deleted, typed] = [rivals(), rivals()];
    deleted.settings.tab.deleteRows(deleted.settings.row("Turn seed"));
    expect(played(deleted)).toHaveLength(8);
    played(typed);
    typed.settings.fill("Turn seed", { Value: "lucky" });
    expect([undoWeek(typed).refusal, played(typed).length]).toEqual([undefined, 8]);
  });

  it("are not fixed before their turn has begun", () => {
    const start = rivals();
    const [first, second] = ["a", "b"].map((seed) => start.clone({ seed }));
    expect(played(first)).toEqual(played(second));
    expect(previewed(first)).not.toEqual(previewed(second));
  });

  it("differ from the first turn between campaigns with the same names", () => {
    const [first, second] = ["a", "b"].map((seed) => {
      const campaign = afterSetUp("Set up Minions rules").clone({ seed });
      campaign.sheet.click("Add rivals and clocks");
      campaign.orgs.add(...rivals().orgs.records.map(({ Name, Plan }) => ({ Name, Plan })));
      return previewed(campaign);
    });
    expect(first).not.toEqual(second);
  });
});

describe("Turn order", () => {
  const saved = () =>
    new Campaign(TestSheet.fromJson(readFileSync(new URL("../fixtures/format-2.json", import.meta.url), "utf8")));
  const orderOf = ({ settings }: Campaign) =>
    settings.records.filter(({ Setting }) => Setting === "Turn order").map(({ Value }) => Value);

  it("is Shuffled in a new campaign with rivals, and absent from one without", () => {
    const campaigns = [withRivals(), afterSetUp("Opposed d10"), afterSetUp("Set up Minions rules")];
    expect(campaigns.map(orderOf)).toEqual([["Shuffled"], ["Shuffled"], []]);
  });

  it("names its cell if it is neither, and nothing is rolled", () => {
    const campaign = withRivals({ Name: "Ash", Plan: "Fortify" });
    campaign.settings.fill("Turn order", { Value: "Shufled" });
    endWeeks(campaign);
    expect([campaign.alert, campaign.entries]).toEqual([expect.stringMatching(/Settings!B\d+ .*"Shuffled"/), []]);
    expect(faultsOf(campaign)).toEqual([expect.stringContaining("Shufled")]);
  });

  it.each(["End the week", "Set up Minions rules"])("stays Top down in an older campaign, after %s", (item) => {
    const campaign = saved();
    campaign.confirm(item);
    campaign.orgs.roll(2, { Action: "Might" });
    expect([orderOf(campaign), faultsOf(campaign)]).toEqual([["Top down"], []]);
    expect(campaign.settings.get("Turn seed", "Value")).toBeGreaterThan(0);
  });

  it("is Top down until the GM's upgrade, while players play on", () => {
    const campaign = saved();
    expect(campaign.orgs.roll(2, { Action: "Might" }, { user: PLAYER })).toMatch(DONE);
    const overview = campaign.sheet.formula("ORG_OVERVIEW", ["turn"]);
    expect([orderOf(campaign), overview.error]).toEqual([[], undefined]);
  });
});
