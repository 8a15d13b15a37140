import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { both, HAND, minions, setUp } from "../support/campaign.ts";
import { playersView, recapOf } from "../support/tracker.ts";

describe("Players' View", () => {
  it("lists Public rows with their numbers and Name only rows by name, as values and with no free text", () => {
    const campaign = minions(
      { ...HAND, Treasury: "=999+1", Leader: "The Widow", Recon: "ask the Choir", Visibility: "public" },
      { Name: "Sons of Ash", Might: 7, Visibility: "name only" },
      { Name: "Unmarked" },
      { Name: "The Choir", Visibility: "Secret" },
      { Name: "Slip", Visibility: "Publik" },
    );
    expect(playersView(campaign).slice(2)).toEqual([
      ["The Black Hand", 3, 2, 1, 0, 0, 1000, 6, 0, 0, 0],
      ["Sons of Ash"],
    ]);
    expect(campaign.sheet.tab("Players' View").formulas().flat().join("")).toBe("");
  });

  it("changes only when asked, and then keeps nothing of a row that has been hidden", () => {
    const campaign = minions({ ...HAND, Visibility: "Public" });
    playersView(campaign);
    campaign.orgs.type(2, "Visibility", "Secret");
    expect(campaign.sheet.tab("Players' View").value("A3")).toBe(HAND.Name);
    expect(playersView(campaign)).toEqual([["Nothing has been made public yet."]]);
  });

  it("gives away neither a hidden organization through its member nor a hidden leader through Final Power", () => {
    const campaign = both();
    campaign.members.fill("Mei Lin", { Visibility: "Public" });
    campaign.powerOrgs.fill("Iron Crane", { Visibility: "Public" });
    expect(playersView(campaign).filter((cells) => /^(Iron|Mei)/.test(String(cells[0])))).toEqual([
      ["Iron Crane"],
      ["Mei Lin", 12, 25, "Middle class"],
    ]);
  });
});

describe("the recap", () => {
  it("tells each turn, and keeps people's text as text", () => {
    const campaign = minions({ Name: "*Stars* @everyone" });
    campaign.orgs.roll(2, { Action: "Assassination", Detail: "[x](http://a) `b`", Die: 17 });
    expect(recapOf(campaign)).toEqual([
      "## Week 1\n- **\\*Stars\\* @\u200beveryone**: Assassination. Success: 17 (d20) + 0 (Might) = 17 against DC 12. Secrecy -1. The killers finish off \\[x\\](http\\://a) \\`b\\`.",
    ]);
  });

  it("is split at 2,000 characters and loses nothing", () => {
    const campaign = minions(
      ...Array.from({ length: 12 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Guard Duty", Detail: "_".repeat(500) })),
    );
    campaign.confirm("End the week");
    const messages = recapOf(campaign);
    expect(Math.max(...messages.map((text) => text.length))).toBeLessThanOrEqual(2000);
    expect(messages.join("").match(/\\_/g)).toHaveLength(12 * 500);
  });

  it("gives one side of a public member's attack on a secret organization, and leaves out undone rolls and deleted rows", () => {
    const campaign = both();
    campaign.powerOrgs.fill("Iron Crane", { Visibility: "Secret" });
    campaign.members.roll("Mei Lin", { Action: "Attack", Detail: "Iron Crane", Die: -3 });
    for (const row of [2, 3]) campaign.orgs.roll(row, { Action: "Guard Duty" });
    campaign.ask({ type: "undo", entry: 2 });
    campaign.orgs.tab.deleteRows(3);
    expect([campaign.entries.length, recapOf(campaign)]).toEqual([
      4,
      ["## Adventure 1\n- **Mei Lin**: Attack on someone: Failure."],
    ]);
  });
});

describe("a secret row that a Detail names stays out of the recap", () => {
  function plotted() {
    const campaign = minions(HAND, { Name: "The Drowned Chóir", Visibility: "Secret" });
    campaign.orgs.roll(2, { Action: "Assassination", Detail: "the drowned choir's cantor" });
    expect(campaign.entries).toMatchObject([{ action: "Assassination" }]);
    return campaign;
  }

  it.each([
    ["as it is", () => {}],
    ["renamed before it ever acts", ({ orgs }) => orgs.fill(3, { Name: "The Dry Choir" })],
    ["with its name cleared", ({ orgs }) => orgs.fill(3, { Name: "" })],
    ["deleted", ({ orgs }) => orgs.tab.deleteRows(3)],
  ])("%s", (_, change) => {
    const campaign = plotted();
    change(campaign);
    expect([campaign.entries.length, recapOf(campaign)]).toEqual([1, []]);
  });

  it("also when End the week rolled the order", () => {
    const campaign = minions(
      { ...HAND, Action: "Assassination", Detail: "the Choir's cantor" },
      { Name: "The Choir", Visibility: "Secret" },
    );
    campaign.confirm("End the week");
    campaign.orgs.fill(3, { Name: "The Chorus" });
    expect([campaign.entries[0].action, recapOf(campaign)]).toEqual(["Assassination", []]);
  });

  it("and there is no recap once the Visibility column cannot be found", () => {
    const campaign = plotted();
    campaign.orgs.tab.edit("T1", "Who knows?");
    expect(() => recapOf(campaign)).toThrow(
      expect.objectContaining({ message: expect.stringContaining("no Visibility column") }),
    );
  });
});

it.each([1, 2, 3, 4, 5, 6, 7, 8])("no hidden name or number reaches the view or the recap (seed %i)", (seed) => {
  const die = seededDice(`secrets ${seed}`);
  const pick = <T>(items: T[]) => items[die(items.length) - 1];
  const campaign = setUp(["Minions", "Power"], { seed });
  const { orgs, members, powerOrgs } = campaign;
  // Hidden rows have names that start with Zz or Nn and numbers from 500 up, which no public row can reach.
  const person = (Name: string, Organization: string, Visibility: string, more = {}) => {
    const Power = Visibility === "Public" ? 12 : 700;
    return { Name, Organization, Visibility, Power, "Skill rating": Power, "Attribute rating": 2, ...more };
  };
  orgs.add(
    { Name: "Open Hand", Visibility: "Public" },
    { Name: "Zz Choir", Treasury: 7000, Visibility: "Secret" },
    { Name: "Nn Ash", Treasury: 8000, Visibility: "Name only" },
  );
  powerOrgs.add(
    { Name: "Open School", Visibility: "Public" },
    { Name: "Zz Cult", "Final Power": 900, "Attribute rating": 3, Visibility: "Secret" },
    { Name: "Open Market", "Final Power": 20, Visibility: "Public" },
  );
  members.add(
    person("Zz Master", "Open School", "Secret", { Role: "Leader" }),
    person("Open Pupil", "Open School", "Public", { Serves: "Zz Master" }),
    person("Open Spy", "Zz Cult", "Public"),
    person("Nn Priest", "Zz Cult", "Name only"),
    person("Open Trader", "Open Market", "Public"),
    person("Zz Mole", "Open Market", "Secret", { Serves: "Open Trader", Power: 5, "Skill rating": "" }),
  );
  let serial = 0;
  const anyName = () => String(pick([...orgs.records, ...members.records, ...powerOrgs.records]).Name);
  const steps = [
    () =>
      orgs.roll(1 + die(3), {
        Action: pick(["Assassination", "Guard Duty", "Lay Low"]),
        Detail: `agents of ${anyName().toUpperCase()}`,
      }),
    () =>
      members.roll(1 + die(6), { Action: pick(["Advance", "Nudge", "Help", "Attack", "Attack"]), Detail: anyName() }),
    () => members.roll("Zz Mole", { Action: "Help" }),
    () => members.roll(pick([4, 6]), { Action: "Use Power", Detail: "", Amount: 5 }),
    () => campaign.confirm("End the adventure"),
    () => campaign.confirm("Undo last roll"),
    () => {
      const table = pick([orgs, powerOrgs, members]);
      const row = 1 + die(3);
      table.type(row, "Name", `${String(table.get(row, "Name")).split(" ")[0]} Renamed${serial++}`);
    },
  ];
  for (let step = 0; step < 50; step++) pick(steps)();
  expect(campaign.entries.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["roll", "turn", "undo"]));
  // There must be something to give away.
  const rolls = campaign.entries.filter(({ kind }) => kind === "roll");
  expect(rolls.filter(({ who }) => who.some(({ name }) => /^(Zz|Nn) /.test(name))).length).toBeGreaterThan(2);
  orgs.roll(2, { Action: "Guard Duty", Detail: "the gate" });

  const view = playersView(campaign).flat();
  expect(view.join("\n")).toContain("Nn ");
  expect(
    view.filter((cell) => /zz/i.test(String(cell)) || (typeof cell === "number" && cell >= 500 && cell !== 1000)),
  ).toEqual([]);
  const told = recapOf(campaign).join("\n");
  expect(told).toContain("the gate");
  // A Name only row is named as the other side of an attack, and nowhere else.
  expect(told).not.toMatch(/\bzz |(?<!Attack (on|by) )\bnn |\b[5-9]\d\d+\b/i);
});
