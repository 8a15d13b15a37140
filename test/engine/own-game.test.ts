import { describe, expect, it } from "vitest";
import { OUTCOME_HEADERS, SCORE_HEADERS } from "../../src/engine/model/rule-tabs.ts";
import { checkText } from "../../src/log/wording.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { rowsUnder } from "../../src/tables/memory.ts";
import { hand, houseRule, RULE, world } from "../support/table.ts";

const outcomes = (...rows: string[][]) => rowsUnder(OUTCOME_HEADERS, ...rows);
const PASS = outcomes(["Pass", "Total at least DC", "Success"], ["Fail", "", "Failure"]);

function game(tables: Record<string, Cells[]>, settings: Cells = {}, own: Cells = {}) {
  return world(
    { Organizations: [{ Name: "Us", Might: 2, Heat: 3, ...own }], ...tables },
    { "Reroll cost": "", ...settings },
  );
}

describe("a check", () => {
  it("rolls any number column, listed or not", () => {
    expect(hand({ Reputation: 4 }).roll({ Action: "reputation" }, "d20:8")).toMatchObject({
      action: "Reputation check",
      outcome: "Success",
    });
  });

  it("may roll under its score, which a Modifier raises", () => {
    const table = game(
      { Outcomes: outcomes(["Pass", "Natural at most Score", "Success"], ["Fail", "", "Failure"]) },
      { Dice: "d100" },
      { Lore: 45 },
    );
    expect(table.odds({ Action: "Lore", Modifier: 10 }).success).toBe(0.55);
    expect(checkText(table.roll({ Action: "Lore" }, "d100:45").check)).toBe("45 (d100) with 45 (Lore)");
  });

  it("takes an action's own Dice and Against, and a typed DC before that", () => {
    const table = game({ Actions: [{ ...RULE, Score: "Might", Dice: "2d20kh1 + Score", Against: "10 + Heat" }] });
    expect([table.odds(RULE).success, table.odds({ ...RULE, DC: 18 }).success]).toEqual([0.75, 0.4375]);
  });

  it("asks for a DC in a game with no tiers", () => {
    const table = game({ Outcomes: PASS }, { "Tier DCs": "" });
    expect(table.refusal({ Action: "Might" })).toMatch(/^Organizations![A-Z]+2 is empty: type the DC/);
  });

  it("lets effects read its values, with exact odds", () => {
    const table = game({
      Actions: [{ ...RULE, Score: "Might", Success: 'Treasury +Margin*10; "By {Margin}, with {Heat} Heat"' }],
    });
    expect(table.odds(RULE).stakes?.expected).toMatchObject([{ column: "Treasury", change: expect.closeTo(27.5, 9) }]);
    expect(table.roll(RULE, "d20:13")).toMatchObject({ moved: { Treasury: 30 }, story: "By 3, with 3 Heat." });
  });

  it("with neither Score nor Dice takes the last outcome that counts as Success", () => {
    const table = game({ Actions: [{ ...RULE, Success: "Heat +1", "Natural 20": "Heat +9" }] });
    expect(table.roll(RULE).moved).toEqual({ Heat: 1 });
  });
});

it.each([
  ["Set Heat to 0", "", { Heat: -3 }],
  ["if Heat at least 3 then (Might +1; Heat -1) else Might -1", "", { Might: 1, Heat: -1 }],
  ["if not Heat above 2 or Might is 2 and Recon is blank then Heat +1", "", { Heat: 1 }],
  ["Treasury +if Heat >= 5 then 100 else 10", "", { Treasury: 10 }],
  ["if 2d6>=8 then Heat +1", "d6:4,4", { Heat: 1 }],
  ["Treasury +Damage*2", "d6:4", { Treasury: 10 }],
  ["Take +1; Arms and armor +1; Total +1", "", { Take: 1, "Arms and armor": 1, Total: 1 }],
  ["Treasury +Total", "", { Treasury: 7 }],
])("the effect %s", (effect, dice, moved) => {
  const table = houseRule(effect, { Might: 2, Heat: 3, Damage: "1d6+1", Take: 0, "Arms and armor": 0, Total: 7 });
  expect(table.roll(RULE, dice).moved).toEqual(moved);
});

describe("a score", () => {
  const Scores = rowsUnder(SCORE_HEADERS, ["HP", 0, "Max HP", "Ends", "Dead"], ["Heat", 0, "", "Bars its actions"]);
  const Actions = [
    { Action: "Heal", Success: "HP +9" },
    { Action: "Bleed", Success: "HP -9" },
    { Action: "Burn", Score: "Heat" },
  ];

  it("stays within bounds that may be another column, and ends its row at the lowest", () => {
    const table = game({ Scores, Actions }, {}, { HP: 3, "Max HP": 5 });
    expect(["Heal", "Bleed"].map((Action) => table.roll({ Action }).moved)).toEqual([{ HP: 2 }, { HP: -5 }]);
    expect(table.refusal({ Action: "Heal" })).toContain("Us has ended");
  });

  it("never ends or bars a row while it is blank", () => {
    const table = game({ Scores, Actions }, {}, { HP: "", "Max HP": "", Heat: "" });
    expect(table.roll({ Action: "Burn" }, "d20:12").outcome).toBe("Success");
    expect(game({ Scores, Actions }, {}, { HP: 1, "Max HP": 1, Heat: 0 }).refusal({ Action: "Burn" })).toContain(
      "bars Heat actions",
    );
  });
});

it("Event dice pick the event, and must all be covered", () => {
  const Events = [
    { From: 11, To: 36, Event: "Low" },
    { From: 41, To: 66, Event: "High" },
  ];
  expect(game({ Events }, { "Event dice": "d66", "Event every": 1 }).endTurn("d6:4,1")).toEqual(["Us: Event: High"]);
  expect(game({ Events }, { "Event dice": "2d6" }).faults()).toEqual([
    expect.stringContaining("no event covers 2 to 10"),
  ]);
});

describe("bad input names its cell before the dice, and stops only what depends on it", () => {
  const REST = { Action: "Rest", Pass: "Heat -1" };
  it.each([
    [
      "outcomes that leave a roll uncovered",
      { Outcomes: PASS.slice(0, 1) },
      {},
      {},
      /^Outcomes!B2 leaves a roll with no outcome/,
    ],
    ["a Die that the dice cannot give", {}, { Dice: "2d6 + Score" }, { Die: 13 }, /^Die holds 13, .* from 2 to 12/],
    ["a Die in a gap of d66", {}, { Dice: "d66" }, { Die: 17 }, /cannot give/],
    [
      "a pool past the limit",
      {},
      { Dice: "(Score*60)d6kh1" },
      {},
      /^Settings!B\d+ could make a pool of 120 dice, and the limit is 100/,
    ],
    ["dice that cannot be read", {}, { Dice: "two dice" }, {}, /^Settings!B\d+ /],
    [
      "a Score that is no number column",
      { Actions: [REST, { Action: "Might", Score: "Name" }] },
      {},
      {},
      /^Actions!B3 names "Name", which is no number column/,
    ],
  ])("%s", (_, tables, settings, order, told) => {
    const table = game({ Outcomes: PASS, Actions: [REST], ...tables }, settings);
    expect(table.refusal({ Action: "Might", ...order })).toMatch(told);
    expect(table.roll({ Action: "Rest" }).moved).toEqual({ Heat: -1 });
  });

  it.each([
    ["Total over 7", "write Total above 7."],
    ["Total beats 7", '"at least", "at most"'],
    ["Totl at least 7", 'did you mean "Total"?'],
    ["1d6 at least 3", "has dice"],
  ])("the When %s", (When, words) => {
    const told = game({ Outcomes: [{ ...PASS[0], When }, PASS[1]] }).refusal({ Action: "Might" });
    expect([told.startsWith("Outcomes!B2 "), told]).toEqual([true, expect.stringContaining(words)]);
  });

  it.each(["Heat goes up", "Set Heat 0", "if Heat above 2 Might +1", "Take 5 from Target"])(
    "the effect %s gets an example",
    (Success) => {
      expect(game({ Actions: [{ ...RULE, Success }] }).refusal(RULE)).toMatch(/^Actions![A-Z]2 .*(as in|such as) /);
    },
  );
});
