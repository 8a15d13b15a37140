import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ASH, Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import {
  addColumn,
  afterSetUp,
  deleteColumn,
  faultsOf,
  killedAt,
  realCalls,
  retypeHeader,
  withOwnRules,
  withRivals,
} from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, openTracker } from "../support/tracker.ts";
import { PLAYED, setUpAgain } from "./played.ts";

const CHECK = { Action: "Might", Die: 10 };
const TRAP = { Action: "Trap Building", Amount: 100, Die: 15 };
const column = (campaign: Campaign, header: string, tab = "Organizations") =>
  campaign.table(tab).records.map((row) => row[header]);

function afterTrap(campaign = minions(HAND, ASH)) {
  campaign.orgs.roll(2, TRAP);
  return campaign;
}

function typeAtTheRight({ orgs }: Campaign, header: string, options?) {
  orgs.tab.edit([1, orgs.headers.findLastIndex(Boolean) + 2], header, options);
}

function answering(campaign: Campaign, game: string, ...answers: ("YES" | "NO")[]) {
  campaign.sheet.alerts.length = 0;
  campaign.sheet.answers.push(...answers);
  setUpAgain(campaign, game);
  return campaign.sheet.alerts.map(({ title }) => title).filter((title) => title.endsWith("?"));
}

describe("a number column that is no score", () => {
  it("Coin comes back in 2d6 moves", () => {
    const campaign = afterSetUp("2d6 moves");
    campaign.orgs.roll(2, { Action: "Force", Coin: 7 });
    deleteColumn(campaign.orgs, "Coin");
    setUpAgain(campaign, "2d6 moves");
    expect(campaign.orgs.get(2, "Coin")).toBe(7);
  });

  it("Treasury comes back after Edit the game", () => {
    const campaign = afterTrap(withOwnRules(HAND, ASH));
    deleteColumn(campaign.orgs, "Treasury");
    setUpAgain(campaign, "Minions");
    expect(column(campaign, "Treasury")).toEqual([900, "(lost)"]);
  });

  it.each(["{Heat}", "{[Heat]}", "{Target's Heat}"])("is missed by a story that has %s", (placeholder) => {
    const campaign = withRivals(HAND, ASH);
    addColumn(campaign.orgs, "Heat", 4, 4);
    campaign.table("Actions").add({ Action: "Listen", Success: `"{Target} hears ${placeholder} {bells}"` });
    const listen = () => {
      campaign.orgs.roll(2, { Action: "Listen", Target: ASH.Name });
      return campaign.orgs.get(2, "Result");
    };
    expect(listen()).toContain("hears 4 {bells}");
    deleteColumn(campaign.orgs, "Heat");
    expect(listen()).toMatch(/^Not rolled: .*Organizations has no Heat column/);
    setUpAgain(campaign, "Minions");
    expect(listen()).toMatch(/^[^\n]*hears 4 \{bells\}/);
  });

  it("stays deleted if no rule names it, whatever a story or a longer header says", () => {
    const campaign = withOwnRules(HAND);
    addColumn(campaign.orgs, "Heat", 1);
    addColumn(campaign.orgs, "Max Heat", 5);
    campaign.table("Actions").add({ Action: "Heat up", Success: '[Max Heat] +1; "The Heat is on"' });
    campaign.orgs.roll(2, CHECK);
    deleteColumn(campaign.orgs, "Heat");
    setUpAgain(campaign, "Minions");
    expect(campaign.orgs.headers).not.toContain("Heat");
  });
});

describe("a header that is typed back", () => {
  it.each(["Treasury", "Gold"])("as %s gets the logged values at once, and marks the rest", (header) => {
    const campaign = afterTrap(withOwnRules(HAND, ASH));
    deleteColumn(campaign.orgs, "Treasury");
    typeAtTheRight(campaign, header);
    expect([column(campaign, header), campaign.toast]).toEqual([
      [900, "(lost)"],
      expect.stringContaining(`${header} is back in Organizations`),
    ]);
  });

  it.each(["GM", PLAYER])("with no edit event is restored before %s rolls", (user) => {
    const campaign = afterTrap();
    deleteColumn(campaign.orgs, "Treasury");
    typeAtTheRight(campaign, "Treasury", { event: "drop" });
    campaign.orgs.roll(2, TRAP, { user });
    expect(column(campaign, "Treasury")).toEqual([800, "(lost)"]);
  });

  it("in its old place with no edit event is restored, but a column that was only cleared stays blank", () => {
    const [campaign, cleared] = [afterTrap(), afterTrap()];
    const at = campaign.orgs.column("Treasury");
    deleteColumn(campaign.orgs, "Treasury");
    campaign.orgs.tab.insertColumns(at);
    campaign.orgs.tab.edit([1, at], "Treasury", { event: "drop" });
    cleared.orgs.tab.edit([2, at, 2, 1], "", { event: "drop" });
    for (const { orgs } of [campaign, cleared]) orgs.roll(2, CHECK);
    expect([campaign, cleared].map((each) => column(each, "Treasury"))).toEqual([
      [900, "(lost)"],
      ["", ""],
    ]);
  });

  it("is marked even if nothing was ever rolled", () => {
    const campaign = minions(HAND);
    deleteColumn(campaign.orgs, "Might");
    typeAtTheRight(campaign, "Mihgt");
    retypeHeader(campaign.orgs, "Mihgt", "Might");
    expect(campaign.orgs.roll(2, CHECK)).toContain("lost its value when Might was deleted");
  });

  it("in a tab that only the GM may edit stops a player's roll until the GM's", () => {
    const campaign = minions(HAND, ASH);
    const actions = campaign.table("Actions");
    deleteColumn(actions, "Needs");
    actions.tab.insertColumns(2);
    actions.tab.edit("B1", "Needs", { event: "drop" });
    const costly = { ...TRAP, Amount: 5000 };
    expect(campaign.orgs.roll(2, costly, { user: PLAYER })).toContain("Needs has come back empty in Actions");
    expect(campaign.orgs.roll(2, costly)).toContain("needs at least 5000");
  });

  it("does not take its neighbour's percent format", () => {
    const campaign = afterTrap();
    deleteColumn(campaign.orgs, "Treasury");
    const at = campaign.orgs.headers.findLastIndex(Boolean) + 2;
    campaign.sheet.book.setFormat(campaign.orgs.tab.area([2, at, 2, 1]), { numberFormat: "0%" });
    typeAtTheRight(campaign, "Treasury");
    expect(campaign.orgs.tab.cell([2, at]).format?.numberFormat ?? "").not.toContain("%");
  });
});

describe("an empty column that was never deleted is left empty", () => {
  it.each([
    ["cleared", ({ orgs }: Campaign) => orgs.tab.edit([2, orgs.column("Might"), 2, 1], ""), "Might"],
    ["moved", ({ orgs }: Campaign) => orgs.tab.moveColumn(orgs.column("Corpses"), 2), "Corpses"],
    ["new", (campaign: Campaign) => typeAtTheRight(campaign, "Heat"), "Heat"],
    [
      "renamed and renamed back",
      (campaign: Campaign) => {
        typeAtTheRight(campaign, "Heat");
        retypeHeader(campaign.orgs, "Heat", "Fear");
        campaign.orgs.roll(2, CHECK);
        retypeHeader(campaign.orgs, "Fear", "Heat");
      },
      "Heat",
    ],
  ])("%s", (_, change, header) => {
    const campaign = afterTrap();
    change(campaign);
    campaign.orgs.roll(2, CHECK);
    setUpAgain(campaign, "Minions");
    expect(column(campaign, header)).toEqual(["", ""]);
  });
});

it("set-up says that later typing is lost, and each restored cell's note gives its entry", () => {
  const campaign = minions({ ...HAND, Might: 0 }, ASH);
  for (const row of [2, 3]) campaign.orgs.roll(row, CHECK);
  campaign.orgs.type(2, "Might", 6);
  deleteColumn(campaign.orgs, "Might");
  setUpAgain(campaign, "Minions");
  const notes = [2, 3].map((row) => campaign.orgs.tab.note(campaign.orgs.place(row, "Might")));
  expect([column(campaign, "Might"), campaign.alert, notes]).toEqual([
    [0, 1],
    expect.stringContaining("anything typed in it later is lost"),
    [expect.stringContaining("from entry 1 "), expect.stringContaining("from entry 2 ")],
  ]);
});

describe("Enemies", () => {
  function afterRaid(elm = {}) {
    const campaign = withRivals({ Name: "Ash" }, { Name: "Oak" }, { Name: "Elm", ...elm });
    campaign.orgs.roll(2, { Action: "Raid", Target: "Oak", Die: 18 });
    return campaign;
  }

  it("comes back as logged, under today's names, and empty where it was", () => {
    const campaign = afterRaid();
    campaign.orgs.type(2, "Name", "Birch");
    deleteColumn(campaign.orgs, "Enemies");
    setUpAgain(campaign, "Minions");
    expect([column(campaign, "Enemies"), faultsOf(campaign)]).toEqual([["", "Birch", ""], []]);
  });

  it("is marked in a row that had some, which the Log never saw", () => {
    const campaign = afterRaid({ Enemies: "Oak" });
    deleteColumn(campaign.orgs, "Enemies");
    setUpAgain(campaign, "Minions");
    expect(column(campaign, "Enemies")).toEqual(["", "Ash", "(lost)"]);
  });

  it("is under today's names in a tab that was deleted whole", () => {
    const campaign = afterRaid();
    campaign.orgs.type(2, "Name", "Birch");
    campaign.orgs.tab.delete();
    setUpAgain(campaign, "Minions");
    expect([column(campaign, "Name"), column(campaign, "Enemies")]).toEqual([
      ["Birch", "Oak"],
      ["", "Birch"],
    ]);
  });
});

describe("a column where a missing one was", () => {
  function retyped(as = "Stealth") {
    const campaign = afterTrap();
    retypeHeader(campaign.orgs, "Secrecy", as);
    campaign.orgs.tab.edit([2, campaign.orgs.column("Might") + 1], 5);
    return campaign;
  }

  it("is played as that column on Yes, with its own values", () => {
    const campaign = retyped();
    campaign.orgs.roll(3, CHECK);
    expect(answering(campaign, "Minions", "YES")).toEqual(["Is Stealth Secrecy?"]);
    expect([campaign.orgs.headers.includes("Secrecy"), faultsOf(campaign)]).toEqual([false, []]);
    expect(campaign.orgs.rollAndRead(2, { Action: "Stealth", Die: 10 })).toContain("5 (Stealth)");
    expect(answering(campaign, "Minions")).toEqual([]);
  });

  it("is left alone on No, and the missing one comes back beside it", () => {
    const campaign = retyped();
    answering(campaign, "Minions", "NO");
    expect([campaign.orgs.headers.slice(8, 11), column(campaign, "Secrecy"), column(campaign, "Stealth")]).toEqual([
      ["Might", "Secrecy", "Stealth"],
      [2, "(lost)"],
      [5, -2],
    ]);
  });

  it.each(["Set up Minions rules", "Add rivals and clocks"])("gets no double from %s without an answer", (item) => {
    const campaign = retyped();
    campaign.sheet.click(item);
    expect([campaign.orgs.headers.includes("Secrecy"), campaign.alert]).toEqual([
      false,
      expect.stringContaining("has no Secrecy column, but another may be it"),
    ]);
  });

  it("gets its header back if that was cleared", () => {
    const campaign = retyped("");
    expect([answering(campaign, "Minions", "YES"), column(campaign, "Secrecy")]).toEqual([
      ["Is column J Secrecy?"],
      [5, -2],
    ]);
  });

  it("gets the logged values on Yes if it is empty", () => {
    const campaign = afterTrap();
    const at = campaign.orgs.column("Treasury");
    deleteColumn(campaign.orgs, "Treasury");
    campaign.orgs.tab.insertColumns(at);
    campaign.orgs.tab.edit([1, at], "Loot");
    answering(campaign, "Minions", "YES");
    expect(column(campaign, "Loot")).toEqual([900, "(lost)"]);
  });

  it("is not asked about if the two once stood side by side", () => {
    const campaign = minions(HAND);
    const at = campaign.orgs.column("Secrecy");
    campaign.orgs.tab.insertColumns(at);
    campaign.orgs.tab.paste([1, at], [["Stealth"], [4]]);
    deleteColumn(campaign.orgs, "Secrecy");
    expect([answering(campaign, "Minions"), column(campaign, "Secrecy")]).toEqual([[], ["(lost)"]]);
  });

  it.each([
    ["Organizations", "Name", "Crew"],
    ["Organizations", "Roll", "Go"],
    ["Actions", "Needs", "Requirements"],
    ["Actions", "Natural 1", "Fumble"],
    ["Settings", "Value", "Is"],
    ["Log", "Story", "Tale"],
  ])("in %s, %s retyped as %s, is asked about", (tab, header, as) => {
    const campaign = afterTrap();
    const width = campaign.table(tab).headers.filter(Boolean).length;
    const roll = campaign.orgs.place(2, "Roll");
    campaign.orgs.fill(2, TRAP);
    retypeHeader(campaign.table(tab), header, as);
    expect(answering(campaign, "Minions", "YES")).toEqual([`Is ${as} ${header}?`]);
    campaign.orgs.tab.edit(roll, true);
    expect([campaign.table(tab).headers.filter(Boolean).length, faultsOf(campaign), campaign.entries.length]).toEqual([
      width,
      [],
      2,
    ]);
  });

  it("is a score of the GM's own on Yes, and the rules follow", () => {
    const campaign = PLAYED["own scores"][2]();
    campaign.sheet.tab("Tracker").edit("C1", "Dread", { event: "drop" });
    expect(answering(campaign, "d20 ratings", "YES")).toEqual(["Is Dread Fear?"]);
    expect(campaign.table("Tracker").rollAndRead(2, { Action: "Tax", Die: 10 })).toContain("2 (Dread)");
  });
});

describe("a renamed score that is then deleted comes back under its new name", () => {
  it.each([
    ["in Scores", (campaign: Campaign) => campaign.table("Scores").type("Might", "Score", "Muscle")],
    ["in its header", (campaign: Campaign) => retypeHeader(campaign.orgs, "Might", "Muscle")],
  ])("%s", (_, rename) => {
    const start = afterTrap(withOwnRules(HAND));
    rename(start);
    deleteColumn(start.orgs, "Muscle");
    for (const repair of [(each) => setUpAgain(each, "Minions"), (each) => typeAtTheRight(each, "Muscle")]) {
      const campaign = start.clone();
      repair(campaign);
      expect([campaign.orgs.headers.includes("Might"), faultsOf(campaign)]).toEqual([false, []]);
      expect(campaign.orgs.rollAndRead(2, { Action: "Assassination", Detail: "Bo", Die: 10 })).toContain("3 (Muscle)");
    }
  });
});

describe("a deleted header row", () => {
  it("is named at a tick, and comes back above the rows in the GM's own order", () => {
    const campaign = minions(HAND, ASH);
    const { orgs } = campaign;
    orgs.tab.moveColumn(orgs.column("Recon"), orgs.column("Might"));
    addColumn(orgs, "Häuser (所有)", 1, 2);
    orgs.roll(2, TRAP);
    const values = orgs.tab.values();
    orgs.tab.deleteRows(1);
    const ticked = campaign.clone();
    ticked.orgs.tab.edit("F1", true);
    setUpAgain(campaign, "Minions");
    expect([ticked.toast, orgs.tab.values(), orgs.tab.info.frozenRows]).toEqual([
      expect.stringContaining("Organizations has lost its header row"),
      values,
      1,
    ]);
  });

  it.each([
    ["cleared", (tab) => tab.edit("1:1", "")],
    [
      "pasted back",
      (tab) => {
        const header = tab.values("1:1");
        tab.deleteRows(1);
        tab.insertRows(1);
        tab.paste("A1", header);
      },
    ],
  ])("%s is used where it is", (_, change) => {
    const campaign = afterTrap();
    const values = campaign.orgs.tab.values();
    change(campaign.orgs.tab);
    setUpAgain(campaign, "Minions");
    expect([campaign.orgs.tab.values(), faultsOf(campaign)]).toEqual([values, []]);
  });

  it("comes back under a title, with the headers that were matched by hand", () => {
    const campaign = afterSetUp();
    const tab = openTracker(campaign, [
      ["The guilds"],
      ["Guild", "Might", "Secrecy", "Recon", "Loyalty", "Gold"],
      ["Wolves", 1, 2, 3, 0, 500],
    ]);
    adopt(campaign);
    const values = tab.values();
    tab.deleteRows(2);
    setUpAgain(campaign, "Minions");
    expect([tab.values(), faultsOf(campaign).filter((fault) => !fault.includes("level"))]).toEqual([values, []]);
  });

  it.each([
    ["swapped", ({ orgs }: Campaign) => orgs.tab.moveColumn(orgs.column("Secrecy"), orgs.column("Might"))],
    ["inserted", ({ orgs }: Campaign) => orgs.tab.insertColumns(3)],
  ])("is not guessed after columns were %s unseen", (_, change) => {
    const campaign = afterTrap();
    change(campaign);
    campaign.orgs.tab.deleteRows(1);
    const values = campaign.orgs.tab.values();
    setUpAgain(campaign, "Minions");
    expect([campaign.alert, campaign.orgs.tab.values()]).toEqual([
      expect.stringMatching(/not where they were last seen.*They were Name, Action/),
      values,
    ]);
  });
});

describe("a deleted roster", () => {
  it("has its rows back, with their history, and says what is lost", () => {
    const campaign = afterTrap(minions({ ...HAND, Visibility: "Public" }, ASH));
    campaign.orgs.tab.delete();
    setUpAgain(campaign, "Minions");
    expect([campaign.orgs.records, campaign.alert]).toEqual([
      [expect.objectContaining({ ...HAND, Treasury: 900, Visibility: "(lost)" })],
      expect.stringContaining("back with the 1 row that the Log names"),
    ]);
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.get(2, "Treasury")).toBe(1000);
  });

  it("has none of the rows of a game that was put aside", () => {
    const campaign = afterTrap();
    campaign.confirm("2d6 moves");
    campaign.orgs.roll(2, { Action: "Force" });
    const name = campaign.orgs.get(2, "Name");
    campaign.orgs.tab.delete();
    setUpAgain(campaign, "2d6 moves");
    expect(column(campaign, "Name")).toEqual([name]);
  });
});

it.each([
  ["a score of an adopted table", "own scores", "Fame", "Tracker has no Fame column"],
  ["a column of the GM's own", "Minions", "Heat", "Organizations has no Heat column"],
])("a plain check of %s that was deleted names the column", (_, label, header, told) => {
  const [, actors, make] = PLAYED[label];
  const table = make().table(actors);
  deleteColumn(table, header);
  expect(table.roll(2, { Action: header })).toContain(told);
});

describe("Dice typed into a starter's Actions", () => {
  function withDice() {
    const campaign = afterSetUp("2d6 moves");
    addColumn(campaign.table("Actions"), "Dice");
    campaign.table("Actions").add({ Action: "Gamble", Score: "Force", Dice: "1d1 + 40" });
    return campaign;
  }

  it.each(["GM", PLAYER])("is used when %s rolls, and Edit the game adds no other", (user) => {
    const campaign = withDice();
    campaign.orgs.roll(2, { Action: "Gamble" }, { user });
    campaign.sheet.click("Edit the game");
    const headers = campaign.table("Actions").headers.filter((header) => /Dice|Against/.test(header));
    expect([campaign.entries.at(-1).check.total, headers.sort()]).toEqual([41, ["Against", "Dice"]]);
  });

  it("is missed once it has been deleted", () => {
    const campaign = withDice();
    campaign.orgs.roll(2, { Action: "Gamble" });
    deleteColumn(campaign.table("Actions"), "Dice");
    expect(campaign.orgs.roll(2, { Action: "Gamble" })).toContain("Actions has no Dice column");
  });
});

describe("a repair that is interrupted is finished by set-up", () => {
  const repair = (campaign: Campaign, options) => setUpAgain(campaign, "Minions", options);
  const typeBack = ({ orgs }: Campaign, options) => orgs.tab.edit("O1", "Treasury", options);

  it.each([
    ["a column", ({ orgs }: Campaign) => deleteColumn(orgs, "Treasury"), repair],
    ["a header row", ({ orgs }: Campaign) => orgs.tab.deleteRows(1), repair],
    ["a tab", ({ orgs }: Campaign) => orgs.tab.delete(), repair],
    [
      "a header typed back",
      (campaign: Campaign) => {
        deleteColumn(campaign.orgs, "Treasury");
        campaign.orgs.roll(2, CHECK);
        campaign.orgs.tab.insertColumns(15);
      },
      typeBack,
    ],
  ])(
    "%s",
    (_, lose, command) => {
      const start = afterTrap();
      start.orgs.roll(3, CHECK);
      lose(start);
      const whole = start.clone();
      const calls = realCalls(command(whole, undefined)).filter(
        ({ name }) => !/Range\.set(Font|Back|Wrap|Hori|Vert)|Width/.test(name),
      );
      expect(column(whole, "Treasury")).toEqual([900, 40]);
      const step = process.env.EVERY_CALL ? 1 : Math.ceil(calls.length / 6);
      for (const { index, name } of calls.filter((_call, n) => n % step === step - 1)) {
        const campaign = start.clone();
        command(campaign, killedAt(index));
        setUpAgain(campaign, "Minions");
        expect(campaign.orgs.tab.values(), `call ${index}, ${name}`).toEqual(whole.orgs.tab.values());
      }
    },
    900_000,
  );
});

it("a dropdown of names lists a restored tab", () => {
  const campaign = afterTrap();
  campaign.orgs.tab.delete();
  setUpAgain(campaign, "Minions");
  const { validation } = campaign.table("Bonuses").tab.cell("A2").format;
  expect(JSON.stringify(validation)).toContain(`"sheet":${campaign.orgs.tab.id},`);
});

it.each([
  ["ID", "Treasury"],
  ["Name", "Might", "Secrecy"],
])("%s and %s, deleted together, come back in their places", (...headers) => {
  const campaign = afterTrap(minions(HAND));
  const values = campaign.orgs.tab.values();
  for (const header of headers) deleteColumn(campaign.orgs, header);
  setUpAgain(campaign, "Minions");
  expect(campaign.orgs.tab.values()).toEqual(values);
});

describe("a campaign from before inventories were kept", () => {
  const saved = () =>
    new Campaign(TestSheet.fromJson(readFileSync(new URL("../fixtures/format-2.json", import.meta.url), "utf8")));

  it.each([
    ["a column", ({ orgs }: Campaign) => deleteColumn(orgs, "Treasury")],
    ["a header row", ({ orgs }: Campaign) => orgs.tab.deleteRows(1)],
    ["a tab", ({ orgs }: Campaign) => orgs.tab.delete()],
  ])("gets back %s", (_, lose) => {
    const campaign = saved();
    const [headers, [first]] = [campaign.orgs.headers.filter(Boolean), campaign.orgs.records];
    lose(campaign);
    setUpAgain(campaign, "Minions");
    expect([campaign.orgs.headers.filter(Boolean), campaign.orgs.get(String(first.Name), "Treasury")]).toEqual([
      headers,
      first.Treasury,
    ]);
  });
});

describe("a name typed in Scores", () => {
  function withHeat() {
    const campaign = withOwnRules(HAND, ASH);
    campaign.table("Scores").type(8, "Score", "Heat");
    campaign.orgs.roll(2, { Action: "Heat", Heat: 4 });
    return campaign;
  }

  it("brings back the values of a score that was deleted with its row", () => {
    const campaign = withHeat();
    campaign.table("Scores").tab.deleteRows(8);
    deleteColumn(campaign.orgs, "Heat");
    campaign.table("Scores").type(8, "Score", "Heat");
    expect(column(campaign, "Heat")).toEqual([4, "(lost)"]);
  });

  function withTypedHeat() {
    const campaign = withOwnRules(HAND);
    campaign.table("Scores").type(8, "Score", "Heat");
    campaign.orgs.fill(2, { Heat: 4 });
    return campaign;
  }

  it("over another that is then typed below it gets a new, empty column", () => {
    const campaign = withTypedHeat();
    campaign.table("Scores").type(8, "Score", "Fear");
    campaign.table("Scores").type(9, "Score", "Heat");
    expect([column(campaign, "Heat"), column(campaign, "Fear")]).toEqual([[4], [""]]);
  });

  it("does not hide the loss of the score whose place its column takes", () => {
    const campaign = withTypedHeat();
    deleteColumn(campaign.orgs, "Heat");
    campaign.table("Scores").type(9, "Score", "Fear");
    setUpAgain(campaign, "Minions");
    expect([column(campaign, "Heat"), column(campaign, "Fear")]).toEqual([["(lost)"], [""]]);
  });

  it("is a new score if the old one was renamed, which keeps its own history", () => {
    const campaign = withHeat();
    campaign.table("Scores").type(8, "Score", "Fear");
    campaign.orgs.roll(2, CHECK);
    campaign.table("Scores").type(9, "Score", "Heat");
    deleteColumn(campaign.orgs, "Fear");
    setUpAgain(campaign, "Minions");
    expect([column(campaign, "Heat"), column(campaign, "Fear")]).toEqual([
      ["", ""],
      [4, "(lost)"],
    ]);
  });
});
