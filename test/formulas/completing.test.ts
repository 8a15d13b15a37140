import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ASH, Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, deleteColumn, withOwnRules, withRivals } from "../support/games.ts";
import { type Tab, TestSheet } from "../support/sheet.ts";

const MANUALS_OPTIONS = `=ORG_OPTIONS(Organizations!A:Z, Actions!A:J, "${HAND.Name}", Bonuses!A:E, Settings!B2)`;
const RULES = "Scores!$A:$F, Outcomes!$A:$D, Settings!$A:$C, Organizations!$1:$1";

function typed(campaign: Campaign, formula: string, options?) {
  const notes = campaign.sheet.tab("Notes");
  notes.edit("A1", formula, options);
  return notes;
}

const withoutCode = (formula: string) => formula.replace(/[,;] "set-up \w+"/g, "");
const chanceOf = (tab: Tab, action: string) => tab.values().find(([name, tier]) => name === action && tier === 2)?.[2];
const errorsOn = (tab: Tab) =>
  tab
    .values()
    .flat()
    .filter((cell) => /^#/.test(String(cell)));
const easier = ({ settings }: Campaign) => settings.type("Tier DCs", "Value", "5, 8, 11");

describe("ORG_ODDS", () => {
  it.each([
    ["Dice", (campaign) => campaign.settings.type("Dice", "Value", "d10 + Score"), 0.2],
    ["Tier DCs", easier, 0.8],
    ["Outcomes", (campaign) => campaign.table("Outcomes").type("Success", "When", "Total at least 20"), 0.2],
  ])("follows an edit of %s, in a formula from before Edit the game", (_, edit, chance) => {
    const campaign = minions(HAND);
    const notes = typed(campaign, "=ORG_ODDS(3, 2)");
    expect([notes.value("A1"), notes.formula("A1")]).toEqual([0.6, "=ORG_ODDS(3, 2)"]);
    campaign.sheet.click("Edit the game");
    expect(notes.value("A1")).toBe(0.6);
    edit(campaign);
    expect(notes.value("A1")).toBeCloseTo(chance, 12);
  });

  it("follows a change of game, and back, and keeps no range of the old tabs", () => {
    const campaign = minions(HAND);
    const notes = typed(campaign, '=ORG_ODDS(1, "")');
    const chances = ["2d6 moves", "Minions"].map((game) => {
      campaign.confirm(game);
      return notes.value("A1");
    });
    expect(chances).toEqual([expect.closeTo(10 / 36, 12), 0.5]);
    expect(notes.formula("A1")).not.toContain("(old)");
  });
});

describe("ORG_OPTIONS, as the manual has it", () => {
  function withLuck() {
    const campaign = withRivals(HAND);
    addColumn(campaign.orgs, "Luck", 0);
    campaign.table("Actions").add({ Action: "Gamble", Score: "Luck", Success: "Treasury +10" });
    return { campaign, notes: typed(campaign, MANUALS_OPTIONS) };
  }

  it("follows a column of the GM's own past Z", () => {
    const { campaign, notes } = withLuck();
    expect([campaign.orgs.column("Luck") > 26, chanceOf(notes, "Gamble")]).toEqual([true, 0.45]);
    campaign.orgs.type(2, "Luck", 8);
    expect(chanceOf(notes, "Gamble")).toBe(0.85);
  });

  it("still reads the whole tab after a column is inserted on the left", () => {
    const { campaign, notes } = withLuck();
    campaign.orgs.tab.insertColumns(1);
    campaign.orgs.type(2, "Luck", 8);
    expect(chanceOf(notes, "Gamble")).toBe(0.85);
  });

  it("follows Actions per week", () => {
    const { campaign, notes } = withLuck();
    campaign.settings.type("Actions per week", "Value", 1);
    campaign.orgs.roll(2, { Action: "Gamble" });
    expect(chanceOf(notes, "Gamble")).toBeUndefined();
    campaign.settings.type("Actions per week", "Value", 2);
    expect(chanceOf(notes, "Gamble")).toBe(0.45);
  });

  it("answers for a row that has been renamed", () => {
    const { campaign, notes } = withLuck();
    campaign.orgs.type(2, "Name", "The Red Hand");
    campaign.orgs.type(2, "Luck", 8);
    expect(chanceOf(notes, "Gamble")).toBe(0.85);
  });

  it("shows no number for a new column that it has not been given, until the file is opened", () => {
    const campaign = withRivals(HAND);
    campaign.table("Actions").add({ Action: "Gamble", Score: "Luck" });
    const notes = typed(campaign, MANUALS_OPTIONS);
    campaign.orgs.tab.paste("BA1", [["Luck"], [8]], { event: "drop" });
    expect(notes.cell("A1").error).toMatch(/add these arguments at the end: Organizations!\$BA:\$BA$/);
    campaign.sheet.open();
    expect(chanceOf(notes, "Gamble")).toBe(0.85);
  });

  it("keeps a copy of a tab as a what-if", () => {
    const campaign = minions(HAND);
    campaign.orgs.tab.duplicate("Plans");
    campaign.table("Plans").fill(2, { Might: 5 });
    const notes = typed(campaign, `=ORG_OPTIONS(Plans!A:AZ, Actions!A:J, "${HAND.Name}")`);
    expect(chanceOf(notes, "Criminal Enterprise (violent)")).toBe(0.7);
  });
});

it("ORG_OVERVIEW follows a roll", () => {
  const campaign = minions(HAND);
  const notes = typed(campaign, '=ORG_OVERVIEW("turn")');
  expect(notes.value("B2")).toBe("Yet to act");
  campaign.orgs.roll(2, { Action: "Lay Low" }, { user: PLAYER });
  expect(notes.value("B2")).toBe("Has acted");
});

it("ORG_LAST and ORG_HISTORY follow a name that passes to another row, and a retyped header", () => {
  const campaign = minions(HAND, ASH);
  campaign.orgs.roll(2, { Action: "Lay Low" });
  campaign.orgs.roll(3, { Action: "Guard Duty" });
  const notes = typed(campaign, `=ORG_LAST(Log!A:J, "${HAND.Name}", "action")`);
  notes.edit("C1", `=ORG_HISTORY(Log!A:J, "${HAND.Name}", "Treasury")`);
  expect(notes.values("A1:D1")).toEqual([["Lay Low", "", "Entry", "Treasury"]]);
  campaign.orgs.fill(2, { Name: "The Red Hand" });
  campaign.orgs.fill(3, { Name: HAND.Name });
  campaign.orgs.fill(1, { Treasury: "Gold" });
  expect(notes.values("A1:D1")).toEqual([["Guard Duty", "", "Entry", "Gold"]]);
});

it("ORG_LAST survives the deletion of a column that it reads", () => {
  const campaign = minions(HAND);
  campaign.orgs.roll(2, { Action: "Lay Low" });
  const notes = typed(campaign, `=ORG_LAST(Log!A:J, "${HAND.Name}", "action")`);
  deleteColumn(campaign.orgs, "Name");
  expect(notes.value("A1")).toBe("Lay Low");
});

describe("completing a formula", () => {
  it.each([
    ["ORG_ODDS", [3, 2, "", true]],
    ["ORG_OVERVIEW", ["turn"]],
    ["ORG_OVERVIEW", ["clocks"]],
    ["ORG_OPTIONS", ["", "", HAND.Name]],
    ["ORG_LAST", ["Log!A:J", HAND.Name, "Treasury"]],
    ["ORG_HISTORY", ["Log!A:J", HAND.Name, "Treasury"]],
  ])("gives %s every tab that it reads", (name, args) => {
    const campaign = afterSetUp("Load the example campaign", "Edit the game");
    const text = args.map((each) => (each === "Log!A:J" ? each : JSON.stringify(each)));
    const formula = typed(campaign, `=${name}(${text})`).formula("A1");
    const values = args.map((each) => (each === "Log!A:J" ? campaign.log.tab.values() : each));
    // Start has the calling cell. Of the Log only the past names are read, and one is added only while its row is there.
    const read = Object.keys(campaign.sheet.formula(name, values).cellsRead).filter(
      (tab) => !["Start", "Log"].includes(tab),
    );
    expect(read).toContain("Organizations");
    expect(read.filter((tab) => !new RegExp(`[ ']${tab}'?!`).test(formula))).toEqual([]);
  });

  it.each([
    ['=TEXT(ORG_ODDS(3,2),"0%")', `=TEXT(ORG_ODDS(3,2, "", "", ${RULES}),"0%")`, "80%"],
    ["=org_odds( 3; 2; ; FALSE )", `=org_odds( 3, 2, , FALSE , ${RULES})`, 0.8],
    [
      '="ORG_ODDS(1, "")"" "&ORG_ODDS(3,2)',
      `="ORG_ODDS(1, "")"" "&ORG_ODDS(3,2, "", "", ${RULES})`,
      'ORG_ODDS(1, ")" 0.8',
    ],
    ["=ORG_ODDS(5*ORG_ODDS(3,2,8),2)", `=ORG_ODDS(5*ORG_ODDS(3,2,8, "", ${RULES}),2, "", "", ${RULES})`, 0.85],
    [
      '=ORG_ODDS(3,2,"","",Outcomes!A:D,Z9,Notes!$B:$B)',
      `=ORG_ODDS(3,2,"","",Outcomes!A:D,Z9,Notes!$B:$B, ${RULES.replace("Outcomes!$A:$D, ", "")})`,
      0.8,
    ],
  ])("only adds to %s, and only once", (formula, completed, value) => {
    const campaign = withOwnRules(HAND);
    const notes = typed(campaign, formula);
    const first = notes.formula("A1");
    expect([withoutCode(first), notes.cell("A1").error]).toEqual([completed, undefined]);
    easier(campaign);
    const writes = campaign.sheet.open().calls.filter(({ name }) => name === "Range.setValues");
    expect([notes.value("A1"), notes.formula("A1"), writes]).toEqual([value, first, []]);
  });

  it("takes a comma for the decimal mark where it is one", () => {
    const campaign = withOwnRules(HAND);
    campaign.sheet.book.setFacts({ locale: "de_DE" });
    const notes = typed(campaign, "=ORG_ODDS(1,5*2;2)");
    expect(withoutCode(notes.formula("A1"))).toBe(`=ORG_ODDS(1,5*2;2; ""; ""; ${RULES.replaceAll(",", ";")})`);
    expect(notes.value("A1")).toBe(0.6);
  });

  it("quotes a tab's name, and follows a renamed tab", () => {
    const campaign = withOwnRules(HAND);
    campaign.sheet.tab("Outcomes").rename('Ana\'s "hits", (2)');
    const notes = typed(campaign, "=ORG_ODDS(3,2)");
    campaign.sheet.tab("Scores").rename("Stärke 2");
    easier(campaign);
    expect(notes.value("A1")).toBe(0.8);
  });

  it("reaches a pasted range, a player's too, in as many round trips for 20 cells as for 2", () => {
    const trips = [2, 20].map((rows) => {
      const campaign = withOwnRules(HAND);
      const notes = campaign.sheet.tab("Notes");
      const run = notes.paste("B2", Array(rows).fill(["=ORG_ODDS(3,2)"]), { user: PLAYER, event: "queue" });
      const [{ roundTrips }] = campaign.sheet.deliver();
      expect([run, new Set(notes.formulas([2, 2, rows, 1]).flat().map(withoutCode))]).toEqual([
        undefined,
        new Set([`=ORG_ODDS(3,2, "", "", ${RULES})`]),
      ]);
      return roundTrips;
    });
    expect(trips[1]).toBe(trips[0]);
  });

  it("comes before the roll of an ORG_ACTION that holds it", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, { Action: "Lay Low" });
    const notes = typed(campaign, `=ORG_ACTION("${HAND.Name}", ORG_LAST(Log!A:J, "${HAND.Name}", "action"))`);
    expect([notes.value("A1"), campaign.entries[1].action]).toEqual([expect.stringContaining("#2"), "Lay Low"]);
  });

  it("does not overwrite what was typed meanwhile", () => {
    const campaign = withOwnRules(HAND);
    const before = ({ name }) => void (name === "Range.canEdit" && typed(campaign, "my notes", { event: "drop" }));
    expect(typed(campaign, "=ORG_ODDS(3,2)", { before }).value("A1")).toBe("my notes");
  });

  it("shows what to add, and no number, where it could not be done; and adding that works", () => {
    const campaign = withOwnRules(HAND);
    const notes = typed(campaign, "=ORG_ODDS(3,2)", { event: "drop" });
    notes.protect();
    campaign.sheet.open({ user: PLAYER });
    const [, added] = /add these arguments at the end: (.*)$/.exec(String(notes.cell("A1").error)) ?? [];
    typed(campaign, `=ORG_ODDS(3,2, ${added})`, { event: "drop" });
    expect(notes.value("A1")).toBe(0.6);
    easier(campaign);
    expect(notes.value("A1")).toBe(0.8);
  });
});

describe("a formula on a tab that it reads", () => {
  it.each([
    ["Settings", "E2"],
    ["Settings", "C20"],
    ["Outcomes", "F1"],
    ["Organizations", "AH1"],
    ["Organizations", "AH2"],
  ])("answers in %s!%s", (name, cell) => {
    const campaign = withOwnRules(HAND);
    const tab = campaign.sheet.tab(name);
    tab.edit(cell, "=ORG_ODDS(3,2)");
    expect(tab.value(cell)).toBe(0.6);
    easier(campaign);
    expect(tab.value(cell)).toBe(0.8);
  });

  it("answers in columns of the roster, beside others that use it, and leaves the rest working", () => {
    const campaign = withOwnRules(HAND, ASH);
    const { orgs } = campaign;
    const notes = typed(campaign, '=ORG_OVERVIEW("turn")');
    const line = (row: number) => [
      `=ORG_LAST(Log!A:J, A${row}, "action")`,
      `=INDEX(ORG_OVERVIEW("turn"), ${row}, 2)`,
      `=BB${row}&"!"`,
      `=Notes!B${row}`,
    ];
    orgs.tab.paste("BA1", [["Latest", "Doing", "Loudly", "Copied"], line(2), line(3)]);
    orgs.roll(2, { Action: "Lay Low" });
    expect(orgs.tab.values("BA2:BD3")).toEqual([
      ["Lay Low", "Has acted", "Has acted!", "Has acted"],
      ["", "Yet to act", "Yet to act!", "Yet to act"],
    ]);
    expect(notes.value("B2")).toBe("Has acted");
  });

  it.each([
    ['"They are doing well"', "Yet to act"],
    ['"They are {Doing}"', "#ERROR!"],
  ])("in a column headed Doing, beside the story %s, shows %s", (Success, shown) => {
    const campaign = minions(HAND);
    campaign.table("Actions").add({ Action: "Boast", Success });
    campaign.orgs.tab.paste("BA1", [["Doing"], ['=INDEX(ORG_OVERVIEW("turn"), 2, 2)']]);
    expect(campaign.orgs.tab.value("BA2")).toBe(shown);
  });

  it("leaves out a column that Sheets would refuse for reading the clock", () => {
    const campaign = minions(HAND);
    const notes = typed(campaign, '=ORG_OVERVIEW("turn")');
    const { columns } = campaign.orgs.tab.info;
    expect(notes.formula("A1")).toMatch(/Organizations!\$A:\$\w+, Organizations!\$1:\$1/);
    campaign.orgs.tab.edit([2, columns - 1], "=TODAY()");
    expect(notes.formula("A1")).toMatch(/Organizations!\$A:\$\w+, Organizations!\$(\w+):\$\1, Organizations!\$1:\$1/);
    expect(notes.value("B2")).toBe("Yet to act");
  });

  it("shows no number, and makes no circle, in a column that the rules read", () => {
    const campaign = withOwnRules(HAND);
    campaign.settings.tab.edit("B20", "=ORG_ODDS(3,2)");
    expect(campaign.settings.tab.cell("B20").error).toContain("reads column B of Settings, so it cannot stand there");
  });

  it("shows no number, and makes no circle, when the rules depend on it through another tab", () => {
    const campaign = withOwnRules(HAND);
    const notes = typed(campaign, "=ORG_ODDS(3,2)");
    notes.edit("B1", "=A1*20");
    campaign.settings.type("Tier DCs", "Value", '="8, "&Notes!B1');
    expect([notes.cell("A1").error, notes.formula("A1")]).toEqual([
      expect.stringContaining("unless they depend on this formula"),
      expect.stringContaining("Settings!$A:$A, Organizations"),
    ]);
  });
});

describe.each([1, 2])("a campaign of format %i", (format) => {
  it.each([
    ["opened", ({ sheet }) => sheet.open()],
    ["upgraded", ({ orgs }) => orgs.roll(2, { Action: "Lay Low" })],
  ])("has its formulas completed once it is %s", (_, wake) => {
    const json = readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8");
    const campaign = new Campaign(TestSheet.fromJson(json));
    const mine = campaign.sheet.addTab("Mine");
    mine.edit("A1", '=ORG_OVERVIEW("turn")', { event: "drop" });
    wake(campaign);
    const dashboards = campaign.sheet.tabNames.filter((name) => name === "Dashboard");
    expect([mine.value("A2"), ...dashboards.flatMap((name) => errorsOn(campaign.sheet.tab(name)))]).toEqual([
      HAND.Name,
    ]);
    campaign.orgs.fill(2, { Name: "The Red Hand" });
    expect(mine.value("A2")).toBe("The Red Hand");
  });
});

describe("the example's Dashboard and Start", () => {
  const example = () => afterSetUp("Load the example campaign");
  const cellsOf = ({ sheet }: Campaign, name: string) => sheet.tab(name).values().flat().map(String);

  it.each(["2d6 moves", "Opposed d10"])("follow a change to %s", (game) => {
    const campaign = afterSetUp("Load the example campaign", "Set up Power rules");
    const [dashboard, start] = ["Dashboard", "Start"].map((name) => campaign.sheet.tab(name));
    const left = dashboard.values("4:4")[0].indexOf("Every option") + 1;
    dashboard.edit([5, left], "Sons of Ash");
    dashboard.edit("A60", "My own note");
    dashboard.insertRows(1);
    start.edit([start.lastRow + 2, 2], "We meet on Fridays");
    start.edit("C6", "Ask Ana");
    campaign.confirm(game);

    const [shown, guide] = [cellsOf(campaign, "Dashboard"), cellsOf(campaign, "Start").join("\n")];
    expect(shown.filter((cell) => /^#|argument|Black Hand|Sons of Ash|Might/.test(cell))).toEqual([]);
    expect(shown).toEqual(expect.arrayContaining([campaign.orgs.get(2, "Name"), "My own note", "Risks"]));
    expect(dashboard.formulas().flat().join()).not.toMatch(/\(old\)|#REF/);
    expect(guide).not.toMatch(/Minions|minion|This example|Two weeks/);
    expect(guide).toMatch(new RegExp(`Ask Ana[^]*Power rules[^]*Fridays[^]*${game} rules`));
  });

  it("are as they were after a deleted score is restored", () => {
    const campaign = example();
    const odds = () => {
      const rows = campaign.sheet.tab("Dashboard").values();
      const left = rows[3].indexOf("Odds, omens and last rolls");
      return rows.slice(4, 9).map((cells) => cells.slice(left, left + 4));
    };
    const before = odds();
    deleteColumn(campaign.orgs, "Might");
    expect(odds().flat()).toContain("#REF!");
    campaign.confirm("Set up Minions rules");
    expect([odds(), errorsOn(campaign.sheet.tab("Dashboard"))]).toEqual([before, []]);
  });

  it("show another row, and none twice, once a deleted row's place is repaired", () => {
    const campaign = example();
    campaign.orgs.add({ Name: "Latecomers" });
    campaign.orgs.tab.deleteRows(2);
    campaign.confirm("Set up Minions rules");
    const rows = campaign.sheet.tab("Dashboard").values();
    const left = rows[3].indexOf("Odds, omens and last rolls");
    expect(errorsOn(campaign.sheet.tab("Dashboard"))).toEqual([]);
    expect(rows.slice(5, 11).map((cells) => cells[left])).toEqual(
      [7, 2, 3, 4, 5, 6].map((row) => campaign.orgs.get(row, "Name")),
    );
  });
});
