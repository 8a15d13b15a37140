import { describe, expect, it } from "vitest";
import { minions } from "../../src/games/minions/game.ts";
import { hand, houseRule, outcomeAndMoves, RULE } from "../support/table.ts";

const CELLS = { Level: 4, Treasury: 100, Loyalty: -1, Recon: -2, Heat: 2, "Safe houses (2)": 1 };
const ORDER = { ...RULE, Tier: 3, Detail: "Recon", Amount: 75 };

describe("an effect", () => {
  it.each([
    ["Treasury +2d6*10; Secrecy -1", "d6:3,4", { Treasury: 70, Secrecy: -1 }],
    ["Heat +1", "", { Heat: 1 }],
    ["[Safe houses (2)] +1", "", { "Safe houses (2)": 1 }],
    ["Peasants +Tier d6", "d6:1,2,3", { Peasants: 6 }],
    ["Treasury +Level*(1d4-1)*10", "d4:3", { Treasury: 80 }],
    ["Treasury -Amount/2", "", { Treasury: -37 }],
    ["Treasury -1d6+2", "d6:5", { Treasury: -3 }],
    ["Loyalty +3 up to 0", "", { Loyalty: 1 }],
    ["Heat +1 up to 0", "", {}],
    ["Treasury -500 down to 0", "", { Treasury: -100 }],
    ["Loyalty -1 down to 0", "", {}],
    ["Detail +1 up to 0", "", { Recon: 1 }],
    ["Heat +1; Treasury -Heat*10", "", { Heat: 1, Treasury: -30 }],
    ["Heat +1 or (Heat -1; Recon -1) or nothing", "d3:2", { Heat: -1, Recon: -1 }],
    ["gold + 1D6 × 1,000\nSECRECY − 1,", "d6:2", { Treasury: 2000, Secrecy: -1 }],
    ["Treasury +1d20+-5", "d20:8", { Treasury: 3 }],
    ["Treasury +d%", "d100:42", { Treasury: 42 }],
  ])("%j", (effect, dice, moved) => {
    expect(outcomeAndMoves(houseRule(effect, CELLS).roll(ORDER, dice))).toEqual(["Done", moved]);
  });

  it("tells a story, in any quotes, and never reads Detail as more of it", () => {
    const table = houseRule('“{Detail} has an accident”; "{name}; tier {Tier}, or {Amount}"');
    expect(table.roll({ ...ORDER, Detail: "$& {Name}" }).story).toBe("$& {Name} has an accident. Hand; tier 3, or 75.");
  });

  it("includes another cell, and a blank natural means the plain result", () => {
    const more = { Score: "Might", Failure: "Secrecy -1" };
    const moved = (face, cells = {}) =>
      houseRule("Recon +1", {}, { ...more, ...cells }).roll(RULE, `d20:${face}`).moved;
    expect([moved(1), moved(20)]).toEqual([{ Secrecy: -1 }, { Recon: 1 }]);
    expect(moved(1, { "Natural 1": "Failure; Reserves -1" })).toEqual({ Secrecy: -1, Reserves: -1 });
  });

  it.each([
    ["Treasury at least Amount", 100, 101],
    ["Amount at most Level*10; Tier at least 2", 40, 41],
    ["Treasury-Amount is at least 50", 50, 51],
  ])("needs %s before the roll", (Needs, met, unmet) => {
    const table = houseRule("Heat +1", CELLS, { Needs });
    expect(table.refusal({ ...RULE, Amount: unmet })).toMatch(/at (least|most)/);
    expect(table.roll({ ...RULE, Amount: met }).moved).toEqual({ Heat: 1 });
  });

  it.each([";", ",", "\n"])("asks for its parts, with %j between them", (mark) => {
    const table = houseRule("Treasury -Amount", {}, { "Asks for": `Detail: who, and where${mark} Amount: the bribe` });
    const [{ detail, amount }] = minions.view.choices(table.draft, table.row());
    expect([detail?.asks, amount?.asks]).toEqual(["who, and where", "the bribe"]);
  });
});

describe("a faulty effect", () => {
  it.each([
    ["Secrcy -1", 'did you mean "Secrecy"?'],
    ["Name +1", "no number column"],
    ["Tier +1", "no number column"],
    ["Secrecy", "+ or - after Secrecy"],
    ["The guards wake up", "story text"],
    ['"The guards', "never closes it"],
    ["Treasury +", "ends where it needs a number"],
    ["Treasury +(1d6", "a closing bracket"],
    ["Treasury +1d6)", "never opened"],
    ["Treasury +1.5", "has a decimal"],
    ["Might +1 Recon +1", "a ; between two steps"],
    ["Might +1 🎲", 'has "🎲"'],
    ["Success", "including itself"],
    ["Treasury +1d0", "a die that cannot exist"],
    ["Treasury +10/(1d6-1)", "could divide by 0"],
    ["Treasury +1d1000000*1d1000000*2", "could come to more than"],
    ["Peasants +1 or nothing; Treasury +10/Peasants", "could divide by 0"],
    ["Peasants +1d1001; Corpses +Peasants d6", "more than 1,000 dice"],
  ])("%j names its cell in one sentence, and disables that action alone", (effect, words) => {
    const table = houseRule(effect);
    expect(table.refusal(RULE)).toMatch(/^Actions!C2 [^.]*[.?]$/);
    expect(table.refusal(RULE)).toContain(words);
    expect(table.roll({ Action: "Lay Low" }).outcome).toBe("Done");
  });

  it("refuses the order even if only a natural 1 would meet it", () => {
    const table = houseRule("Might +1", {}, { Score: "Might", "Natural 1": "Treasury -10/Peasants" });
    expect(table.refusal({ ...RULE, Die: 15 })).toMatch(/^Actions!E2 could divide by 0/);
  });

  it("may be in Score or Needs", () => {
    expect(houseRule("", {}, { Score: "Mihgt" }).refusal(RULE)).toMatch(/^Actions!B2 /);
    expect(houseRule("", {}, { Needs: "Treasury 5" }).refusal(RULE)).toMatch(/^Actions!G2 .*"at least"/);
    expect(houseRule("", {}, { Needs: "Treasury at least 1d6" }).refusal(RULE)).toMatch(/^Actions!G2 has dice/);
  });
});

describe("the limits", () => {
  it.each([
    ["500", 500, (n) => `"${"a".repeat(n - 2)}"`],
    ["20 levels", 20, (n) => `Might +${"(".repeat(n)}1${")".repeat(n)}`],
    ["20 levels", 20, (n) => `${"(".repeat(n)}Might +1${")".repeat(n)}`],
    ["1,000 dice", 1000, (n) => `Treasury +500d6; Peasants +${n - 500}d6`],
  ])("allow %s and no more", (words, most, effect) => {
    expect(houseRule(effect(most)).roll(RULE, () => 1).outcome).toBe("Done");
    expect(houseRule(effect(most + 1)).refusal(RULE)).toContain(words);
  });

  it("allow 200 steps with what is included, and no more", () => {
    const table = (more) => houseRule("Failure;".repeat(20) + more, {}, { Failure: "Treasury +1;".repeat(10) });
    expect(table("").roll(RULE).moved).toEqual({ Treasury: 200 });
    expect(table("Might +1").refusal(RULE)).toContain("more than 200 steps");
  });

  it("allow 500 actions and no more", () => {
    const table = (count) => hand({}, { actions: Array.from({ length: count - 18 }, (_, n) => ({ Action: `A${n}` })) });
    expect(table(500).roll({ Action: "Lay Low" }).outcome).toBe("Done");
    expect(table(501).refusal({ Action: "Lay Low" })).toContain("the limit is 500");
  });
});
