// Text that could be read with another meaning than its writer's.

import { describe, expect, it } from "vitest";
import { attempt, Refusal, refuse } from "../../src/common/refusal.ts";
import { parseDice } from "../../src/dice/notation.ts";
import { gameNamed } from "../../src/games/index.ts";
import { houseRule, RULE, refusal, TestTable } from "../support/table.ts";

const rivals = (tables, settings = {}) =>
  new TestTable(gameNamed("Minions"), { Organizations: [{ Name: "Hand" }], ...tables }, settings, {
    rivals: true,
    ownRules: true,
  });

describe("a threshold on each die", () => {
  it.each([
    ["3d6>=11", "no"],
    ["2d6>=1", "every"],
    ["2d10<1", "no"],
    ["3d6=7", "no"],
  ])("%s is refused, since %s face meets it", (dice, which) => {
    expect(refusal(() => parseDice(dice, refuse))).toMatch(
      new RegExp(`and ${which} face does\\. To compare their sum, write ${dice.split(/[<>=]/)[0]} as`),
    );
  });

  it.each(["3d6>=6", "3d6=3", "4dF>=1", "2d66>=40"])("%s is dice", (dice) => {
    expect(parseDice(dice, refuse).kind).toBe("dice");
  });
});

describe("a column that holds headers as words", () => {
  const verdict = (Needs, Type) => {
    const rows = [
      { Name: "Hand", Type, Force: 0, Cunning: 3 },
      { Name: "Other", Type: "Cunning" },
    ];
    const table = rivals({ Organizations: rows, Actions: [{ ...RULE, Success: "Might +1", Needs }] });
    const result = attempt(() => table.prepare(RULE));
    return result instanceof Refusal ? result.code : "allowed";
  };

  it.each([
    ["Type is Force", "Force", true],
    ["Type is Force", "Cunning", false],
    ["Type is Force", "", false],
    ["Type is not Force", "Force", false],
    ["Type is Force or Cunning", "Cunning", true],
    ['Type is "Spy" or "Force"', "Force", true],
    ["Force is Might", "Force", true],
  ])("%s, with Type %j, is %s", (needs, type, holds) => {
    expect(verdict(needs, type)).toBe(holds ? "allowed" : "unmet");
  });
});

describe("what cannot be read is answered with the nearest form that can", () => {
  it.each([
    ["gain 10 Treasury", "Treasury +10"],
    ["lose 1d6 Loyalty; +1 Might", "Loyalty -1d6; Might +1"],
    ["increase Might by 2 and reduce Recon by 1", "Might +2; Recon -1"],
    ["Might = 0", "Set Might to 0"],
    ["if Might is over 3 then pay 5 Treasury", "if Might above 3 then Treasury -5"],
  ])("the effect %s", (effect, nearest) => {
    expect(houseRule(effect).refusal(RULE)).toContain(`cannot read: write ${nearest}.`);
  });

  it.each([
    ["Treasury of 100 or more", "write Treasury at least 100."],
    ["only if Might exceeds 2", "write Might above 2."],
    ["once per month", 'Name is not "Spent" here, and Get "Spent" for 3 weeks'],
    ["once a week", 'Get "Spent" until the end of this week'],
    ["they have the high ground", "name a column, as in"],
    ["Safe houses above 1", "add a column with that header"],
  ])("the test %s", (Needs, advice) => {
    expect(houseRule("Might +1", {}, { Needs }).refusal(RULE)).toContain(advice);
  });

  it("that advice on spacing an action out works", () => {
    const table = rivals({
      Actions: [{ ...RULE, Success: 'Get "Spent" until the end of this week', Needs: 'Name is not "Spent"' }],
    });
    table.roll(RULE);
    expect(table.refusal(RULE)).toContain("Spent");
    table.endTurn();
    expect(table.roll(RULE).outcome).toBe("Done");
  });

  it.each([
    ["Raid Rats", "Raid on Rats"],
    ["Raid on Rats or Bats", "Raid on Rats or Raid on Bats"],
    ["Raid on Rats, Fortify", "Raid on Rats; Fortify"],
    ["Fortify unless Might above 2", "Fortify if not Might above 2"],
    ["if Might above 2 then Raid on Rats else Fortify", "Raid on Rats if Might above 2; Fortify"],
    ['Fortify if not "Guarded"', 'Name is not "Guarded"'],
    ["Fortify if Name is not Rats or Bats", 'Name is not "Rats" or "Bats"'],
  ])("the plan %s", (Plan, nearest) => {
    const table = rivals({
      Organizations: [{ Name: "Hand", Plan }, { Name: "Rats" }, { Name: "Bats" }],
      Actions: [
        { Action: "Raid", Success: "Target's Might -1" },
        { Action: "Fortify", Success: "Might +1" },
      ],
    });
    expect(table.faults()).toEqual([expect.stringContaining(`write ${nearest}.`)]);
  });

  it.each(["Cursed for two weeks", "Cursed (Might -1) for 2 weeks", "Cursed until the end of this week"])(
    "the condition %s",
    (Conditions) => {
      expect(rivals({ Organizations: [{ Name: "Hand", Conditions }] }).faults()).toEqual([
        expect.stringContaining("cannot count turns: name the last one"),
      ]);
    },
  );

  it("a mistyped column in a story", () => {
    expect(houseRule('"{Nmae} wins"').refusal(RULE)).toContain("did you mean {Name}?");
    expect(houseRule('"{cheers} follow"').roll(RULE).story).toBe("{cheers} follow.");
  });
});

describe("another unit than the turn", () => {
  it.each([
    ["Every month", "Every 4 weeks"],
    ["Every 2 years", "Every 104 weeks"],
    ["Every other week", "Every 2 weeks"],
    ["Every two months", "Every 8 weeks"],
    ["Every 3rd week", "Every 3 weeks"],
    ["Every full moon", "Every week, or Every 4 weeks"],
    ["monthly", "Every 4 weeks"],
    ["once per month", "Every 4 weeks"],
  ])("%s is refused in a game of weeks", (When, advice) => {
    expect(rivals({ Triggers: [{ Trigger: "Tax", When, Do: "Treasury -1" }] }).faults()).toEqual([
      expect.stringContaining(`write ${advice}.`),
    ]);
  });

  it("for 1 month is refused", () => {
    expect(rivals({ Actions: [{ ...RULE, Success: 'Get "Ill" for 1 month' }] }).refusal(RULE)).toContain(
      "write for 4 weeks.",
    );
  });

  it.each([
    ["for 2 weeks", "for this week and 2 more", 3],
    ["for 1d3 turns", "for this week and 1 to 3 more", 3],
    ["until the end of this week", "until the end of this week", 1],
    ["until the end of next week", "for this week and 1 more", 2],
  ])("a condition %s is told as %s", (lasting, told, until) => {
    const table = rivals({ Actions: [{ ...RULE, Success: `Get "Blight" ${lasting}` }] });
    expect(table.odds(RULE).outcomes[0].effects).toEqual([`Hand gets Blight ${told}`]);
    table.roll(RULE, () => 2);
    expect(table.get("Conditions")).toBe(`Blight until week ${until}`);
  });
});

describe("Opposed d10", () => {
  const opposed = (first, asset, tables = {}) =>
    new TestTable(gameNamed("Opposed d10 (first edition)"), {
      Organizations: [
        { Name: "Guards", Owner: "Combine", HP: 5, Damage: 1, ...asset },
        { Name: "Combine", Arms: 5, HP: 9, ...first },
        { Name: "Synod", HP: 9 },
        { Name: "Monks", Owner: "Synod", HP: 5 },
      ],
      Clocks: [],
      ...tables,
    });

  it("a borrowed score counts its row's conditions by name, and a bonus for everyone once", () => {
    const table = opposed({ Conditions: "Plague (all -4)" }, {}, { Bonuses: [{ Bonus: 1, Reason: "Spring" }] });
    expect(table.odds({ Action: "Assault", Target: "Monks" }).check?.modifiers).toEqual([
      { label: "Combine's Arms", value: 5 },
      { label: "Spring", value: 1 },
      { label: "Plague", value: -4 },
    ]);
  });

  it.each([
    ["Assault on anyone with a knife", 'has "with a knife", but Assault takes no Detail'],
    ["Repair for 3", 'has "for 3", but Repair takes no Amount'],
  ])("the plan %s is refused", (Plan, fault) => {
    expect(opposed({}, { Plan }).faults()).toEqual([expect.stringContaining(fault)]);
  });
});

it("the chance with a sacrifice rerolls only what counts as Failure", () => {
  const table = new TestTable(gameNamed("Dice pools"), { Organizations: [{ Name: "Crew", Muscle: 1, Nerve: 4 }] });
  expect(table.odds({ Action: "Muscle" }).withReroll).toBeCloseTo(1 / 6 + (3 / 6) * (1 / 6), 9);
});

it.each([
  ["d100", 0, 100],
  ["d100", "00", 100],
  ["d10", 0, 10],
  ["2d10", "0 3", 13],
  ["3d10>=8", 0, 0],
])("on %s, %j in Die is %i", (Dice, Die, natural) => {
  expect(rivals({}, { Dice }).roll({ Action: "Might", Die }).check?.total).toBe(natural);
});
