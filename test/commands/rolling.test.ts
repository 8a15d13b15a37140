import { describe, expect, it } from "vitest";
import { ASH, both, HAND, minions, PLAYER, setUp } from "../support/campaign.ts";
import { DONE } from "../support/result.ts";

const KILL = { Action: "Assassination", Tier: 3, Detail: "the magistrate" };

describe("a roll by checkbox", () => {
  it("changes the scores, shows the result, clears the order and logs it", () => {
    const { orgs, log } = minions(HAND);
    expect(orgs.roll(2, { ...KILL, Die: 17 }, { user: PLAYER })).toBe(
      "Assassination: Success, 20 against 16. The killers finish off the magistrate. Secrecy -1. #1",
    );
    expect(orgs.records[0]).toMatchObject({ Secrecy: 1, Action: "", Tier: "", Detail: "", Die: "", Roll: false });
    expect(log.records).toMatchObject([
      {
        "#": 1,
        Turn: "Week 1",
        Who: "The Black Hand",
        Action: "Assassination",
        Dice: "17 (d20) + 3 (Might) = 20 against DC 16; d20: 17 (typed)",
        Outcome: "Success",
        Changes: "Secrecy 2 → 1",
      },
    ]);
  });

  it("works on a row with just a name, and gives it an ID", () => {
    const { orgs } = minions({ Name: "Newcomers" }, { Name: "Bystanders" });
    expect(orgs.roll(2, { Action: "Spread Disinformation", Die: 20 })).toContain("Recon +1");
    expect(orgs.records.map((row) => row.ID)).toEqual([
      expect.stringMatching(/^g\w+ \["Newcomers"\]$/),
      expect.stringContaining("Bystanders"),
    ]);
  });

  it("throws different dice for different commands", () => {
    const campaign = minions(HAND);
    for (let n = 0; n < 12; n++) campaign.orgs.roll(2, { Action: "Might" });
    expect(new Set(campaign.entries.map((entry) => entry.check.dice)).size).toBeGreaterThan(5);
  });

  it("buys no second trap on a second tap, and keeps the first result in view", () => {
    const campaign = minions(HAND);
    const first = campaign.orgs.roll(2, { Action: "Trap Building", Amount: 300, Die: 15 });
    expect(campaign.orgs.roll(2)).toBe(
      `Not rolled: Organizations!B2 is empty: choose an action first.\nLast roll: ${first}`,
    );
    expect(campaign.orgs.roll(2)).toBe(
      `Not rolled: Organizations!B2 is empty: choose an action first.\nLast roll: ${first}`,
    );
    expect([campaign.orgs.get(2, "Treasury"), campaign.entries.length]).toEqual([700, 1]);
  });

  it("keeps a repeating order and its DC, but not what counts for one roll", () => {
    const { orgs } = minions(HAND);
    orgs.roll(2, { ...KILL, Repeat: true, DC: 5, Modifier: 1, Die: 2 });
    expect(orgs.records[0]).toMatchObject({ ...KILL, Repeat: true, DC: 5, Modifier: "", Die: "", Secrecy: 1 });
  });

  it("rolls five boxes pasted at once, and the boxes whose events were dropped", () => {
    const rows = [1, 2, 3, 4, 5].map((n) => ({ Name: `Gang ${n}`, Action: "Guard Duty", Repeat: true }));
    const campaign = minions(...rows);
    campaign.orgs.tab.edit("F2:F6", true);
    expect(campaign.entries).toHaveLength(5);
    for (const row of [2, 3, 4, 5, 6]) campaign.orgs.type(row, "Roll", true, { event: "queue" });
    campaign.sheet.deliver();
    expect(campaign.entries).toHaveLength(10);
  });

  it("takes up a dropped tick in the other ruleset's tab", () => {
    const campaign = both();
    campaign.members.fill("Mei Lin", { Action: "Advance", Roll: true });
    campaign.orgs.roll(2, { Action: "Lay Low" });
    expect(campaign.entries.map((entry) => entry.action)).toEqual(["Lay Low", "Advance"]);
  });

  it.each(["x", "yes", "X ", "TRUE"])("takes %j for a tick", (tick) => {
    const campaign = minions({ ...HAND, Action: "Lay Low" });
    campaign.orgs.type(2, "Roll", tick);
    campaign.orgs.type(2, "Might", 4);
    expect(campaign.entries).toHaveLength(1);
  });

  it("finds its columns and tabs after they are moved and renamed", () => {
    const campaign = minions(HAND);
    const [orgs, log] = [campaign.orgs, campaign.log];
    orgs.tab.moveColumn(6, 12);
    orgs.tab.insertColumns(2);
    orgs.tab.insertRows(1);
    log.tab.moveColumn(9, 1);
    for (const name of ["Organizations", "Log", "Actions", "Settings"]) campaign.sheet.tab(name).rename(`My ${name}`);
    expect(campaign.table("My Organizations", 2).roll(3, { ...KILL, Die: 17 })).toContain("Secrecy -1");
    expect(log.records).toMatchObject([{ Who: "The Black Hand", Story: "The killers finish off the magistrate." }]);
  });

  it("leaves alone a GM's own columns that another tab has by the same name", () => {
    const campaign = both();
    campaign.orgs.tab.paste("AC1", [["Fortune"], [5]]);
    campaign.members.tab.paste("AA1", [
      ["DC", "Tier"],
      [15, 2],
    ]);
    campaign.powerOrgs.tab.paste("O1", [["Result"], ["mine"]]);
    campaign.orgs.roll(2, KILL);
    campaign.members.roll(2, { Action: "Advance" });
    campaign.ask({
      type: "adjust",
      row: campaign.ref("Power Organizations", "Jade Lotus"),
      column: "Nudges",
      by: 1,
      reason: "talk",
    });
    expect(campaign.entries).toHaveLength(3);
    expect([campaign.orgs, campaign.members, campaign.powerOrgs].map(({ records }) => records[0])).toMatchObject([
      { Fortune: 5 },
      { DC: 15, Tier: 2 },
      { Result: "mine" },
    ]);
  });

  it("works in a German file", () => {
    const campaign = setUp(["Minions"], { locale: "de_DE" });
    campaign.orgs.add({ ...HAND, Treasury: "1.280 gp" });
    campaign.orgs.roll(2, { Action: "Trap Building", Amount: "12,5", Die: 15 });
    expect(campaign.orgs.get(2, "Treasury")).toBe(1267.5);
  });
});

describe("bad input", () => {
  it.each([
    [
      { Action: "Asassination" },
      'Organizations!B2 holds "Asassination", but no action has that name: did you mean "Assassination"?',
    ],
    [
      { ...KILL, Recon: "high" },
      'Organizations!M2 holds "high", which is not a number: type a whole number from -5 to 10 for Recon.',
    ],
    [{ ...KILL, Might: 14 }, "Organizations!I2 holds 14, but Might must be a whole number from -5 to 10: change it."],
    [{ ...KILL, Might: -5 }, "Organizations!I2 has Might at -5, which bars Might actions: raise it first."],
    [{ ...KILL, Tier: 6 }, "Organizations!C2 holds 6, but Tier must be a whole number from 1 to 5: change it."],
    [
      { ...KILL, Detail: "1-2" },
      "Organizations!D2 was turned into a date by Sheets: type it again with an apostrophe (') in front.",
    ],
    [
      { ...KILL, Name: "sons of ash" },
      'Organizations!A2 holds "sons of ash", a name that fits Organizations!A2 and Organizations!A4: rename one of them.',
    ],
    [{ ...KILL, Name: "" }, "Organizations!A2 is empty: type a name first."],
    [
      { Action: "Trap Building", Amount: 5, Treasury: "a fortune" },
      'Organizations!O2 holds "a fortune", which is not a number: type a number for Treasury.',
    ],
  ])("%j is refused by cell, and another row still rolls", (cells, message) => {
    const campaign = minions({ ...HAND, ...cells }, { Name: "Others", Action: "Guard Duty" }, ASH);
    const [before] = campaign.orgs.records;
    campaign.orgs.tab.edit("F2:F3", true);
    expect(campaign.orgs.records[0]).toEqual({
      ...before,
      Status: expect.any(String),
      ID: expect.any(String),
      Result: `Not rolled: ${message}`,
    });
    expect(campaign.entries.map((entry) => entry.who[0].name)).toEqual(["Others"]);
  });

  it("a faulty house rule disables that action alone", () => {
    const campaign = minions(HAND);
    campaign.table("Actions").add({ Action: "Bribe", Success: "Tresury -10" });
    expect(campaign.orgs.roll(2, { Action: "Bribe" })).toMatch(
      /^Not rolled: Actions!C20 names "Tresury".*did you mean "Treasury"\?$/,
    );
    expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
  });

  it("an action that needs a deleted column says which", () => {
    const { orgs } = minions(HAND);
    orgs.tab.deleteColumns(orgs.column("Peasants"));
    expect(orgs.roll(2, { Action: "Abduct Peasants" })).toContain("Organizations has no Peasants column");
    expect(orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
  });

  it("a formula in Roll is refused, since it could never be cleared", () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty", Repeat: true });
    campaign.sheet.tab("Notes").edit("A1", true);
    campaign.orgs.type(2, "Roll", "=Notes!A1");
    expect([campaign.entries, campaign.orgs.get(2, "Result")]).toEqual([
      [],
      expect.stringContaining("F2 holds a formula"),
    ]);
  });
});

describe("text stays text", () => {
  it.each(["007", "1-2", "TRUE", "=SUM(1)", "+1 Club", "'Tis", "<b>x</b>"])("%s", (text) => {
    const campaign = minions({ Name: `'${text}`, Visibility: "Public" });
    expect(campaign.orgs.roll(2, { Action: "Guard Duty", Detail: `'${text}` })).toContain(`over ${text} for`);
    expect(campaign.log.get(2, "Who")).toBe(text);
    campaign.sheet.click("Update players' view");
    expect(campaign.sheet.tab("Players' View").value("A3")).toBe(text);
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.get(2, "Detail")).toBe(text);
  });
});

describe("a GM's own formula", () => {
  it("stays a formula, with the change added to its end", () => {
    const campaign = minions({ ...HAND, Treasury: "=SUM(Notes!A1:A2)" });
    campaign.sheet.tab("Notes").paste("A1", [[100], [200]]);
    campaign.orgs.roll(2, { Action: "Trap Building", Amount: 70, Die: 15 });
    expect([campaign.orgs.tab.formula("O2"), campaign.orgs.get(2, "Treasury")]).toEqual(["=SUM(Notes!A1:A2)-70", 230]);
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.tab.formula("O2")).toBe("=SUM(Notes!A1:A2)");
  });

  it("is left alone in other cells of the row", () => {
    const { orgs } = minions({ ...HAND, Modifier: "=J2", Level: "=3*2", Status: '="mine"' });
    expect(orgs.rollAndRead(2, { ...KILL, Die: 11 })).toContain("11 (d20) + 3 (Might) + 2 (modifier) = 16");
    expect(["Y2", "P2", "Q2"].map((cell) => orgs.tab.formula(cell))).toEqual(["=J2", "=3*2", '="mine"']);
  });

  it("is not what a typed + 2 is", () => {
    const { orgs } = minions({ ...HAND, Secrecy: "=+ 2" });
    orgs.roll(2, { ...KILL, Die: 17 });
    expect([orgs.tab.formula("J2"), orgs.get(2, "Secrecy")]).toEqual(["", 1]);
  });
});

describe("a sacrifice", () => {
  it("takes back the first roll, applies the second and costs 1 Loyalty, in one entry", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, { ...KILL, Modifier: 2, Die: 1 });
    expect(campaign.orgs.sacrifice(2, { Die: 11 }, { user: PLAYER })).toMatch(
      "Assassination (sacrifice): Success, 16 against 16.",
    );
    expect(campaign.orgs.records[0]).toMatchObject({
      Secrecy: 1,
      Reserves: 1,
      Loyalty: -1,
      Sacrifice: false,
      Die: "",
      Acted: "1 in week 1",
    });
    expect(campaign.log.get(3, "Changes")).toBe("Reserves 0 → 1; Loyalty 0 → -1");
  });

  it("is allowed once for a check", () => {
    const { orgs } = minions(HAND);
    orgs.roll(2, KILL);
    orgs.sacrifice(2);
    expect(orgs.sacrifice(2)).toMatch(/^Not rolled: Organizations!H2 has been used on this check already/);
  });

  it("is refused before any roll, and after an action that rolls nothing", () => {
    const { orgs } = minions(HAND);
    expect(orgs.sacrifice(2)).toContain("H2 has no check of The Black Hand to reroll");
    orgs.roll(2, KILL);
    orgs.roll(2, { Action: "Lay Low" });
    expect(orgs.sacrifice(2)).toContain("cannot reroll Lay Low (entry 2), which rolls nothing");
  });

  it("rerolls a plain check, and never the action before it", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, { ...KILL, Die: 2 });
    campaign.orgs.roll(2, { Action: "Recon" });
    campaign.orgs.sacrifice(2);
    expect(campaign.orgs.sacrifice(2)).toContain("has been used on this check already");
    expect(campaign.entries.slice(2)).toMatchObject([{ action: "Recon check (sacrifice)", reverses: 2 }]);
  });

  it("stays open into the next week, past an event, and after the check ended the organization", () => {
    const campaign = minions({ ...HAND, Reserves: -4 }, { ...ASH, Action: "Frame Someone" });
    campaign.settings.fill("Event every", { Value: 1 });
    campaign.orgs.roll(2, { ...KILL, Die: 1 });
    expect(campaign.orgs.get(2, "Status")).toMatch(/^Ended/);
    campaign.confirm("End the week");
    expect(campaign.entries.map(({ kind }) => kind)).toEqual(["roll", "roll", "event", "turn"]);
    campaign.orgs.sacrifice(2, { Die: 2 });
    expect(campaign.orgs.records[0]).toMatchObject({ Reserves: -4, Secrecy: 2, Status: "" });
  });

  it("is refused, naming the cell, if what the check changed has changed since", () => {
    const { orgs } = minions(HAND);
    orgs.roll(2, { ...KILL, Die: 17 });
    expect(orgs.sacrifice(2, { Secrecy: 5 })).toMatch(
      /^Not rolled: Organizations!J2 has changed since entry 1 left it at 1/,
    );
    expect(orgs.get(2, "Loyalty")).toBe("");
  });

  it("warns and takes a second tick if it would end the organization", () => {
    const campaign = minions({ ...HAND, Loyalty: -4 });
    campaign.orgs.roll(2, { ...KILL, Die: 2 });
    expect(campaign.orgs.sacrifice(2)).toMatch(/^This sacrifice takes Loyalty to -5.*Tick Sacrifice again/);
    expect([campaign.entries.length, campaign.orgs.get(2, "Sacrifice")]).toEqual([1, false]);
    campaign.orgs.sacrifice(2, { Die: 20 });
    expect(campaign.orgs.records[0]).toMatchObject({ Might: 4, Loyalty: -5, Status: "Ended: fallen apart" });
  });
});

describe("copied facts", () => {
  it("Status follows a hand edit, and cannot be typed over", () => {
    const { orgs } = minions(HAND);
    orgs.type(2, "Secrecy", -5);
    orgs.type(2, "Status", "Fine");
    expect(orgs.get(2, "Status")).toBe("Exposed");
    orgs.type(2, "Secrecy", 0);
    expect(orgs.get(2, "Status")).toBe("");
  });

  it("Clout, Class and a led Final Power follow a hand edit", () => {
    const { members, powerOrgs } = both();
    members.type("Gao", "Power", 16);
    powerOrgs.type("Iron Crane", "Final Power", 3);
    expect([
      members.get("Gao", "Clout"),
      members.get("Gao", "Class"),
      powerOrgs.get("Iron Crane", "Final Power"),
    ]).toEqual([1000, "Affluent", 16]);
  });

  it("a Power typed for either partner is both partners'", () => {
    const { members } = both();
    members.add({ Name: "Bo", Organization: "Jade Lotus", Partnership: "tea" });
    members.type("Mei Lin", "Partnership", "Tea");
    expect(members.get("Bo", "Power")).toBe(12);
    members.type("Bo", "Power", 15);
    expect(members.get("Mei Lin", "Power")).toBe(15);
  });

  it("names follow a rename", () => {
    const campaign = both();
    campaign.table("Bonuses").add({ Who: "Sons of Ash", Bonus: 1 });
    campaign.powerOrgs.type("Iron Crane", "Name", "Steel Crane");
    campaign.members.type("Gao", "Name", "Master Gao");
    campaign.orgs.type("Sons of Ash", "Name", "Heirs of Ash");
    expect(campaign.members.records[2]).toMatchObject({ Organization: "Steel Crane", Serves: "Master Gao" });
    expect(campaign.table("Bonuses").get(2, "Who")).toBe("Heirs of Ash");
  });
});

describe("a copied row", () => {
  it.each(["now", "drop"] as const)("gets a new ID, and the original keeps its history (event: %s)", (event) => {
    const campaign = minions({ Name: "Aardvarks" }, HAND);
    const { orgs } = campaign;
    orgs.roll(3, { ...KILL, Die: 17 });
    const id = orgs.get(3, "ID");
    orgs.tab.paste("A2", orgs.tab.values("A3:AB3"), { event });
    orgs.type(2, "Name", "The Left Hand", { event });
    expect(orgs.sacrifice(2)).toContain("has no check of The Left Hand to reroll");
    expect(orgs.records.map((row) => row.ID === id)).toEqual([false, true]);
    expect(orgs.get(2, "Acted")).toBe("");
    expect(orgs.sacrifice(3)).toContain("#2");
  });
});

describe("Roll selected", () => {
  it("rolls the selected rows that have an order", () => {
    const campaign = minions(
      { ...HAND, ...KILL },
      { Name: "Idle" },
      { ...ASH, Action: "Lay Low" },
      { Name: "Unselected", Action: "Lay Low" },
    );
    campaign.orgs.tab.select("A2:A4");
    campaign.sheet.click("Roll selected");
    expect(campaign.entries.map((entry) => entry.action)).toEqual(["Assassination", "Lay Low"]);
  });

  it("says what to select", () => {
    const campaign = minions(HAND);
    campaign.sheet.tab("Notes").select("A1");
    campaign.sheet.click("Roll selected");
    expect(campaign.alert).toMatch(/select a row that has an order/);
  });
});
