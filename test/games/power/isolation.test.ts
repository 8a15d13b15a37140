import { describe, expect, it } from "vitest";
import { power } from "../../../src/games/power/game.ts";
import { address } from "../../../src/tables/address.ts";
import { LOST } from "../../../src/tables/field.ts";
import { both } from "../../support/campaign.ts";
import { rolled } from "../../support/result.ts";
import { TestTable } from "../../support/table.ts";

const RATED = { Organization: "Lotus", Power: 12, "Skill rating": 12, "Attribute rating": 6 };
const CRANE = { Organization: "Crane" };
const KITES = { Organization: "Kite", Role: "Leader", Partnership: "Kites" };
/** Everyone's dice are typed, so that one row's fault cannot shift another's. */
const MEMBERS = [
  { Name: "Mei", Action: "Advance", Die: 3 },
  { Name: "Fox", Action: "Attack", Detail: "Owl", Die: 2 },
  { Name: "Gao", ...CRANE, Role: "Leader", Power: 14, Action: "Advance", Die: -9 },
  { Name: "Wren", ...CRANE, Serves: "Gao", Action: "Help", Die: 1 },
  { Name: "Bo", ...CRANE, Role: "Subordinate" },
  { Name: "Owl", ...CRANE, Action: "Use Power", Amount: 9, Die: 0 },
  { Name: "Red", ...KITES, Die: 4 },
  { Name: "Black", ...KITES, Die: -2 },
  { Name: "Eel", Organization: "Reed", Action: "Attack", Detail: "Lotus", Die: 9 },
  { Name: "Newt", Organization: "Reed", Action: "Rift", Detail: "Pond", Amount: 2 },
];
const ORGANIZATIONS = [
  { Name: "Lotus", "Final Power": 18, "Attribute rating": 7, Involved: true },
  { Name: "Crane", "Gained boon": true },
  { Name: "Kite", "Adventure failed": true },
  { Name: "Reed", "Final Power": 20, "Attribute rating": 5 },
];

/** Whose rolls are aimed at each row: its members, partners, master, attackers, those whom it leads, and their targets. */
const AIMED_AT = {
  Mei: [],
  Fox: ["Owl"],
  Gao: ["Wren", "Bo", "Owl", "Fox"],
  Wren: ["Gao"],
  Bo: [],
  Owl: ["Fox"],
  Red: ["Black"],
  Black: ["Red"],
  Eel: [],
  Newt: [],
  Lotus: ["Mei", "Fox", "Owl", "Eel"],
  Crane: ["Gao", "Wren", "Bo", "Owl", "Fox"],
  Kite: ["Red", "Black"],
  Reed: ["Eel", "Newt"],
};

const SPOILT = ["#REF!", LOST, { date: "2025-06-01T00:00:00.000Z" }];

function endOfAdventure(change = (rows) => rows) {
  const members = change(MEMBERS).map((row) => ({ ...RATED, ...row }));
  const table = new TestTable(power, { Members: members, "Power Organizations": change(ORGANIZATIONS) });
  const lines = table.endTurn(() => 1);
  const rolls = table.entries.filter(({ kind }) => kind === "roll");
  const doneBy = (name: string) => [
    ...lines.filter((line) => line.startsWith(`${name}: `)),
    ...rolls.filter(({ who }) => who[0].name.startsWith(`${name} (`)).map(({ outcome, check }) => [outcome, check]),
  ];
  return { table, lines, doneBy };
}

const whole = endOfAdventure();
const bystandersOf = (name: string) =>
  MEMBERS.map(({ Name }) => Name).filter((other) => other !== name && !AIMED_AT[name].includes(other));
const othersDoings = (name: string, { doneBy }) => bystandersOf(name).map((other) => [other, doneBy(other)]);
const situationsLeft = ({ table }) =>
  table.draft
    .table("Power Organizations")
    .rows.filter((row) => row.table.columns().some((column) => row.value(column) === true));

it("has an adventure in which every order rolls", () => {
  expect(whole.lines.join(", ")).toBe(
    "Mei: Advance, Fox: Attack, Gao: Advance, Owl: Use Power, Red: Advance, Black: Advance, Eel: Attack, Newt: Rift",
  );
});

describe.each(Object.keys(AIMED_AT))("the row of %s", (name) => {
  it("can be deleted, and only those aimed at it are stopped, by a cell that names it", () => {
    const after = endOfAdventure((rows) => rows.filter(({ Name }) => Name !== name));
    expect([othersDoings(name, after), situationsLeft(after)]).toEqual([othersDoings(name, whole), []]);
    for (const line of after.lines.filter((each) => each.includes("!")))
      expect(line).toMatch(new RegExp(`^\\w+: Members![A-Z]\\d+ holds "${name}"`));
  });

  it("can be spoiled in any cell, and only those aimed at it are stopped, by that cell", () => {
    const { table, index } = whole.table.row(name);
    const columns = table.columns().filter((each) => !["Name", "ID"].includes(each));
    for (const [n, column] of columns.entries()) {
      const value = SPOILT[(n + index) % SPOILT.length];
      const after = endOfAdventure((rows) =>
        rows.map((row) => (row.Name === name ? { ...row, [column]: value } : row)),
      );
      const where = address(table.tab, index, table.indexOf(column));
      const blamingOthers = after.lines.filter((line) => line.includes("!") && !line.includes(`${where} `));
      expect([othersDoings(name, after), situationsLeft(after), blamingOthers], column).toEqual([
        othersDoings(name, whole),
        [],
        [],
      ]);
    }
  });
});

describe("a subordinate's row never stops their master", () => {
  const HELP = { Action: "Help" };
  it.each([
    ["a merged Power", ({ tab }) => [tab.edit("H4", "", { event: "drop" }), tab.merge("G4:H4")]],
    [
      "a merged Serves",
      (members) => [members.fill("Wren", { Serves: "", Role: "Subordinate" }), members.tab.merge("K4:L4")],
    ],
    ["a Power from a formula that gives text", (members) => members.fill("Wren", { Power: "=A3" })],
    ["Help with a Die from a formula", (members) => members.fill("Wren", { ...HELP, Die: "=H2" })],
    ["Help with a merged Result", (members) => [members.fill("Wren", HELP), members.tab.merge("F4:G4")]],
  ])("with %s", (_, spoil) => {
    const { members } = both();
    spoil(members);
    expect(members.roll("Gao", { Action: "Advance", Die: -20 })).toMatch(rolled("Setback"));
  });
});
