import { describe, expect, it } from "vitest";
import { LIMITS } from "../../src/common/limits.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { ORDER, owls, owlsWith } from "../support/owls.ts";
import { errors, RULE, sample } from "../support/table.ts";

const namesIn = (table, tab = "Organizations") => table.draft.table(tab).rows.map(({ name }) => name);
const made = (table, tab = "Organizations") => namesIn(table, tab).slice(tab === "Clocks" ? 1 : 5);
const BUY = "Treasury -Template's Cost; Create Template";

describe("Create", () => {
  it("copies the template's cells, and numbers the rows for each owner", () => {
    const table = owlsWith('Create "Militia"; Set New\'s Location to Location; New\'s Might +1; Create "militia"');
    expect(table.roll(RULE).story).toBe("Owls' Militia 1 enters play. Owls' Militia 2 enters play.");
    table.roll(RULE, "", "Pale Synod");
    expect(made(table)).toEqual([
      "Owls' Militia 1",
      "Owls' Militia 2",
      "Pale Synod's Militia 1",
      "Pale Synod's Militia 2",
    ]);
    const cells = (who) => ["Owner", "Kind", "Location", "Might", "Visibility"].map((column) => table.get(column, who));
    expect([cells("Owls' Militia 1"), cells("Owls' Militia 2"), table.faults()]).toEqual([
      ["Owls", "Force", "Thule", 2, ""],
      ["Owls", "Force", "", 1, ""],
      [],
    ]);
  });

  it("leaves a Secret owner's name out", () => {
    const table = owlsWith('Create "Militia"', {}, { Owls: { Visibility: "Secret" } });
    for (const _ of [1, 2]) table.roll(RULE);
    expect(made(table).join()).toMatch(/^Militia ([A-Z]{2})-1,Militia \1-2$/);
  });

  it("leaves out an owner's name that holds a Secret one", () => {
    const table = owlsWith('Create "Militia"', {}, { Rats: { Visibility: "Secret" }, "Rats Outpost": {} });
    table.roll(RULE, "", "Rats Outpost");
    expect(namesIn(table).at(-1)).toMatch(/^Militia [A-Z]{2}-1$/);
  });

  it("takes a text after or nothing as one more template", () => {
    const { changes } = owlsWith('Create "Militia" or nothing or "Galley"').odds(RULE).stakes;
    expect(changes.map(({ name }) => name)).toEqual(["Makes a new Militia", "Makes a new Galley"]);
  });

  it("does not take a name that a row has, or had", () => {
    const table = owlsWith(
      'Create "Militia"',
      {},
      { "Owls' Militia 1": {}, Bravos: { ID: `g000000000aaaaaa ["Bravos","Owls' Militia 2"]` } },
    );
    table.roll(RULE);
    expect(namesIn(table).at(-1)).toBe("Owls' Militia 3");
  });

  it("gives a row that takes no part until the next turn", () => {
    const table = owls({
      Actions: [{ ...RULE, Success: 'Create "Scout"; Create "Dig"' }],
      Templates: [
        { Template: "Scout", Level: 1, Plan: "Fortify" },
        { Template: "Dig", Size: 4, "Each turn": 1 },
      ],
      Triggers: [{ Trigger: "Pay", Who: 'Owner is "Owls" and Kind is blank', When: "Every week", Do: "Heat +1" }],
    });
    table.roll(RULE);
    expect(table.refusal({ Action: "Fortify" }, "Owls' Scout 1")).toMatch(/is new this week: wait for next week/);
    expect(table.endTurn()).toEqual([]);
    expect(table.endTurn()).toEqual(["Owls' Scout 1: Fortify", "Owls' Scout 1: Pay", "Owls' Dig 1: Time passes"]);
  });

  it("has exact odds of what it makes, and New is whichever was made", () => {
    const effect = `if 1d3 above 1 then Create "Militia" or "Galley"; New's Treasury +5; Add New to Enemies`;
    const table = owlsWith(effect, { Score: "Might", Failure: "Heat +1" });
    const { success, stakes } = table.odds(RULE);
    expect(stakes.changes).toEqual(
      ["Militia", "Galley"].map((name) => ({ name: `Makes a new ${name}`, chance: expect.closeTo(success / 3, 9) })),
    );
    const entries = sample(table, RULE, 600);
    const names = entries.map(({ changes }) => changes.find(({ column }) => column === "Name")?.after);
    expect(
      errors(
        names.map((name) => Number(name === "Owls' Galley 1")),
        success / 3,
      ),
    ).toBeLessThan(4);
    for (const [n, { changes }] of entries.entries()) {
      const cellOf = (column) => changes.find((change) => change.column === column)?.after;
      expect([cellOf("Treasury"), cellOf("Enemies")]).toEqual(
        names[n] ? [5, `Rats, ${names[n]}`] : [undefined, undefined],
      );
    }
  });

  it("offers the templates that pass Needs, or all of them if none does", () => {
    const offered = (Treasury) => {
      const table = owlsWith(
        BUY,
        { Needs: `Treasury at least Template's Cost; Template is not "Tunnel"` },
        { Owls: { Treasury } },
      );
      return table.game.view.choices(table.draft, table.row())[0].detail.options;
    };
    expect([300, 100, 0].map(offered)).toEqual([["Militia", "Galley"], ["Militia"], ["Militia", "Galley", "Tunnel"]]);
  });

  it("is taken back by a reroll, which may make another", () => {
    const table = owlsWith('Create "Galley"', { Score: "Might", Failure: 'Create "Militia"' });
    table.sacrifice(table.roll(RULE, "d20:2"), "d20:19");
    expect(made(table)).toEqual(["Owls' Galley 1"]);
  });

  it("stands against a reroll once later play rests on the row", () => {
    const table = owlsWith("", { Score: "Might", Failure: 'Create "Militia"' });
    table.roll(RULE, "d20:2");
    const raid = table.roll({ Action: "Sabotage", Target: "Owls' Militia 1" }, "d20:2", "Rats");
    expect(() => table.sacrifice(raid.number === 2 && { ...raid, number: 3, who: [] }, "d20:19")).toThrow(
      expect.objectContaining({ message: expect.stringContaining("concerns a row that this would remove") }),
    );
  });
});

describe("a faulty template", () => {
  it.each([
    ['Create "Milita"', {}, /^Actions!\w+2 holds "Milita", but no template has that name: did you mean "Militia"\?/],
    [BUY, { Detail: "Milita" }, /^Detail holds "Milita", but no template has that name: did you mean "Militia"\?/],
    [BUY, { Detail: "" }, /^Detail is empty: name the template/],
    ["Treasury -Template's Cots", {}, /names "Cots", which is no column of Templates: did you mean "Cost"\?/],
    ["Template's Cost +1", {}, /changes a template/],
    [`Create "Tunnel"; New's Might +1`, {}, /^Templates!A4 makes a row in Clocks, which has no Might/],
    ["New's Might +1", {}, /has New before any row is made/],
    ['Create "Militia"; Heat +count of assets', {}, /has assets after a step that makes a row/],
  ])("%s is refused", (effect, order, message) => {
    expect(owlsWith(effect).refusal({ ...RULE, Detail: "Militia", ...order })).toMatch(message);
  });

  it.each([
    [{ Might: "high" }, /^Templates!\w2 holds "high", which is not a number/],
    [{ Loyalty: "1d4" }, /^Templates!\w2 holds "1d4", but Loyalty must be a number/],
    [{ Visibility: "Secrte" }, /^Templates!\w2 holds "Secrte"/],
    [{ Owner: "Rats" }, /^Templates!\w2 is filled in, but a new row's Owner does not come from its template/],
    [{ Mihgt: 2 }, /^Templates!\w1 is headed Mihgt, which Organizations has no column for: did you mean Might\?/],
  ])("with %j names its own cell", (cells, message) => {
    const table = owlsWith('Create "Militia"', {}, {}, { Templates: [{ Template: "Militia", ...cells }] });
    expect([table.refusal(RULE), table.faults()]).toEqual([
      expect.stringMatching(message),
      [expect.stringMatching(message)],
    ]);
  });

  it("stops only the row whose plan names it, and is passed over by one that would take any", () => {
    const Templates = [{ Template: "Bad", Might: "high" }, { Template: "Good" }];
    const plans = { Owls: { Plan: "Rule with Bad" }, Rats: { Plan: "Rule" }, Scouts: { Plan: "Rule with Nobody" } };
    expect(owlsWith("Create Template", {}, plans, { Templates }).endTurn()).toEqual([
      expect.stringMatching(/^Owls: Templates!\w2 holds "high"/),
      expect.stringMatching(/^Scouts: Organizations!\w+3 holds "Nobody", but no template/),
      "Rats: Rule",
    ]);
  });
});

it("a rule that breeds rows stops at the limit for the turn, and goes on in the next", () => {
  const Triggers = [{ Trigger: "Breed", When: "Every week", Do: 'Create "Militia"; Create "Militia"; Heat +1' }];
  const table = owls({ Triggers });
  const counts = [1, 2, 3, 4].map(() => {
    const refused = table.endTurn(seededDice("")).filter((line) => !line.endsWith("Breed"));
    for (const line of refused) expect(line).toMatch(/Triggers!D2 would pass the limit of 100 new rows in a week/);
    return [namesIn(table).length, refused.length];
  });
  expect(counts).toEqual([
    [15, 0],
    [45, 0],
    [135, 0],
    [135 + LIMITS.rowsMadeInATurn, 85],
  ]);
  expect(table.faults()).toEqual([]);
});

it("a chain of rows that make rows stops at the limit of owners", () => {
  const table = owls({
    Triggers: [
      { Trigger: "Bud", Who: 'count of assets is 0 and Kind is "Force"', When: "Every week", Do: 'Create "Militia"' },
    ],
  });
  const lines = Array.from({ length: 12 }, () => table.endTurn()).flat();
  expect([made(table).length, lines.at(-1), table.faults()]).toEqual([
    9,
    expect.stringContaining("chain of 10 owners"),
    [],
  ]);
});

it("a target cannot stand in for a missing template", () => {
  expect(owlsWith(`${BUY}; Target's Heat +1`).refusal({ ...ORDER, Target: "", Detail: "Rats" })).toMatch(
    /choose a target/,
  );
});
