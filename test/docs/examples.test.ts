import { describe, expect, it } from "vitest";
import { attempt, Refusal, refuse } from "../../src/common/refusal.ts";
import { evaluate } from "../../src/dice/amount.ts";
import { bounding } from "../../src/dice/arithmetic.ts";
import { parseDice } from "../../src/dice/notation.ts";
import { Campaign } from "../support/campaign.ts";
import { tableRows } from "../support/manual.ts";
import { TestSheet } from "../support/sheet.ts";
import { hand, houseRule, RULE } from "../support/table.ts";

describe("the formulas page", () => {
  const example = new Campaign(new TestSheet());
  example.sheet.run("loadExampleCampaign_");
  const power = new Campaign(new TestSheet());
  power.sheet.run("loadPowerExample_");
  const exampleFor = (formula: string) => (/Mei Lin|Members!/.test(formula) ? power : example).clone();
  const shown = (cells) => cells.map((cell) => (typeof cell === "number" ? Number(cell.toFixed(4)) : cell)).join("; ");

  function enter(formula, campaign = exampleFor(formula)) {
    const tab = campaign.sheet.addTab("Try");
    tab.edit("A1", formula);
    return tab.values();
  }

  it.each(tableRows("formulas", "Type"))("%s with a %s", (formula, Die, result) => {
    const [campaign, [, who]] = [exampleFor(formula), formula.split('"')];
    (campaign.sheet.tabNames.includes("Members") ? campaign.members : campaign.orgs).fill(who, { Die });
    expect(enter(formula, campaign)).toEqual([[result]]);
  });

  it.each(tableRows("formulas", "Example", "Result"))("%s is %s", (formula, result) => {
    expect(shown(enter(formula).flat())).toBe(result);
  });

  it.each(tableRows("formulas", "Example", "One of its rows"))("%s", (formula, row) => {
    expect(enter(formula).map(shown)).toContain(row);
  });
});

describe("the house rules page", () => {
  const CELLS = { Tier: 2, Detail: "Recon", Amount: 75, Level: 4, Treasury: 100, Recon: -2, Heat: 0 };

  it.each(tableRows("house-rules", "Effect"))("%s gives %s", (effect, result) => {
    expect(houseRule(effect, CELLS).odds(RULE).outcomes[0].effects.join("; ")).toBe(result);
  });

  it.each(tableRows("house-rules", "Needs"))("%s is %s", (Needs, verdict) => {
    const table = houseRule("", CELLS, { Needs });
    expect(table.faults()).toEqual([]);
    expect(attempt(() => table.prepare(RULE)) instanceof Refusal ? "refused" : "allowed").toBe(verdict);
  });

  it.each(tableRows("house-rules", "Dice", "From"))("%s runs from %s to %s", (dice, least, most) => {
    expect(evaluate(parseDice(dice, refuse), bounding(refuse, refuse))).toEqual([Number(least), Number(most)]);
  });

  it("has a Bribe that works", () => {
    const headers = ["Action", "Score", "Success", "Failure", "Natural 1", "Needs", "Asks for"];
    const [cells] = tableRows("house-rules", ...headers);
    const table = hand(
      { Treasury: 200 },
      { actions: [Object.fromEntries(headers.map((header, n) => [header, cells[n]]))] },
    );
    const bribe = (face) => table.roll({ Action: "Bribe", Amount: 75 }, `d20:${face}`);
    expect(bribe(20).moved).toEqual({ Treasury: -75, Secrecy: 1 });
    expect(bribe(1)).toMatchObject({ moved: { Secrecy: -1 }, story: "The official is not for sale." });
  });
});

describe("the Minions page", () => {
  it.each(tableRows("minions", "Tier"))("has tier %s as %s, DC %s", (tier, name, dc) => {
    for (const Tier of [Number.parseInt(tier, 10), name]) {
      expect(hand().odds({ Action: "Might", Tier }).check?.against).toBe(`DC ${dc}`);
    }
  });
});
