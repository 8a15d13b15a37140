import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Campaign, HAND, minions, type Roster } from "../support/campaign.ts";
import { afterSetUp, deleteColumn, killedAt, realCalls, withRivals } from "../support/games.ts";
import { expectLogAndCellsToAgree } from "../support/ledger.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, asInSidebar, openTracker } from "../support/tracker.ts";

/** 1366 pixels, less the row numbers and a scrollbar. */
const ROOM = 1300;
const [MINIONS, RIVALS] = ["Set up Minions rules", "Add rivals and clocks"];
const GROUP = ["Stronger corpses", "Repeat", "DC", "Modifier", "Die"];

function columnsOf({ sheet }: Campaign, { tab, headers }: Roster) {
  const looks = sheet.book.columnLooks(tab.id);
  return headers.flatMap((header, n) =>
    header ? { header, ...looks[n], head: tab.cell([1, n + 1]).format, body: tab.cell([2, n + 1]).format } : [],
  );
}

const headersOf = (columns: { header: string }[]) => columns.map(({ header }) => header);
const hiddenIn = (campaign: Campaign, roster = campaign.orgs) =>
  headersOf(columnsOf(campaign, roster).filter(({ hidden }) => hidden));
const groupedIn = (campaign: Campaign, roster = campaign.orgs) =>
  columnsOf(campaign, roster).flatMap(({ header, depth }) => (depth ? `${header} ${depth}` : []));

describe.each([
  [[MINIONS], "Organizations", "Treasury"],
  [[MINIONS, RIVALS], "Organizations", "Treasury"],
  [["Load the example campaign"], "Organizations", "Treasury"],
  [["Set up Power rules"], "Members", "Fortune"],
  [["2d6 moves", RIVALS], "Organizations", "Debts"],
  [["Dice pools", RIVALS], "Organizations", "Turf"],
  [["Four degrees", RIVALS], "Organizations", "Treasury"],
  [["Opposed d10"], "Organizations", "Location"],
])("after %s, %s", (items, name, last) => {
  const opened = () => {
    const campaign = afterSetUp(...items);
    const columns = columnsOf(campaign, campaign.table(name));
    const end = headersOf(columns).indexOf(last) + 1;
    return { campaign, columns, first: columns.slice(0, end), rest: columns.slice(end) };
  };

  it(`fits the order, Result and every score on the screen, up to ${last}`, () => {
    const { campaign, first, rest } = opened();
    const { layout } = asInSidebar(campaign).draft.table(name);
    const needed = layout.columns.filter(
      ({ header, isScore, clearedWith }) => isScore || clearedWith === "order" || /^(Name|Roll|Result)$/.test(header),
    );
    expect(headersOf(first)).toEqual(expect.arrayContaining(headersOf(needed)));
    expect(first.reduce((sum, { width }) => sum + width, 0)).toBeLessThanOrEqual(ROOM);
    expect(first.find(({ header }) => header === "Result")).toMatchObject({ body: { wrap: true, fontSize: 9 } });
    expect(headersOf(rest.filter(({ body }) => body.wrap === true))).toEqual([]);
  });

  it("ends in one closed group, and then the bookkeeping, clipped", () => {
    const { columns } = opened();
    const marks = columns.map(({ header, depth, hidden, body }) => {
      if (/^(Acted|Triggered|ID)$/.test(header)) return body.wrap === "clip" && !hidden && !depth ? "b" : "?";
      return depth || hidden ? (depth === 1 && hidden ? "g" : "?") : "-";
    });
    expect(marks.join("")).toMatch(/^-+g+b+$/);
    expect(headersOf(columns).at(-1)).toBe("ID");
  });
});

describe("a new campaign", () => {
  it("has the same columns whether its rivals come with it or later", () => {
    const [later, atOnce] = [afterSetUp(MINIONS, RIVALS), afterSetUp("Load the example campaign")].map((campaign) =>
      columnsOf(campaign, campaign.orgs).map(({ header, width, hidden, head }) => [
        header,
        width,
        !hidden,
        head.fontSize,
      ]),
    );
    expect(later).toEqual(atOnce);
  });

  it("keeps a width that the GM chose, and a group that they opened, when rivals are added", () => {
    const campaign = minions(HAND);
    const { orgs, sheet } = campaign;
    sheet.book.setColumnLook(orgs.tab.id, orgs.column("Result"), { width: 500 });
    for (const header of GROUP) sheet.book.setColumnLook(orgs.tab.id, orgs.column(header), { hidden: false });
    sheet.click(RIVALS);
    sheet.click(MINIONS);
    expect([columnsOf(campaign, orgs)[orgs.column("Result") - 1].width, hiddenIn(campaign)]).toEqual([500, []]);
  });

  it("names the closed group's columns on Start", () => {
    expect(afterSetUp(MINIONS).sheet.tab("Start").values().join()).toContain(
      "Stronger corpses, Repeat, DC, Modifier and Die are in a closed group",
    );
  });

  it("has one closed group, wherever set-up was killed once it began to make it", () => {
    const calls = realCalls(new TestSheet().click(MINIONS));
    const start = calls.findIndex(({ name }) => name === "Sheet.getColumnGroupDepth");
    expect(calls[start + 1].name).toBe("Range.shiftColumnGroupDepth");
    for (const { index } of [
      ...calls.slice(start, start + 4),
      ...calls.slice(start).filter((call) => call.roundTrip),
    ]) {
      const campaign = new Campaign(new TestSheet());
      campaign.sheet.click(MINIONS, killedAt(index));
      campaign.sheet.click(MINIONS);
      expect([groupedIn(campaign), hiddenIn(campaign)], `call ${index}`).toEqual([
        GROUP.map((header) => `${header} 1`),
        GROUP,
      ]);
    }
  });

  it.each(["Visibility", "DC", "Acted"])("shows %s when it is restored in or beside the closed group", (header) => {
    const campaign = minions(HAND);
    const { headers } = campaign.orgs;
    deleteColumn(campaign.orgs, header);
    campaign.sheet.click(MINIONS);
    expect([campaign.orgs.headers, hiddenIn(campaign)]).toEqual([headers, GROUP.filter((each) => each !== header)]);
  });

  it("gets a deleted tab back with its widths and its group", () => {
    const campaign = withRivals(HAND);
    const looks = () => columnsOf(campaign, campaign.orgs).map(({ header, width }) => [header, width]);
    const before = looks();
    campaign.orgs.roll(2, { Action: "Lay Low" });
    campaign.orgs.tab.delete();
    campaign.sheet.click(MINIONS);
    expect([looks(), hiddenIn(campaign)]).toEqual([before, GROUP]);
  });

  it("gets no group over a column of the GM's own, when its tab is restored", () => {
    const campaign = minions(HAND);
    const at = campaign.orgs.column("DC");
    campaign.orgs.tab.insertColumns(at);
    campaign.orgs.tab.edit([1, at], "Heat");
    campaign.orgs.roll(2, { Action: "Lay Low", Heat: 2 });
    campaign.orgs.tab.delete();
    campaign.sheet.click(MINIONS);
    expect([campaign.orgs.get(2, "Heat"), hiddenIn(campaign)]).toEqual([2, []]);
  });
});

describe.each([
  [
    "a file from an earlier version",
    () => new Campaign(TestSheet.fromJson(readFileSync(new URL("../fixtures/format-1.json", import.meta.url), "utf8"))),
    "Organizations",
  ],
  [
    "a GM's own table",
    () => {
      const campaign = afterSetUp();
      openTracker(campaign, [
        ["Guild", "Might", "Secrecy", "Reserves", "Recon", "Loyalty", "Gold"],
        ["Wolves", 1, 2, 0, 1, 1, 50],
      ]);
      adopt(campaign);
      return campaign;
    },
    "Tracker",
  ],
])("%s", (_, open, name) => {
  it("keeps its columns' order and widths, and gets no group, through set-up and rivals", () => {
    const campaign = open();
    const roster = campaign.table(name);
    const looks = () => columnsOf(campaign, roster).map(({ header, width, head }) => [header, width, head?.fontSize]);
    const before = looks();
    campaign.sheet.click(MINIONS);
    campaign.sheet.click(RIVALS);
    const after = looks().filter(([header]) => header !== "Target");
    expect(after.slice(0, before.length)).toEqual(before);
    expect(after.slice(before.length).map(([header]) => header)).toEqual([
      "Conditions",
      "Enemies",
      "Plan",
      "Triggered",
    ]);
    expect([groupedIn(campaign, roster), hiddenIn(campaign, roster)]).toEqual([[], []]);
  });

  it("gets no group when its tab is restored", () => {
    const campaign = open();
    campaign.sheet.click(MINIONS);
    const headers = campaign.table(name).headers.filter(Boolean);
    campaign.sheet.tab(name).delete();
    campaign.sheet.click(MINIONS);
    expect([campaign.orgs.headers.filter(Boolean), groupedIn(campaign)]).toEqual([headers, []]);
  });
});

describe.each([
  ["Load the example campaign", "Organizations Start Dashboard Actions Bonuses Events Triggers Clocks Log Settings"],
  ["Load the Power example", "Members Start Dashboard Power Organizations Log Settings"],
])("%s", (item, tabs) => {
  it("gives one game, with no empty tab, and opens on its rows", () => {
    const campaign = new Campaign(new TestSheet());
    const { sheet } = campaign;
    sheet.click(item);
    expect(sheet.tabNames.join(" ")).toBe(tabs);
    expect(sheet.tabNames.filter((name) => campaign.table(name).records.length === 0)).toEqual([]);
    expect(sheet.selections.get("GM").sheet).toBe(sheet.tab(sheet.tabNames[0]).id);
    expect(sheet.tab("Start").values().flat()).toContainEqual(expect.stringMatching(/ example$/));
    expect(campaign.entries.at(-1).turn).toMatch(/ 2$/);
    expectLogAndCellsToAgree(campaign);
  });
});

it.each<[string, (sheet: TestSheet) => unknown]>([
  ["a value", (sheet) => sheet.tab("Sheet1").edit("C40", "Ideas")],
  ["a formula that shows nothing", (sheet) => sheet.tab("Sheet1").edit("C40", '=""')],
  ["a note", (sheet) => sheet.book.setNotes(sheet.tab("Sheet1").area("Z900"), [["Ideas"]])],
  ["a map in colours", (sheet) => sheet.book.setFormat(sheet.tab("Sheet1").area("B2:D4"), { background: "#00ff00" })],
  ["a chart", (sheet) => sheet.book.setLook(0, { floating: ["Chart"] })],
  ["a drawing", (sheet) => sheet.book.setLook(0, { floating: ["Drawing"] })],
  ["an image", (sheet) => sheet.book.setLook(0, { floating: ["Image"] })],
  ["a name of its own", (sheet) => sheet.tab("Sheet1").rename("Ideas")],
])("the example keeps a first tab that has %s, and any other empty tab", (_, use) => {
  const sheet = new TestSheet();
  use(sheet);
  sheet.addTab("Session 1");
  const before = sheet.tabNames;
  sheet.click("Load the Power example");
  expect(sheet.tabNames.slice(-2)).toEqual(before);
});

it("one example is not loaded over the unfinished other", () => {
  const campaign = new Campaign(new TestSheet());
  const calls = realCalls(campaign.clone().sheet.click("Load the example campaign"));
  campaign.sheet.click("Load the example campaign", killedAt(calls[Math.floor(calls.length / 2)].index));
  campaign.sheet.run("loadPowerExample_");
  expect([campaign.alert, campaign.sheet.tabNames.includes("Members")]).toEqual([
    expect.stringContaining("has a campaign already"),
    false,
  ]);
});
