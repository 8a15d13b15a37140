import type { Example } from "../../engine/game/setup.ts";
import { rowsUnder } from "../../tables/memory.ts";

const ORGANIZATION_ROWS = rowsUnder(
  [
    "Name",
    "Might",
    "Secrecy",
    "Reserves",
    "Profession",
    "Recon",
    "Loyalty",
    "Level",
    "Treasury",
    "Leader",
    "Visibility",
  ],
  ["The Black Hand", 3, 2, 1, 1, 1, 0, 6, 1280, "The Widow", "Public"],
  ["Guilde des Éperviers", 0, 4, -1, 2, 3, 1, 4, 190, "The Falconer", "Public"],
  ["Sons of Ash", 2, -2, 2, 0, 0, -3, 5, 240, "The Ember Priest", "Public"],
  ["The Drowned Choir", -1, 5, 0, 3, 2, 4, 7, 600, "The Cantor", "Secret"],
  ["The Copper Watch", 4, -3, 3, 1, 2, 2, 5, 420, "The Provost", "Public"],
  ["The Rat Kings", 0, 3, -3, 0, 1, 0, 3, 150, "Old Whiskers", "Name only"],
);

/**
 * Enemies and plans, in the order of `ORGANIZATION_ROWS`. The first two organizations are the players', and have none.
 */
const RIVAL_CELLS = rowsUnder(
  ["Enemies", "Plan"],
  [],
  [],
  ["The Black Hand", "Indoctrinate if Loyalty at most -3; Raid on one of Enemies; Abduct Peasants"],
  ["", "Work on a Clock on The Drowning Bell or Sabotage on anyone"],
  ["The Rat Kings, Sons of Ash", "Raid on one of Enemies or Sabotage on one of Enemies"],
  ["The Copper Watch", "Recover if Treasury at least 400; Steal on anyone"],
);

const OMENS = [
  "Singing is heard under the harbour at low tide",
  "The ferrymen will not cross after dark",
  "Wet footprints lead into the old chapel, and none lead out",
  "A net has come up full of candles, still warm",
];

const ROWS = {
  Organizations: ORGANIZATION_ROWS.map((row, n) => ({ ...row, ...RIVAL_CELLS[n] })),
  Bonuses: rowsUnder(
    ["Who", "Applies to", "Bonus", "Until week", "Reason"],
    ["Guilde des Éperviers", "Recon", 2, 4, "A clerk in the customs house"],
  ),
  Triggers: rowsUnder(
    ["Trigger", "Who", "When", "Do"],
    [
      "Wages",
      "",
      "Every 3 weeks",
      'if Treasury at least Level*10 then Treasury -Level*10 else (Loyalty -1; "The minions go unpaid")',
    ],
    ["Crackdown", "The Black Hand, Guilde des Éperviers", "Secrecy at most 0", 'Reserves -1; "The watch raids {Name}"'],
    ["Omens", "The Drowned Choir", "Every week", OMENS.map((text) => `Rumour "${text}"`).join(" or ")],
  ),
  Clocks: rowsUnder(
    ["Clock", "Owner", "Progress", "Size", "Each turn", "When full", "Visibility"],
    ["The new gaol", "The Copper Watch", 1, 4, 1, 'Might +1; "The new gaol opens its doors"'],
    ["The Drowning Bell", "The Drowned Choir", 0, 10, 1, 'Might +3; Rumour "A bell tolls under the harbour"'],
    ["The tunnel to the mint", "The Black Hand", 2, 6, "", 'Treasury +1000; "The mint is a little lighter"'],
  ),
};

const TOUR = [
  "This example",
  "Two weeks have been played. The first two organizations are the players', and the other four have plans of their own.",
  "Choose Guildsheet > End the week: the rivals strike, wages are paid and a clock fills. Undo last roll takes it all back.",
  "Guildsheet > Open sidebar shows the odds of every action, and its GM view shows the whole week at a glance.",
  "Its History view has the week's recap for the players. The Drowned Choir is Secret, so they hear only rumours of it.",
  "Look ahead, in the GM view, plays the next month 500 times, and says what is likely.",
];

const ORDER = ["Name", "Action", "Tier", "Detail", "Target"];

const FIRST_WEEKS = [
  rowsUnder(
    ORDER,
    ["The Black Hand", "Criminal Enterprise (violent)", 1],
    ["Guilde des Éperviers", "Frame Someone", 2, "the harbour master"],
  ),
  rowsUnder(
    ORDER,
    ["The Black Hand", "Criminal Enterprise (violent)", 2],
    ["Guilde des Éperviers", "Spy", "", "", "The Rat Kings"],
  ),
];

export function minionsExample(): Example {
  return {
    tour: TOUR,
    features: { rivals: true, columns: ["Against"] },
    rows: ROWS,
    turns: FIRST_WEEKS,
  };
}
