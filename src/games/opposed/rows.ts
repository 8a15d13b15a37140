import { rowsUnder } from "../../tables/memory.ts";

const FACTION =
  "Grow; Rebuild if HP at most 4; Buy if count of assets below 3 and Credits above 5; Embezzle on anyone with the highest Credits";
const TROOPS =
  "Repair if HP below Max HP/2; Strike the Heart on anyone with the lowest HP or Assault on anyone with the lowest HP; Move";
const AGENTS = "Subvert on anyone with the best chance; Move or nothing";
const TRADERS = "Undercut on anyone with the best chance; Move or nothing";

export const PLANS = [FACTION, TROOPS, AGENTS, TRADERS];

export const TEMPLATES = rowsUnder(
  ["Template", "Cost", "Rank", "Kind", "HP", "Max HP", "Damage", "Counter", "Upkeep", "Plan"],
  ["Militia", 3, 0, "Troops", 4, 4, "1d4", 1, 1, TROOPS],
  ["Marines", 5, 3, "Troops", 6, 6, "1d6+1", "1d4", 1, TROOPS],
  ["Frigates", 8, 5, "Troops", 9, 9, "2d4+1", "1d4", 2, TROOPS],
  ["Dreadnought", 12, 7, "Troops", 14, 14, "2d6+2", "1d6", 3, TROOPS],
  ["Informers", 3, 0, "Agents", 3, 3, "1d4", 1, 1, AGENTS],
  ["Saboteurs", 6, 4, "Agents", 5, 5, "2d4", 1, 1, AGENTS],
  ["Smugglers", 4, 0, "Traders", 4, 4, "1d4", 1, 1, TRADERS],
  ["Bankers", 7, 5, "Traders", 7, 7, "1d6+1", "1d4", 1, TRADERS],
);

export const TRIGGERS = rowsUnder(
  ["Trigger", "Who", "When", "Do"],
  ["Income", "Owner is blank", "Start of every turn", "Credits +2+Trade/2 rounded up"],
  [
    "Upkeep",
    "Owner is blank",
    "Every turn",
    `if Credits at least sum of assets' Upkeep then Credits -sum of assets' Upkeep else (Each asset's HP -1; "Its people go unpaid")`,
  ],
  [
    "Riches",
    'Goal is "Riches"',
    "Credits at least 10",
    'Credits -4; Renown +1; "{Name} gives a great feast"; Set Goal to "War" or "Host"',
  ],
  [
    "War",
    'Goal is "War"',
    "Kills at least 1",
    'Set Kills to 0; Renown +1; "{Name} holds a triumph"; Set Goal to "Riches" or "Host"',
  ],
  [
    "Host",
    'Goal is "Host"',
    "count of assets at least 3",
    'Renown +1; "{Name} reviews its host"; Set Goal to "Riches" or "War"',
  ],
);

export const CLOCKS = rowsUnder(
  ["Clock", "Owner", "Progress", "Size", "Each turn", "When full"],
  [
    "The new shipyard",
    "The Meridian Combine",
    1,
    6,
    1,
    `Create "Frigates"; Set New's Location to Location; Set Progress to 0`,
  ],
);

export const SAMPLES = [
  ...rowsUnder(
    ["Name", "Arms", "Intrigue", "Trade", "HP", "Max HP", "Credits", "Location", "Goal", "Plan"],
    ["The Free Captains", 5, 3, 2, 15, 15, 4, "Thule", "War", FACTION],
    ["The Meridian Combine", 3, 2, 6, 16, 16, 8, "Vega", "Riches", FACTION],
    ["The Pale Synod", 2, 6, 3, 14, 14, 5, "Orrin", "Host", FACTION],
    ["The Iron Compact", 6, 1, 3, 15, 15, 6, "Kestrel", "Host", FACTION],
    ["The Dust Union", 1, 3, 2, 8, 8, 3, "Kestrel", "Riches", FACTION],
  ),
  ...rowsUnder(
    ["Name", "Owner", "Kind", "Location", "HP", "Max HP", "Damage", "Counter", "Upkeep", "Plan", "Action", "Target"],
    [
      "Boarding crews",
      "The Free Captains",
      "Troops",
      "Vega",
      8,
      8,
      "1d6+1",
      "1d4",
      1,
      TROOPS,
      "Assault",
      "Company guards",
    ],
    ["Company guards", "The Meridian Combine", "Troops", "Vega", 7, 7, "1d6", "1d4+1", 1, TROOPS],
    ["Whisperers", "The Pale Synod", "Agents", "Orrin", 5, 5, "2d4", 1, 1, AGENTS],
  ),
];
