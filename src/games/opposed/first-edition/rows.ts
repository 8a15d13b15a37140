import type { Cells } from "../../../tables/cell.ts";
import { rowsUnder } from "../../../tables/memory.ts";

export const AN_ASSET = "Owner is not blank";
export const A_FACTION = "Owner is blank";

export const FACTION_PLAN = "Rebuild if HP at most 6; Blockade on one of Enemies or Embezzle on anyone";
export const SOLDIER_PLAN = "Repair if HP at most 2; Assault on anyone; Strike the Heart on anyone";
export const SPY_PLAN = "Repair if HP at most 2; Subvert on anyone or Undercut on anyone; Strike the Heart on anyone";

const BY_ASSET = `${AN_ASSET} "Only an asset can do this, and this row has no Owner"`;
const BY_FACTION = `${A_FACTION} "Only a faction can do this, and this row has an Owner"`;
const ON_ASSET = `Target's Owner is not blank "The target must be an asset, not a faction"`;
const ON_FACTION = `Target's Owner is blank "The target must be a faction, not an asset"`;
const HURT = 'HP below Max HP "It has all of its HP already"';

const GRUDGE = "Add Owner to Target's Owner's Enemies";
const SPIED = `Learn "{Target} can muster Arms {Target's Arms}, HP {Target's HP}, Credits {Target's Credits}"`;

/** One asset against another's. Both sides roll their owner's score. */
function attack(Action: string, score: string, [won, lost]: [string, string], Description: string): Cells {
  return {
    Action,
    Score: `Owner's ${score}`,
    Against: `1d10 + Target's Owner's ${score}`,
    Win: `Target's HP -Damage; ${GRUDGE}; "${won}"`,
    Tie: "Win; HP -Target's Counter",
    Loss: `HP -Target's Counter; ${GRUDGE}; "${lost}"`,
    Needs: `${BY_ASSET}; ${ON_ASSET}; Target's Owner is not Owner "The target is on the same side"`,
    Description,
  };
}

export const ACTIONS: Cells[] = [
  attack("Assault", "Arms", ["The line breaks", "The line holds"], "An asset fights another's. A tie hurts both."),
  attack(
    "Subvert",
    "Intrigue",
    ["Officers turn coat", "The agents are unmasked"],
    "An asset rots another's from within. A tie hurts both.",
  ),
  attack(
    "Undercut",
    "Trade",
    ["Their pay dries up", "The market turns"],
    "An asset starves another's of money. A tie hurts both.",
  ),
  ...rowsUnder(
    ["Action", "Score", "Against", "Win", "Tie", "Loss", "Needs", "Description"],
    [
      "Strike the Heart",
      "Owner's Arms",
      "1d10 + Target's Arms + 2",
      "Target's HP -Damage; Add Owner to Target's Enemies",
      "Win; HP -1d4",
      "HP -1d6; Add Owner to Target's Enemies",
      `${BY_ASSET}; ${ON_FACTION}; Target is not Owner "An asset cannot attack its own faction"`,
      "An asset attacks a faction itself.",
    ],
    [
      "Embezzle",
      "Intrigue",
      "1d10 + Target's Intrigue",
      `Take 1d6 Credits from Target; Unseen; Rumour "Somebody's books do not add up"`,
      "Take 1 Credits from Target; Add Name to Target's Enemies",
      "Add Name to Target's Enemies",
      `${BY_FACTION}; ${ON_FACTION}`,
      "A faction robs another.",
    ],
    [
      "Spy",
      "Intrigue",
      "1d10 + Target's Intrigue",
      `${SPIED}; Unseen`,
      `${SPIED}; Add Name to Target's Enemies`,
      `Add Name to Target's Enemies; "The spy is caught"`,
      `${BY_FACTION}; ${ON_FACTION}`,
      "A faction finds out how strong another is.",
    ],
    [
      "Blockade",
      "Arms",
      "1d10 + Target's Trade",
      'Target gets "Blockaded" (Trade -2) for 2 turns; Add Name to Target\'s Enemies',
      "Win; Credits -1",
      "Credits -1",
      `${BY_FACTION}; ${ON_FACTION}; Credits at least 1`,
      "A faction weakens another's Trade for a while.",
    ],
    [
      "Sue for Peace",
      "Trade",
      "1d10 + Target's Arms",
      "Remove Target from Enemies; Remove Name from Target's Enemies",
      "Win; Give 2 Credits to Target",
      '"{Target} will not hear of it"',
      `${BY_FACTION}; ${ON_FACTION}; Target is in Enemies "The target is not among its Enemies"`,
      "End a feud, on both sides.",
    ],
    [
      "Advance a Scheme",
      "Intrigue",
      "1d10 + 3",
      "Target's Progress +2",
      "Target's Progress +1",
      '"{Target} stalls"',
      BY_FACTION,
      "A faction pushes a clock towards full.",
    ],
    [
      "Repair",
      "",
      "",
      "Owner's Credits -1; HP +3",
      "",
      "",
      `${BY_ASSET}; ${HURT}; Owner's Credits at least 1`,
      "An asset is mended, at its owner's cost.",
    ],
    [
      "Rebuild",
      "",
      "",
      "Credits -2; HP +4",
      "",
      "",
      `${BY_FACTION}; ${HURT}; Credits at least 2`,
      "A faction mends itself.",
    ],
  ),
  {
    Action: "Invest",
    Win: "Credits -10; Detail +1",
    Needs: `${BY_FACTION}; Credits at least 10; Detail is Arms or Intrigue or Trade`,
    "Asks for": "Detail: the score to raise",
    Description: "A faction spends 10 Credits to raise a score.",
  },
];

export const SAMPLES = [
  ...rowsUnder(
    ["Name", "Arms", "Intrigue", "Trade", "HP", "Max HP", "Credits", "Plan"],
    ["The Free Captains", 5, 3, 2, 15, 15, 4],
    ["The Meridian Combine", 3, 2, 6, 16, 16, 8, FACTION_PLAN],
    ["The Pale Synod", 2, 6, 3, 14, 14, 5, FACTION_PLAN],
  ),
  ...rowsUnder(
    ["Name", "Owner", "HP", "Max HP", "Damage", "Counter", "Upkeep", "Plan", "Action", "Target"],
    ["Boarding crews", "The Free Captains", 8, 8, "1d6+1", "1d4", 1, "", "Assault", "Company guards"],
    ["Company guards", "The Meridian Combine", 7, 7, "1d6", "1d4+1", 1, SOLDIER_PLAN],
    ["Whisperers", "The Pale Synod", 5, 5, "2d4", 1, 1, SPY_PLAN],
  ),
];
