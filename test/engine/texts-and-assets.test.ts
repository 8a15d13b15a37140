import { describe, expect, it } from "vitest";
import { LIMITS } from "../../src/common/limits.ts";
import { ORDER, owls, owlsWith } from "../support/owls.ts";
import { errors, RULE, sample } from "../support/table.ts";

describe("setting a text", () => {
  it("stores a listed Detail as Needs spells it, and refuses any other by its cell", () => {
    const table = owlsWith("Set Location to Detail", {
      Needs: "Detail is Thule or Vega Prime; Detail is not Location",
    });
    expect(table.game.view.choices(table.draft, table.row())[0].detail.options).toEqual(["Vega Prime"]);
    expect(table.refusal({ ...RULE, Detail: "Narnia" })).toMatch(/^Detail must name Thule or Vega Prime/);
    table.roll({ ...RULE, Detail: "vega  prime" });
    expect(table.get("Location")).toBe("Vega Prime");
  });

  it("takes a listed Detail as a word, though it is also a column or another name for one", () => {
    const table = owlsWith("Set Kind to Detail", { Needs: "Detail is Guild or Location or Cult" });
    expect(table.game.view.choices(table.draft, table.row())[0].detail.options).toEqual(["Guild", "Location", "Cult"]);
  });

  it("tests Detail against a column of words by its text, and by its header", () => {
    const table = owlsWith("if Detail is Location then Heat +1");
    expect(["Thule", "Location", "Vega"].map((Detail) => table.roll({ ...RULE, Detail }).moved.Heat)).toEqual([
      1,
      1,
      undefined,
    ]);
  });

  it("refuses a Detail that would turn a column of words into one of numbers", () => {
    expect(owlsWith("Set Motto to Detail", {}, { Owls: { Motto: "" } }).refusal({ ...RULE, Detail: "1312" })).toMatch(
      /^Detail holds "?1312"?, but Motto holds words/,
    );
  });

  it("does not unmask a row whose name would give a Secret one away", () => {
    const cells = { Rats: { Visibility: "Secret" }, "Rats' Militia 1": { Owner: "Rats" } };
    const table = owlsWith(`Set Target's Visibility to "Public"`, {}, cells);
    expect(table.refusal({ ...RULE, Target: "Rats' Militia 1" })).toMatch(
      /^Organizations!A7 holds .* would give away Rats, which is Secret/,
    );
    table.roll(ORDER);
    table.roll({ ...RULE, Target: "Rats' Militia 1" });
    expect(table.get("Visibility", "Rats' Militia 1")).toBe("Public");
  });

  it("is seen by later steps, with exact odds", () => {
    const table = owlsWith(
      'Set Location to "A" or "B" or Target\'s Location; Set Kind to Location; if Kind is "B" then Heat +3; "At {Kind}"',
    );
    const { stakes, outcomes } = table.odds(ORDER);
    expect(stakes.expected).toMatchObject([{ column: "Heat", change: expect.closeTo(1, 9) }]);
    expect(stakes.changes).toContainEqual({ name: "Kind becomes Vega", chance: expect.closeTo(1 / 3, 9) });
    expect(outcomes[0].effects.slice(1)).toEqual([
      "Kind becomes the same as Location",
      'If Kind is "B": Heat +3',
      "At …",
    ]);
    expect(table.roll(ORDER, "d3:2")).toMatchObject({ story: expect.stringContaining("At B"), moved: { Heat: 3 } });
  });

  it("copies words into a column that was blank until this turn, and numbers as before", () => {
    const table = owlsWith("Set Goal to Target's Goal; Set Heat to Target's Recon", {}, { Owls: { Goal: "" } });
    table.roll(ORDER);
    table.row("Rats").set("Goal", "War");
    table.roll(ORDER);
    expect([table.get("Goal"), table.get("Heat")]).toEqual(["War", 2]);
  });

  it("has even odds between numbers too, while a story after a number is still a story", () => {
    expect(owlsWith('Set Heat to 1 or -2 or "Calm"').odds(RULE).outcomes[0].effects).toEqual([
      "Even odds: Heat becomes 1 / Heat becomes -2 / Calm",
    ]);
  });

  it.each([
    ['Set Action to "Raid"', "cannot set Action"],
    ["Set Target's Acted to blank", "cannot set Acted"],
    ['Set Name to "Crows"', "cannot set Name"],
    ['Set Conditions to "Guarded"', 'write Get "Guarded"'],
    ['Set Might to "high"', "that column holds numbers"],
    ["Set Heat to Detail", "that column holds numbers"],
    ["Set Visibility to Detail", "cannot set Visibility to Detail"],
    ['Set Visibility to "Hidden"', 'holds "Hidden", which is not a choice here'],
    ['Set Plan to "Raid on Nobody"', 'holds "Nobody", but no organization'],
    ['Set Kind to "Cult", "Guild" or "Band"', "has a comma between two texts"],
    ['Create "Militia", "Galley"', "has a comma between two texts"],
    ['Set Location to "{Target}"', "only a story fills in braces"],
    ["Set Owner to Target; Owner's Might +1", "goes through Owner after a step that sets it"],
  ])("%s is refused", (effect, message) => {
    const refusal = owlsWith(effect).refusal(ORDER);
    expect([refusal.slice(0, 8), refusal]).toEqual(["Actions!", expect.stringContaining(message)]);
  });
});

describe("a capture", () => {
  it("clears the row's order, which a turn then does not roll", () => {
    const waiting = { Action: "Raid", Target: "Owls", Repeat: true, Modifier: 2 };
    const table = owlsWith("Set Target's Owner to Name", {}, { Owls: { ...RULE, Target: "Rats" }, Rats: waiting });
    expect(table.endTurn()).toEqual(["Owls: Rule"]);
    expect(["Owner", ...Object.keys(waiting)].map((column) => table.get(column, "Rats"))).toEqual([
      "Owls",
      "",
      "",
      false,
      "",
    ]);
  });

  it("clears the orders of the row's own assets too", () => {
    const table = owlsWith("Set Target's Owner to Name", {}, { Scouts: { Action: "Raid", Target: "Rats" } });
    table.roll({ ...RULE, Target: "Owls" }, "", "Rats");
    expect(table.get("Action", "Scouts")).toBe("");
  });

  it.each([
    ["Set Owner to Target", "Scouts", /^Organizations!\w+2 would lead to rows that own each other \(Owls and Scouts\)/],
    ["Set Target's Owner to Name; Set Owner to Target", "Rats", /would lead to rows that own each other/],
    ["Set Target's Owner to Target", "Rats", /would make Rats its own owner/],
    ["Set Target's Owner to Owner", "Rats", /^Organizations!\w+2 gives Rats no owner/],
    ["Set Target's Owner to blank", "Scouts", /^Actions!\w+2 gives Scouts no owner/],
    ['Set Target\'s Owner to "Nobody"', "Rats", /^Actions!\w+2 holds "Nobody", but no organization/],
    ["Set Owner to Rats' Owner", "Rats", /gives Owls no owner/],
  ])("%s on %s is refused before the dice", (effect, Target, message) => {
    expect(owlsWith(`if 1d6 is 6 then (${effect})`).refusal({ ...RULE, Target })).toMatch(message);
  });

  it("may go either way, by the outcome", () => {
    const table = owlsWith("Set Target's Owner to Name", { Score: "Might", Failure: "Set Owner to Target" });
    expect(table.odds(ORDER).stakes.changes).toEqual([
      { name: "Rats' Owner becomes Owls", chance: 0.6 },
      { name: "Owner becomes Rats", chance: 0.4 },
    ]);
  });

  it("sets off the triggers of the owner that gains the row, and of the one that loses it", () => {
    const Triggers = [{ Trigger: "Pair", When: "count of assets is 1", Do: "Heat +1" }];
    const table = owlsWith("Set Target's Owner to Name", {}, {}, { Triggers });
    expect(table.roll({ ...RULE, Target: "Thugs" }, "", "Rats").setOff).toEqual(["Rats: Pair", "Owls: Pair"]);
  });
});

describe("assets", () => {
  it("are the living ones, as each step finds them", () => {
    const effect =
      "Target's Reserves -1d20; Heat +count of assets; Treasury -sum of assets' Upkeep; Each asset's Might +1";
    const table = owlsWith(effect, {}, { Ghosts: { Owner: "Owls", Reserves: -5, Upkeep: 99 } });
    const order = { ...RULE, Target: "Thugs" };
    const change = (column) => table.odds(order).stakes.expected.find((each) => each.column === column)?.change;
    expect(["Heat", "Treasury", "Thugs' Might", "Ghosts' Might"].map(change)).toEqual(
      [1.2, -7, 0.2].map((value) => expect.closeTo(value, 9)).concat(undefined),
    );
    expect(table.roll(order, "d20:9").moved).toEqual({
      "Thugs.Reserves": -5,
      Heat: 1,
      Treasury: -5,
      "Scouts.Might": 1,
    });
  });

  it("each throw their own dice", () => {
    const table = owlsWith(
      "Take 1d4 Upkeep from each asset; Heat +sum of assets' Damage",
      {},
      { Scouts: { Damage: "1d6" } },
    );
    expect(table.roll(RULE, "d4:1,4 d6:2").moved).toEqual({
      Upkeep: 5,
      "Scouts.Upkeep": -1,
      "Thugs.Upkeep": -4,
      Heat: 2,
    });
    expect(
      errors(
        sample(table, RULE, 300).map(({ moved }) => moved.Heat),
        3.5,
      ),
    ).toBeLessThan(4);
  });

  it.each([
    ["Heat +count of assets (whose Location is Target's Location)", { Heat: 1 }],
    ["Heat +sum of assets (whose Location is Owner's Location)' Upkeep", { Heat: 5 }],
    ["Each asset (whose Upkeep above 5)'s Might +Level", { "Thugs.Might": 4 }],
    ["Set each asset's Treasury to asset's Upkeep", { "Scouts.Treasury": 5, "Thugs.Treasury": 10 }],
    ["Each asset's Might +5 up to asset's Owner's Level", { "Scouts.Might": 3, "Thugs.Might": 2 }],
    ["Set each asset's Recon to Recon", { "Scouts.Recon": -2, "Thugs.Recon": -2 }],
    ["Each of Target's assets' Might +1; Heat +1", { Heat: 1 }],
  ])("%s", (effect, moved) => {
    expect(owlsWith(effect).roll(ORDER).moved).toEqual(moved);
  });

  it("fit in one entry up to the limit, and are refused past it", () => {
    const many = (count) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [
          `The Meridian Combine's Dreadnought ${n}`,
          { Owner: "Rats", Upkeep: 1, Plan: "Fortify" },
        ]),
      );
    const tableOf = (count) =>
      owlsWith("Treasury -sum of assets' Upkeep; Each asset's Loyalty -1; Each asset's Might +1", {}, many(count));
    expect(tableOf(LIMITS.assets).roll(RULE, "", "Rats").moved.Treasury).toBe(-LIMITS.assets);
    expect(tableOf(LIMITS.assets + 1).refusal(RULE, "Rats")).toMatch(
      /^Organizations!\w+\d+ gives Rats more than 40 living assets/,
    );
  });

  it.each([
    ["if each asset's Might above 1 then Heat +1", '"each asset" where it cannot stand'],
    ["Heat +count of assets (whose count of assets is 1)", "has assets within (whose"],
    ["Each asset's Might +5 up to Level", "write asset's Level, or asset's Owner's Level"],
    ["Set each asset's Treasury to Upkeep", "could be each asset's or the actor's"],
    ["Heat +count of assets (whose Location is Location)", "write Location is Owner's Location"],
    ['"We are {count of assets}"', "can quote only a cell"],
  ])("%s is refused", (effect, message) => {
    expect(owlsWith(effect).refusal(RULE)).toContain(message);
  });
});

describe("a row by name", () => {
  it("may have a number or signs in it, and loses to a header", () => {
    const cells = {
      "Gang 2": {},
      "St. Mark (old)": {},
      "Heat Wave": {},
      Owner: { Treasury: 7 },
      Owls: { Owner: "Rats" },
    };
    const effect = "Gang 2's Heat +1; [St. Mark (old)]'s Heat +2; Heat Wave's Heat +3; Heat +Owner's Treasury";
    expect(owlsWith(effect, {}, cells).roll(RULE).moved).toEqual({
      "Gang 2.Heat": 1,
      "St. Mark (old).Heat": 2,
      "Heat Wave.Heat": 3,
      Heat: 60,
    });
  });

  it("is refused with the nearest name", () => {
    expect(owlsWith("Pale Sinod's Might +1").refusal(RULE)).toMatch(
      /names "Pale Sinod", but no .* did you mean "Pale Synod"\?/,
    );
  });

  it("sets off the triggers that test it, at once", () => {
    const Triggers = [{ Trigger: "Dread", Who: "Rats", When: "The Summoning's Progress at least 3", Do: "Loyalty -1" }];
    const table = owlsWith("The Summoning's Progress +1", {}, {}, { Triggers });
    expect(table.odds(RULE).outcomes[0].triggers).toEqual(["Dread for Rats"]);
    expect(table.roll(RULE).setOff).toEqual(["Rats: Dread"]);
  });
});

it("a GM's own header beats each new word", () => {
  const cells = { Owls: { Turn: 1, New: 2, Template: 3, Count: 4, Max: 5, Create: 6, "Each way": 7 } };
  const effect = "Heat +Turn+New+Template+Count+Max+Each way; Create +1; Treasury +count of assets";
  expect(owlsWith(effect, {}, cells).roll(RULE).moved).toEqual({ Heat: 22, Create: 1, Treasury: 2 });
});

it("{New} is plain text in a rule that makes no row", () => {
  expect(owlsWith('"A {New} dawn"').roll(RULE).story).toBe("A {New} dawn.");
});

describe("bonuses and scores", () => {
  const bonusesOf = (table, who = "Owls", Action = "Might") => table.odds({ Action }, who).check.modifiers.slice(1);

  it("a bonus may be an amount, for a list, and for a kind of row", () => {
    const Bonuses = [
      { Who: "Owner is blank", "Applies to": "Might, Raid", Bonus: "-Treasury/50", Reason: "Soft" },
      { Who: "Owner's Might above 2", Bonus: 1, Reason: "Led" },
    ];
    const table = owls({ Bonuses });
    expect([bonusesOf(table), bonusesOf(table, "Owls", "Recon"), bonusesOf(table, "Scouts")]).toEqual([
      [{ label: "Soft", value: -2 }],
      [],
      [{ label: "Led", value: 1 }],
    ]);
  });

  it("Score Detail rolls the chosen column, with its bonuses and its bar", () => {
    const action = { Score: "Detail", Needs: "Detail is Might or Secrecy or Recon" };
    const table = owlsWith(
      "Heat +1",
      action,
      { Owls: { Might: -5 } },
      { Bonuses: [{ "Applies to": "Recon", Bonus: 4 }] },
    );
    expect(table.odds({ ...RULE, Detail: "recon" }).check.modifiers.map(({ value }) => value)).toEqual([-2, 4]);
    expect(table.refusal({ ...RULE, Detail: "Might" })).toMatch(/bars Might actions/);
    expect(table.refusal(RULE)).toMatch(/^Organizations!\w2 must name Might, Secrecy or Recon/);
  });
});
