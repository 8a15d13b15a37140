// A repair brings back what was lost, as it was, and nothing else.

import { describe, expect, it } from "vitest";
import { ASH, type Campaign, HAND, minions } from "../support/campaign.ts";
import {
  addColumn,
  afterSetUp,
  deleteColumn,
  faultsOf,
  retypeHeader,
  withOwnRules,
  withRivals,
} from "../support/games.ts";
import { adopt, openTracker } from "../support/tracker.ts";
import { PLAYED, setUpAgain } from "./played.ts";

const CHECK = { Action: "Might", Die: 10 };
const column = (campaign: Campaign, header: string, tab = "Organizations") =>
  campaign.table(tab).records.map((row) => row[header]);

describe("a column that was cleared on purpose stays blank", () => {
  const pasteOver = (range?: string) => (table) => table.tab.paste("A1", table.tab.values(range));

  it.each([
    ["the header row is pasted over itself", pasteOver("1:1")],
    ["the table is pasted over itself", pasteOver()],
    ["it is moved", (table) => table.tab.moveColumn(table.column("Reserves"), 2)],
  ])("when %s", (_, change) => {
    const campaign = withRivals(...["Ash", "Oak", "Elm"].map((Name) => ({ Name, Reserves: "" })));
    const { orgs } = campaign;
    orgs.type("Oak", "Reserves", 3);
    orgs.roll(2, { Action: "Raid", Target: "Oak", Die: 18 });
    for (const header of ["Enemies", "Reserves"]) orgs.type("Oak", header, "");
    change(orgs);
    orgs.roll(2, CHECK);
    expect([...column(campaign, "Enemies"), ...column(campaign, "Reserves")].join("")).toBe("");
  });

  it("when headers that have no notes are pasted over themselves", () => {
    const campaign = PLAYED["own scores"][2]();
    const tracker = campaign.table("Tracker");
    tracker.tab.edit([2, tracker.column("Gold"), 2, 1], "");
    pasteOver("1:1")(tracker);
    expect(column(campaign, "Gold", "Tracker")).toEqual(["", ""]);
  });

  it("unless it was deleted, and its header pasted in its place", () => {
    const campaign = minions(HAND);
    const { orgs } = campaign;
    const [at, headers] = [orgs.column("Might"), orgs.tab.values("1:1")];
    deleteColumn(orgs, "Might");
    orgs.tab.insertColumns(at);
    orgs.tab.paste("A1", headers);
    expect(column(campaign, "Might")).toEqual(["(lost)"]);
  });
});

describe("a deleted header row", () => {
  function underTitles() {
    const campaign = afterSetUp();
    const tab = openTracker(campaign, [
      ["The guilds"],
      ["Year one"],
      ["Guild", "Fame", "Fear"],
      ...["Wolves", "Crows", "Eels"].map((name, n) => [name, n, 2]),
    ]);
    adopt(campaign);
    return { campaign, tab };
  }

  it("comes back above every row, though the titles went with it", () => {
    const { campaign, tab } = underTitles();
    const values = tab.values().slice(2);
    tab.deleteRows(1, 3);
    setUpAgain(campaign, "d20 ratings");
    expect(tab.values()).toEqual(values);
  });

  it("is reported under its tab's own name", () => {
    const { campaign, tab } = underTitles();
    tab.deleteRows(3);
    campaign.confirm("End the week");
    expect(campaign.alert).toContain("Tracker has lost its header row");
  });

  it("of the Log comes back with its head unwrapped, and deleted rows are still known", () => {
    const campaign = withRivals({ Name: "Ash" }, { Name: "Elm" });
    const { orgs, log } = campaign;
    orgs.roll("Elm", { Action: "Raid", Target: "Ash", Die: 18 });
    orgs.type("Ash", "Plan", "Raid on one of Enemies; Fortify");
    orgs.tab.deleteRows(3);
    log.tab.deleteRows(1);
    setUpAgain(campaign, "Minions");
    expect(["I1", "J1"].map((cell) => Boolean(log.tab.cell(cell).format?.wrap))).toEqual([true, false]);
    campaign.confirm("End the week");
    expect(orgs.get("Ash", "Conditions")).toContain("Guarded");
  });
});

describe("a restored roster", () => {
  function restored(campaign: Campaign) {
    campaign.orgs.tab.delete();
    setUpAgain(campaign, "Minions");
    return campaign.orgs.tab.values().map(([name]) => name);
  }

  it("has its rows and blank columns where they were, so a formula reads the same cell", () => {
    const campaign = afterSetUp("Load the example campaign");
    campaign.orgs.tab.insertColumns(2);
    campaign.orgs.roll(2, CHECK);
    const places = () => campaign.orgs.tab.values().map((cells) => [cells[0], cells[1], cells[10]]);
    const before = places();
    restored(campaign);
    expect([places(), campaign.alert]).toEqual([before, expect.stringContaining("Rows may have moved")]);
  });

  it("leaves room for a row that the Log never saw", () => {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(3, CHECK);
    expect(restored(campaign)).toEqual(["Name", "", ASH.Name]);
    expect(campaign.orgs.tab.note("A3")).toContain("from entry 1 ");
  });

  it("gives a place to the row that was there last, and keeps the other", () => {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(2, CHECK);
    campaign.orgs.tab.deleteRows(2);
    campaign.orgs.roll(2, CHECK);
    expect(restored(campaign)).toEqual(["Name", ASH.Name, HAND.Name]);
  });

  it.each([
    ["tab", ({ orgs }: Campaign) => orgs.tab.delete()],
    ["Result column", ({ orgs }: Campaign) => deleteColumn(orgs, "Result")],
  ])("does not take the first roll after the loss of its %s for a Ctrl+Z", (_, lose) => {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(2, { Action: "Might" });
    lose(campaign);
    setUpAgain(campaign, "Minions");
    campaign.orgs.type(2, "Visibility", "");
    campaign.orgs.type(2, "Action", "Might");
    expect([campaign.orgs.roll(2).includes("Already"), campaign.entries.length]).toEqual([false, 2]);
  });
});

describe("the game's own rules come back under today's names", () => {
  const TABS = ["Scores", "Outcomes", "Actions", "Events"];
  const rules = (campaign: Campaign) => [
    campaign.orgs.headers.filter(Boolean),
    ...TABS.map((tab) => campaign.sheet.tab(tab).values()),
  ];
  let start: Campaign | undefined;

  function renamed() {
    if (!start) {
      start = withRivals(HAND, ASH);
      start.confirm("Edit the game");
      start.table("Scores").type("Might", "Score", "Brawn");
      start.table("Outcomes").type("Success", "Outcome", "Hit");
      start.orgs.roll(2, { Action: "Brawn", Die: 10 });
      start.table("Scores").type("Brawn", "Score", "Arms");
      retypeHeader(start.orgs, "Secrecy", "Stealth");
      start.table("Actions").type("Raid", "Action", "Pillage");
      start.table("Actions").type("Guard Duty", "Action", "Watch");
    }
    return start.clone();
  }

  it.each([
    ["Scores", "Score"],
    ["Outcomes", "Outcome"],
    ["Actions", "Action"],
    ["Actions", "Hit"],
    ["Actions", "Failure"],
    ["Events", "Score"],
    ...TABS.map((tab) => [tab, ""]),
  ])("%s %s", (tab, header) => {
    const campaign = renamed();
    const before = rules(campaign);
    if (header) deleteColumn(campaign.table(tab), header);
    else campaign.sheet.tab(tab).delete();
    setUpAgain(campaign, "Minions");
    // Only a column of names can have lost nothing.
    if (`${header}s` !== tab)
      expect(campaign.alert).toContain("with the game's original values: your changes are lost");
    expect([rules(campaign), faultsOf(campaign)]).toEqual([before, []]);
  });

  it("but not under those of an earlier game", () => {
    const campaign = withOwnRules(HAND);
    campaign.table("Outcomes").type("Failure", "Outcome", "Flop");
    campaign.confirm("Four degrees");
    const before = column(campaign, "Outcome", "Outcomes");
    campaign.sheet.tab("Outcomes").delete();
    setUpAgain(campaign, "Four degrees");
    expect([column(campaign, "Outcome", "Outcomes"), before.includes("Failure")]).toEqual([before, true]);
  });

  it("a score keeps its header even if the Log has lost the rename", () => {
    const campaign = withOwnRules(HAND);
    campaign.table("Scores").type("Might", "Score", "Arms");
    campaign.log.tab.delete();
    setUpAgain(campaign, "Minions");
    campaign.sheet.tab("Scores").delete();
    setUpAgain(campaign, "Minions");
    expect([campaign.orgs.headers, column(campaign, "Score", "Scores")]).toEqual(
      Array(2).fill(expect.arrayContaining(["Arms"])),
    );
  });

  it("a row that still has a score's first name is recognized too", () => {
    const campaign = minions(HAND);
    retypeHeader(campaign.orgs, "Secrecy", "Stealth");
    campaign.sheet.answers.push("YES");
    setUpAgain(campaign, "Minions");
    campaign.sheet.answers.length = 0;
    campaign.confirm("Edit the game");
    const before = column(campaign, "Lowest", "Scores");
    deleteColumn(campaign.table("Scores"), "Lowest");
    setUpAgain(campaign, "Minions");
    expect(column(campaign, "Lowest", "Scores")).toEqual(before);
  });
});

it.each(["at the call", "at the flush"])("a column is restored though its number format is rejected %s", (when) => {
  const campaign = minions(HAND);
  const { orgs } = campaign;
  orgs.roll(2, CHECK);
  deleteColumn(orgs, "Treasury");
  orgs.tab.edit([1, orgs.headers.findLastIndex(Boolean) + 2], "Treasury", { event: "drop" });
  let [isPending, rejections] = [false, 0];
  const before = ({ name, kind }) => {
    isPending ||= name === "Range.setNumberFormat";
    if (!isPending || (when === "at the flush" && kind !== "read" && !name.endsWith("flush"))) return;
    isPending = false;
    rejections++;
    throw new Error("You can't set the number format of cells in a typed column.");
  };
  orgs.fill(2, CHECK);
  orgs.tab.edit(orgs.place(2, "Roll"), true, { before });
  expect([rejections, column(campaign, "Treasury"), campaign.entries.length]).toEqual([1, [1000], 2]);
});

it("a column that only a story names comes back", () => {
  const campaign = withOwnRules(HAND);
  addColumn(campaign.orgs, "Motto", "No mercy");
  campaign.table("Actions").add({ Action: "Boast", Success: '"They cry {Motto}"' });
  campaign.orgs.roll(2, CHECK);
  deleteColumn(campaign.orgs, "Motto");
  setUpAgain(campaign, "Minions");
  expect(campaign.orgs.roll(2, { Action: "Boast" })).toContain("They cry No mercy");
});

it("each example's Dashboard lists every organization or member, and says what its odds leave out", () => {
  const campaign = afterSetUp("Load the example campaign");
  const power = afterSetUp("Load the Power example");
  const under = ({ sheet }: Campaign, title: string) => {
    const values = sheet.tab("Dashboard").values();
    return values.slice(5).map((cells) => cells[values[3].indexOf(title)]);
  };
  expect(under(campaign, "Odds, omens and last rolls").filter(Boolean)).toEqual([
    ...column(campaign, "Name"),
    expect.stringContaining("without conditions or bonuses"),
  ]);
  expect(under(power, "Members: one plain Advance").filter(Boolean)).toEqual(column(power, "Name", "Members"));
});
