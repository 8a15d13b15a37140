import { describe, expect, it } from "vitest";
import { both, HAND, minions } from "../support/campaign.ts";
import { addColumn, afterSetUp, calculate, realCalls, withRivals, withRivalWorld } from "../support/games.ts";

function taxed(Do = "Treasury -1d4", ...others) {
  const campaign = withRivals({ Name: "Owls", Treasury: 100, Might: 2 }, ...others);
  campaign.table("Triggers").add({ Trigger: "Tax", Who: "Owls", When: "Every week", Do });
  return campaign;
}

const run = (campaign, ...args) => campaign.sheet.formula("ORG_FORECAST", args, { mayFail: true });

describe("ORG_FORECAST", () => {
  it("has a row for the end of each coming turn, and writes nothing", () => {
    const campaign = taxed();
    campaign.settings.fill("Week", { Value: 7 });
    const before = campaign.sheet.toJson();
    // Of 2d4, one in 16 is 2, and one in 16 is 8.
    expect(run(campaign, "owls", "gold", "2").value).toEqual([
      ["Turn", "Low", "Middle", "High", "Mean"],
      [7, 96, expect.toBeOneOf([97, 98]), 99, expect.closeTo(97.5, 0.5)],
      [8, 93, 95, 97, expect.closeTo(95, 0.5)],
    ]);
    expect(campaign.sheet.toJson()).toEqual(before);
  });

  it("gives the same table for the same sheet, sorted or not, and follows an edit", () => {
    const campaign = taxed("Treasury -1d100", { Name: "Bats", Plan: "Steal on Owls" });
    const tab = campaign.sheet.tab("Notes");
    tab.edit("B2", '=ORG_FORECAST("Owls", "Treasury", 3)');
    const first = tab.values("B2:F5");
    campaign.orgs.tab.sort(1);
    expect([tab.values("B2:F5"), run(campaign.clone({ seed: 9 }), "Owls", "Treasury", 3).value]).toEqual([
      first,
      first,
    ]);
    campaign.table("Triggers").type("Tax", "Do", "Treasury +1000");
    expect(tab.value("C3")).toBeGreaterThan(900);
  });

  it("follows a clock, a Power member and a row's former name, and is flat for what nothing changes", () => {
    const campaign = taxed();
    campaign.table("Clocks").add({ Clock: "Doom", Size: 2, "Each turn": 1, "When full": '"Boom"' });
    campaign.confirm("End the week");
    campaign.orgs.type("Owls", "Name", "Hawks");
    const middles = (...args) => run(...args).value.map((cells) => cells[2]);
    expect(middles(campaign, "Doom", "Progress", 2)).toEqual(["Middle", 2, 2]);
    expect(middles(campaign, "Owls", "Might", 2)).toEqual(["Middle", 2, 2]);
    expect(middles(campaign, "Hawks", "Recon", 1)).toEqual(["Middle", 0]);
    const power = both();
    power.members.fill("Mei Lin", { Action: "Advance" });
    // Its exact expected change is 0.3134.
    expect(run(power, "Mei Lin", "Power", 1).value[1]).toEqual([
      1,
      expect.any(Number),
      13,
      13,
      expect.closeTo(12.3, 0.5),
    ]);
  });

  it.each([
    [["Owsl", "Treasury", 4], /"name" argument holds "Owsl".*did you mean "Owls"/],
    [["", "Treasury", 4], /"name" argument is empty/],
    [[[["Owls"], ["Owls"]], "Treasury", 4], /"name" argument is a range/],
    [["Owls", "Tresury", 4], /no number column of Organizations: did you mean "Treasury"/],
    [["Owls", "Plan", 4], /no number column of Organizations/],
    [["Owls", "", 4], /"column" argument is empty/],
    [["Owls", "Treasury"], /"turns" argument is empty: give it from 1 to 24/],
    [["Owls", "Treasury", 25], /must be a whole number from 1 to 24/],
    [["Owls", "Treasury", 1.5], /must be a whole number from 1 to 24/],
  ])("refuses %j", (args, message) => {
    expect(run(taxed(), ...args).error).toMatch(message);
  });

  it("names a faulty cell that would keep any row from acting", () => {
    const campaign = taxed(undefined, { Name: "Rats", Plan: "Stael on Owls" });
    expect(run(campaign, "Owls", "Treasury", 2).error).toMatch(/^Rats: Organizations!\w+3 .*did you mean "Steal"/);
  });

  it("names a fault in a row's upkeep only for that row", () => {
    const campaign = taxed("Treasury -Level", { Name: "Rats", Treasury: 8 });
    expect(run(campaign, "Owls", "Might", 1).error).toMatch(
      /^Owls: Tax could not be paid: Organizations!\w+2 is empty/,
    );
    expect(run(campaign, "Rats", "Treasury", 1).value[1]).toEqual([1, 8, 8, 8, 8]);
  });

  it("refuses words, and a formula that no roll adds to", () => {
    const campaign = taxed("Treasury -5");
    addColumn(campaign.orgs, "Motto", "Hoot");
    addColumn(campaign.orgs, "Worth", "=SUM(1, 2)");
    campaign.orgs.fill("Owls", { Treasury: "=SUM(50, 50)" });
    expect(run(campaign, "Owls", "Motto", 1).error).toMatch(/holds "Hoot", which is not a number/);
    expect(run(campaign, "Owls", "Worth", 1).error).toMatch(/holds a formula, which a forecast cannot work out/);
    expect(run(campaign, "Owls", "Treasury", 1).value[1]).toEqual([1, 95, 95, 95, 95]);
  });

  it("refuses too large a world before it plays, with the limit", () => {
    expect(run(withRivalWorld(40), "Gang 1", "Treasury", 8).error).toBe(
      "40 rows times 8 weeks is over the limit of 300 for ORG_FORECAST: ask for 7 or fewer.",
    );
  });

  it("gives up early where its pace would take it past 30 seconds", () => {
    const campaign = taxed();
    let looks = 0;
    Object.defineProperty(campaign.sheet, "now", { get: () => 100 * looks++ });
    expect(run(campaign, "Owls", "Treasury", 2).error).toMatch(/longer than the 30 seconds.*fewer weeks/);
    expect(looks).toBeLessThan(500);
  });

  it("makes no more calls for more turns", () => {
    const [few, many] = [1, 12].map((turns) => realCalls(run(taxed(), "Owls", "Treasury", turns)).length);
    expect(many).toBe(few);
  });

  it("works with no rivals, and asks for set-up in a file with no campaign", () => {
    expect(run(minions(HAND), HAND.Name, "Treasury", 1).value[1]).toEqual([1, 1000, 1000, 1000, 1000]);
    expect(calculate(afterSetUp(), '=ORG_FORECAST("A", "B", 1)')[0][0]).toMatch(/no campaign here yet/);
  });

  it("is on the example's Dashboard once", () => {
    const tab = afterSetUp("Load the example campaign").sheet.tab("Dashboard");
    const values = tab.values();
    const row = values.findIndex((cells) => cells.includes("Middle"));
    const column = values[row].indexOf("Turn");
    expect(values.flat().filter((cell) => cell === "Middle")).toHaveLength(1);
    expect(values.slice(row, row + 5).map((cells) => cells[column])).toEqual(["Turn", 3, 4, 5, 6]);
  });
});
