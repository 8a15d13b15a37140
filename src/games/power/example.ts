import type { DashboardBlock, DashboardRange, Example } from "../../engine/game/setup.ts";
import { rowsUnder } from "../../tables/memory.ts";
import { MEMBERS } from "./names.ts";

const ROWS = {
  "Power Organizations": rowsUnder(
    ["Name", "Final Power", "Attribute rating", "Focus", "Goal", "Description", "Visibility"],
    ["Jade Lotus", 18, 7, "Secrets and safe houses", "Own the harbour", "A spy ring run from tea houses.", "Public"],
    [
      "Iron Crane School",
      "",
      "",
      "Swords for hire",
      "Restore the school's name",
      "A fencing school in hard times.",
      "Public",
    ],
    [
      "Twin Kites Freight",
      "",
      "",
      "Boats and warehouses",
      "Reach the southern ports",
      "Two partners, three boats.",
      "Public",
    ],
  ),
  Members: rowsUnder(
    [
      "Name",
      "Organization",
      "Power",
      "Role",
      "Serves",
      "Partnership",
      "Skill",
      "Skill rating",
      "Attribute",
      "Attribute rating",
      "Career",
      "Visibility",
    ],
    ["Mei Lin", "Jade Lotus", 12, "Member", "", "", "Charm", 12, "Reflexes", 6, "Established", "Public"],
    ["Silver Fox", "Jade Lotus", 13, "Member", "", "", "Spot", 13, "Mind", 7, "Established", "Secret"],
    ["Master Gao", "Iron Crane School", 14, "Leader", "", "", "Melee", 14, "Mind", 7, "Established", "Public"],
    [
      "Little Wren",
      "Iron Crane School",
      8,
      "Subordinate",
      "Master Gao",
      "",
      "Melee",
      12,
      "Reflexes",
      8,
      "Young",
      "Public",
    ],
    ["Red Kite", "Twin Kites Freight", 9, "Leader", "", "Kites", "Ride", 11, "Body", 6, "", "Public"],
    ["Black Kite", "Twin Kites Freight", 9, "Leader", "", "Kites", "Ride", 10, "Mind", 7, "", "Public"],
  ),
};

const TOUR = [
  "The Power example",
  "Two adventures have been played, and the Log has every roll. Mei Lin and Silver Fox are spies, Master Gao leads a school, and the two Kites are partners.",
  "In Members, choose Advance for anyone and tick Roll. Then choose Guildsheet > End the adventure. Undo last roll takes it back.",
  "Guildsheet > Open sidebar shows the odds of every action, and Dashboard those of a plain Advance.",
];

const ORDER = ["Name", "Action", "Detail", "Amount"];

const FIRST_ADVENTURES = [
  rowsUnder(ORDER, ["Mei Lin", "Advance"], ["Master Gao", "Advance"], ["Red Kite", "Advance"]),
  rowsUnder(
    ORDER,
    ["Mei Lin", "Use Power", "a boat with no lights", 12],
    ["Silver Fox", "Advance"],
    ["Master Gao", "Advance"],
    ["Black Kite", "Advance"],
  ),
];

function dashboard(range: DashboardRange): DashboardBlock[] {
  const line = (n: number): string[] => {
    const [name, skill, attribute, power] = ["Name", "Skill rating", "Attribute rating", "Power"].map((column) =>
      range(MEMBERS, column, n),
    );
    return [
      `=${name}`,
      `=ORG_ADVANCE_ODDS(${skill}; ${attribute}; ${power})`,
      "",
      "",
      `=ORG_CLASS(${power})`,
      `=ORG_CLOUT(${power})`,
    ];
  };
  return [
    {
      title: "Members: one plain Advance",
      widths: [130, 80, 80, 90, 110, 70],
      percentages: [1, 2],
      cells: () => [["Name", "Success", "Setback", "Expected", "Class", "Clout"], ...[0, 1, 2, 3, 4, 5].map(line)],
    },
  ];
}

export function powerExample(): Example {
  return { tour: TOUR, rows: ROWS, turns: FIRST_ADVENTURES, dashboard };
}
