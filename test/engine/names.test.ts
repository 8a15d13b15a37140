import { expect, it } from "vitest";
import { scoreNames } from "../../src/engine/language/columns.ts";
import { actionNames, targetNames, triggerNames, turnNames } from "../../src/engine/model/names.ts";
import { outcomeNames } from "../../src/engine/model/outcomes.ts";
import { OUTCOME_HEADERS } from "../../src/engine/model/rule-tabs.ts";
import { minions } from "../../src/games/minions/game.ts";
import { idCell } from "../../src/tables/id-cell.ts";
import { rowsUnder } from "../../src/tables/memory.ts";
import { resolveName } from "../../src/tables/names.ts";
import { Table } from "../../src/tables/table.ts";
import { world } from "../support/table.ts";

const Organizations = [
  { Name: "Ravens", ID: idCell("g1", ["Ravens", "Crows", "Rooks"]) },
  { Name: "Rooks", ID: idCell("g2", ["Rooks"]) },
  { Name: "", ID: idCell("g3", ["Moths"]) },
];

function kinds() {
  const tables = {
    Organizations,
    Clocks: [{ Clock: "The tunnel", Size: 4, ID: idCell("g4", ["The tunnel", "The dig"]) }],
    Actions: [{ Action: "Brawl" }],
    Triggers: [{ Trigger: "Upkeep" }],
    Outcomes: rowsUnder(OUTCOME_HEADERS, ["Hit", "Total at least DC", "Success"], ["Failure", "", "Failure"]),
  };
  const rules = minions.rules(world(tables, { "Turn name": "Season" }).draft);
  const { layout, grid, context } = rules.roster;
  const reheaded = new Table(layout, { ...grid, values: [["Name", "Strength", "Heat"]] }, context);
  return {
    row: targetNames(rules),
    action: actionNames(rules),
    trigger: triggerNames(rules),
    outcome: outcomeNames(rules),
    score: scoreNames(reheaded),
    turn: turnNames(rules),
  };
}

it.each([
  ["row", "ravens", "present", "Ravens"],
  ["row", "Crows", "former", "Ravens"],
  ["row", "Rooks", "present", "Rooks"],
  ["row", "the dig", "former", "The tunnel"],
  ["row", "Moths", "gone"],
  ["row", "Eels", "unknown"],
  ["action", "brawl", "present", "Brawl"],
  ["action", "Recover", "gone"],
  ["action", "Dance", "unknown"],
  ["trigger", "Upkeep", "present", "Upkeep"],
  ["trigger", "Wages", "unknown"],
  ["outcome", "hit", "present", "Hit"],
  ["outcome", "Success", "gone"],
  ["outcome", "Messy", "unknown"],
  ["score", "Strength", "present", "Might"],
  ["score", "heat", "present", "Heat"],
  ["score", "Might", "former", "Might"],
  ["score", "Recon", "gone"],
  ["score", "Name", "unknown"],
  ["turn", "seasons", "present", "Season"],
  ["turn", "week", "unknown"],
  ["turn", "day", "unknown"],
])("the %s name %s is %s", (kind, text, status, name?: string) => {
  const resolved = resolveName(kinds()[kind], text);
  expect([resolved.status, resolved.thing?.name ?? resolved.thing]).toEqual([status, name]);
});

it("a rename in the draft is seen at once", () => {
  const table = world({ Organizations });
  const names = targetNames(minions.rules(table.draft));
  const statuses = () => ["Rooks", "Jays"].map((name) => resolveName(names, name).status);
  expect(statuses()).toEqual(["present", "unknown"]);
  table.row("Rooks").set("Name", "Jays");
  expect(statuses()).toEqual(["former", "present"]);
});

it("an order aimed at a former name is refused with the new one, since a deleted row may have had it since", () => {
  expect(world({ Organizations }).refusal({ Action: "Raid", Target: "Crows" }, "Rooks")).toBe(
    'Target holds "Crows", but no organization or clock has that name any more: did you mean "Ravens"?',
  );
});
