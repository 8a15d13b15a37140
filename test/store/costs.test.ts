import { describe, expect, it } from "vitest";
import { ASH, both, HAND, minions, PLAYER } from "../support/campaign.ts";
import { withRivals } from "../support/games.ts";
import { DONE } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";
import { crowd, lengthenLog } from "../support/workloads.ts";

describe("round trips", () => {
  it.each([
    ["Notes", "A1", "text"],
    ["Notes", "A1", true],
    ["Notes", "A1:C9", "=1+1"],
    ["Organizations", "B2", "Lay Low"],
    ["Organizations", "O2", 50],
    ["Organizations", "W2", true],
    ["Organizations", "F2", false],
    ["Organizations", "A1", "Faction"],
    ["Members", "D2", "Gao"],
    ["Actions", "C2", "Might +1"],
  ])("an edit of %s!%s that is none of ours takes at most 3, and no lock", (tab, cell, value) => {
    const run = both().sheet.tab(tab).edit(cell, value);
    expect(run?.roundTrips).toBeLessThanOrEqual(3);
    expect(run?.calls.filter(({ name }) => /^Lock|\.set/.test(name))).toEqual([]);
  });

  it("a roll by checkbox takes 16, and one more for 50 ticks, on an empty Log or not", () => {
    const campaign = crowd(60);
    const trips = ["F2", "F3", "F4:F53"].map(
      (cells) => campaign.orgs.tab.edit(cells, true, { user: PLAYER })?.roundTrips,
    );
    expect([trips, campaign.entries.length]).toEqual([[16, 16, 17], 52]);
  });

  describe.each([
    ["Organizations", "The Black Hand", "Assassination", 18],
    ["Members", "Gao", "Advance", 22],
  ])("with both rulesets, a roll in %s", (table, name, action, most) => {
    function ready() {
      const campaign = both();
      campaign.table(table).fill(name, { Die: 10 });
      return campaign;
    }

    it(`by checkbox takes at most ${most}`, () => {
      const campaign = ready();
      campaign.table(table).fill(name, { Action: action });
      expect(campaign.table(table).type(name, "Roll", true)?.roundTrips).toBeLessThanOrEqual(most);
      expect(campaign.entries).toMatchObject([{ action }]);
    });

    it(`from the sidebar takes at most ${most}`, () => {
      const campaign = ready();
      const run = campaign.send(
        { type: "roll", row: campaign.ref(table, name), order: { Action: action } },
        {},
        { seen: 0 },
      );
      expect(run.roundTrips).toBeLessThanOrEqual(most);
      expect(run.value.news.entries).toMatchObject([{ action }]);
    });

    it("by formula takes 8 more", () => {
      const campaign = ready();
      expect(
        campaign.sheet.tab("Notes").edit("A1", `=ORG_ACTION("${name}", "${action}")`)?.roundTrips,
      ).toBeLessThanOrEqual(most + 8);
      expect(campaign.entries).toMatchObject([{ action }]);
    });
  });

  it("a roll on a GM's own formula takes at most 17", () => {
    const campaign = minions(HAND);
    campaign.orgs.fill(2, { Action: "Trap Building", Amount: 5, Die: 15, Treasury: "=50*2" });
    expect(campaign.orgs.type(2, "Roll", true)?.roundTrips).toBeLessThanOrEqual(17);
    expect(campaign.orgs.tab.formula("O2")).toBe("=50*2-5");
  });

  it("End the week for 500 organizations, with events and its preview, takes at most 32", () => {
    const campaign = crowd(500);
    campaign.settings.fill("Event every", { Value: 1 });
    expect(campaign.confirm("End the week").roundTrips).toBeLessThanOrEqual(32);
    expect(campaign.log.tab.lastRow).toBe(1002);
  });

  it("a roll reads no more of the Log at 50,000 entries than at 500", () => {
    const read = [500, 50_000].map((count) => {
      const campaign = crowd(3);
      campaign.orgs.roll(2);
      lengthenLog(campaign, count);
      const run = campaign.orgs.type(3, "Roll", true);
      expect(campaign.orgs.get(3, "Result")).toContain(`#${count + 1}`);
      return run?.cellsRead.Log;
    });
    expect(read[0]).toBeGreaterThan(0);
    expect(read[1]).toBe(read[0]);
  });

  it("a roll reads no more cells after a row of the Log has been deleted", () => {
    const campaign = crowd(3);
    campaign.orgs.roll(2);
    lengthenLog(campaign, 2_000);
    const before = campaign.clone().orgs.type(3, "Roll", true);
    campaign.log.tab.deleteRows(1_950);
    expect(campaign.orgs.type(3, "Roll", true)?.cellsRead.Log).toBeLessThanOrEqual(Number(before?.cellsRead.Log));
    expect(campaign.orgs.get(3, "Result")).toContain("#2001");
  });

  it("a roll from the sidebar takes 16", () => {
    const campaign = minions(HAND);
    const roll = { type: "roll", row: campaign.ref("Organizations", HAND.Name), order: { Action: "Assassination" } };
    expect(campaign.send(roll, {}, { seen: 0 }).roundTrips).toBeLessThanOrEqual(16);
    expect(campaign.entries).toMatchObject([{ action: "Assassination" }]);
  });

  it("renaming a row takes 29", () => {
    const { orgs } = withRivals({ Name: "Ash", Plan: "Recover", Enemies: "Oak" }, { Name: "Oak" });
    orgs.roll(3, { Action: "Fortify" });
    expect([orgs.type(3, "Name", "Elm")?.roundTrips, orgs.get(2, "Enemies")]).toEqual([29, "Elm"]);
  });

  it("renaming a row that a plan names takes 30, and reaches plans and lists on any line", () => {
    const { orgs } = withRivals(
      { Name: "Ash", Plan: "Fortify if Might above 2\nRaid on Oak\nRecover", Enemies: "Ash\nOak" },
      { Name: "Oak" },
    );
    orgs.roll(3, { Action: "Fortify" });
    const trips = orgs.type(3, "Name", "Elm")?.roundTrips;
    expect([trips, orgs.get(2, "Plan"), orgs.get(2, "Enemies")]).toEqual([
      30,
      "Fortify if Might above 2\nRaid on Elm\nRecover",
      "Ash, Elm",
    ]);
  });

  it("a roll with Scores, Outcomes, Triggers and Clocks takes 20, and one more to check that a house rule has no merged cell", () => {
    const campaign = withRivals(HAND, ASH);
    campaign.sheet.click("Edit the game");
    campaign.table("Triggers").add({ Trigger: "Rich", When: "Treasury at least 5000", Do: "Might +1" });
    campaign.table("Clocks").add({ Clock: "Siege", Size: 4 });
    campaign.orgs.roll(3, { Action: "Lay Low" });
    const trips = ["Assassination", "Raid"].map((Action) => {
      campaign.orgs.fill(2, { Action, Target: ASH.Name });
      return campaign.orgs.type(2, "Roll", true, { user: PLAYER })?.roundTrips;
    });
    expect([trips, campaign.entries.length]).toEqual([[20, 21], 3]);
  });

  it("setting up the Minions rules takes at most 81, and says at once that it has begun", () => {
    const { calls, roundTrips } = new TestSheet().click("Set up Minions rules");
    expect(roundTrips).toBeLessThanOrEqual(81);
    expect(calls.filter(({ kind, roundTrip }) => kind === "toast" || roundTrip)[1].kind).toBe("toast");
  });

  it("an idle poll takes 4, and the polls between them notice an edit of any tab", () => {
    const campaign = both();
    const { news } = campaign.ask({ type: "open" });
    const stamps = Object.fromEntries(Object.entries(news.grids).map(([name, grid]) => [name, grid.stamp]));
    const polls = () =>
      Array.from({ length: 14 }, (_, count) => campaign.send({ type: "poll", count }, {}, { seen: news.last, stamps }));
    expect(Math.max(...polls().map(({ roundTrips }) => roundTrips))).toBe(4);
    campaign.table("Bonuses").add({ Bonus: 1 });
    expect(polls().flatMap(({ value }) => Object.keys(value.news.grids))).toContain("Bonuses");
  });

  it("the sidebar's look takes no lock, and brings only what has changed", () => {
    const campaign = both();
    const { news } = campaign.ask({ type: "open" });
    const stamps = Object.fromEntries(Object.entries(news.grids).map(([name, grid]) => [name, grid.stamp]));
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    const run = campaign.send({ type: "look" }, {}, { seen: news.last, stamps });
    expect([Object.keys(run.value.news.grids), run.value.news.entries.length]).toEqual([["Organizations"], 1]);
    expect(run.calls.filter(({ name }) => name.startsWith("Lock"))).toEqual([]);
  });
});

describe("limits", () => {
  it("a roster may have 5,000 rows, and one more is refused before any roll", () => {
    const campaign = crowd(5_000);
    expect(campaign.orgs.roll(2)).toContain("#1");
    campaign.orgs.add({ Name: "One too many" });
    campaign.orgs.type(3, "Roll", true);
    expect([campaign.toast, campaign.entries.length]).toEqual([
      expect.stringContaining("5,001 rows and the limit is 5,000"),
      1,
    ]);
  });

  it("Detail may have 500 characters", () => {
    const { orgs } = minions(HAND);
    expect(orgs.roll(2, { Action: "Guard Duty", Detail: "x".repeat(500) })).toMatch(DONE);
    expect(orgs.roll(2, { Action: "Guard Duty", Detail: "x".repeat(501) })).toMatch(
      /^Not rolled: Organizations!D2 holds 501 characters/,
    );
  });
});
