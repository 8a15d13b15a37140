import { describe, expect, it } from "vitest";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { oppositionText } from "../../src/log/wording.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { errors, outcomeAndMoves, RULE, type TestTable, world } from "../support/table.ts";

const OWLS = { Name: "Owls", Might: 3, Secrecy: 2, Treasury: 100 };
const RATS = { Name: "Rats", Recon: 2, Treasury: 30 };
const AT_RATS = { ...RULE, Target: "Rats" };
const rivals = (rule: Cells, rats: Cells = {}, owls: Cells = {}, tables = {}, settings = {}) =>
  world(
    {
      Organizations: [
        { ...OWLS, ...owls },
        { ...RATS, ...rats },
      ],
      Actions: [{ ...RULE, ...rule }],
      ...tables,
    },
    settings,
  );

describe("a target", () => {
  it("sets the DC, with its bonuses and conditions, and the stakes show both sides", () => {
    const table = rivals(
      {},
      { Conditions: "Guarded (Recon +2)" },
      {},
      { Bonuses: [{ Who: "Rats", "Applies to": "Recon", Bonus: 1 }] },
    );
    const { success, check, stakes } = table.odds({ Action: "Steal", Target: "Rats" });
    expect([success, oppositionText(check)]).toEqual([
      0.4,
      " against DC 15 = 10 + 2 (Rats' Recon) + 1 (bonus) + 2 (Guarded)",
    ]);
    const gain = 0.4 * (20 / 36 + (30 * 35) / 36);
    expect(stakes?.expected).toMatchObject([
      { column: "Treasury", change: expect.closeTo(gain, 9) },
      { column: "Rats' Treasury", change: expect.closeTo(-gain, 9), theirs: true },
    ]);
  });

  it("is taken from Detail when Target is blank", () => {
    expect(rivals({ Success: "Target's Reserves -9" }).roll({ ...RULE, Detail: "rats" }).moved).toEqual({
      "Rats.Reserves": -5,
    });
  });

  it.each([
    ["", "is empty: choose a target"],
    ["Owls", "the actor itself"],
    ["Rtas", 'did you mean "Rats"'],
  ])("%j is refused", (Target, words) => {
    expect(rivals({}).refusal({ Action: "Raid", Target })).toContain(words);
  });

  it("keeps its Against roll in a reroll", () => {
    const table = rivals({ Score: "Might", Against: "1d10 + Target's Recon" });
    const first = table.roll(AT_RATS, "d20:2 d10:9");
    expect(table.sacrifice(first, "d20:8")).toMatchObject({ outcome: "Success", check: { against: "DC 11" } });
  });
});

it.each([
  ["Take 50 Treasury from Target", {}, {}, { Treasury: 30, "Rats.Treasury": -30 }],
  ["Take 50 Treasury from Target", { Treasury: -5 }, {}, {}],
  ["Give -50 Treasury to Target", {}, {}, {}],
  ["Give 3 Might to Target", { Might: 9 }, {}, { Might: -1, "Rats.Might": 1 }],
  ["Owner's Treasury -4; Target's Owner's Might +1", { Owner: "Owls" }, { Owner: "" }, undefined],
  ["if Owner is not blank then Owner's Treasury -4 else Might +1", {}, { Owner: "" }, { Might: 1 }],
  ["Target's Owner's Might +1; Might +Might", { Owner: "Owls" }, {}, { Might: 5 }],
  ['if Target is "Guarded" then Might +1 else Might -1', { Conditions: "Guarded until week 1" }, {}, { Might: 1 }],
  ["Add Target to Enemies; if Target is in Enemies then Might +1", {}, {}, { Might: 1 }],
])("the effect %s", (Success, rats, owls, moved) => {
  const table = rivals({ Success }, rats, owls);
  if (moved) expect(outcomeAndMoves(table.roll(AT_RATS))).toEqual(["Done", moved]);
  else expect(table.refusal(AT_RATS)).toMatch(/^Organizations![A-Z]+2 is empty: name the organization/);
});

describe("a condition", () => {
  const SABOTAGE = { Success: 'Target gets "Sabotaged" (Might -2) for 2 weeks' };

  it("gained in week 3 for 2 weeks counts under its name through week 5", () => {
    const table = rivals(SABOTAGE, {}, {}, {}, { Week: 3 });
    table.roll(AT_RATS);
    expect(table.get("Conditions", "Rats")).toBe("Sabotaged (Might -2) until week 5");
    const modifiers = [3, 4, 5, 6].map(() => {
      const labels = table.odds({ Action: "Might" }, "Rats").check?.modifiers.map(({ label }) => label);
      table.endTurn();
      return labels?.includes("Sabotaged");
    });
    expect([modifiers, table.get("Conditions", "Rats")]).toEqual([[true, true, true, false], ""]);
  });

  it("is renewed, and not doubled", () => {
    const table = rivals(SABOTAGE, { Conditions: "Guarded; sabotaged (Might -2) until week 1" });
    table.roll(AT_RATS);
    expect(table.get("Conditions", "Rats")).toBe("Guarded; Sabotaged (Might -2) until week 3");
  });

  it.each([
    ["Cursed (all -1)", 2],
    ["Drilled (Assassination +2, Recon -5)", 5],
  ])("%s makes a Might of 3 into %i", (Conditions, score) => {
    expect(rivals({}, {}, { Conditions }).roll({ Action: "Assassination" }, "d20:10").check?.total).toBe(10 + score);
  });

  it.each(["Hurt (Mihgt -2)", "Hurt until spring", "Hurt -2", "a;b;c;d;e;f;g;h;i;j;k"])(
    "%s names its cell",
    (Conditions) => {
      expect(rivals({}, {}, { Conditions }).refusal({ Action: "Might" })).toMatch(/^Organizations![A-Z]+2 /);
    },
  );
});

describe("a trigger", () => {
  const CRACKDOWN = { Trigger: "Crackdown", When: "Heat at least 5", Do: 'Reserves -1; "The watch raids {Name}"' };
  const heated = (Heat: number, ...Triggers: Cells[]) =>
    rivals({ Score: "Might", Success: "Heat +1" }, { Heat: 0 }, { Heat }, { Triggers });

  it("fires when a roll takes its test from false to true, and not while it stays so", () => {
    const table = heated(4, CRACKDOWN);
    expect(table.odds(RULE).outcomes.map(({ triggers }) => triggers)).toEqual([
      ["Crackdown"],
      ["Crackdown"],
      undefined,
      undefined,
    ]);
    expect([1, 2].map(() => table.roll(RULE, "d20:15").setOff)).toEqual([["Owls: Crackdown"], []]);
    expect([table.endTurn(), table.get("Acted")]).toEqual([[], "2 in week 1"]);
    expect(table.entries.at(-1)?.kind).toBe("turn");
  });

  it("that typing made true fires once, at the end of the turn", () => {
    const table = heated(7, CRACKDOWN);
    expect([table.endTurn(), table.endTurn()]).toEqual([["Owls: Crackdown"], []]);
  });

  it("is rerolled with its cause", () => {
    const table = heated(4, CRACKDOWN);
    table.sacrifice(table.roll(RULE, "d20:15"), "d20:2");
    expect(["Heat", "Reserves", "Triggered"].map((column) => table.get(column))).toEqual([4, "", ""]);
  });

  it("fires at most once for a row in a chain, so two that set each other off stop", () => {
    const table = heated(
      4,
      { ...CRACKDOWN, Do: "Set Heat to -1" },
      { Trigger: "Lull", When: "Heat below 0", Do: "Set Heat to 9" },
    );
    expect(table.roll(RULE, "d20:15").setOff).toEqual(["Owls: Crackdown", "Owls: Lull"]);
  });

  it("for some rows every few turns logs nothing when it does nothing", () => {
    const table = heated(0, {
      Trigger: "Tax",
      Who: "Rats",
      When: "Every 2 weeks",
      Do: "if Treasury above 0 then Treasury -30",
    });
    expect([1, 2, 3, 4].map(() => table.endTurn())).toEqual([[], ["Rats: Tax"], [], []]);
  });

  it.each([{ When: "Every fortnight" }, { When: "Haet above 1" }, { Do: "Heat +" }, { Who: "Mice" }])(
    "with %j is reported, and the turn goes on",
    (fault) => {
      const table = heated(7, { ...CRACKDOWN, Trigger: "Faulty", ...fault }, CRACKDOWN);
      expect([table.faults(), table.endTurn()]).toEqual([
        [expect.stringMatching(/^Triggers![A-D]2 /)],
        ["Owls: Crackdown"],
      ]);
    },
  );
});

describe("a clock", () => {
  const SIEGE = { Clock: "Siege", Owner: "Rats", Progress: 3, Size: 4, "When full": "Might +1" };
  const timed = (clock: Cells, rats = {}) =>
    rivals({ Success: "Target's Progress +2" }, rats, {}, { Clocks: [{ ...SIEGE, ...clock }] });

  it("fills at once and only once, and acts on its owner", () => {
    const table = timed({});
    expect(table.odds({ ...RULE, Target: "Siege" }).outcomes[0].triggers).toEqual(["Siege fills"]);
    expect(table.roll({ ...RULE, Target: "Siege" })).toMatchObject({
      moved: { "Siege.Progress": 1 },
      setOff: ["Rats: Siege is full"],
    });
    expect([table.get("Might", "Rats"), table.get("Done", "Siege"), table.endTurn()]).toEqual([1, "Week 1", []]);
    expect(table.entries.at(-1)?.kind).toBe("turn");
    expect(table.refusal({ ...RULE, Target: "Siege" })).toContain("which is done");
  });

  it("moves each turn, and one filled by hand happens at the end of the turn", () => {
    const table = timed({ Progress: 0, "Each turn": "1d2" });
    table.endTurn("d2:2");
    expect([table.get("Progress", "Siege"), timed({ Progress: 4 }).endTurn()]).toEqual([2, ["Rats: Siege is full"]]);
  });

  it("stands still once its owner has ended", () => {
    const table = timed({ "Each turn": 1 }, { Reserves: -5 });
    expect([table.endTurn(), table.entries]).toMatchObject([[], [{ kind: "turn" }]]);
  });

  it.each([
    [{ Size: "" }, "D2 is empty"],
    [{ Size: 1001 }, "D2 holds 1001"],
    [{ Owner: "Mice" }, "B2 holds"],
  ])("with %j names its cell", (fault, words) => {
    expect(timed({ "Each turn": 1, ...fault }).endTurn()[0]).toContain(`Siege: Clocks!${words}`);
  });
});

describe("a plan", () => {
  const PLAN_TEXT =
    "Recover if Reserves at most -2; Raid on one of Enemies or Steal on anyone; Legitimate Enterprise at tier 1";
  const planning = (owls: Cells, others: Cells[] = [RATS], Week = 1) =>
    world({ Organizations: [{ ...OWLS, Level: 1, Plan: PLAN_TEXT, ...owls }, ...others] }, { Week });
  const chosen = (table: TestTable) =>
    previewTurn(table.draft, table.game).map(({ text }) => text.replace(" (by its plan)", ""));

  it.each([
    [{ Reserves: -2 }, [RATS], ["Recover"]],
    [{}, [RATS], ["Steal on Rats"]],
    [{}, [{ ...RATS, Loyalty: -5 }], ["Legitimate Enterprise"]],
    [{ Owner: "Rats" }, [RATS, { Name: "Pets", Owner: "Owls" }], ["Legitimate Enterprise"]],
    [
      { Secrecy: -5, Plan: "Raid on anyone if Target's Treasury above 50" },
      [RATS, { Name: "Rich or Dead", Treasury: 99 }],
      ["Raid on Rich or Dead"],
    ],
    [{ Plan: "Raid on Rich or Dead" }, [{ Name: "Rich or Dead" }], ["Raid on Rich or Dead"]],
    [{ Action: "Lay Low" }, [RATS], ["Lay Low (waiting order)"]],
    [{ Acted: "1 in week 1" }, [RATS], []],
  ])("with %j", (owls, others, lines) => {
    expect(chosen(planning(owls, others))).toEqual(lines);
  });

  it("takes its options at even odds, and makes the very choice that the preview showed", () => {
    const choices = Array.from({ length: 120 }, (_, week) => {
      const table = planning({ Enemies: "Rats" }, [RATS, { Name: "Mice" }], week);
      const [shown] = chosen(table);
      table.endTurn(seededDice(`${week}`));
      expect([`${table.entries[0].action} on ${table.entries[0].target?.name}`, table.entries[0].why]).toEqual([
        shown,
        expect.stringContaining("By its plan: Raid on"),
      ]);
      return shown;
    });
    expect(
      errors(
        choices.map((text) => Number(text.startsWith("Raid"))),
        0.5,
      ),
    ).toBeLessThan(3);
    expect(new Set(choices).size).toBe(3);
  });

  it.each(["Riad on anyone", "Raid", "Raid on Mice", "Recover on Rats", "Recover if Haet above 1"])(
    "%j is reported by its cell, and stops only its row",
    (Plan) => {
      expect(planning({ Plan }, [{ ...RATS, Plan: "Recover" }]).endTurn()).toEqual([
        expect.stringMatching(/^Owls: Organizations![A-Z]+2 /),
        "Rats: Recover",
      ]);
    },
  );
});

it("a turn ends in order: orders, plans, triggers, clocks, events and conditions", () => {
  const table = rivals(
    {},
    { Action: "Lay Low" },
    { Plan: "Recover", Conditions: "Shaken until week 1" },
    {
      Triggers: [{ Trigger: "Pay", Who: "Owls", When: "Every week", Do: "Treasury -1" }],
      Clocks: [{ Clock: "Doom", Size: 9, "Each turn": 1 }],
      Events: [{ From: 1, Event: "Calm" }],
    },
    { "Event every": 1 },
  );
  table.endTurn(() => 1);
  expect(table.entries.map(({ action }) => action)).toEqual([
    "Lay Low",
    "Recover",
    "Pay",
    "Time passes",
    "Event: Calm",
    "Event: Calm",
    "Conditions run out",
    "End the week",
  ]);
});

it("owners in a circle are named, and stop only their own rows", () => {
  const table = world({
    Organizations: [
      { ...OWLS, Owner: "Rats", Plan: "Recover" },
      { ...RATS, Owner: "Owls" },
      { Name: "Mice", Plan: "Recover" },
    ],
  });
  expect(table.endTurn()).toEqual([
    expect.stringContaining("rows that own each other (Owls and Rats)"),
    "Mice: Recover",
  ]);
});
