import { describe, expect, it } from "vitest";
import { ASH, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import {
  addColumn,
  afterSetUp,
  auditOf,
  deleteColumn,
  faultsOf,
  retypeHeader,
  setTemplates,
  withRivals,
} from "../support/games.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { recapOf } from "../support/tracker.ts";

const [GUARDS, GALLEY] = ["The Black Hand's Guards 1", "The Black Hand's Galley 1"];
const HIRE = { Action: "Hire", Success: "Treasury -Template's Cost; Create Template" };
const GAMBLE = { Action: "Gamble", Score: "Might", Success: 'Create "Galley"', Failure: 'Create "Guards"' };

function shop() {
  const campaign = withRivals({ ...HAND, Visibility: "Public" }, { ...ASH, Visibility: "Public" });
  campaign.table("Actions").add(HIRE, GAMBLE);
  campaign.sheet.click("Set up Minions rules");
  const templates = setTemplates(
    campaign,
    { Template: "Guards", Cost: 40, Might: 2, Level: 1 },
    { Template: "Galley", Cost: 300, Might: 3, Level: 2 },
  );
  campaign.ask({ type: "wake" });
  return { campaign, orgs: campaign.orgs, templates };
}

const hire = ({ orgs }: Campaign, Detail = "Guards", options = {}) =>
  orgs.roll(HAND.Name, { Action: "Hire", Detail }, options);
const made = ({ orgs }: Campaign) => orgs.records.slice(2).map(({ Name }) => Name);

function undo(campaign: Campaign) {
  campaign.sheet.tab("Notes").select("A1");
  campaign.confirm("Undo last roll");
}

function expectSound(campaign: Campaign) {
  expect([faultsOf(campaign), auditOf(campaign)]).toEqual([[], []]);
  expectLogAndCellsToAgree(campaign);
}

describe("the Templates tab", () => {
  it("appears, with an Owner column, when the GM first types a rule that needs it", () => {
    const campaign = withRivals(HAND);
    const actions = campaign.table("Actions");
    actions.add({ Action: "Hire" });
    actions.type("Hire", "Success", '"They create a stir"');
    expect([campaign.sheet.tabNames.includes("Templates"), campaign.orgs.headers.includes("Owner")]).toEqual([
      false,
      false,
    ]);
    actions.type("Hire", "Success", HIRE.Success);
    expect([campaign.table("Templates").headers[0], campaign.orgs.headers.includes("Owner")]).toEqual([
      "Template",
      true,
    ]);
  });

  it("does not stop an attack in Opposed d10 when it is deleted", () => {
    const campaign = afterSetUp("Opposed d10");
    campaign.sheet.tab("Templates").delete();
    expect(campaign.orgs.roll("Boarding crews")).toMatch(/^Assault on Company guards/);
  });

  it("is not added to a game without rivals, whose rule says what to do", () => {
    const campaign = minions(HAND);
    campaign.table("Actions").add({ Action: "Hire" });
    campaign.table("Actions").type("Hire", "Success", 'Create "Guards"');
    expect([campaign.sheet.tabNames.includes("Templates"), faultsOf(campaign)]).toEqual([
      false,
      [expect.stringContaining("Add rivals and clocks")],
    ]);
  });

  it.each([
    ["the tab", /Templates/, ({ templates }) => templates.tab.delete()],
    ["a column that is copied", /Might/, ({ templates }) => deleteColumn(templates, "Might")],
    ["a column that a rule reads", /Cost/, ({ templates }) => deleteColumn(templates, "Cost")],
    ["the Owner column", /Owner/, ({ orgs }) => deleteColumn(orgs, "Owner")],
    ["the template", /Guards/, ({ templates }) => templates.tab.deleteRows(2)],
  ])("makes nothing once %s is deleted, and other actions go on", (_, cause, remove) => {
    const world = shop();
    const { campaign, orgs } = world;
    hire(campaign, "Galley");
    remove(world);
    expect([hire(campaign), made(campaign), orgs.get(2, "Treasury")]).toEqual([
      expect.stringMatching(cause),
      [GALLEY],
      700,
    ]);
    expect(orgs.roll(ASH.Name, { Action: "Lay Low" })).toContain("Secrecy +1");
  });
});

describe("a row that is made", () => {
  it("is told in Result and the recap, can be chosen as a target, and is undone without a trace", () => {
    const { campaign, orgs } = shop();
    const targets = () => JSON.stringify(orgs.tab.cell(orgs.place(3, "Target")).format.validation);
    orgs.fill(2, { Action: "Hire", Detail: "Guards" });
    const before = valuesOf(campaign);
    expect(hire(campaign)).toContain(`${GUARDS} enters play`);
    expect(orgs.records[2]).toMatchObject({ Name: GUARDS, Owner: HAND.Name, Might: 2, Level: 1, Visibility: "" });
    expect(campaign.log.records.at(-1).Changes).toMatch(
      /^Treasury 1,?000 → 960\W+The Black Hand's Guards 1: row added$/,
    );
    expect([recapOf(campaign).join(), targets()]).toEqual(Array(2).fill(expect.stringContaining(GUARDS)));
    expectSound(campaign);
    undo(campaign);
    expect([valuesOf(campaign), recapOf(campaign).join() + targets()]).toEqual([
      before,
      expect.not.stringContaining(GUARDS),
    ]);
    expectSound(campaign);
  });

  it("is made by a player's tick, though the rules are protected", () => {
    const { campaign, templates } = shop();
    templates.tab.protect();
    hire(campaign, "Guards", { user: PLAYER });
    expect(made(campaign)).toEqual([GUARDS]);
  });

  it("is not made, nor paid for, where the player may not write", () => {
    const { campaign, orgs } = shop();
    orgs.tab.protect("4:40");
    expect([hire(campaign, "Guards", { user: PLAYER }), made(campaign), orgs.get(2, "Treasury")]).toEqual([
      expect.stringContaining("protected"),
      [],
      1000,
    ]);
  });

  it("does not land on a line that holds the GM's note", () => {
    const { campaign, orgs } = shop();
    orgs.fill(4, { Leader: "Ideas for later" });
    hire(campaign);
    expect([orgs.get(4, "Name"), orgs.get(GUARDS, "Leader")]).toEqual(["", ""]);
  });

  it("gives way to another in a sacrifice, and comes back when that is undone", () => {
    const { campaign, orgs } = shop();
    orgs.roll(2, { Action: "Gamble", Die: 2 });
    const first = valuesOf(campaign, ["Result", "Roll", "Sacrifice", "Die"]);
    orgs.sacrifice(2, { Die: 19 });
    expect([made(campaign), recapOf(campaign).join()]).toEqual([[GALLEY], expect.not.stringContaining("Guards")]);
    expectSound(campaign);
    undo(campaign);
    expect(valuesOf(campaign, ["Result", "Roll", "Sacrifice", "Die"])).toEqual(first);
    undo(campaign);
    expect(made(campaign)).toEqual([]);
    expectSound(campaign);
  });

  it("comes back under its owner's new name, unless another row has its own", () => {
    const { campaign, orgs } = shop();
    orgs.roll(2, { Action: "Gamble", Die: 2 });
    orgs.sacrifice(2, { Die: 19 });
    orgs.type(2, "Name", "The Red Hand");
    orgs.type(ASH.Name, "Name", GUARDS);
    undo(campaign);
    expect(campaign.alert).toContain("the name of a row that this would bring back");
    orgs.type(3, "Name", ASH.Name);
    undo(campaign);
    expect(orgs.get(GUARDS, "Owner")).toBe("The Red Hand");
  });

  it("drops out of Bonuses and lists when it is undone", () => {
    const { campaign, orgs } = shop();
    hire(campaign);
    campaign.table("Bonuses").add({ Who: GUARDS, Bonus: 1 });
    orgs.type(ASH.Name, "Enemies", `${HAND.Name}, ${GUARDS}`);
    undo(campaign);
    expect([made(campaign), faultsOf(campaign)]).toEqual([[], []]);
  });

  it("is made once by an order with a sacrifice if it fails, and goes with its turn", () => {
    const { campaign, orgs } = shop();
    orgs.fill(2, { Action: "Gamble", Sacrifice: "If it fails" });
    const before = valuesOf(campaign);
    orgs.fill(2, { Die: 2 });
    campaign.confirm("End the week");
    expect([campaign.entries.some(({ kind }) => kind === "sacrifice"), made(campaign).length]).toEqual([true, 1]);
    expectSound(campaign);
    undo(campaign);
    expect(valuesOf(campaign)).toEqual(before);
  });

  it("is paid back by an undo though the GM has deleted it", () => {
    const { campaign, orgs } = shop();
    hire(campaign);
    orgs.tab.deleteRows(4);
    undo(campaign);
    expect([made(campaign), orgs.get(2, "Treasury")]).toEqual([[], 1000]);
  });

  it("is undone after a sort and a rename", () => {
    const { campaign, orgs } = shop();
    hire(campaign);
    orgs.type(GUARDS, "Name", "Axes");
    orgs.type(HAND.Name, "Name", "The Red Hand");
    orgs.tab.sort(1);
    undo(campaign);
    expect(orgs.records.map(({ Name }) => Name).sort()).toEqual([ASH.Name, "The Red Hand"]);
    expectSound(campaign);
  });

  it.each([
    ["typed in its row", ({ orgs }) => orgs.type(GUARDS, "Leader", "A ghost")],
    ["given it an asset", ({ orgs }) => orgs.type(ASH.Name, "Owner", GUARDS)],
  ])("stays, with its price paid, if the GM has since %s", (_, edit) => {
    const { campaign, orgs } = shop();
    hire(campaign);
    edit(campaign);
    undo(campaign);
    expect([made(campaign), orgs.get(2, "Treasury"), campaign.alert]).toEqual([
      [GUARDS],
      960,
      expect.stringContaining(GUARDS),
    ]);
  });

  it("passes its name on if it is undone or rerolled", () => {
    const { campaign, orgs } = shop();
    hire(campaign);
    undo(campaign);
    orgs.roll(2, { Action: "Gamble", Detail: "", Die: 2 });
    orgs.sacrifice(2, { Die: 3 });
    expect(made(campaign)).toEqual([GUARDS]);
    expectSound(campaign);
  });

  it("does not pass its name on once it is deleted", () => {
    const { campaign, orgs } = shop();
    hire(campaign);
    orgs.tab.deleteRows(4);
    hire(campaign);
    expect(made(campaign)).toEqual(["The Black Hand's Guards 2"]);
  });
});

describe("a rename is followed", () => {
  it("from a template into rules, plans and waiting orders", () => {
    const { campaign, orgs, templates } = shop();
    orgs.fill(2, { Action: "Hire", Detail: "Guards" });
    orgs.fill(3, { Plan: "Hire with Guards", Action: "Guard Duty", Detail: "Guards" });
    templates.type("Guards", "Template", "Night Watch");
    expect([
      campaign.table("Actions").get("Gamble", "Failure"),
      orgs.get(2, "Detail"),
      orgs.get(3, "Plan"),
      orgs.get(3, "Detail"),
    ]).toEqual(['Create "Night Watch"', "Night Watch", "Hire with Night Watch", "Guards"]);
  });

  it("into a list of Details only where they are templates, or places that are rows", () => {
    const { campaign, orgs, templates } = shop();
    const actions = campaign.table("Actions");
    addColumn(orgs, "Location", ASH.Name);
    const Needs = `Detail is Guards or ${ASH.Name}`;
    actions.add(
      { Action: "Shout", Success: '"{Detail}!"', Needs },
      { Action: "Move", Success: "Set Location to Detail", Needs },
    );
    actions.fill("Hire", { Needs });
    templates.type("Guards", "Template", "Watch");
    orgs.type(3, "Name", "Cinders");
    expect(["Shout", "Move", "Hire"].map((action) => actions.get(action, "Needs"))).toEqual([
      Needs,
      "Detail is Guards or Cinders",
      `Detail is Watch or ${ASH.Name}`,
    ]);
  });

  it("from a column of Templates into rules", () => {
    const { campaign, templates } = shop();
    hire(campaign);
    retypeHeader(templates, "Cost", "Price");
    expect([campaign.table("Actions").get("Hire", "Success"), faultsOf(campaign)]).toEqual([
      "Treasury -Template's Price; Create Template",
      [],
    ]);
  });

  it("from a column of Organizations into Templates", () => {
    const { campaign, orgs, templates } = shop();
    addColumn(orgs, "Upkeep", 0, 0);
    addColumn(templates, "Upkeep", 5, 9);
    campaign.table("Triggers").add({ Trigger: "Wages", When: "Every week", Do: "Treasury -sum of assets' Upkeep" });
    hire(campaign);
    retypeHeader(orgs, "Upkeep", "Pay");
    hire(campaign, "Galley");
    campaign.confirm("End the week");
    expect([orgs.get(2, "Treasury"), faultsOf(campaign)]).toEqual([1000 - 40 - 300 - 5 - 9, []]);
  });

  it("from a row or a clock into the rules that name it", () => {
    const { campaign, orgs } = shop();
    const [clocks, triggers] = ["Clocks", "Triggers"].map((name) => campaign.table(name));
    clocks.add({ Clock: "The Siege", Size: 9 });
    triggers.add({
      Trigger: "Dread",
      Who: `Owner is not "${ASH.Name}"`,
      When: "Every week",
      Do: "if Sons of Ash's Might above 0 then The Siege's Progress +1",
    });
    campaign.confirm("End the week");
    orgs.type(ASH.Name, "Name", "Ash (reborn)");
    clocks.type("The Siege", "Clock", "Sappers");
    expect(triggers.records.at(-1)).toMatchObject({
      Who: 'Owner is not "Ash (reborn)"',
      Do: "if [Ash (reborn)]'s Might above 0 then Sappers' Progress +1",
    });
  });
});

it("the audit does not take a text that a rule has set for a hand edit", () => {
  const { campaign, orgs } = shop();
  addColumn(orgs, "Goal");
  campaign
    .table("Actions")
    .add({ Action: "Vow", Success: 'Set Goal to "War"' }, { Action: "Relent", Success: "Set Goal to blank" });
  for (const Action of ["Vow", "Relent", "Vow"]) orgs.roll(2, { Action });
  expect(orgs.get(2, "Goal")).toBe("War");
  expectSound(campaign);
});

it("a bonus that starts with a minus stays text, though Sheets takes it for a formula", () => {
  const { campaign, orgs } = shop();
  const bonuses = campaign.table("Bonuses");
  bonuses.type(2, "Bonus", "-Treasury/500");
  expect([bonuses.get(2, "Bonus"), orgs.rollAndRead(2, { Action: "Gamble", Die: 10 })]).toEqual([
    "-Treasury/500",
    expect.stringContaining("- 2 (bonus)"),
  ]);
});

it("the preview of a turn names a target that is yet to be made", () => {
  const { campaign, orgs } = shop();
  orgs.fill(2, { Action: "Hire", Detail: "Galley", Might: 4 });
  orgs.fill(3, { Plan: "Raid on anyone with the lowest Might" });
  campaign.confirm("End the week");
  expect(campaign.sheet.alerts.map(({ prompt }) => prompt).join()).toContain(`Raid on ${GALLEY} (by its plan)`);
});

it("income at the start of a turn is told under that turn, and undone with the one before", () => {
  const { campaign, orgs } = shop();
  campaign.table("Triggers").add({ Trigger: "Rents", Who: HAND.Name, When: "Start of every week", Do: "Treasury +7" });
  campaign.confirm("End the week");
  expect(["Week 1", "Week 2"].map((turn) => recapOf(campaign, undefined, turn).join().includes("+7"))).toEqual([
    false,
    true,
  ]);
  undo(campaign);
  expect([orgs.get(2, "Treasury"), campaign.settings.get("Week", "Value")]).toEqual([1000, 1]);
});
