import { describe, expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { oddsStamp } from "../../src/engine/resolve/prepared-roll.ts";
import { gameNamed } from "../../src/games/index.ts";
import { both, Campaign, HAND, minions, PLAYER, setUp } from "../support/campaign.ts";
import { addColumn, afterSetUp, auditOf, calculate } from "../support/games.ts";
import { rolled } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, asInSidebar, openFile, openTracker } from "../support/tracker.ts";

const TRAP = { Action: "Trap Building", Amount: 100, Die: 15 };
const option = (campaign: Campaign, ranges: string, action: string) =>
  calculate(campaign, `=ORG_OPTIONS(${ranges})`).find(
    ([name, tier]) => name === action && ["", 2].includes(tier as number),
  );

describe("formulas read the file as a roll does", () => {
  it("with columns that were matched by hand", () => {
    const campaign = setUp();
    openFile(campaign, "hand-matched");
    adopt(campaign, { game: "Minions", matches: { Name: 0, Might: 1, Profession: 2, Treasury: 3 } });
    campaign.table("Actions").add({ Action: "Interest", Success: "Treasury +Treasury/10; Might +1; Profession -1" });
    expect(option(campaign, 'Tracker!A:Z, Actions!A:I, "Wolves"', "Interest")?.slice(3, 5)).toEqual([
      5,
      "Force +1, Wealth -1",
    ]);
    expect(campaign.table("Tracker").roll(2, { Action: "Interest" })).toContain("Treasure +5, Force +1, Wealth -1");
    expect(
      ["Wealth", "Treasure"].map((column) => calculate(campaign, `=ORG_HISTORY(Log!A:J, "Wolves", "${column}")`)),
    ).toEqual([
      [
        ["Entry", "Wealth"],
        [1, 2],
      ],
      [
        ["Entry", "Treasure"],
        [1, 55],
      ],
    ]);
  });

  it("with a column beyond the range, which has no history until it changes", () => {
    const campaign = minions(HAND);
    addColumn(campaign.orgs, "Heat", 2);
    campaign.table("Actions").add({ Action: "Riot", Success: "Heat +Heat" });
    expect(campaign.orgs.roll(2, TRAP)).toMatch(rolled("Success"));
    expect(option(campaign, `Organizations!A:Z, Actions!A:I, "${HAND.Name}"`, "Riot")?.[4]).toBe("Heat +2");
    expect(calculate(campaign, `=ORG_HISTORY(Log!A:J, "${HAND.Name}", "Heat")`)).toEqual([["Entry", "Heat"]]);
  });

  it("after a player has renamed a row that has a bonus", () => {
    const campaign = minions({ Name: "Owls", Might: 4 });
    campaign.table("Bonuses").add({ Who: "Owls", Bonus: 3 });
    campaign.orgs.type(2, "Name", "Night Owls", { user: PLAYER });
    expect(option(campaign, 'Organizations!A:Z, Actions!A:I, "Night Owls", Bonuses!A:E, 1', "Assassination")?.[2]).toBe(
      0.8,
    );
    expect(campaign.orgs.roll(2, { Action: "Assassination", Die: 5 }, { user: PLAYER })).toMatch(rolled("Success"));
  });

  it("with a number that was typed between two rolls", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, TRAP);
    campaign.orgs.roll(2, { Action: "Lay Low", Treasury: 2000 });
    expect(calculate(campaign, `=ORG_HISTORY(Log!A:J, "${HAND.Name}", "Treasury")`).slice(1)).toEqual([
      [1, 900],
      [2, 2000],
    ]);
  });
});

it("the preview refuses an Action that is a formula, as the turn does", () => {
  const campaign = minions({ ...HAND, Action: "=Notes!A1" });
  campaign.sheet.tab("Notes").edit("A1", "Lay Low");
  const { draft } = asInSidebar(campaign);
  campaign.confirm("End the week");
  const told = expect.stringContaining("B2 holds a formula, which a roll cannot use up");
  expect([previewTurn(draft, gameNamed("Minions"))[0].text, campaign.alert, campaign.orgs.get(2, "Result")]).toEqual([
    told,
    told,
    told,
  ]);
  expect(campaign.alert).not.toContain("will roll");
});

it("nothing is rolled on odds that the sheet has outdated", () => {
  const campaign = minions({ ...HAND, Might: 4 });
  const order = { Action: "Assassination" };
  const shown = () => {
    const { draft } = asInSidebar(campaign);
    return oddsFor(draft, draft.table("Organizations").rows[0], order);
  };
  const roll = (odds) =>
    campaign.ask({ type: "roll", row: campaign.ref("Organizations", HAND.Name), order, odds: oddsStamp(odds) });
  const before = shown();
  campaign.orgs.type(2, "DC", 22);
  expect([before.success, roll(before).refusal, campaign.entries]).toEqual([
    0.65,
    expect.stringContaining("nothing was rolled"),
    [],
  ]);
  expect([shown().success, roll(shown()).entry]).toEqual([0.15, 1]);
});

describe("the audit", () => {
  it("lists a score that was raised before it was first rolled, and a typed DC and Modifier", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, { Action: "Lay Low" });
    campaign.orgs.roll(2, { Action: "Recon", Recon: 9, DC: 3, Modifier: 4 });
    expect(auditOf(campaign)).toEqual([
      "Entry 2, The Black Hand: DC 3.",
      "Entry 2, The Black Hand: Modifier 4.",
      "Recon of The Black Hand was blank after entry 1, but 9 before entry 2.",
    ]);
  });

  it("passes over a formula whose input has moved, and a rank that the rules fill in", () => {
    const campaign = both();
    campaign.sheet.tab("Notes").edit("A1", 500);
    campaign.orgs.roll(2, { ...TRAP, Treasury: "=Notes!A1" });
    campaign.sheet.tab("Notes").edit("A1", 700);
    campaign.members.fill("Wren", { Power: "" });
    for (const _ of [1, 2]) campaign.members.roll("Wren", { Action: "Use Power", Amount: 5 });
    expect(campaign.entries.map(({ action }) => action)).toEqual(["Trap Building", "Use Power", "Use Power"]);
    expect([campaign.orgs.get(2, "Treasury"), campaign.entries[2].check.modifiers[0].value]).toEqual([600, 12]);
    expect(auditOf(campaign)).toEqual([]);
  });
});

describe("the Dashboard reads the tab that plays", () => {
  const namesOn = ({ sheet }: Campaign) => {
    sheet.recalculate();
    return sheet.tab("Dashboard").values().flat();
  };

  it("after a tab is adopted in the example", () => {
    const campaign = afterSetUp("Load the example campaign");
    openTracker(campaign, [
      ["Guild", "Might", "Secrecy", "Recon"],
      ["Wolves", 1, 2, 3],
    ]);
    adopt(campaign);
    expect(campaign.sheet.tab("Dashboard").formulas().flat().join()).not.toMatch(/(?<!Power )Organizations/);
    expect(namesOn(campaign)).toContain("Wolves");
  });

  it("beside a GM's own tab called Organizations", () => {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.addTab("Organizations").paste("A1", [
      ["Name", "Notes"],
      ["Mine", "x"],
    ]);
    campaign.sheet.click("Load the example campaign");
    expect([HAND.Name, "Mine"].map((name) => namesOn(campaign).includes(name))).toEqual([true, false]);
  });
});
