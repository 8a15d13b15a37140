import { afterEach, expect, it, vi } from "vitest";
import { total } from "../../src/common/lists.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { Bindings } from "../../src/engine/resolve/bindings.ts";
import { runTurn } from "../../src/engine/turn/loop.ts";
import { errors, world } from "../support/table.ts";

afterEach(() => vi.restoreAllMocks());

function rolls({ draft, game }, dice = seededDice("order")) {
  return runTurn({ draft, dice }, game).flatMap(({ step, played }) =>
    played && step.kind === "roll"
      ? [{ who: step.actor.name, action: played.prepared.action, target: played.prepared.target?.name }]
      : [],
  );
}

it("Shuffled, neither of two equal thieves gains by its row; Top down, the lower one does", () => {
  const Actions = [{ Action: "Rob", Success: "Take 100 Treasury from Target" }];
  const Organizations = Array.from({ length: 400 }, (_, n) => ({
    Name: `Gang ${n}`,
    Treasury: 30,
    Plan: `Rob on Gang ${n ^ 1}`,
  }));
  const goldOfUpperRows = (order: string) => {
    const table = world({ Organizations, Actions }, { "Turn order": order });
    rolls(table);
    return Organizations.filter((_, n) => n % 2 === 0).map(({ Name }) => Number(table.get("Treasury", Name)));
  };
  expect(total(goldOfUpperRows("Top down"))).toBe(0);
  expect(errors(goldOfUpperRows("Shuffled"), 30)).toBeLessThan(3);
});

it("Shuffled, orders with no target go first, then the other orders, then plans, each in every order", () => {
  const pair = (name: string, cells) => [1, 2].map((n) => ({ Name: `${name}${n}`, Repeat: true, ...cells }));
  const Organizations = [
    ...pair("plan", { Plan: "Fortify" }),
    ...pair("aimed", { Action: "Sabotage", Target: "plan1" }),
    ...pair("guard", { Action: "Fortify" }),
  ];
  const table = world({ Organizations }, { "Turn order": "Shuffled" });
  const dice = seededDice("weeks");
  const orders = Array.from({ length: 60 }, () => rolls(table, dice).map(({ who }) => who)).map(String);
  expect(new Set(orders.map((order) => order.replace(/\d/g, "")))).toEqual(
    new Set(["guard,guard,aimed,aimed,plan,plan"]),
  );
  expect(new Set(orders).size).toBe(8);
});

it("anyone is each of the others at even odds, whatever was chosen the turn before", () => {
  const Organizations = [{ Name: "Us", Plan: "Greet on anyone" }, ..."ABCD".split("").map((Name) => ({ Name }))];
  const table = world({ Organizations, Actions: [{ Action: "Greet", Success: "Target's Treasury +1" }] });
  const dice = seededDice("even");
  const targets = Array.from({ length: 2000 }, () => rolls(table, dice)[0].target);
  const shares = [..."ABCD"].map((name) => targets.map((target) => Number(target === name)));
  const repeats = targets.slice(1).map((target, n) => Number(target === targets[n]));
  for (const values of [...shares, repeats]) expect(errors(values, 0.25)).toBeLessThan(3);
});

it.each([
  ["Steal on anyone if Target's Treasury above 100; Fortify", {}],
  ["Extort on anyone; Fortify", { Needs: "Target's Treasury above 100" }],
])("%s, where all are poor, reads cells in proportion to the rows", (Plan, extort) => {
  const reads = (size: number) => {
    const table = world({
      Organizations: Array.from({ length: size }, (_, n) => ({ Name: `Gang ${n}`, Treasury: 5, Plan })),
      Actions: [{ Action: "Extort", Success: "Take 5 Treasury from Target", ...extort }],
    });
    const load = vi.spyOn(Bindings.prototype, "load").mockClear();
    expect(rolls(table).map(({ action }) => action)).toEqual(Array(size).fill("Fortify"));
    return load.mock.calls.length;
  };
  const few = reads(50);
  expect(few).toBeGreaterThan(50);
  expect(reads(500)).toBeLessThanOrEqual(11 * few);
});

it.each([
  ["Target's Treasury above 100", "Heir", "Heir"],
  ["Target's Owner's Treasury above 100", "Heir", "Ward"],
])("a row that failed the test %s is tried again once it could pass", (test, Target, robbed) => {
  const Plan = `Steal on anyone if ${test}; Fortify`;
  const table = world({
    Organizations: [
      { Name: "Early", Plan },
      { Name: "Patron", Plan: `Endow on ${Target}` },
      { Name: "Late", Plan },
      { Name: "Heir" },
      { Name: "Ward", Owner: "Heir" },
    ],
    Actions: [{ Action: "Endow", Success: "Target's Treasury +500" }],
  });
  expect(rolls(table).map(({ target }) => target)).toEqual([undefined, Target, robbed]);
});
