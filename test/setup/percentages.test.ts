import { describe, expect, it } from "vitest";
import { formulaPlus } from "../../src/tables/formula-text.ts";
import { formulaAsShown, formulaAsStored, isPercentFormat } from "../../src/tables/percentages.ts";
import { Campaign, PLAYER } from "../support/campaign.ts";
import { auditOf, calculate, deleteColumn, faultsOf } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, openFile, openText, openTracker, preview } from "../support/tracker.ts";

describe("on d100", () => {
  const start = new Campaign(new TestSheet());
  openFile(start, "percents");
  adopt(start);
  start.table("Actions").add({ Action: "Drill", Success: "Arms +5" });

  function played() {
    const campaign = start.clone();
    const roster = campaign.table("Tracker");
    const armsOf = (who: string) => /with (\S+) \(Arms\)/.exec(roster.rollAndRead(who, { Action: "Arms" }))?.[1];
    return { campaign, roster, armsOf };
  }

  it.each([
    ["70%", "70"],
    ["100%", "100"],
    ["7%", "7"],
    ["120%", "120"],
    ["70 %", "70"],
    ["70", "70"],
    ["1", "1"],
  ])("%s, typed later on a new row, is %s", (typed, score) => {
    const { roster, armsOf } = played();
    roster.type(4, "Faction", "Boars");
    roster.type(4, "Arms", typed);
    expect(armsOf("Boars")).toBe(score);
  });

  it("a roll writes 65% back, and undo 60%", () => {
    const { campaign, roster, armsOf } = played();
    expect(roster.roll("Wolves", { Action: "Drill" }, { user: PLAYER })).toBe("Drill. Arms +5. #1");
    expect(roster.tab.cell("B2")).toMatchObject({ value: 0.65, format: { numberFormat: "0%" } });
    campaign.confirm("Undo last roll");
    expect([roster.get("Wolves", "Arms"), armsOf("Wolves"), auditOf(campaign)]).toEqual([0.6, "60", []]);
  });

  it("a roll reads the formats once", () => {
    const { roster } = played();
    roster.fill("Wolves", { Action: "Drill" });
    const { calls } = roster.type("Wolves", "Roll", true);
    expect(calls.filter(({ name }) => name === "Range.getNumberFormats")).toHaveLength(1);
  });

  it("a sort in the middle of a roll brings each row's format along", () => {
    const { roster } = played();
    roster.add({ Faction: "Boars", Arms: 20, Action: "Drill" });
    let hasRead = false;
    roster.type("Boars", "Roll", true, {
      before({ name }) {
        if (hasRead && name === "Sheet.appendRow") roster.tab.sort(1);
        hasRead ||= name === "Range.getNumberFormats";
      },
    });
    expect(roster.tab.values("A2:B4")).toEqual([
      ["Boars", 25],
      ["Herons", 0.35],
      ["Wolves", 0.6],
    ]);
  });

  it("a plain number, a blank and a formula each keep their form", () => {
    const { campaign, roster, armsOf } = played();
    roster.add({ Faction: "Boars", Arms: 20 });
    roster.type("Herons", "Arms", "");
    roster.type("Wolves", "Arms", "=C2+0.1");
    for (const who of ["Boars", "Herons", "Wolves"]) roster.roll(who, { Action: "Drill" });
    expect([roster.tab.formula("B2"), roster.tab.values("B3:B4")]).toEqual(["=C2+0.1+5/100", [[0.05], [25]]]);
    campaign.confirm("Undo last roll");
    expect([roster.tab.formula("B2"), armsOf("Wolves")]).toEqual(["=C2+0.1", "55"]);
  });

  it("a new row from the sidebar suits the format that its cell has", () => {
    const { campaign, roster, armsOf } = played();
    campaign.sheet.book.setFormat(roster.tab.area("B2:B50"), { numberFormat: "0.00%" });
    campaign.ask({ type: "create", rows: [{ table: "Organizations", values: { Name: "Boars", Arms: 20 } }] });
    expect([roster.get("Boars", "Arms"), armsOf("Boars")]).toEqual([0.2, "20"]);
  });

  it("limits, moved and renamed columns and sorted rows go by what is shown", () => {
    const { campaign, roster } = played();
    campaign.table("Scores").fill("Arms", { Lowest: 0, Highest: 62 });
    roster.tab.moveColumn(2, 3);
    roster.tab.sort(1);
    roster.tab.rename("Houses");
    roster.roll("Wolves", { Action: "Drill" });
    expect([roster.get("Wolves", "Arms"), roster.get("Herons", "Arms"), faultsOf(campaign)]).toEqual([0.62, 0.35, []]);
  });

  it("a deleted column comes back with the score that was logged", () => {
    const { campaign, roster, armsOf } = played();
    roster.roll("Wolves", { Action: "Drill" });
    deleteColumn(roster, "Arms");
    campaign.ask({ type: "setUp", ruleset: "percentile ratings" });
    expect(armsOf("Wolves")).toBe("65");
  });

  it("ORG_OPTIONS gives the chance that the roll has", () => {
    const { campaign } = played();
    campaign.table("Actions").add({ Action: "Raid", Score: "Arms", Success: "Intrigue +1" });
    const options = calculate(campaign, '=ORG_OPTIONS(Tracker!A:Z, Actions!A:Z, "Wolves")');
    expect(options.find(([action]) => action === "Raid")).toContain(0.6);
  });

  it("scores are carried into another tab in the form that its cells have", () => {
    const { campaign, roster } = played();
    roster.tab.rename("First");
    const tab = openTracker(campaign, [
      ["Faction", "Arms", "Intrigue"],
      ["Boars", "20%", "30%"],
      ["Wolves", "10%", "0%"],
    ]);
    tab.edit("C3", "");
    adopt(campaign);
    expect(tab.values("A3:C4")).toEqual([
      ["Wolves", 0.1, 0.45],
      ["Herons", 35, 70],
    ]);
  });
});

it.each([
  ["spaces", "en_US", "Faction,Arms\nWolves,60 %\nHerons,35\u00a0%", 60],
  ["a decimal comma", "de_DE", "Faction;Arms\nWolves;60,5%\nHerons;35%", 60.5],
  ["a decimal comma in an English file", "en_US", "Faction;Arms\nWolves;60,5 %\nHerons;35%", 60.5],
  ["low figures", "en_US", "Faction,Arms\nWolves,7%\nHerons,1%", 7],
  ["the table on its side", "en_US", ",Wolves,Herons\nArms,60%,35%\nIntrigue,45%,70%", 60],
])("percentages with %s are previewed and rolled as shown", (_, locale, text, score) => {
  const campaign = new Campaign(new TestSheet({ locale }));
  openText(campaign, text);
  const { rows, table } = preview(campaign);
  adopt(campaign);
  const roster = campaign.table(table.isCopy ? "Tracker (in play)" : "Tracker");
  expect([rows[0].Arms, roster.rollAndRead("Wolves", { Action: "Arms", Die: 7 })]).toEqual([
    score,
    `Success: 7 (d100) with ${score} (Arms); d100: 7 (typed)`,
  ]);
});

it("with other dice a percentage stays a fraction, for rules that multiply by it", () => {
  const campaign = new Campaign(new TestSheet());
  openText(campaign, "Faction,Force,Gold,Tax\nWolves,4,200,10%");
  adopt(campaign);
  campaign.table("Actions").add({ Action: "Levy", Success: "Gold +Gold*Tax" });
  expect(campaign.table("Tracker").roll(2, { Action: "Levy" })).toContain("Gold +20");
});

it("a percent sign that is only a label is no percentage", () => {
  const formats = ["0%", "#,##0.00%;[Red]-0%", '0"%"', "0\\%", "0.###############", "@"];
  expect(formats.map(isPercentFormat)).toEqual([true, true, false, false, false, false]);
});

it.each(["=C2", "=SUM(C2:D2)/100", "=C2+5/100", "=(C2)*(D2)-15/10/100", "=100*(C2)", "=-5/100", "=C2*-5/100"])(
  "%s survives a change and its undoing",
  (formula) => {
    const changed = (from: string, by: number) => formulaAsStored(formulaPlus(formulaAsShown(from), by));
    expect([changed(formula, 2.5), changed(changed(formula, 2.5), -2.5)]).toEqual([`${formula}+25/10/100`, formula]);
  },
);
