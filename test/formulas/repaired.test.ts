import { describe, expect, it } from "vitest";
import { type Campaign, HAND } from "../support/campaign.ts";
import { afterSetUp, calculate, deleteColumn, retypeHeader } from "../support/games.ts";
import { adopt, openTracker } from "../support/tracker.ts";

const FORMULAS = [
  "=ORG_ODDS(3, 2)",
  '=ORG_OVERVIEW("turn")',
  `=ORG_LAST(Log!A:J, "${HAND.Name}", "action")`,
  `=ORG_OPTIONS(Organizations!A:Z, Actions!A:J, "${HAND.Name}")`,
];

const example = afterSetUp("Load the example campaign", "Edit the game");
for (const [n, formula] of FORMULAS.entries()) example.sheet.addTab(`Try ${n}`).edit("A1", formula);

const shown = ({ sheet }: Campaign) =>
  FORMULAS.map((_, n) => sheet.tab(`Try ${n}`)).map((tab) =>
    tab.cell("A1").error ? [[tab.cell("A1").error]] : tab.values(),
  );
const errorsOnDashboard = ({ sheet }: Campaign) =>
  sheet
    .tab("Dashboard")
    .values()
    .flat()
    .filter((cell) => /^#/.test(String(cell)));

describe("formulas answer again after set-up repairs", () => {
  it.each([
    ["the roster's header row", ({ orgs }) => orgs.tab.deleteRows(1)],
    ["the roster", ({ orgs }) => orgs.tab.delete()],
    ["Settings", ({ settings }) => settings.tab.delete()],
    ["the Log", ({ log }) => log.tab.delete()],
    ["a retyped header", ({ orgs }) => retypeHeader(orgs, "Secrecy", "Sneakiness")],
  ])("%s", (_, spoil) => {
    const campaign = example.clone();
    spoil(campaign);
    shown(campaign);
    errorsOnDashboard(campaign);
    campaign.confirm("Set up Minions rules");
    const now = shown(campaign);
    expect(now).toEqual(FORMULAS.map((formula) => calculate(campaign, formula)));
    expect([now[0], now[1][0][0], now[3][0][0], errorsOnDashboard(campaign)]).toEqual([[[0.6]], "Name", "Action", []]);
  });
});

it.each([
  [
    "a deleted score's header is typed back",
    ({ orgs }) => {
      deleteColumn(orgs, "Might");
      orgs.tab.edit([1, orgs.tab.info.columns + 1], "Might");
    },
  ],
  [
    "the header row is pasted back",
    ({ orgs }) => {
      const headers = orgs.tab.values("1:1");
      orgs.tab.deleteRows(1);
      orgs.tab.insertRows(1);
      orgs.tab.paste("A1", headers);
    },
  ],
])("formulas answer again, with no set-up, when %s", (_, mend) => {
  const campaign = example.clone();
  mend(campaign);
  expect([shown(campaign), errorsOnDashboard(campaign)]).toEqual([shown(example), []]);
});

it("formulas read a tab that is adopted in place of the roster", () => {
  const campaign = example.clone();
  openTracker(campaign, [
    ["Guild", "Might", "Secrecy", "Recon", "Reserves", "Loyalty", "Level"],
    ["Wolves", 1, 2, 3, 0, 0, 1],
  ]);
  adopt(campaign);
  const [, overview] = shown(campaign);
  expect([overview[1][0], errorsOnDashboard(campaign)]).toEqual(["Wolves", []]);
  expect(campaign.sheet.tab("Try 3").formula("A1")).toMatch(/^=ORG_OPTIONS\(Tracker!A:\w+, Actions!A:J, /);
});

it("ORG_HISTORY answers to both names of a score that has been renamed", () => {
  const campaign = afterSetUp("2d6 moves");
  const name = campaign.orgs.get(2, "Name");
  campaign.ask({ type: "adjust", row: campaign.ref("Organizations", name), column: "Force", by: 1, reason: "drill" });
  const notes = campaign.sheet.tab("Notes");
  notes.edit("A1", `=ORG_HISTORY(Log!A:J, "${name}", "Force")`);
  const [, first] = notes.values();
  campaign.table("Scores").type("Force", "Score", "Steel");
  expect(notes.values().slice(0, 2)).toEqual([["Entry", "Steel"], first]);
  expect([first?.[0], calculate(campaign, `=ORG_HISTORY(Log!A:J, "${name}", "Steel")`)]).toEqual([1, notes.values()]);
});
