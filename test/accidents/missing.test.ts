import { describe, expect, it } from "vitest";
import { ASH, both, type Campaign, HAND, minions, setUp } from "../support/campaign.ts";
import { addColumn, deleteColumn, faultsOf, problemsOf, retypeHeader } from "../support/games.ts";
import { rolled } from "../support/result.ts";
import { adopt, openTracker, playersView, recapOf } from "../support/tracker.ts";

const CHECK = { Action: "Might", Die: 10 };
const setUpAgain = ({ sheet }: Campaign) => sheet.click("Set up Minions rules");

describe("a retyped header is followed or refused, and never read as a blank column", () => {
  it.each([
    ["Bonuses", "Who", "Faction", CHECK],
    ["Bonuses", "Until week", "Expires", CHECK],
    ["Bonuses", "Applies to", "For", CHECK],
    ["Actions", "Needs", "Requirements", { Action: "Trap Building", Amount: 5000, Die: 15 }],
    ["Actions", "Score", "Stat", { Action: "Assassination", Die: 15 }],
    ["Actions", "Natural 1", "Fumble", { Action: "Assassination", Die: 1 }],
    ["Organizations", "Tier", "Challenge", { Action: "Assassination", Tier: 5, Die: 15 }],
    ["Organizations", "Modifier", "Extra", { ...CHECK, Modifier: -3 }],
    ["Organizations", "Die", "Dice", CHECK],
    ["Organizations", "Loyalty", "Morale", CHECK],
  ])("%s: %s as %s", (tab, header, as, order) => {
    const campaign = minions(HAND, ASH);
    campaign
      .table("Bonuses")
      .add(
        { Who: ASH.Name, "Applies to": "Might", Bonus: 7 },
        { Bonus: 1, "Until week": 0 },
        { "Applies to": "Recon", Bonus: 2 },
      );
    campaign.orgs.fill(2, order);
    retypeHeader(campaign.table(tab), header, as);
    const told = expect.stringContaining(`${tab} has no ${header} column: type that header back`);
    expect([campaign.orgs.roll(2), campaign.entries, faultsOf(campaign)[0]]).toEqual([told, [], told]);
  });
});

describe("a deleted setting", () => {
  it("Week is refused, and set-up restores the week that was reached", () => {
    const campaign = minions(HAND);
    for (let week = 1; week < 5; week++) campaign.confirm("End the week");
    campaign.settings.tab.deleteRows(campaign.settings.row("Week"));
    expect(campaign.orgs.roll(2, CHECK)).toContain("Not rolled: Settings has no Week row");
    setUpAgain(campaign);
    campaign.orgs.roll(2);
    expect(campaign.entries.at(-1)).toMatchObject({ number: 5, turn: "Week 5" });
  });

  it("Actions per week is refused, and comes back as it was last logged", () => {
    const campaign = minions(HAND);
    campaign.settings.fill("Actions per week", { Value: 1 });
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    campaign.settings.tab.deleteRows(campaign.settings.row("Actions per week"));
    expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toContain("has no Actions per week row");
    setUpAgain(campaign);
    expect(campaign.orgs.roll(2)).toContain("which is the limit");
  });

  it.each([
    ["restored from the Log", true, "All of them", "counts as a heading or total"],
    ["marked as lost", false, "(lost)", "lost its value when Skip rows in Organizations was deleted"],
  ])("Skip rows, with its whole tab, is %s", (_, hasRolled, restored, refused) => {
    const campaign = setUp();
    openTracker(campaign, [
      ["Guild", "Might", "Secrecy", "Recon"],
      ["Wolves", 1, 1, 1],
      ["All of them", "=SUM(B2:B2)"],
    ]);
    adopt(campaign);
    if (hasRolled) campaign.table("Tracker").roll(2, CHECK);
    campaign.settings.tab.delete();
    setUpAgain(campaign);
    expect(campaign.settings.get("Skip rows in Organizations", "Value")).toBe(restored);
    expect(campaign.toast).toContain("Skip rows in Organizations");
    campaign.table("Tracker").roll(3, CHECK);
    expect(campaign.toast).toContain(refused);
    expect(campaign.entries.filter(({ who }) => who[0]?.name === "All of them")).toEqual([]);
  });
});

describe("a deleted column", () => {
  it.each([
    ["Might", 3],
    ["Treasury", 900],
  ])("%s gets its last logged values back, and the rest are named and refused until typed", (column, value) => {
    const campaign = minions(HAND, ASH);
    const TRAP = { Action: "Trap Building", Amount: 10, Die: 15 };
    campaign.orgs.roll(2, { ...TRAP, Amount: 100 });
    deleteColumn(campaign.orgs, column);
    setUpAgain(campaign);
    expect([campaign.orgs.get(2, column), campaign.alert]).toEqual([
      value,
      expect.stringContaining("(lost) for Sons of Ash"),
    ]);
    expect(campaign.orgs.roll(3, TRAP)).toContain(`lost its value when ${column} was deleted`);
    expect(campaign.orgs.roll(3, { [column]: 10 })).toMatch(rolled("Success"));
  });

  it("Visibility leaves every row hidden until it is marked again", () => {
    const campaign = minions({ ...HAND, Visibility: "Public" }, { ...ASH, Visibility: "Secret" });
    for (const row of [2, 3]) campaign.orgs.roll(row, CHECK);
    deleteColumn(campaign.orgs, "Visibility");
    setUpAgain(campaign);
    expect([recapOf(campaign), playersView(campaign)]).toEqual([[], [["Nothing has been made public yet."]]]);
    campaign.orgs.type(2, "Visibility", "Public");
    expect(recapOf(campaign).join()).toMatch(/^(?!.*Ash).*\n.*The Black Hand/);
  });

  it("of Actions comes back with the game's own cells, and a house rule's is refused until typed", () => {
    const campaign = minions(HAND);
    campaign.table("Actions").add({ Action: "Bribe", Success: "Treasury -10", Needs: "Treasury at least 5000" });
    deleteColumn(campaign.table("Actions"), "Needs");
    setUpAgain(campaign);
    expect(campaign.orgs.roll(2, { Action: "Trap Building", Amount: 5000 })).toContain("needs at least 5000");
    expect(campaign.orgs.roll(2, { Action: "Bribe" })).toContain("lost its value when Needs was deleted");
  });

  it("is never replaced by a column of the GM's that has one of its other names", () => {
    const campaign = minions(HAND);
    addColumn(campaign.orgs, "Wealth", 3);
    campaign.orgs.roll(2, CHECK);
    deleteColumn(campaign.orgs, "Treasury");
    expect(campaign.orgs.roll(2, { Action: "Criminal Enterprise (violent)", Die: 20 })).toContain(
      "has no Treasury column",
    );
  });
});

it.each(["Bonuses", "Actions"])("a deleted %s tab is refused, and not taken for an empty one", (tab) => {
  const campaign = minions(HAND);
  campaign.sheet.tab(tab).delete();
  expect(campaign.orgs.roll(2, CHECK)).toContain(`This file has no ${tab} tab`);
});

it.each([
  ["Organizations", "I2:I3", 3],
  ["Bonuses", "A2:A3", 2],
])("a cell of %s that is merged away is refused", (tab, place, row) => {
  const campaign = minions(HAND, ASH);
  campaign.table("Bonuses").add({ Who: ASH.Name, Bonus: 1 }, { Who: ASH.Name, Bonus: 7 });
  campaign.sheet.tab(tab).merge(place);
  expect(campaign.orgs.roll(row, CHECK)).toContain(`${tab}!${place.slice(3)} is merged with another cell`);
});

describe("the health check", () => {
  it.each(["Might", "Roll", "Name"])("names %s when it has gone", (column) => {
    const campaign = minions(HAND);
    deleteColumn(campaign.orgs, column);
    const told = expect.stringContaining(`has no ${column} column`);
    expect([problemsOf(campaign), faultsOf(campaign)[0]]).toEqual([[told], told]);
  });

  it("names an emptied Log", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, CHECK);
    campaign.log.tab.edit("A2:J2", "");
    const told = expect.stringContaining("Log has none of its 1 entry left");
    expect([problemsOf(campaign), campaign.ask({ type: "open" }).news.logFault]).toEqual([[told], told]);
  });

  it("lists a member's faulty Modifier and Die", () => {
    const campaign = both();
    campaign.members.fill(2, { Modifier: "minus two", Die: "x" });
    expect(faultsOf(campaign)).toEqual([expect.stringContaining("minus two"), expect.stringContaining('"x"')]);
  });
});

describe("what does not play says so", () => {
  it("a tick in a copy of the tab", () => {
    const campaign = minions({ ...HAND, ...CHECK });
    campaign.orgs.tab.duplicate().edit("F2", true);
    expect([campaign.toast, campaign.entries]).toEqual([expect.stringContaining("Play goes on in Organizations."), []]);
  });

  it("a tick in the tab that was put aside", () => {
    const campaign = minions({ ...HAND, ...CHECK });
    openTracker(campaign, [
      ["Guild", "Might"],
      ["Wolves", 1],
    ]);
    adopt(campaign);
    campaign.sheet.tab("Organizations (old)").edit("F2", true);
    expect(campaign.toast).toContain("Play goes on in Tracker.");
  });

  it("an order on a totals row, at the end of the week", () => {
    const campaign = minions(HAND, { Name: "Grand Total", Action: "Lay Low" });
    campaign.confirm("End the week");
    expect(campaign.alert).toMatch(/cannot roll:\n• Grand Total: Organizations!A3 .*heading or total/);
  });
});
