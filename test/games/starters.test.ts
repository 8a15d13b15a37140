import { describe, expect, it } from "vitest";
import { total } from "../../src/common/lists.ts";
import { unlessRefused } from "../../src/common/refusal.ts";
import { seededDice } from "../../src/dice/dice.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import type { TableGame } from "../../src/engine/table-game/table-game.ts";
import { gameNamed } from "../../src/games/index.ts";
import { actorsLayout } from "../../src/setup/adoption/tracker.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { afterSetUp, calculate, FIRST_EDITION, faultsOf, problemsOf, undoEverything } from "../support/games.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { errors, sample, TestTable } from "../support/table.ts";

const STARTERS = ["2d6 moves", "Dice pools", "Four degrees", "Opposed d10"];
const oddsOf = (table: TestTable, order: Cells, who?: string) =>
  Object.fromEntries(table.odds(order, who).outcomes.map(({ name, chance }) => [name, chance]));
const near = (chances: Record<string, number>) =>
  Object.fromEntries(Object.entries(chances).map(([name, chance]) => [name, expect.closeTo(chance, 12)]));
const alone = (game: string, cells: Cells) =>
  new TestTable(gameNamed(game), { Organizations: [{ Name: "Us", ...cells }] });

it("2d6 moves with +1 hits strongly 10 times in 36, and weakly 16", () => {
  expect(oddsOf(alone("2d6 moves", { Force: 1 }), { Action: "Force" })).toEqual(
    near({ "Strong hit": 10 / 36, "Weak hit": 16 / 36, Miss: 10 / 36 }),
  );
});

describe("Dice pools", () => {
  it.each([
    [2, { Critical: 1 / 36, Clean: 10 / 36, Messy: 16 / 36, Botched: 9 / 36 }],
    [1, { Clean: 1 / 6, Messy: 2 / 6, Botched: 3 / 6 }],
    [0, { Clean: 1 / 36, Messy: 8 / 36, Botched: 27 / 36 }],
  ])("with %i dice", (Muscle, chances) => {
    expect(oddsOf(alone("Dice pools", { Muscle }), { Action: "Muscle" })).toEqual(near(chances));
  });

  it("gains a die from a Modifier", () => {
    expect(alone("Dice pools", { Muscle: 1 }).roll({ Action: "Muscle", Modifier: 2 }, "d6:6,2,6").outcome).toBe(
      "Critical",
    );
  });

  it("needs the faces of a typed Die only where matches decide", () => {
    const table = alone("Dice pools", { Muscle: 3 });
    expect([5, "6 6 2", "6, 1, 2"].map((Die) => table.roll({ Action: "Muscle", Die }).outcome)).toEqual([
      "Messy",
      "Critical",
      "Clean",
    ]);
    expect(table.refusal({ Action: "Muscle", Die: 6 })).toContain("type every face");
    for (const Die of ["6 6", "7 1 1"])
      expect(table.refusal({ Action: "Muscle", Die })).toContain("3d6 keep highest cannot show");
  });
});

it("Four degrees is critical ten from the DC, and a natural 20 or 1 moves one degree", () => {
  const DEGREES = ["Critical failure", "Failure", "Success", "Critical success"];
  const table = alone("Four degrees", { Arms: 4 });
  for (const DC of [-8, -5, 0, 5, 6, 14, 15, 24, 25, 33, 34]) {
    for (let Die = 1; Die <= 20; Die++) {
      const margin = Die + 4 - DC;
      const degree =
        Number(margin > -10) + Number(margin >= 0) + Number(margin >= 10) + Number(Die === 20) - Number(Die === 1);
      expect(table.roll({ Action: "Arms", DC, Die }).outcome, `${Die} against ${DC}`).toBe(
        DEGREES[Math.max(0, Math.min(3, degree))],
      );
    }
  }
});

describe("the first edition of Opposed d10", () => {
  const ASSAULT = { Action: "Assault", Target: "Company guards" };
  const sector = () => new TestTable(gameNamed(FIRST_EDITION));

  it("rolls both owners' scores, and ties are their own outcome", () => {
    expect(oddsOf(sector(), ASSAULT, "Boarding crews")).toEqual(near({ Win: 0.64, Tie: 0.08, Loss: 0.28 }));
  });

  it("hurts both sides on a tie, by their own dice, even if the first blow destroys one", () => {
    const table = sector();
    const entry = table.roll(ASSAULT, "d10:3 d10:5 d6:6 d4:2", "Boarding crews");
    expect(entry).toMatchObject({ outcome: "Tie", moved: { HP: -3, "Company guards.HP": -7 } });
    expect(entry.throws.map(({ label }) => label).slice(0, 2)).toEqual(["d10", "against 1d10"]);
    expect(table.refusal(ASSAULT, "Boarding crews")).toContain("which has ended");
  });

  it("pays income and upkeep each turn", () => {
    const table = sector();
    for (const row of table.row().table.rows) for (const column of ["Plan", "Action"]) row.set(column, "");
    table.endTurn(seededDice("turn"));
    const own = table.entries.filter(
      ({ kind, changes }) => kind === "trigger" && changes[0].name === "The Free Captains",
    );
    expect(own.map(({ action, changes }) => [action, changes[0].by])).toEqual([
      ["Income", 4],
      ["Upkeep", -1],
    ]);
  });
});

describe.each(STARTERS)("%s", (name) => {
  const game = gameNamed(name) as TableGame;

  it("has eight actions or more, sample rows and a guide, and no faulty cell", () => {
    const campaign = afterSetUp(name);
    expect(campaign.table("Actions").records.length).toBeGreaterThanOrEqual(8);
    expect(campaign.orgs.records.length).toBeGreaterThan(2);
    expect(campaign.sheet.tab("Start").values().flat()).toEqual(expect.arrayContaining([...game.setup.guide]));
    expect([faultsOf(campaign), problemsOf(campaign)]).toEqual([[], []]);
  });

  it("fits its order, Roll, Result and scores on a screen 1366 pixels wide", () => {
    const { columns } = actorsLayout(game);
    const end = columns.findIndex(({ header }) => header === (game.view.money as string));
    expect(total(columns.slice(0, end + 1).map(({ width }) => width))).toBeLessThanOrEqual(1366 - 60);
  });

  it("lets some row take each action, with the odds that its rolls then have", () => {
    const samples = game.tables.samples.map((row) => ({
      ...row,
      [game.view.money as string]: 30,
      Debts: 1,
      Turf: 1,
      Fame: 5,
      HP: 4,
      Renown: 2,
      Location: "Vega",
    }));
    if (game.tables.rivals?.templates) samples.push({ ...samples.at(-1), Name: "Pedlars", Kind: "Traders" });
    const table = new TestTable(game, { Organizations: samples.map((row) => ({ ...row, Enemies: "The Pale Synod" })) });
    const { rows } = table.draft.table("Organizations");
    for (const { Action } of game.tables.actions) {
      const orders = rows.flatMap((row) => {
        const { targets = [""], detail } = game.view
          .choices(table.draft, row)
          .find(({ action }) => action === Action) as Choice;
        return targets.map((Target) => ({
          who: row.name,
          order: { Action, Target, Detail: detail?.options?.[0] ?? "" },
        }));
      });
      const { who, order } = orders.find((each) => unlessRefused(() => table.prepare(each.order, each.who))) ?? {};
      expect(who, String(Action)).toBeDefined();
      const rolls = sample(table, order as Cells, 150, who);
      const { outcomes } = table.odds(order as Cells, who);
      expect(total(outcomes.map(({ chance }) => chance)), String(Action)).toBeCloseTo(1, 6);
      for (const { name: outcome, chance } of outcomes)
        expect(
          errors(
            rolls.map((entry) => Number(entry.outcome === outcome)),
            chance,
          ),
          `${Action}: ${outcome}`,
        ).toBeLessThan(4.5);
    }
  });

  it("plays several turns by checkbox, formula and sidebar, and undoes them all", () => {
    const campaign = afterSetUp(name);
    const { orgs, sheet } = campaign;
    const [first, second] = orgs.records.map(({ Name }) => String(Name));
    const score = String(game.tables.scores[0].Score);
    const ordered = orgs.records.findIndex(({ Action }) => Action) + 2;
    orgs.fill(ordered, { Repeat: true });
    if (orgs.headers.includes("HP"))
      for (const row of ["Boarding crews", "Company guards"]) orgs.fill(row, { HP: 50, "Max HP": 50, Plan: "" });
    if (game.tables.events.length > 0) campaign.settings.fill("Event every", { Value: 1 });
    const before = valuesOf(campaign, ["Result", "ID", "DC"]);
    for (let turn = 1; turn <= 2; turn++) {
      for (const who of orgs.headers.includes("DC") ? [first, second] : []) orgs.fill(who, { DC: 9 });
      expect(orgs.roll(ordered, {}, { user: PLAYER })).toMatch(/^(?!Not rolled).*#\d+/);
      sheet.tab("Notes").edit([turn, 1], `=ORG_ACTION("${first}", "${score}")`, { user: PLAYER });
      expect(sheet.tab("Notes").value([turn, 1])).toMatch(/#\d+$/);
      expect(
        campaign.ask({ type: "roll", row: campaign.ref("Organizations", second), order: { Action: score } }).entry,
      ).toBeDefined();
      campaign.confirm(`End the ${game.turnSetting.toLowerCase()}`);
      expect(campaign.toast).toMatch(/is over\.(?!.*refused)/);
    }
    expectLogAndCellsToAgree(campaign);
    expect(calculate(campaign, `=ORG_OPTIONS(Organizations!A:Z, Actions!A:I, "${second}")`).length).toBeGreaterThan(4);
    sheet.tab("Notes").select("C1");
    undoEverything(campaign);
    expect(valuesOf(campaign, ["Result", "ID", "DC"])).toEqual(before);
  });
});

it("the menu has only what the file's games use", () => {
  const labels = ({ sheet }: Campaign) =>
    sheet.menu?.items.flatMap((item) => (typeof item === "object" && "run" in item ? item.label : []));
  expect(labels(afterSetUp("Four degrees"))?.filter((label) => label.startsWith("End"))).toEqual(["End the month"]);
  expect(labels(afterSetUp("Set up Power rules"))?.filter((label) => label.startsWith("End"))).toEqual([
    "End the adventure",
  ]);
});

it("a second game on Organizations puts the first aside, once the GM agrees", () => {
  const campaign = minions(HAND);
  campaign.orgs.roll(2, { Action: "Lay Low" });
  campaign.sheet.click("Dice pools");
  expect(campaign.orgs.records).toMatchObject([HAND]);
  campaign.confirm("Dice pools");
  expect(campaign.table("Organizations (old)").records).toMatchObject([HAND]);
  expect([campaign.orgs.rollAndRead(2), faultsOf(campaign)]).toEqual([expect.stringContaining("2d6 keep highest"), []]);
});
