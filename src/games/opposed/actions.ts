import type { Cells } from "../../tables/cell.ts";

export const PLACES = ["Thule", "Vega", "Orrin", "Kestrel"];

const A_FACTION = 'Owner is blank "Only a faction can do this"';
const AN_ASSET = 'Owner is not blank "Only an asset can do this"';
const ON_A_FACTION = `Target's Owner is blank "The target must be a faction"`;
const ON_A_RIVAL_ASSET = `Target's Owner is not blank and Target's Owner is not Owner "The target must be a rival's asset"`;
const HERE = `Target's Location is Location "The target is somewhere else"`;
const HURT = 'HP below Max HP "It has all of its HP already"';

const GRUDGE = "Add Owner to Target's Owner's Enemies";
const HIT = `${GRUDGE}; Target's HP -Damage; if Target's HP is 0 then Owner's Kills +1`;
const SPIED = `Learn "{Target} can muster Arms {Target's Arms}, HP {Target's HP}, Credits {Target's Credits}"`;

/** One asset against another in the same place. Both sides roll their owner's score. */
function attack(Action: string, kind: string, score: string, Win: string, Description: string): Cells {
  return {
    Action,
    Score: `Owner's ${score}`,
    Against: `1d10 + Target's Owner's ${score}`,
    Win,
    Tie: `${HIT}; HP -Target's Counter`,
    Loss: `${GRUDGE}; HP -Target's Counter`,
    Needs: `Kind is "${kind}" "Only ${kind} can do this"; ${ON_A_RIVAL_ASSET}; ${HERE}`,
    Description,
  };
}

export const ACTIONS: Cells[] = [
  {
    Action: "Buy",
    Win: "Credits -Template's Cost; Create Template; Set New's Location to Location",
    Needs: `${A_FACTION}; Credits at least Template's Cost "That costs too much"; highest of (Arms, Intrigue, Trade) at least Template's Rank "That needs a higher score"`,
    "Asks for": "Detail: the asset",
    Description: "A faction buys an asset from Templates, at its home.",
  },
  {
    Action: "Move",
    Win: "Set Location to Detail",
    Needs: `${AN_ASSET}; Detail is ${PLACES.join(" or ")}; Detail is not Location "It is there already"`,
    "Asks for": "Detail: the place",
    Description: "An asset goes to another place.",
  },
  attack("Assault", "Troops", "Arms", HIT, "Troops fight an asset. A tie hurts both."),
  attack(
    "Subvert",
    "Agents",
    "Intrigue",
    `${GRUDGE}; if Target's HP at most 3 then Set Target's Owner to Owner else Target's HP -Damage down to 1`,
    "Agents weaken an asset, and win it over at 3 HP or less.",
  ),
  attack(
    "Undercut",
    "Traders",
    "Trade",
    `${HIT}; Owner's Credits +1`,
    "Traders starve an asset of money. A tie hurts both.",
  ),
  {
    Action: "Strike the Heart",
    Score: "Owner's Arms",
    Against: "1d10 + Target's Arms",
    Win: "Target's HP -Damage; Add Owner to Target's Enemies",
    Tie: "Win; HP -1d4",
    Loss: "HP -1d4; Add Owner to Target's Enemies",
    Needs: `Kind is "Troops" "Only Troops can do this"; ${ON_A_FACTION}; Target is not Owner "That is its own faction"; ${HERE}`,
    Description: "Troops attack a faction at its home.",
  },
  {
    Action: "Repair",
    Win: "Owner's Credits -1; HP +4",
    Needs: `${AN_ASSET}; ${HURT}; Owner's Credits at least 1`,
    Description: "An asset is mended, at its owner's cost.",
  },
  {
    Action: "Rebuild",
    Win: "Credits -3; HP +3",
    Needs: `${A_FACTION}; ${HURT}; Credits at least 3`,
    Description: "A faction mends itself.",
  },
  {
    Action: "Grow",
    Win: "Renown -2; Detail +1; Max HP +2; HP +2",
    Needs: `${A_FACTION}; Renown at least 2; Detail is Arms or Intrigue or Trade`,
    "Asks for": "Detail: the score to raise",
    Description: "A faction spends 2 Renown, which goals earn, to raise a score.",
  },
  {
    Action: "Embezzle",
    Score: "Intrigue",
    Against: "1d10 + Target's Intrigue",
    Win: `Take 1d6 Credits from Target; Unseen; Rumour "Somebody's books do not add up"`,
    Tie: "Take 1 Credits from Target; Add Name to Target's Enemies",
    Loss: "Add Name to Target's Enemies",
    Needs: `${A_FACTION}; ${ON_A_FACTION}`,
    Description: "A faction robs another.",
  },
  {
    Action: "Spy",
    Score: "Intrigue",
    Against: "1d10 + Target's Intrigue",
    Win: `${SPIED}; Unseen`,
    Tie: `${SPIED}; Add Name to Target's Enemies`,
    Loss: `Add Name to Target's Enemies; "The spy is caught"`,
    Needs: `${A_FACTION}; ${ON_A_FACTION}`,
    Description: "A faction finds out how strong another is.",
  },
  {
    Action: "Advance a Scheme",
    Score: "Intrigue",
    Against: "1d10 + 3",
    Win: "Target's Progress +2",
    Tie: "Target's Progress +1",
    Loss: '"{Target} stalls"',
    Needs: A_FACTION,
    Description: "A faction pushes a clock towards full.",
  },
];
