import { LIMITS } from "../../common/limits.ts";
import type { Cells } from "../../tables/cell.ts";
import {
  ACTED_COLUMN,
  type Column,
  ID_COLUMN,
  type Layout,
  nameColumn,
  orderColumn,
  RESULT_COLUMN,
  ROLL_COLUMN,
  VISIBILITY_COLUMN,
} from "../../tables/layout.ts";
import { type Manifest, manifestKey } from "../../tables/manifest.ts";
import { settingRow } from "../../tables/settings.ts";
import { ADVENTURE, CAREERS, MEMBERS, NEXT_CHECK, ORGANIZATIONS, POWER_ACTIONS, ROLES } from "./names.ts";
import { SITUATIONS } from "./situations.ts";
import { ATTRIBUTES, SKILLS } from "./typical.ts";

const COLOUR = "#1d5c63";

function rating(header: string, note: string, aliases: string[] = []): Column {
  return { header, note, aliases, width: 74, kind: "number", watched: true, isScore: true };
}

const ORGANIZATIONS_LAYOUT: Layout = {
  name: "Power Organizations",
  noun: "organization",
  colour: COLOUR,
  key: "Name",
  roster: true,
  maxRows: LIMITS.rosterRows,
  columns: [
    nameColumn("Type a name on an empty row, then give it members in the Members tab.", [
      "Organization",
      "Organisation",
    ]),
    {
      ...rating(
        "Final Power",
        "The Power of the whole. With a leader in Members it follows theirs; otherwise type it.",
      ),
      derived: true,
    },
    rating("Attribute rating", "Resists attacks while the organization has no leader in Members."),
    ...SITUATIONS.map(({ column, value, about }): Column => {
      const note = `${about}: ${value > 0 ? "+" : ""}${value} to advance. Only the first ticked box in a row counts.`;
      return { header: column, note, width: 80, kind: "tick", watched: true };
    }),
    {
      header: "Penalty",
      note: "Taken off the leader's next advancement roll, or the next member's.",
      unaudited: true,
      watched: true,
      width: 66,
      kind: "number",
    },
    { header: "Nudges", note: "How many times members have nudged it.", width: 66, kind: "number" },
    { header: "Focus", note: "What it can do for its members.", width: 200, kind: "prose", optional: true },
    { header: "Goal", note: "What it wants.", width: 200, kind: "prose", optional: true },
    {
      header: "Description",
      note: "What it does, how and why.",
      width: 360,
      kind: "prose",
      overflow: "clip",
      optional: true,
    },
    VISIBILITY_COLUMN,
    ID_COLUMN,
  ],
  rows: [
    {
      ...{ Name: "Jade Lotus", "Final Power": 18, "Attribute rating": 7 },
      ...{ Focus: "Secrets and safe houses", Goal: "Own the harbour", Description: "A spy ring run from tea houses." },
    },
  ],
};

const MEMBERS_LAYOUT: Layout = {
  name: "Members",
  noun: "member",
  colour: COLOUR,
  key: "Name",
  qualifier: "Organization",
  belongsTo: { column: "Organization", table: ORGANIZATIONS },
  roster: true,
  maxRows: LIMITS.rosterRows,
  columns: [
    nameColumn("A character. One who is in several organizations has a row for each.", [
      ...["Member", "Members", "Character", "Character name", "PC", "Hero"],
    ]),
    {
      header: "Organization",
      note: "From the Power Organizations tab.",
      width: 140,
      overflow: "wrap",
      aliases: ["Organisation", "Org", "Faction", "Guild", "Group"],
      names: [ORGANIZATIONS],
      dropdown: true,
      watched: true,
    },
    orderColumn("Action", "What they do next. End the adventure rolls any order still waiting.", 115, {
      choices: POWER_ACTIONS,
      clearedWith: "order",
      watched: true,
    }),
    orderColumn("Detail", "A target, a splinter's name, or what a nudge or a use of Power is for.", 110, {
      overflow: "clip",
      clearedWith: "order",
      names: [MEMBERS, ORGANIZATIONS],
    }),
    orderColumn("Amount", "The difficulty for Use Power, or the nudges that a Rift stands in for.", 66, {
      clearedWith: "order",
      kind: "number",
    }),
    ROLL_COLUMN,
    RESULT_COLUMN,
    {
      ...rating("Power", "Blank starts from the Career. For a subordinate, their rank.", ["Rank"]),
      derived: true,
      width: 58,
    },
    {
      header: "Clout",
      note: "How many people they sway. Filled in for you.",
      width: 70,
      kind: "number",
      role: "output",
      watched: true,
    },
    { header: "Class", note: "Their place in society. Filled in for you.", width: 95, role: "output", watched: true },
    {
      header: "Role",
      note: "Blank is Member, or Subordinate if Serves is filled in.",
      width: 110,
      choices: ROLES,
      watched: true,
    },
    {
      header: "Serves",
      note: "For a subordinate: the member they serve. Blank: the leader.",
      width: 110,
      names: [MEMBERS],
      watched: true,
    },
    {
      header: "Partnership",
      note: "Members of one organization with the same word here share one Power.",
      width: 95,
      watched: true,
    },
    { header: "Skill", note: "The skill they advance by. Any is allowed.", width: 95, choices: SKILLS, optional: true },
    rating("Skill rating", "Rolled against their Power.", ["Skill value", "Skill score"]),
    {
      header: "Attribute",
      note: "The attribute they rely on. Any is allowed.",
      width: 95,
      choices: ATTRIBUTES,
      optional: true,
    },
    rating("Attribute rating", "A miss by this much is a Setback.", ["Attribute value", "Attribute score"]),
    {
      header: "Career",
      note: "Starting Power: Young is the attribute, Established the skill, Apex both.",
      width: 110,
      choices: CAREERS,
      watched: true,
    },
    orderColumn("Fortune", "Tick to spend a Fortune point on the next roll: one more open-ended d6.", 66, {
      clearedWith: "roll, not undone",
      prompt: "Spend a Fortune point",
      kind: "tick",
    }),
    orderColumn(
      "Modifier",
      "The GM's modifier for the next roll. One below 0 for an Advance moves to Next check.",
      68,
      { kind: "number", clearedWith: "roll", watched: true },
    ),
    {
      header: "Penalty",
      note: "Taken off their next advancement roll, as after frivolous spending.",
      unaudited: true,
      watched: true,
      width: 66,
      kind: "number",
    },
    orderColumn("Die", "The whole dice result rolled at the table, Fortune included.", 46, {
      kind: "number",
      clearedWith: "roll, not undone",
    }),
    VISIBILITY_COLUMN,
    {
      header: NEXT_CHECK,
      note: "What their next advancement roll takes, and whether it is compulsory. Filled in for you. Only the GM can clear it.",
      width: 380,
      kind: "prose",
      overflow: "clip",
      role: "output",
      minor: true,
      watched: true,
    },
    { ...ACTED_COLUMN, width: 170, watched: true },
    ID_COLUMN,
  ],
  firstScreen: {
    first: [
      ...["Name", "Organization", "Action", "Detail", "Amount", "Roll", "Result", "Power", "Clout"],
      ...["Skill rating", "Attribute rating", "Fortune", "Career", "Class", "Role", "Serves", NEXT_CHECK],
    ],
    seldomUsed: ["Modifier", "Die"],
    widths: {
      ...{ Name: 120, Organization: 130, Action: 105, Detail: 100, Amount: 52, Roll: 32, Result: 380 },
      ...{ Power: 46, Clout: 60, "Skill rating": 46, "Attribute rating": 58, Fortune: 52, Career: 100 },
    },
  },
  rows: [
    {
      ...{ Name: "Mei Lin", Organization: "Jade Lotus", Action: "Advance", Role: "Member", Career: "Established" },
      ...{ Skill: "Charm", "Skill rating": 12, Attribute: "Reflexes", "Attribute rating": 6 },
    },
  ],
};

/** For a campaign that has yet to gain the Next check column. */
const EARLIER_MEMBERS_LAYOUT: Layout = {
  ...MEMBERS_LAYOUT,
  columns: MEMBERS_LAYOUT.columns.filter(({ header }) => header !== NEXT_CHECK),
};

export function layouts({ columns }: Manifest): Layout[] {
  return [ORGANIZATIONS_LAYOUT, columns.includes(manifestKey(NEXT_CHECK)) ? MEMBERS_LAYOUT : EARLIER_MEMBERS_LAYOUT];
}

export function settings(): Cells[] {
  return [settingRow(ADVENTURE, 1, "The current turn of the Power rules. End the adventure moves it on.")];
}
