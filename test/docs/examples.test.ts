import { describe, expect, it } from "vitest";
import { differencesOf } from "../../src/forecast/differences.ts";
import { minions } from "../../src/games/minions/game.ts";
import { forecastOf, partyIn } from "../forecast/ahead.ts";
import { Campaign } from "../support/campaign.ts";
import { afterSetUp } from "../support/games.ts";
import { pageText, tableRows } from "../support/manual.ts";
import { TestSheet } from "../support/sheet.ts";
import { hand } from "../support/table.ts";
import { asInSidebar } from "../support/tracker.ts";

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

it("the Look ahead page has the example's What if", () => {
  const example = { ...asInSidebar(afterSetUp("Load the example campaign")), game: minions };
  const [, label, plan] = /give (.+) the plan `(.+)`/.exec(pageText("look-ahead"));
  const now = forecastOf(example);
  const [{ text, ...first }] = differencesOf(now, forecastOf(example, 4, { whatIf: { label, plan } }), partyIn(now));
  expect(tableRows("look-ahead", "", "As it is")).toEqual([[text, first.now, first.whatIf]]);
});

describe("the house rules page", () => {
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
