import { describe, expect, it } from "vitest";
import { minions } from "../../../src/games/minions/game.ts";
import { hand } from "../../support/table.ts";

const SCORES = { Might: 1, Secrecy: 2, Reserves: 3, Profession: 4, Recon: 5, Loyalty: 6 };
const CAUGHT = { Secrecy: -1, Reserves: -1 };
const FACES = { Success: 19, Failure: 2, "Natural 1": 1, "Natural 20": 20 };

function traps(done) {
  return [
    "Profession",
    [{ Treasury: -75 }, "", done],
    [{}, "", /cannot/],
    [{ Treasury: -37 }, "", /cannot/],
    [{ Treasury: -75, Profession: 1 }, "", done],
  ];
}

/** The score, then what moves, the further dice and the story for each outcome; at tier 3, Level 4 and a cost of 75. */
const ACTIONS = {
  "Abduct Peasants": [
    "Might",
    [{ Peasants: 9 }, "d6:1,2,6"],
    [{}],
    [{ Secrecy: -1 }],
    [{ Peasants: 9, Might: 1 }, "d6:1,2,6"],
  ],
  Assassination: [
    "Might",
    [{ Secrecy: -1 }, "", /finish off Bo/],
    [{}, "", /on Bo fails/],
    [CAUGHT, "", /fails.*caught/],
    [{ Might: 1 }, "", /accident/],
  ],
  "Criminal Enterprise (violent)": [
    "Might",
    [{ Treasury: 110 }, "d8:1,2,8"],
    [{ Secrecy: -1 }],
    [CAUGHT],
    [{ Treasury: 110, Might: 1 }, "d8:1,2,8"],
  ],
  "Criminal Enterprise (sneaky)": [
    "Secrecy",
    [{ Treasury: 70 }, "d4:1,2,4"],
    [{}],
    [CAUGHT],
    [{ Treasury: 70, Secrecy: 1 }, "d4:1,2,4"],
  ],
  "Frame Someone": [
    "Recon",
    [{}, "", /blame falls on Bo/],
    [{}, "", /Nobody believes/],
    [CAUGHT, "", /Nobody believes.*caught/],
    [{ Recon: 1 }, "", /blame falls on Bo/],
  ],
  "Gather Information": [
    "Profession",
    [{}, "", /three answers or three rumors/],
    [{}, "", /one rumor/],
    [{}, "", /^(?!.*rumor).*mouth shut/],
    [{ Profession: 1 }, "", /three answers or three rumors/],
  ],
  "Grave-Robbing": [
    "Profession",
    [{ Corpses: 9 }, "d6:1,2,6"],
    [{ Secrecy: -1 }],
    [CAUGHT],
    [{ Corpses: 18 }, "d6:1,2,6"],
  ],
  "Grave-Robbing (stronger corpses)": [
    "Profession",
    [{ "Stronger corpses": 5 }, "d6:5", /Bo/],
    [{ Secrecy: -1 }],
    [CAUGHT],
    [{ "Stronger corpses": 10 }, "d6:5"],
  ],
  "Legitimate Enterprise": [
    "Profession",
    [{ Treasury: 80 }, "d4:3"],
    [{}],
    [{}],
    [{ Treasury: 120, Profession: 1 }, "d4:4"],
  ],
  "Spread Disinformation": [
    "Recon",
    [{}, "", /town believes/],
    [{}, "", /Nobody believes/],
    [{ Recon: -1 }, "", /Nobody believes/],
    [{ Recon: 1 }, "", /town believes/],
  ],
  "Torture Captives": [
    "Might",
    [{}, "", /three answers/],
    [{}, "", /says nothing/],
    [{}, "d2:1", /dies/],
    [{ Might: 1 }, "", /three answers/],
  ],
  "Trap Building": traps(/builders finish/),
  "Trap Repair": traps(/builders mend/),
};

describe.each(Object.entries(ACTIONS))("%s", (Action, [score, ...outcomes]) => {
  it.each(Object.keys(FACES).map((outcome, n) => [outcome, outcomes[n]]))("%s", (outcome, expected) => {
    const [moved, dice = "", story = /^/] = expected;
    const table = hand({ ...SCORES, Level: 4, Treasury: 100 });
    const entry = table.roll({ Action, Tier: 3, Detail: "Bo", Amount: 75 }, `d20:${FACES[outcome]} ${dice}`);
    expect([entry.outcome, entry.check?.modifiers]).toEqual([outcome, [{ label: score, value: SCORES[score] }]]);
    expect(entry.moved).toEqual(moved);
    expect(entry.story).toMatch(story);
  });
});

describe("actions with no roll", () => {
  it("Guard Duty names the place and changes no number", () => {
    const entry = hand().roll({ Action: "Guard Duty", Detail: "the gate" });
    expect([entry.moved, entry.story, entry.check]).toEqual([{}, expect.stringContaining("the gate"), undefined]);
  });

  it.each([
    ["Indoctrinate", "", "Loyalty"],
    ["Lay Low", "", "Secrecy"],
    ["Recover", "", "Reserves"],
    ["Training", "might", "Might"],
    ["Training", "Competence", "Profession"],
    ["Training", "Recon", "Recon"],
  ])("%s %s raises %s by 1, up to 0, and never lowers it", (Action, Detail, score) => {
    for (const from of [-4, -1]) expect(hand({ [score]: from }).roll({ Action, Detail }).moved).toEqual({ [score]: 1 });
    for (const from of [0, 3]) {
      const { moved, story } = hand({ [score]: from }).roll({ Action, Detail });
      expect([moved, story]).toEqual([{}, `Nothing changed. ${score} stays at ${from}.`]);
    }
  });

  it.each(["", "Loyalty", "Secrecy", "Treasury"])("Training refuses %j", (Detail) => {
    expect(hand({ Detail }).refusal({ Action: "Training" })).toMatch(
      /^Organizations!D2 must name Might, Profession or/,
    );
  });
});

describe("the small print", () => {
  it("has 17 actions and stronger corpses, none faulty", () => {
    const table = hand();
    expect(minions.view.choices(table.draft, table.row()).filter(({ minor }) => !minor)).toHaveLength(18);
    expect(table.faults()).toEqual([]);
  });

  it("lets a tortured captive escape as often as die", () => {
    expect(hand().roll({ Action: "Torture Captives" }, "d20:1 d2:2").story).toBe("The captive escapes.");
  });

  it("needs tier 2 for stronger corpses", () => {
    const order = { Action: "Grave-Robbing (stronger corpses)" };
    expect(hand({ Tier: 1 }).refusal(order)).toMatch(/^Organizations!C2 .*at least 2/);
    expect(hand({ Tier: 2 }).roll(order, "d20:12 d6:1").moved).toEqual({ "Stronger corpses": 1 });
  });

  it("pays Legitimate Enterprise by each row's own Level, and 0 one time in four", () => {
    const order = { Action: "Legitimate Enterprise" };
    const table = hand({ Level: 2 }, { others: [{ Name: "Ash", Level: 4 }, { Name: "New" }] });
    expect(table.roll(order, "d20:15 d4:3").moved).toEqual({ Treasury: 40 });
    expect(table.roll(order, "d20:15 d4:3", "Ash").moved).toEqual({ Treasury: 80 });
    expect(table.roll(order, "d20:15 d4:1")).toMatchObject({ outcome: "Success", story: "Nothing changed." });
    expect(table.refusal(order, "New")).toMatch(/^Organizations!P4 is empty/);
  });

  it.each(["Trap Building", "Trap Repair"])("refuses %s with no cost, or one above the Treasury", (Action) => {
    const table = hand({ Treasury: 100 });
    expect(table.refusal({ Action })).toBe("Organizations!E2 is empty: type the cost in gold.");
    expect(table.refusal({ Action, Amount: 101 })).toMatch(/^Organizations!Q2 has Treasury at 100.*at least 101/);
    expect(table.roll({ Action, Amount: 100 }, "d20:12").moved).toEqual({ Treasury: -100 });
  });

  it("adds to a Treasury of 280gp, and refuses a fortune", () => {
    const order = { Action: "Criminal Enterprise (violent)", Tier: 1 };
    const table = hand({ Treasury: "280gp" });
    table.roll(order, "d20:15 d8:3");
    expect(table.get("Treasury")).toBe(310);
    expect(hand({ Treasury: "a fortune" }).refusal(order)).toMatch(/^Organizations!Q2 holds "a fortune"/);
  });
});
