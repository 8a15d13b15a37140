import { describe, expect, it } from "vitest";
import { total } from "../../src/common/lists.ts";
import { attempt, Refusal } from "../../src/common/refusal.ts";
import { trialOrder } from "../../src/engine/game/view.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { endTurnLabel } from "../../src/engine/turn/playable-game.ts";
import { World } from "../../src/forecast/world.ts";
import { GAMES, gamesIn } from "../../src/games/index.ts";
import type { Campaign } from "../support/campaign.ts";
import { afterSetUp, FIRST_EDITION, setTemplates } from "../support/games.ts";
import { errors, lotus, TestTable } from "../support/table.ts";
import { asInSidebar } from "../support/tracker.ts";
import { endTurns, forecastOf, hindrancesOf, inEachFuture } from "./ahead.ts";

const TURNS = 3;

/** Plans, triggers, clocks and events, a row that makes rows, and an order that asks for a sacrifice. */
function busyExample() {
  const campaign = afterSetUp("Load the example campaign");
  campaign.sheet.tab("Dashboard").delete();
  campaign.settings.fill("Event every", { Value: 2 });
  const actions = campaign.table("Actions");
  actions.add({ Action: "Hire", Score: "Profession" });
  actions.type("Hire", "Success", 'Treasury -20; Create "Bravos"');
  setTemplates(campaign, { Template: "Bravos", Might: 2, Level: 1, Plan: "Raid on Sons of Ash" });
  campaign.orgs.fill("The Black Hand", { Plan: "Hire" });
  campaign.orgs.fill("Guilde des Éperviers", {
    ...{ Action: "Criminal Enterprise (violent)", Tier: 3, Repeat: true },
    Sacrifice: "If it fails",
  });
  return campaign;
}

function busyPower() {
  const campaign = afterSetUp("Load the Power example");
  campaign.members.fill("Mei Lin", { Action: "Advance" });
  campaign.members.fill("Red Kite", { Action: "Attack", Detail: "Master Gao" });
  campaign.members.type("Silver Fox", "Modifier", -3);
  return campaign;
}

function starter(item: string) {
  const campaign = afterSetUp(item);
  for (const { Name, Action } of campaign.orgs.records) if (Action) campaign.orgs.fill(String(Name), { Repeat: true });
  if (campaign.table("Events").records.length > 0) campaign.settings.fill("Event every", { Value: 2 });
  return campaign;
}

const CAMPAIGNS: [string, () => Campaign][] = [
  ["Minions", busyExample],
  ["Power", busyPower],
  ...["2d6 moves", "Dice pools", "Four degrees", "Opposed d10", FIRST_EDITION].map((item) => [
    item,
    () => starter(item),
  ]),
];

function opened(campaign: Campaign) {
  const { draft } = asInSidebar(campaign);
  return { draft, game: gamesIn(draft.source)[0] };
}

/** Result and the IDs of new rows are only for the Log. */
function cellsOf(draft) {
  return [...draft.rosters(), draft.table("Settings")].flatMap((table) =>
    table.rows.map((row) =>
      table.columns().flatMap((column) => (/^(ID|Result)$/.test(column) ? [] : row.value(column))),
    ),
  );
}

/** The draft's cells as a file of their own, as the next command would read them. */
function stored(draft) {
  const grid = (name: string) => {
    const table = draft.optional(name);
    if (!table) return undefined;
    const body = table.allRows.map((row) => {
      const cells = table.grid.values[row.index]?.slice() ?? [];
      for (const column of table.columns()) cells[table.indexOf(column)] = row.value(column);
      return cells;
    });
    return { ...table.grid, values: [...table.grid.values.slice(0, table.headerRow + 1), ...body] };
  };
  return { ...draft.source, grid };
}

/** Every number of the rows that the sheet began with, and how many rows there are, have ended and are done. */
function measuresOf(draft, labels: readonly string[]) {
  const rows = draft.rosters().flatMap((table) => table.rows);
  const numbers = rows
    .filter(({ label }) => labels.includes(label))
    .flatMap((row) =>
      row.table.numberColumns().map((column) => [`${row.label} ${column}`, Number(row.value(column)) || 0]),
    );
  const having = (column: string) => rows.filter((row) => row.text(column)).length;
  const counts = ["Status", "Done", "Conditions", "Triggered"].map((column) => [column, having(column)]);
  return Object.fromEntries([...numbers, ...counts, ["rows", rows.length]]);
}

const mean = (values: number[]) => total(values) / values.length;
const variance = (values: number[]) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

describe.each(CAMPAIGNS)("%s", (_, make) => {
  it("plays each future as turns that read the file afresh and keep a Log would, whatever was played before", () => {
    const { draft, game } = opened(make());
    const world = new World(draft.source, game);
    const today = cellsOf(world.draft);
    const futures = inEachFuture(world, 6, 8, () => cellsOf(world.draft));
    expect(cellsOf(world.draft)).toEqual(today);
    expect(new Set(futures.map(String)).size).toBeGreaterThan(3);
    futures.forEach((cells, future) => {
      let source = draft.source;
      for (let turn = 0; turn < 6; turn++) {
        const afresh = new World(source, game);
        endTurns(afresh, future, 1, []);
        source = stored(afresh.draft);
      }
      expect(cellsOf(new World(source, game).draft)).toEqual(cells);
    });
  });

  it("counts the endings and fillings that its futures' cells show", () => {
    const table = opened(make());
    const { frequencies, world } = forecastOf(table, 8, { futures: 20 });
    const hasEnded = (row) => table.game.play.statusesOf?.(world.draft, row).some(({ ends }) => ends);
    const shown = inEachFuture(world, 8, 20, () =>
      [...world.rows].filter((row) => row.text("Done") || hasEnded(row)).map(({ name }) => name),
    );
    const counted = [...frequencies.values()]
      .filter(({ kind }) => kind === "ends" || kind === "fills")
      // A clock that starts again is not left done.
      .filter(({ row }) => !row.text("When full").includes("Set Progress"))
      .flatMap(({ row, futures }) => Array(futures).fill(row.name));
    expect(counted.sort()).toEqual(shown.flat().sort());
  });

  it("agrees with real runs of End the turn", () => {
    const campaign = make();
    const { draft, game } = opened(campaign);
    const labels = draft.rosters().flatMap(({ rows }) => rows.map(({ label }) => label));
    const real = Array.from({ length: 16 }, (_, run) => {
      const copy = campaign.clone({ seed: run + 1 });
      for (let turn = 0; turn < TURNS; turn++) copy.confirm(endTurnLabel(draft, game));
      return measuresOf(opened(copy).draft, labels);
    });
    const world = new World(draft.source, game);
    const played = inEachFuture(world, TURNS, 200, () => measuresOf(world.draft, labels));
    const gaps = Object.keys(real[0]).map((key) => {
      const [ours, theirs] = [played, real].map((runs) => runs.map((run) => run[key]));
      // The larger variance, since something rare may show in only one of the samples.
      const error = Math.sqrt(Math.max(variance(ours), variance(theirs)) * (1 / ours.length + 1 / theirs.length));
      return { key, varies: error > 1e-6, isOff: Math.abs(mean(ours) - mean(theirs)) > 4 * error + 1e-9 };
    });
    expect(gaps.filter(({ isOff }) => isOff)).toEqual([]);
    expect(gaps.filter(({ varies }) => varies).length).toBeGreaterThan(0);
    expect(hindrancesOf(forecastOf({ draft, game }, TURNS, { futures: 50 }))).toEqual([]);
  });
});

it("the busy example has every kind of happening, and its sacrifices are made", () => {
  const forecast = forecastOf(opened(busyExample()), 8, { futures: 60 });
  expect(new Set([...forecast.frequencies.values()].map(({ kind }) => kind))).toEqual(
    new Set(["aims", "fills", "makes", "ends", "falls", "trigger"]),
  );
  const [guild] = forecast.world.draft.table("Organizations").named("Guilde des Éperviers");
  // Wages are first due in week 3, and it can pay them, so only a sacrifice costs it Loyalty.
  expect(forecast.bandOf(guild, "Loyalty", 0)).toMatchObject({ low: 0, high: 1 });
});

describe("one turn with one order", () => {
  const lone = (game) => {
    if (game.name === "Power") return lotus([{}, { Name: "Bo", Power: 9 }]);
    const Organizations = game.tables.samples.map((row) => ({ ...row, Action: "", Plan: "", Target: "" }));
    return new TestTable(game, { Organizations, Triggers: [], Clocks: [] });
  };

  it.each(
    GAMES.filter((game) => !game.setup.takesScores || game.tables.samples.length > 0).map((game) => [game.name, game]),
  )("changes each number as the exact odds say, in %s", (_, game) => {
    const table = lone(game);
    const actor = table.row();
    const compared = game.view.choices(table.draft, actor).flatMap((choice) => {
      const order = { ...trialOrder(choice, "", "", choice.targets?.[0]), Amount: choice.amount ? 10 : "" };
      const odds = attempt(() => game.play.prepare(table.draft, actor, orderFrom(game, actor, order)).odds());
      const own = odds instanceof Refusal ? [] : (odds.stakes?.expected ?? []);
      const whatIf = { label: actor.label, order, repeats: false };
      return own.flatMap(({ column: header, change }) => {
        const column = actor.table.headed(header);
        if (!column) return [];
        const world = new World(table.draft.source, game, whatIf);
        const today = world.numberToday(actor, column);
        const values = inEachFuture(world, 1, 500, () => Number(world.own(actor).value(column)));
        const sorted = values.toSorted((a, b) => a - b);
        expect(forecastOf(table, 1, { whatIf }).bandOf(actor, column)).toEqual({
          ...{ low: sorted[50], middle: sorted[249], high: sorted[449] },
          mean: expect.closeTo(mean(values), 5),
        });
        return { action: choice.action, column, errors: errors(values, today + change) };
      });
    });
    expect(compared.length).toBeGreaterThan(0);
    expect(compared.filter((each) => each.errors > 4)).toEqual([]);
  });
});
