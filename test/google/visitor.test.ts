// A visitor to the web app runs as the owner, and can call every top-level function whose name does not end in `_`.

import { readFileSync } from "node:fs";
import vm from "node:vm";
import { parse } from "acorn";
import { describe, expect, it } from "vitest";
import { isCallable } from "../../local/google/plain.ts";
import { BUILT_SCRIPT } from "../../local/paths.ts";
import { once } from "../../src/common/lists.ts";
import { ADDRESS_PROPERTY } from "../../src/store/properties.ts";
import { SECRET_PROPERTY } from "../../src/store/secret.ts";
import { type Campaign, HAND, MEI, minions, PLAYER } from "../support/campaign.ts";
import { afterSetUp } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { openTracker } from "../support/tracker.ts";

const code = readFileSync(BUILT_SCRIPT, "utf8");
const PUBLIC = parse(code, { ecmaVersion: 2019 })
  .body.flatMap((node) => (node.type === "FunctionDeclaration" ? [node.id.name] : []))
  .filter(isCallable);

/** Names that are right for the first campaign, and wrong for the second. */
const [OPEN, HIDDEN, MEMBER] = ["The Black Hand", "Moth Cult", "Mei Lin"];
const ROW = { table: "Organizations", name: HIDDEN, id: "" };
const LOG = [["#", "When", "Turn", "Who", "Action", "Outcome", "Dice", "Changes", "Story", "Record"]];
const COMMANDS = [
  { type: "open" },
  { type: "poll", count: 0 },
  { type: "earlier", before: 9 },
  { type: "wake" },
  { type: "playersView" },
  { type: "roll", id: "a", row: ROW, order: { Action: "Lay Low" } },
  { type: "undo", id: "b", entry: 1 },
  { type: "setUp", ruleset: "Minions" },
  { type: "pages" },
  { type: "makeLink", row: ROW },
];
const WRONG_SECRETS = [undefined, null, "", "undefined", "a guess", true, {}, []];
const WRONG_KEYS = [...WRONG_SECRETS, "0".repeat(32), "__proto__", "k".repeat(100_000)];
const PAGE_COMMANDS = [
  { type: "open" },
  { type: "test" },
  { type: "order", id: "c", turn: 1, row: OPEN, order: { action: "Lay Low" } },
];

/** Plausible argument lists for each public function. Each is also called with none, and with null. */
const CALLS: Record<string, unknown[][]> = {
  onOpen: [[{ authMode: "FULL", source: {} }]],
  onEdit: [
    [{ range: { rowStart: 2, rowEnd: 2, columnStart: 6, columnEnd: 6 }, value: "TRUE", oldValue: "FALSE" }],
    [{ range: "Organizations!F2", value: "TRUE" }],
    [{ range: { getSheet: "Organizations", getRow: 2, getColumn: 6 } }],
  ],
  sidebarRequest: COMMANDS.flatMap((command) => WRONG_SECRETS.map((secret) => [{ secret, command }])),
  doGet: [[{ parameter: {} }], ...WRONG_KEYS.map((key) => [{ parameter: { key } }])],
  pageRequest: WRONG_KEYS.flatMap((key) => PAGE_COMMANDS.map((command) => [{ key, command }])),
  ORG_ACTION: [
    [HIDDEN, "Lay Low"],
    ["Moth Cul", "Lay Low"],
    [OPEN, "Raid", 2, HIDDEN],
    [MEMBER, "Advance"],
  ],
  ORG_ODDS: [
    [3, 2],
    [0, "Difficult", "", true],
  ],
  ORG_OPTIONS: [
    ["", "", HIDDEN],
    ["", "", "Moth Cul"],
  ],
  ORG_LAST: [
    [LOG, HIDDEN, "outcome"],
    [LOG, MEMBER, "Power"],
  ],
  ORG_HISTORY: [[LOG, HIDDEN, "Treasury"]],
  ORG_OVERVIEW: [["turn"], ["clocks"]],
  ORG_FORECAST: [[HIDDEN, "Treasury", 1]],
  ORG_ROLL: [["1d20", HIDDEN]],
  ORG_CHANCE: [["2d6", 7]],
  ORG_CLOUT: [[13]],
  ORG_CLASS: [[13]],
  ORG_ADVANCE_ODDS: [[12, 6, 12]],
};

function setProperty({ book }: TestSheet, name: string, value?: string) {
  const { [name]: _, ...others } = book.facts().scriptProperties ?? {};
  book.setFacts({ scriptProperties: value === undefined ? others : { ...others, [name]: value } });
}

const givePages = (sheet: TestSheet) => setProperty(sheet, ADDRESS_PROPERTY, "https://example.invalid/exec");
const secretIn = (html = "") => /<body [^>]*data-secret="([^"]+)"/.exec(html)?.[1];

function campaignOf([open, hidden, member, society, clock, tab]: string[], n: number): Campaign {
  const setUp = ["Set up Minions rules", "Set up Power rules", "Add rivals and clocks", "Edit the game"];
  const campaign = afterSetUp(...setUp).clone({ seed: n });
  const { sheet, orgs, members, powerOrgs } = campaign;
  for (const table of [orgs, members, powerOrgs]) table.tab.deleteRows(2);
  orgs.add(
    { Name: open, Might: n, Secrecy: -n, Level: 4 + n, Treasury: 100 * n, Visibility: "Public" },
    { Name: hidden, Might: 2 * n, Level: n, Treasury: 77 * n, Visibility: "Secret", Plan: "Fortify", Enemies: open },
  );
  powerOrgs.add({ Name: society, "Final Power": 16 + n, "Attribute rating": 5 + n });
  members.add({ ...MEI, Name: member, Organization: society, Power: 10 + n, Visibility: "Secret" });
  campaign.table("Clocks").add({ Clock: clock, Owner: hidden, Size: 4 * n });
  campaign.settings.type("Tier DCs", "Value", `${5 + n}, ${8 + n}, ${11 + n}`);
  for (let roll = 0; roll < n; roll++) expect(orgs.roll(hidden, { Action: "Lay Low" })).toContain("#");
  orgs.fill(open, { Action: "Guard Duty", Roll: true });
  sheet.book.insertSheet(tab, 0);
  // Work that is waiting for onOpen.
  sheet.tab("Notes").edit("B2", '=ORG_OVERVIEW("turn")', { event: "drop" });
  setProperty(sheet, SECRET_PROPERTY);
  sheet.click("Open sidebar");
  return campaign;
}

const campaigns = once(() => [
  campaignOf([OPEN, HIDDEN, MEMBER, "Jade Lotus", "Poison the king", "Front"], 1),
  campaignOf(["Lamplighters", "Red Wasps", "Gao", "Iron Crane", "Burn the fleet", "Cover"], 2),
]);

/** Puts a formula in A1 of the first tab, with every range that it could need. */
function inA1(sheet: TestSheet, name: string) {
  const [first, ...others] = sheet.tabNames;
  sheet.tab(first).edit("A1", `=${name}(${others.map((tab) => `'${tab}'!A:AZ`)})`, { event: "drop" });
}

const SCENES: Record<string, (sheet: TestSheet, name: string) => void> = {
  "with pages given": givePages,
  "with pages given, and its own formula in A1": (sheet, name) => {
    inA1(sheet, name);
    givePages(sheet);
  },
  "before the address is known": () => {},
  "before the address is known, with another formula in A1": (sheet) => inA1(sheet, "SUM"),
  "before any secret is issued": (sheet) => setProperty(sheet, SECRET_PROPERTY),
};

/** Everything that a call could change: cells, names, protections, properties, and what the GM sees. */
function stateOf(sheet: TestSheet) {
  const { toasts, alerts, dialogs, sidebar, menu, selections } = sheet;
  return [sheet.toJson(), JSON.stringify({ toasts, alerts, dialogs, sidebar, menu, selections: [...selections] })];
}

describe("the public functions", () => {
  it("all have arguments listed here", () => {
    expect(PUBLIC.toSorted()).toEqual(Object.keys(CALLS).toSorted());
  });

  it("are the only public members of the bundle's global too", () => {
    const members = Object.keys(vm.runInNewContext(`${code}; Guildsheet_`));
    expect(members.filter(isCallable).toSorted()).toEqual(PUBLIC.toSorted());
  });
});

describe.each(Object.entries(SCENES))("a visitor, %s,", (_, prepare) => {
  it.each(PUBLIC)("learns nothing and changes nothing by %s", (name) => {
    const [first, second] = campaigns().map((campaign) => {
      const sheet = campaign.sheet.clone();
      prepare(sheet, name);
      const before = stateOf(sheet);
      const runs = [[], [null], ...CALLS[name]].map((args) => sheet.callAsVisitor(name, args, { mayFail: true }));
      const after = stateOf(sheet);
      expect([after[0] === before[0], after[1]]).toEqual([true, before[1]]);
      expect(runs.filter(({ stopped }) => stopped)).toEqual([]);
      // The calls are compared too, since a visitor can time them.
      return runs.map(({ value, error, calls }) => ({ value, error, calls: calls.map((call) => call.name) }));
    });
    expect(first).toEqual(second);
  });
});

it.each(["onOpen", "onEdit", "sidebarRequest", "pageRequest"])(
  "%s does not touch the file for a visitor, or fail",
  (name) => {
    const { sheet } = campaigns()[0].clone();
    const calls = CALLS[name].flatMap((args) => sheet.callAsVisitor(name, args).calls);
    expect(calls.filter((call) => call.kind !== "property" && call.name !== "SpreadsheetApp.getUi")).toEqual([]);
  },
);

describe("the secret", () => {
  const open = (sheet: TestSheet, secret: unknown) =>
    sheet.call("sidebarRequest", [{ secret, command: { type: "open" } }]).value;

  it("is made when a page is first shown, and is the same for every page and editor", () => {
    const campaign = minions(HAND);
    const { sheet } = campaign;
    setProperty(sheet, SECRET_PROPERTY);
    sheet.open();
    expect(sheet.book.facts().scriptProperties).toEqual({});
    sheet.click("Open sidebar", { user: PLAYER });
    const secret = secretIn(sheet.sidebar?.html);
    openTracker(campaign, [
      ["Name", "Might", "Secrecy"],
      ["Owls", 1, 2],
    ]);
    sheet.click("Use this tab as organizations");
    expect(secret).toMatch(/^[\da-f-]{36}$/);
    expect(secretIn(sheet.dialogs[0].html)).toBe(secret);
    expect(open(sheet, secret)).toHaveProperty("news");
  });

  it("gets one refusal whether it is wrong, missing or not yet issued", () => {
    const [issued, unissued] = [new TestSheet(), new TestSheet()];
    issued.click("Open sidebar");
    const replies = [issued, unissued].flatMap((sheet) => WRONG_SECRETS.map((secret) => open(sheet, secret)));
    expect(replies).toEqual(replies.map(() => replies[0]));
    expect(replies[0]).toEqual({ refusal: expect.stringContaining("open it again from the Guildsheet menu") });
  });
});

describe("a formula that reads the file", () => {
  const MOVE = expect.stringContaining("move it to another cell");

  it.each([
    "=ORG_ODDS(3, 2)",
    '=ORG_OVERVIEW("turn")',
    `=ORG_OPTIONS("", "", "${HAND.Name}")`,
    `=ORG_LAST(Log!A:J, "${HAND.Name}", "outcome")`,
    `=ORG_HISTORY(Log!A:J, "${HAND.Name}", "Treasury")`,
  ])("must leave A1 once pages are given: %s", (formula) => {
    const { sheet } = minions(HAND);
    givePages(sheet);
    const errors = ["A1", "A2", "B1"].map((cell) => {
      const tab = sheet.addTab(`In ${cell}`);
      tab.edit(cell, formula);
      return tab.cell(cell).error;
    });
    expect(errors).toEqual([MOVE, undefined, undefined]);
  });

  it("ORG_ACTION says so in A1 at once, and rolls nothing", () => {
    const campaign = minions(HAND);
    const { sheet } = campaign;
    const [notes, start] = [sheet.tab("Notes"), sheet.now];
    givePages(sheet);
    for (const cell of ["A1", "A2"]) notes.edit(cell, `=ORG_ACTION("${HAND.Name}", "Lay Low")`);
    expect(notes.values("A1:A2").flat()).toEqual([MOVE, expect.stringContaining("#1")]);
    expect([campaign.entries.length, sheet.now]).toEqual([1, start]);
  });

  it("reads the properties only in A1", () => {
    const { sheet } = minions(HAND);
    const reads = ["A1", "A2"].map((a1) =>
      sheet
        .formula("ORG_ODDS", [3, 2], { cell: sheet.tab("Notes").area(a1) })
        .calls.some(({ kind }) => kind === "property"),
    );
    expect(reads).toEqual([true, false]);
  });

  it.each([
    ["ORG_ODDS", "=MY_ODDS(3)", true],
    ["ORG_ODDS", "", false],
    ["ORG_ODDS", '="ORG_ODDS(3, 2)"', false],
    ["ORG_ODDS", '=ORG_ROLL("d6", 1)', false],
    ["ORG_ACTION", "=MY_ACTION(3)", false],
  ])("%s, when the active cell holds %j, answers: %s", (name, formula, answers) => {
    const { sheet } = minions(HAND);
    sheet.tab("Notes").edit("B2", formula, { event: "drop" });
    sheet.tab("Notes").select("B2");
    const { value, error } = sheet.run(name, [3, 2], { mayFail: true });
    expect(error ?? value).toEqual(answers ? 0.6 : expect.stringContaining("works only in a cell"));
  });
});
