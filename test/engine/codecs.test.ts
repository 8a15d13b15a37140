import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { refuse } from "../../src/common/refusal.ts";
import { Conditions } from "../../src/engine/language/conditions.ts";
import { NameList, WITH_BARS, WITH_COMMAS } from "../../src/engine/language/name-list.ts";
import { parsePlan } from "../../src/engine/language/plans.ts";
import { followRename } from "../../src/engine/names/follow.ts";
import { RULE, world } from "../support/table.ts";

const NAMES = ["Owls", "Rats", "Salt, Smoke and Co", "Ash; Ember", "Riot | Revolt", "St. Mark's #2"];
const isName = (text: string) => NAMES.includes(text);

describe("a list of names", () => {
  it.each([
    ["with commas", WITH_COMMAS],
    ["with bars", WITH_BARS],
  ])("%s reads back as it was written, whatever the names hold", (_, style) => {
    const changes = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(...NAMES)));
    const readsBack = (steps: [boolean, string][]) => {
      const expected = new Set<string>();
      let list = NameList.parse("", style, isName);
      for (const [adds, name] of steps) {
        list = adds ? list.with(name) : list.without(name);
        expected[adds ? "add" : "delete"](name);
      }
      expect([list.names, NameList.parse(list.text, style, isName).names]).toEqual([[...expected], [...expected]]);
    };
    fc.assert(fc.property(changes, readsBack), { seed: 1 });
  });

  it("keeps what the GM typed until a name really changes", () => {
    const list = NameList.parse("owls ;Rats\n", WITH_COMMAS, isName);
    expect([list.with("OWLS").text, list.without("Eels").text]).toEqual(["owls ;Rats\n", "owls ;Rats\n"]);
    expect([list.with("Eels").text, list.renamed("Owls", "Rats").text]).toEqual(["owls, Rats, Eels", "Rats"]);
  });

  it("lets a trigger whose name holds a bar fire only once", () => {
    const Triggers = [{ Trigger: "Riot | Revolt", When: "Treasury below 0", Do: "Loyalty -1" }];
    const table = world({ Organizations: [{ Name: "Owls", Treasury: -5 }], Triggers });
    expect([table.endTurn(), table.endTurn(), table.get("Loyalty")]).toEqual([["Owls: Riot | Revolt"], [], -1]);
  });

  it("lets a plan pick an enemy whose name holds a semicolon", () => {
    const owls = { Name: "Owls", Enemies: "Ash; Ember", Plan: "Raid on one of Enemies" };
    const table = world({ Organizations: [owls, { Name: "Ash; Ember" }] });
    expect([table.endTurn("d20:19"), table.get("Reserves", "Ash; Ember")]).toEqual([["Owls: Raid"], -1]);
  });

  it("is stored so that two names are never read as a third", () => {
    const Organizations = [
      { Name: "Owls", Enemies: "Smith" },
      ...["Smith", "Jones", "Smith, Jones"].map((Name) => ({ Name })),
    ];
    const table = world({ Organizations, Actions: [{ ...RULE, Success: "Add Target to Enemies" }] });
    table.roll({ ...RULE, Target: "Jones" });
    expect(table.get("Enemies")).toBe("Smith\nJones");
  });

  it("keeps a trigger marked when only its hyphens or spaces change", () => {
    const Triggers = [{ Trigger: "Cash strapped", When: "Treasury below 0", Do: "Loyalty -1" }];
    const turnWith = (Triggered) =>
      world({ Organizations: [{ Name: "Owls", Treasury: -5, Triggered }], Triggers }).endTurn();
    expect([turnWith("Cash-strapped"), turnWith("Hungry")]).toEqual([[], ["Owls: Cash strapped"]]);
  });

  it("is refused in a column that the same rule adds a number to", () => {
    const Actions = [{ ...RULE, Success: "Add Name to Allies; Allies +1" }];
    const table = world({ Organizations: [{ Name: "Owls", Allies: "" }], Actions });
    expect(table.refusal(RULE)).toMatch(/^Organizations![A-Z]+2 is used both as a number and as a list of names/);
  });
});

describe("conditions", () => {
  const words = {
    turnWord: () => "week",
    isTurnWord: (text) => text === "week",
    subjectKey: (text) => text.toLowerCase(),
  };
  const parse = (text: string) => Conditions.parse(words, text, refuse);

  it("read back as they were written", () => {
    const modifier = fc
      .record({ subject: fc.constantFrom("Might", "all", "Raid (by night)"), value: fc.integer({ min: -9, max: 9 }) })
      .map((each) => ({ ...each, key: words.subjectKey(each.subject) }));
    const condition = fc.record({
      name: fc.constantFrom("Guarded", "On the run", "Siege 2"),
      modifiers: fc.array(modifier, { maxLength: 3 }),
      until: fc.option(fc.nat(99), { nil: undefined }),
    });
    const readsBack = (gained) => {
      const conditions = gained.reduce((all, each) => all.with(each), parse(""));
      expect(conditions.all).toHaveLength(new Set(gained.map(({ name }) => name)).size);
      expect(parse(conditions.text).all).toEqual(conditions.all);
    };
    fc.assert(fc.property(fc.array(condition, { minLength: 1 }), readsBack), { seed: 1 });
  });

  it("keep what the GM typed until one really changes", () => {
    const typed = "Guarded(Might+2) until 5,  Cursed";
    const guarded = { ...parse(typed).all[0], until: 3 };
    expect([parse(typed).with(guarded).text, parse(typed).afterTurn(4).text]).toEqual([typed, typed]);
    expect(parse(typed).afterTurn(5).text).toBe("Cursed");
    expect(parse(typed).without("cursed").text).toBe("Guarded (Might +2) until week 5");
  });
});

describe("a plan", () => {
  const TABLES = {
    Actions: ["Raid", "Search or Destroy", "Oak", "Strike if Able"],
    Organizations: ["Oak", "Friends if Needed"],
  };
  const isNameIn = (table: string, text: string) => Boolean(TABLES[table]?.includes(text));

  it("parses into parts, orders and a test, with the longest known names", () => {
    const text =
      "Search or Destroy at tier 3 for 20 with the docks or Raid on\nFriends if Needed if Might above 1\n Oak;";
    const parts = parsePlan(text, {
      isAction: (name) => isNameIn("Actions", name),
      isRow: (name) => isNameIn("Organizations", name),
      isColumn: () => false,
      isTemplate: () => false,
    });
    const texts = (order) => Object.fromEntries(Object.entries(order).map(([clause, phrase]) => [clause, phrase.text]));
    expect(parts.map(({ orders, test }) => [orders.map(texts), test?.text])).toEqual([
      [
        [
          { action: "Search or Destroy", tier: "3", amount: "20", detail: "the docks" },
          { action: "Raid", target: "Friends if Needed" },
        ],
        "Might above 1",
      ],
      [[{ action: "Oak" }], undefined],
    ]);
  });

  it.each([
    ["Trap Building at tier 9 for 5", 'holds "9", but its tier must be a whole number from 1 to 5: change it.'],
    ["Trap Building for lots", 'holds "lots", which is not a number: type a number for its amount.'],
  ])("%s is refused for the part that is wrong", (Plan, words) => {
    expect(world({ Organizations: [{ Name: "Owls", Plan }] }).faults()).toEqual([expect.stringContaining(words)]);
  });

  function renamedInPlan(Plan: string, of: string) {
    const named = (names, key) => names.map((name) => ({ [key]: name }));
    const table = world({
      Organizations: [{ Name: "Owls", Plan }, ...named(TABLES.Organizations, "Name")],
      Actions: named([...TABLES.Actions, "Spy on Oak"], "Action"),
    });
    followRename(table.draft, { of, from: "Oak", to: "Elm" });
    return table.get("Plan");
  }

  it("follows a row's rename past an action whose name holds if", () => {
    expect(renamedInPlan("Strike if Able on Oak", "Organizations")).toBe("Strike if Able on Elm");
  });

  it("leaves alone an action whose name ends with the renamed row's", () => {
    expect(renamedInPlan("Spy on Oak or Raid on Oak", "Organizations")).toBe("Spy on Oak or Raid on Elm");
  });

  it.each([
    ["Organizations", "Oak on Elm  or Raid on Elm with Oak; Raid on Friends if Needed or Oak"],
    ["Actions", "Elm on Oak  or Raid on Oak with Oak; Raid on Friends if Needed or Elm"],
  ])("follows a rename in %s only where that kind of name stands", (table, expected) => {
    const plan = "Oak on Oak  or Raid on Oak with Oak; Raid on Friends if Needed or Oak";
    expect(renamedInPlan(plan, table)).toBe(expected);
  });
});
