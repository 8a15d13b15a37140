import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { trialOrder } from "../../src/engine/game/view.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { gamesIn } from "../../src/games/index.ts";
import { ASH, type Campaign, HAND, MEI, setUp } from "../support/campaign.ts";
import { addColumn, afterSetUp } from "../support/games.ts";
import { adopt, asInSidebar, openTracker } from "../support/tracker.ts";

export function setUpAgain({ sheet }: Campaign, game: string, options?) {
  return sheet.click(`Set up ${game} rules`, options);
}

function minionsWith(...items: string[]) {
  const campaign = afterSetUp("Set up Minions rules", ...items);
  const { orgs } = campaign;
  orgs.tab.deleteRows(2);
  orgs.add({ ...HAND, Peasants: 4, Leader: "Vex" }, { ...ASH, Visibility: "Secret" });
  campaign.table("Bonuses").add({ Who: ASH.Name, "Applies to": "Might", Bonus: 2, Reason: "Drilled" });
  if (orgs.headers.includes("Plan")) {
    orgs.fill(2, { Conditions: "Cursed (Might -2)", Plan: "Fortify" });
    campaign.table("Clocks").add({ Clock: "Siege", Owner: HAND.Name, Progress: 1, Size: 6, "Each turn": 1 });
    campaign.table("Triggers").add({ Trigger: "Rent", When: "Every week", Do: "Treasury +5" });
    orgs.roll(2, { Action: "Raid", Target: ASH.Name, Die: 18 });
  }
  orgs.roll(2, { Action: "Trap Building", Amount: 100, Die: 15 });
  orgs.roll(3, { Action: "Might", Die: 9 });
  campaign.confirm("End the week");
  return campaign;
}

function checkEveryRow(campaign: Campaign, tab: string, score: string, turn: string) {
  const table = campaign.table(tab);
  for (const n of table.records.keys())
    table.roll(n + 2, { Action: score, ...(table.headers.includes("DC") && { DC: 8 }) });
  campaign.confirm(`End the ${turn}`);
  return campaign;
}

function starter(name: string) {
  const campaign = afterSetUp(name);
  const turn = String(campaign.settings.get("Turn name", "Value")).toLowerCase();
  return checkEveryRow(campaign, "Organizations", String(campaign.table("Scores").get(2, "Score")), turn);
}

function ownScores() {
  const campaign = afterSetUp();
  openTracker(campaign, [
    ["House", "Fame", "Fear", "Gold", "Seat"],
    ["Wolves", 1, 2, 30, "Greywall"],
    ["Crows", 3, -1, 55, "The Rookery"],
  ]);
  adopt(campaign, { game: "d20 ratings" });
  campaign.table("Actions").add({ Action: "Tax", Score: "Fear", Success: "Gold +10", Failure: "Fame -1" });
  campaign.table("Tracker").roll(2, { Action: "Tax", Die: 19 });
  return checkEveryRow(campaign, "Tracker", "Fame", "week");
}

function power() {
  const campaign = setUp(["Power"]);
  campaign.powerOrgs.add({ Name: "Jade Lotus", "Final Power": 18, "Attribute rating": 7 });
  campaign.members.add(MEI, { ...MEI, Name: "Gao", Power: 9, "Skill rating": 10 });
  return checkEveryRow(campaign, "Members", "Advance", "adventure");
}

function withOwnColumn() {
  const campaign = minionsWith();
  addColumn(campaign.orgs, "Heat", 2, 4);
  campaign.table("Actions").add({ Action: "Stir", Score: "Heat", Success: "Heat +1" });
  return checkEveryRow(campaign, "Organizations", "Heat", "week");
}

/** By label: the game's name, the actors' tab, and a campaign in which each of that tab's rows is in the Log. */
export const PLAYED: Record<string, [game: string, actors: string, make: () => Campaign]> = {
  Minions: ["Minions", "Organizations", withOwnColumn],
  "Minions with rivals": ["Minions", "Organizations", () => minionsWith("Add rivals and clocks")],
  "Minions, edited": ["Minions", "Organizations", () => minionsWith("Add rivals and clocks", "Edit the game")],
  ...Object.fromEntries(
    ["2d6 moves", "Dice pools", "Four degrees", "Opposed d10"].map((name) => [
      name,
      [name, "Organizations", () => starter(name)],
    ]),
  ),
  "own scores": ["d20 ratings", "Tracker", ownScores],
  Power: ["Power", "Members", power],
};

/** The exact odds of each action that the first two rows can take. Whatever is refused is left out. */
export function oddsIn(campaign: Campaign) {
  const odds = new Map<string, string>();
  if (!campaign.ask({ type: "open" }).news) return odds;
  const { draft } = asInSidebar(campaign);
  for (const game of gamesIn(draft.source)) {
    for (const row of unlessRefused(() => draft.table(game.actors).rows.slice(0, 2)) ?? []) {
      for (const choice of unlessRefused(() => game.view.choices(draft, row)) ?? []) {
        const order = trialOrder(choice, "", "", choice.targets?.[0]);
        const found = attempt(() => game.play.prepare(draft, row, orderFrom(game, row, order)).odds());
        const chances = found instanceof Refusal ? undefined : found.outcomes.map(({ name, chance }) => [name, chance]);
        if (chances) odds.set(`${row.name}: ${choice.action} ${order.Target}`, chances.join(" "));
      }
    }
  }
  return odds;
}
