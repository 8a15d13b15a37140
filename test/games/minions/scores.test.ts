import { describe, expect, it } from "vitest";
import { minions } from "../../../src/games/minions/game.ts";
import { looseField } from "../../../src/tables/field.ts";
import { hand, houseRule, RULE, refusal } from "../../support/table.ts";

const ROLLS = {
  Might: "Assassination",
  Secrecy: "Criminal Enterprise (sneaky)",
  Profession: "Gather Information",
  Recon: "Frame Someone",
};

describe("scores", () => {
  it("are 0 when blank", () => {
    expect(hand().roll({ Action: "Frame Someone" }, "d20:12").check).toMatchObject({ total: 12 });
  });

  it("stop at +10 and -5, and the entry shows what really changed", () => {
    const top = hand({ Might: 10 }).roll({ Action: "Assassination" }, "d20:20");
    expect([top.moved, top.story]).toEqual([{}, expect.stringContaining("Might stays at 10")]);
    expect(houseRule("Might +5; Recon -5", { Might: 8, Recon: -3 }).roll(RULE).moved).toEqual({ Might: 2, Recon: -2 });
  });

  it.each([11, -6, 1.5, "high"])("refuse %s, naming the cell, and other rows still roll", (Recon) => {
    const table = hand({ Recon }, { others: [{ Name: "Ash" }] });
    expect(table.refusal({ Action: "Lay Low" })).toMatch(/^Organizations!M2 holds .*from -5 to 10/);
    expect(table.roll({ Action: "Lay Low" }, "", "Ash").outcome).toBe("Done");
  });

  it.each(
    Object.entries({
      Might: "Str Strength Ruthless Ruthlessness",
      Secrecy: "Dex Dexterity",
      Reserves: "Con Constitution Survivability",
      Profession: "Int Intelligence Connections Competence",
      Recon: "Wis Wisdom Espionage",
      Loyalty: "Cha Charisma",
    }),
  )("know %s as %s", (score, aliases) => {
    for (const alias of aliases.split(" ")) expect(houseRule(`${alias} +1`).roll(RULE).moved).toEqual({ [score]: 1 });
  });
});

describe("a score at -5", () => {
  it.each(["Might", "Profession", "Recon"])("bars the actions that roll %s, and no others", (score) => {
    for (const [rolled, Action] of Object.entries(ROLLS)) {
      const table = hand({ [score]: -5 });
      if (rolled === score) expect(table.refusal({ Action })).toContain(`bars ${score} actions`);
      else expect(table.roll({ Action }, "d20:2").outcome).toBe("Failure");
    }
  });

  it.each(["Might", "Profession", "Recon"])("never bars Training, which lifts the bar on %s", (score) => {
    const table = hand({ [score]: -5 });
    table.roll({ Action: "Training", Detail: score });
    expect(table.roll({ Action: ROLLS[score] }, "d20:2").check?.total).toBe(-2);
  });

  it("in Secrecy exposes it and bars nothing", () => {
    const table = hand({ Secrecy: -5 });
    expect(table.get("Status")).toBe("Exposed");
    for (const Action of Object.values(ROLLS)) expect(table.roll({ Action }, "d20:2").outcome).toBe("Failure");
  });

  it.each(["Reserves", "Loyalty"])("in %s ends it, Recover and Indoctrinate included", (score) => {
    const table = hand({ [score]: -5, Might: -5 });
    expect(table.get("Status")).toMatch(/^Ended[^;]*$/);
    for (const Action of ["Recover", "Indoctrinate", "Frame Someone", "Recon"]) {
      expect(table.refusal({ Action })).toContain(`has ${score} at -5, so Hand has ended`);
    }
  });

  it("is told in the story of the roll that reaches it", () => {
    const { story } = hand({ Reserves: -4 }).roll({ Action: "Assassination" }, "d20:1");
    expect(story).toContain("Reserves is at -5 (Ended");
  });
});

describe("a change", () => {
  const adjust = (table, column, by) =>
    minions.play.adjust(table.draft, table.row(), looseField(column, "what", "What"), looseField(by, "by", "By"));

  it("by the GM is refused if it would leave a faulty cell", () => {
    const table = hand({ Might: 9, Level: 3, Treasury: 1e12 });
    expect(refusal(() => adjust(table, "Might", 2))).toContain("takes Might to 11");
    expect(refusal(() => adjust(table, "Level", -4))).toContain("takes Level to -1");
    expect(refusal(() => adjust(table, "Treasury", 1))).toContain("takes Treasury past");
    adjust(table, "str", 1);
    expect(table.get("Might")).toBe(10);
  });

  it("by an effect keeps Level whole and not below 0", () => {
    expect(houseRule("Level -5", { Level: 2 }).roll(RULE).moved).toEqual({ Level: -2 });
    expect(houseRule("Level +Amount", { Level: 2 }).roll({ ...RULE, Amount: 1.5 }).moved).toEqual({ Level: 1 });
  });
});
