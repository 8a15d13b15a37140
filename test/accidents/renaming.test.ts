import { expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import type { Dice } from "../../src/dice/pool.ts";
import { activeEntries } from "../../src/log/history.ts";
import { both, type Campaign, type Roster } from "../support/campaign.ts";
import { addColumn, afterSetUp, FIRST_EDITION, setTemplates } from "../support/games.ts";
import { landedEntries } from "../support/ledger.ts";

/** For a long run: RENAMING=20 npx vitest run renaming */
const SEEDS = Array.from({ length: Number(process.env.RENAMING ?? 1) }, (_, n) => n + 1);
const STEPS = 14;
const RIVALS = "Add rivals and clocks";
const GROWING = "rows that make rows";
const GAMES = [
  ["Set up Minions rules"],
  ["Set up Minions rules", RIVALS],
  ["Set up Minions rules", "Edit the game", RIVALS],
  ...["2d6 moves", "Dice pools", "Four degrees"].flatMap((game) => [[game], [game, RIVALS]]),
  ["Opposed d10"],
  [FIRST_EDITION],
  ["Set up Minions rules", RIVALS, GROWING],
  ["Power"],
];
/** Each has something in it that a parser could trip on. */
const SHAPES = ["Zq#", "Zq# or bust", "Zq#, the 2nd", "Zq#; Sons", "Zq# (old)", "Zq# & Co", "Zq# | Zq#"];
const PLAIN_CELLS = ["Result", "ID", "Acted", "Status", "Done", "Roll", "Sacrifice"];

/** Rules that name templates, their columns, rows and clocks, in every place that can. */
function addGrowth(campaign: Campaign, first: string, second: string) {
  const { orgs } = campaign;
  addColumn(orgs, "Location", "Thule", "Vega", "Vega");
  campaign.table("Actions").add(
    {
      Action: "Hire",
      Success: "Treasury -Template's Cost down to 0; Create Template",
      Needs: 'Template is not "Wall"',
    },
    {
      Action: "Levy",
      Score: "Might",
      Success: 'Create "Guards" or "Wall"',
      Failure: `Create "Guards"; Set New's Plan to "Raid on ${second}"`,
    },
    {
      Action: "Seize",
      Score: "Might",
      Success: "Set Target's Owner to Name",
      Failure: "Set Location to Target's Location",
    },
    { Action: "Sap", Success: `Siege's Progress +1; Give 1 Treasury to ${second}; Each asset's Might +1` },
  );
  campaign.table("Triggers").add({
    Trigger: "Dues",
    Who: `Owner is "${first}" or Owner is blank`,
    When: "Start of every week",
    Do: `Treasury +count of assets (whose Might above ${second}'s Might)`,
  });
  campaign.sheet.click("Set up Minions rules");
  setTemplates(
    campaign,
    {
      Template: "Guards",
      Cost: 5,
      Might: 1,
      Level: 1,
      Plan: `Sap or Raid on anyone but ${first} with the lowest Might`,
    },
    { Template: "Wall", Size: 2, "Each turn": 1, "When full": "Recon +1; Set Progress to 0" },
  );
  orgs.fill(2, { Plan: "Hire with Guards or Levy" });
}

/** Gives every kind of name something that depends on it. */
function world(items: string[]) {
  if (items[0] === "Power") return both();
  const campaign = afterSetUp(...items.filter((item) => item !== GROWING));
  const { orgs } = campaign;
  if (orgs.records.length < 3)
    orgs.add({ Name: "Oak", Level: 2, Treasury: 50 }, { Name: "Elm", Level: 1, Treasury: 9 });
  const [first, second] = orgs.records.map(({ Name }) => Name);
  const { Action, Score } = campaign.table("Actions").records.find((row) => row.Score && !/'s/.test(`${row.Score}`));
  campaign.table("Bonuses").add({ Who: first, "Applies to": Action, Bonus: 1 }, { "Applies to": Score, Bonus: -1 });
  if (campaign.sheet.tabNames.includes("Triggers")) {
    const turn = String(campaign.settings.records[0].Setting).toLowerCase();
    campaign
      .table("Triggers")
      .add(
        { Trigger: "Proud", When: `${Score} at least 0`, Do: `Get "Keen" (${Action} +1, ${Score} +1) for 2 ${turn}s` },
        { Trigger: "Toll", Who: `${first}, ${second}`, When: `Every 2 ${turn}s`, Do: `${Score} +1` },
      );
    campaign
      .table("Clocks")
      .add({ Clock: "Siege", Owner: second, Size: 3, "Each turn": 1, "When full": `${Score} -1` });
    orgs.fill(2, { Conditions: `Bold (${Action} +2) until ${turn} 2`, Enemies: second });
    if (!orgs.get(3, "Plan")) orgs.fill(3, { Plan: `Raid on ${first} or Steal on anyone if ${Score} below 9` });
  }
  if (items.includes(GROWING)) addGrowth(campaign, first, second);
  campaign.ask({ type: "wake" });
  campaign.sheet.click(items[0].startsWith("Set up") ? items[0] : `Set up ${items[0]} rules`);
  return campaign;
}

const actorsOf = (campaign: Campaign) =>
  campaign.sheet.tabNames.includes("Members") ? campaign.members : campaign.orgs;
const rowsOf = (table: Roster, key: string) => table.records.map((row) => String(row[key]));

/** Picks everything by its place, so that the same dice do the same in a renamed campaign. */
function play(campaign: Campaign, die: Dice) {
  const pick = <T>(items: readonly T[]) => items[die(items.length) - 1];
  const actors = actorsOf(campaign);
  const names = rowsOf(actors, "Name");
  const [row, other] = [1 + die(names.length), pick(names)];
  const isPower = actors.headers.includes("Serves");
  const actions = isPower ? ["Advance", "Attack", "Help", "Use Power"] : rowsOf(campaign.table("Actions"), "Action");
  const order = {
    Action: pick(actors.headers.includes("Plan") && die(2) === 1 ? actions.slice(-6) : actions),
    ...(actors.headers.includes("Target") && { Target: other }),
    ...(isPower && { Detail: other }),
    ...(campaign.sheet.tabNames.includes("Templates") && {
      Detail: pick(rowsOf(campaign.table("Templates"), "Template")),
    }),
  };
  const move = pick(["roll", "roll", "roll", "reroll", "order", "end", "end", "undo", "undo"]);
  if (move === "order") actors.fill(row, order);
  if (move === "roll" || move === "reroll") actors.roll(row, order);
  if (move === "end") {
    campaign.sheet.answers.push("YES");
    campaign.sheet.run(isPower ? "endTheAdventure_" : "endTheWeek_");
  }
  const after = {
    reroll: () => actors.headers.includes("Sacrifice") && actors.sacrifice(row),
    undo: () => undoLast(campaign),
  };
  return { move, after: after[move] ?? (() => {}) };
}

function undoLast(campaign: Campaign) {
  const entry = activeEntries(landedEntries(campaign)).at(-1)?.number;
  return entry && campaign.ask({ type: "undo", entry }).refusal;
}

/** Renames one thing at random, and gives its old and new name. */
function rename(campaign: Campaign, die: Dice, serial: number): [string, string] | undefined {
  const pick = <T>(items: readonly T[]) => items[die(items.length) - 1];
  const { tabNames } = campaign.sheet;
  const keys = {
    Organizations: "Name",
    Actions: "Action",
    Triggers: "Trigger",
    Clocks: "Clock",
    Scores: "Score",
    Outcomes: "Outcome",
    Templates: "Template",
  };
  const tables = tabNames.includes("Members")
    ? [
        ["Members", "Name"],
        ["Power Organizations", "Name"],
      ]
    : Object.entries(keys).filter(([tab]) => tabNames.includes(tab));
  const [tab, key] = pick([
    ...tables,
    ...(tabNames.includes("Scores")
      ? [
          ["Settings", "Value"],
          ["Header", "Score"],
        ]
      : []),
  ]);
  const tag = `${"abcdefghijklmnopqrstuvwxyz"[serial % 26]}${"xyz"[Math.floor(serial / 26)]}`;
  const to = (tab === "Settings" ? SHAPES[0] : pick(SHAPES)).replaceAll("#", tag);
  if (tab === "Settings") {
    const from = String(campaign.settings.get("Turn name", "Value"));
    campaign.settings.type("Turn name", "Value", to, { event: pick(["now", "drop"] as const) });
    return [from, to];
  }
  const table = campaign.table(tab === "Header" ? "Scores" : tab);
  const from = pick(rowsOf(table, key));
  if (tab === "Header" && campaign.orgs.headers.includes(from))
    campaign.orgs.tab.edit([1, campaign.orgs.column(from)], to);
  else {
    const rows = rowsOf(table, key).flatMap((name, n) => (name === from ? [n + 2] : []));
    const way = rows.length > 1 ? "type" : pick(["type", "paste", "retype", "drop"]);
    for (const row of rows) {
      if (way === "retype") table.type(row, key, "");
      if (way === "paste") table.tab.paste(table.place(row, key), [[to]]);
      else table.type(row, key, to, { event: way === "drop" ? "drop" : "now" });
    }
  }
  return [from, to];
}

function numbersOf(campaign: Campaign) {
  const tabs = ["Organizations", "Members", "Power Organizations", "Clocks"].filter((tab) =>
    campaign.sheet.tabNames.includes(tab),
  );
  const cells = tabs.map((tab) => {
    const table = campaign.table(tab);
    // Text holds the names, so only whether there is any is compared.
    const compared = (cell, n) =>
      PLAIN_CELLS.includes(table.headers[n]) ? "" : typeof cell === "string" ? cell !== "" : cell;
    return table.tab
      .values()
      .slice(1, 1 + table.records.length)
      .map((row) => row.map(compared));
  });
  const entries = landedEntries(campaign)
    .filter(({ kind }) => kind !== "note")
    .map(({ kind, countsAs, check, throws, changes }) => [
      kind,
      countsAs,
      check?.total,
      throws.map(({ faces }) => faces),
      changes.map(({ by }) => by),
    ]);
  return { cells, entries };
}

it.each(GAMES.flatMap((items) => SEEDS.map((seed) => [items.join(", "), seed, items] as const)))(
  "renaming anything at any point changes nothing but that name: %s (seed %i)",
  (title, seed, items) => {
    const plain = world(items).clone({ seed });
    const renamed = plain.clone();
    const chaos = seededDice(`renames ${title} ${seed}`);
    const story: unknown[] = [];
    const run = <T>(campaign: Campaign, at: number, work: () => T) => {
      // The same dice for both, whatever the renames have used up.
      Object.assign(campaign.sheet, { uuids: 1000 * at });
      return work();
    };
    for (let step = 1; step <= STEPS; step++) {
      const moves = [plain, renamed].map((each) =>
        run(each, 2 * step, () => play(each, seededDice(`${title} ${seed} ${step}`))),
      );
      story.push(moves[0].move, rename(renamed, chaos, step));
      for (const [n, each] of [plain, renamed].entries()) run(each, 2 * step + 1, moves[n].after);
      expect(numbersOf(renamed), JSON.stringify([story, renamed.toast, rowsOf(actorsOf(renamed), "Result")])).toEqual(
        numbersOf(plain),
      );
    }
    expect(landedEntries(plain).length).toBeGreaterThan(3);
    expect(landedEntries(renamed).some(({ renamed }) => renamed)).toBe(true);
  },
);
