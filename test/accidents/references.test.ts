import { describe, expect, it } from "vitest";
import { type Campaign, PLAYER } from "../support/campaign.ts";
import {
  addColumn,
  afterSetUp,
  auditOf,
  calculate,
  faultsOf,
  killedAt,
  realCalls,
  retypeHeader,
  withOwnRules,
  withRivals,
} from "../support/games.ts";
import { rolled } from "../support/result.ts";

const ROWS = ["Ash", "Oak", "Elm"].map((Name) => ({ Name, Level: 1, Treasury: 100 }));
const WIN = 19;
const world = () => withRivals(...ROWS);
const raid = ({ orgs }: Campaign, who = "Ash", Target = "Oak") => orgs.roll(who, { Action: "Raid", Target, Die: WIN });
const endWeek = (campaign: Campaign) => {
  campaign.sheet.answers.push("YES");
  return campaign.sheet.run("endTheWeek_");
};
const undo = (campaign: Campaign) => {
  campaign.sheet.tab("Notes").select("A1");
  campaign.confirm("Undo last roll");
};
const cells = ({ orgs }: Campaign, who: string, ...headers: string[]) => headers.map((header) => orgs.get(who, header));

function edited() {
  const campaign = afterSetUp("Set up Minions rules", "Edit the game", "Add rivals and clocks");
  campaign.orgs.tab.deleteRows(2);
  campaign.orgs.add(...ROWS);
  return campaign;
}

describe("after a row is renamed", () => {
  it.each(["now", "drop"] as const)("its raid is undone, and rerolled (event: %s)", (event) => {
    const campaign = world();
    raid(campaign);
    campaign.orgs.type("Ash", "Name", "Yew", { event });
    const rerolled = campaign.clone();
    undo(campaign);
    expect(cells(campaign, "Oak", "Enemies", "Reserves")).toEqual(["", ""]);
    expect(rerolled.orgs.sacrifice("Yew", { Die: 2 }, { user: PLAYER })).toMatch(rolled("Failure"));
    expect(cells(rerolled, "Oak", "Enemies", "Reserves")).toEqual(["Yew", ""]);
  });

  it("a week is undone", () => {
    const campaign = world();
    campaign.orgs.fill("Ash", { Action: "Raid", Target: "Oak", Die: WIN });
    endWeek(campaign);
    for (const [from, to] of [
      ["Ash", "Yew"],
      ["Oak", "Fir; Sons"],
    ])
      campaign.orgs.type(from, "Name", to);
    undo(campaign);
    expect([
      campaign.settings.get("Week", "Value"),
      campaign.orgs.get(3, "Enemies"),
      campaign.orgs.get(2, "Target"),
    ]).toEqual([1, "", "Fir; Sons"]);
  });

  it("an undo brings back its new name", () => {
    const campaign = world();
    campaign.orgs.fill("Ash", { Enemies: "Oak, Elm" });
    campaign.orgs.roll("Ash", { Action: "Make Peace", Target: "Oak", Die: WIN });
    campaign.orgs.type("Oak", "Name", "Fir");
    undo(campaign);
    expect(cells(campaign, "Ash", "Enemies", "Target")).toEqual(["Fir, Elm", "Fir"]);
  });

  it("a GM's own list, a Detail and a test in a rule follow, and a column of people does not", () => {
    const campaign = world();
    addColumn(campaign.orgs, "Allies", "Oak, Elm", "", "Oak");
    addColumn(campaign.orgs, "Player", "Oak", "Sam", "Kim");
    campaign.orgs.fill("Elm", { Action: "Raid", Detail: "Oak" });
    campaign.table("Actions").add({ Action: "Gloat", Success: 'if Target is "Oak" then "Oak is down"' });
    campaign.orgs.type("Oak", "Name", "Fir");
    expect([...cells(campaign, "Ash", "Allies", "Player"), ...cells(campaign, "Elm", "Allies", "Detail")]).toEqual([
      "Fir, Elm",
      "Oak",
      "Fir",
      "Fir",
    ]);
    expect(campaign.table("Actions").get("Gloat", "Success")).toBe('if Target is "Fir" then "Oak is down"');
  });

  it("a Ctrl+Z of its raid is put right under the new name", () => {
    const campaign = world();
    campaign.orgs.roll("Ash", { Action: "Fortify" });
    const before = campaign.orgs.tab.values("B2:H3");
    raid(campaign);
    campaign.orgs.type("Ash", "Name", "Yew");
    campaign.orgs.tab.paste("B2", before, { event: "drop" });
    campaign.orgs.fill("Oak", { Enemies: "" });
    campaign.orgs.roll("Elm", { Action: "Fortify" });
    expect(campaign.orgs.get("Oak", "Enemies")).toBe("Yew");
  });

  it("its history gains no point", () => {
    const campaign = world();
    raid(campaign);
    campaign.orgs.type("Oak", "Name", "Fir");
    expect(calculate(campaign, '=ORG_HISTORY(Log!A:J, "Fir", "Reserves")').slice(1)).toEqual([[1, -1]]);
  });

  it.each(["Anyone", "Guarded"])("to %s and back, other plans mean what they did", (name) => {
    const campaign = world();
    const Plan = 'Steal on anyone if Target is not "Guarded"';
    campaign.orgs.type("Elm", "Plan", Plan);
    for (const text of [name, "Ash"]) campaign.orgs.type(2, "Name", text);
    expect(campaign.orgs.get("Elm", "Plan")).toBe(Plan);
  });

  it("a name with a semicolon works in Enemies and Who", () => {
    const campaign = world();
    campaign.table("Triggers").add({ Trigger: "Tax", Who: "Oak, Elm", When: "Every week", Do: "Treasury -1" });
    campaign.orgs.fill("Ash", { Enemies: "Oak", Plan: "Raid on one of Enemies" });
    campaign.orgs.type("Oak", "Name", "Oak; Sons");
    endWeek(campaign);
    expect([
      campaign.entries[campaign.entries.findIndex(({ kind }) => kind === "roll")].target.name,
      campaign.orgs.get(3, "Treasury"),
      faultsOf(campaign),
    ]).toEqual(["Oak; Sons", 99, []]);
  });
});

describe("an organization and a clock of one name", () => {
  function shared() {
    const campaign = world();
    campaign.table("Clocks").add({ Clock: "Oak", Size: 6 });
    campaign.orgs.fill("Ash", { Plan: "Raid on Oak; Work on a Clock on Oak" });
    campaign.orgs.type("Elm", "Might", 1);
    return campaign;
  }

  it("are told apart by the action", () => {
    const campaign = shared();
    raid(campaign);
    campaign.orgs.roll("Elm", { Action: "Work on a Clock", Target: "Oak", Die: WIN });
    expect([campaign.orgs.get(3, "Reserves"), campaign.table("Clocks").get(2, "Progress")]).toEqual([-1, 2]);
  });

  it.each([
    ["Clocks", "Clock", 2, "Raid on Oak; Work on a Clock on Fir"],
    ["Organizations", "Name", 3, "Raid on Fir; Work on a Clock on Oak"],
  ])("keep their own references when the one in %s is renamed", (tab, key, row, plan) => {
    const campaign = shared();
    campaign.table(tab).type(row, key, "Fir");
    expect(campaign.orgs.get("Ash", "Plan")).toBe(plan);
  });
});

describe("two rows that swap names", () => {
  function rivals() {
    const campaign = world();
    campaign.table("Bonuses").add({ Who: "Ash", Bonus: 1 }, { Who: "Oak", Bonus: 2 });
    campaign.orgs.fill("Elm", { Enemies: "Ash", Plan: "Raid on Oak" });
    raid(campaign);
    return campaign;
  }
  const state = (campaign: Campaign) => [
    [2, 3].map((row) => /= (\d+)/.exec(String(campaign.orgs.rollAndRead(row, { Action: "Might", Die: 9 })))?.[1]),
    [campaign.orgs.get(3, "Enemies"), ...cells(campaign, "Elm", "Enemies", "Plan")],
  ];
  const SWAPPED = [
    ["10", "11"],
    ["Oak", "Oak", "Raid on Ash"],
  ];

  it.each(["now", "drop"] as const)("by typing both play, and can undo (first event: %s)", (event) => {
    const campaign = rivals();
    campaign.orgs.type(2, "Name", "Oak", { event });
    campaign.orgs.type(3, "Name", "Ash");
    const undone = campaign.clone();
    undo(undone);
    expect([state(campaign), undone.orgs.get(3, "Enemies"), faultsOf(campaign)]).toEqual([SWAPPED, "", []]);
  });

  it("by pasting both play", () => {
    const campaign = rivals();
    campaign.orgs.tab.paste("A2", [["Oak"], ["Ash"]]);
    expect(state(campaign)).toEqual(SWAPPED);
  });

  it("by a player's typing wait for the GM, whose tab names them", () => {
    const campaign = rivals();
    campaign.orgs.type(2, "Name", "Oak", { user: PLAYER });
    campaign.orgs.type(3, "Name", "Ash", { user: PLAYER });
    expect(campaign.orgs.roll(4, { Action: "Might" }, { user: PLAYER })).toMatch(/^Waiting for the GM/);
    expect(state(campaign)).toEqual(SWAPPED);
  });

  it("lose nothing when the swap is killed at any call", () => {
    const start = rivals();
    start.orgs.type(2, "Name", "Oak");
    const calls = realCalls(start.clone().orgs.type(3, "Name", "Ash"));
    for (const { index, name } of calls.filter(({ kind }, n) => kind === "write" && n % 2 === 0)) {
      const campaign = start.clone();
      campaign.orgs.type(3, "Name", "Ash", killedAt(index));
      expect(state(campaign), `call ${index}, ${name}`).toEqual(SWAPPED);
    }
  });

  it("are still refused if only their names were sorted", () => {
    const campaign = rivals();
    campaign.orgs.tab.paste("A2", [["Oak"], ["Ash"]], { event: "drop" });
    expect(campaign.orgs.roll(2, { Action: "Might" })).toContain("as if only some columns had been sorted");
  });
});

describe("a deleted row", () => {
  it("drops out of Enemies and of a plan", () => {
    const campaign = world();
    raid(campaign, "Elm", "Ash");
    campaign.orgs.fill("Ash", { Plan: "Raid on one of Enemies; Fortify" });
    campaign.orgs.fill("Oak", { Plan: "Raid on Elm; Fortify" });
    campaign.orgs.tab.deleteRows(4);
    expect(faultsOf(campaign)).toEqual([]);
    endWeek(campaign);
    expect(campaign.entries.filter(({ action }) => action === "Fortify")).toHaveLength(2);
  });

  it.each(["Elm", "Elm, Roots and Co"])("drops out of Who, and a Who of only %s applies to nobody", (name) => {
    const campaign = world();
    campaign.orgs.type(4, "Name", name);
    campaign
      .table("Triggers")
      .add(
        { Trigger: "Tax", Who: `Ash; ${name}`, When: "Every week", Do: "Treasury -1" },
        { Trigger: "Fine", Who: name, When: "Every week", Do: "Treasury -10" },
      );
    campaign.table("Bonuses").add({ Who: name, Bonus: 5 });
    campaign.orgs.tab.deleteRows(4);
    expect(campaign.orgs.rollAndRead("Oak", { Action: "Might", Die: 9 }, { user: PLAYER })).toContain("= 9 against");
    endWeek(campaign);
    expect([campaign.orgs.records.map(({ Treasury }) => Treasury), faultsOf(campaign)]).toEqual([[99, 100], []]);
  });

  it("that owned a clock is said to be deleted", () => {
    const campaign = world();
    campaign.table("Clocks").add({ Clock: "Siege", Owner: "Elm", Size: 4 });
    campaign.orgs.type("Elm", "Might", 1);
    campaign.orgs.tab.deleteRows(4);
    expect(faultsOf(campaign)).toEqual([
      expect.stringContaining('holds "Elm", but that organization has been deleted'),
    ]);
  });

  it("is not a typo, which is still a fault", () => {
    const campaign = world();
    campaign.orgs.type("Ash", "Enemies", "Elmm");
    expect(faultsOf(campaign)).toEqual([
      expect.stringContaining('lists "Elmm", but no organization has that name: did you mean "Elm"?'),
    ]);
  });

  it("of Actions leaves a bonus and a modifier that apply to nothing", () => {
    const campaign = world();
    campaign.table("Bonuses").add({ "Applies to": "Raid", Bonus: 5 });
    campaign.orgs.type("Ash", "Conditions", "Keen (Raid +2)");
    campaign.table("Actions").tab.deleteRows(campaign.table("Actions").row("Raid"));
    expect(campaign.orgs.rollAndRead("Ash", { Action: "Might", Die: 9 })).toContain("= 9 against");
  });
});

describe("a trigger that has fired", () => {
  const WAYS = {
    typed: (table, name) => table.type(2, "Trigger", name),
    pasted: (table, name) => table.tab.paste("A2", [[name]]),
    "cleared first": (table, name) => ["", name].map((text) => table.type(2, "Trigger", text)),
    "typed with its event dropped": (table, name) => table.type(2, "Trigger", name, { event: "drop" }),
  };

  it.each(Object.keys(WAYS).flatMap((way) => ["In debt", "Riot | Revolt"].map((name) => [name, way])))(
    "fires no more as %s, %s",
    (name, way) => {
      const campaign = world();
      campaign.table("Triggers").add({ Trigger: "Unpaid", When: "Treasury below 0", Do: "Loyalty -1" });
      campaign.orgs.fill("Ash", { Treasury: -5 });
      endWeek(campaign);
      WAYS[way](campaign.table("Triggers"), name);
      for (const _ of [1, 2]) endWeek(campaign);
      expect(cells(campaign, "Ash", "Loyalty", "Triggered")).toEqual([-1, name]);
      for (const _ of [1, 2, 3]) undo(campaign);
      expect(cells(campaign, "Ash", "Loyalty", "Triggered")).toEqual(["", ""]);
    },
  );
});

describe("the rules' text follows", () => {
  it("an action, and its roll can be rerolled", () => {
    const campaign = world();
    campaign.table("Actions").add({ Action: "Drill", Success: 'Get "Keen" (Might +1, Raid +2); "Raid drill"' });
    campaign.orgs.roll("Ash", { Action: "Drill" });
    campaign.orgs.roll("Ash", { Action: "Raid", Target: "Oak", Die: 2 });
    campaign.table("Actions").type("Raid", "Action", "Hit, and run");
    expect([campaign.table("Actions").get("Drill", "Success"), campaign.orgs.get("Ash", "Conditions")]).toEqual([
      'Get "Keen" (Might +1, [Hit, and run] +2); "Raid drill"',
      "Keen (Might +1, [Hit, and run] +2)",
    ]);
    expect(campaign.orgs.sacrifice("Ash", { Die: 12 })).toMatch(rolled("Success", "15 against"));
  });

  it("two actions that swap names", () => {
    const campaign = world();
    campaign.orgs.type("Ash", "Plan", "Raid on Oak; Steal on Elm");
    const actions = campaign.table("Actions");
    const [raids, steals] = [actions.row("Raid"), actions.row("Steal")];
    actions.type(raids, "Action", "Steal");
    actions.type(steals, "Action", "Raid");
    expect(campaign.orgs.get("Ash", "Plan")).toBe("Steal on Oak; Raid on Elm");
  });

  it("an outcome", () => {
    const campaign = edited();
    campaign
      .table("Actions")
      .add({ Action: "Dare", Score: "Might", Success: "Treasury +1", "Natural 20": 'Success; "Success at last"' });
    campaign.table("Outcomes").type("Success", "Outcome", "Hit");
    expect([campaign.table("Actions").get("Dare", "Natural 20"), faultsOf(campaign)]).toEqual([
      'Hit; "Success at last"',
      [],
    ]);
    expect(campaign.orgs.roll("Ash", { Action: "Dare", Die: WIN })).toMatch(rolled("Hit", "Treasury \\+1"));
  });

  it("an outcome that has several rows", () => {
    const campaign = afterSetUp("Four degrees");
    const before = campaign.table("Actions").records.map(({ Success }) => Success);
    for (const row of [6, 7, 8]) campaign.table("Outcomes").type(row, "Outcome", "Hit");
    const actions = campaign.table("Actions");
    expect([actions.records.map(({ Hit }) => Hit), actions.headers.includes(""), faultsOf(campaign)]).toEqual([
      before,
      false,
      [],
    ]);
  });

  it.each([
    ["in Scores", (campaign: Campaign) => campaign.table("Scores").type("Heat", "Score", "Watch's eye")],
    ["in its header", ({ orgs }: Campaign) => retypeHeader(orgs, "Heat", "Watch's eye")],
  ])("a GM's own score, renamed %s, with its history and undo", (_, renameIt) => {
    const campaign = edited();
    campaign.table("Scores").type(campaign.table("Scores").tab.lastRow + 1, "Score", "Heat");
    addColumn(campaign.orgs, "Max Heat", 9);
    campaign.table("Actions").add({
      Action: "Riot",
      Score: "Heat",
      Success: 'Heat +2 up to Max Heat; "Heat is {Heat}"',
      Needs: "heat below 5",
    });
    campaign.orgs.roll("Ash", { Action: "Riot", Die: WIN });
    renameIt(campaign);
    const { Score, Success, Needs } = campaign.table("Actions").records.at(-1);
    expect([Score, Success, Needs]).toEqual([
      "Watch's eye",
      `[Watch's eye] +2 up to Max Heat; "Heat is {[Watch's eye]}"`,
      "[Watch's eye] below 5",
    ]);
    expect(campaign.orgs.roll("Ash", { Action: "Riot", Die: WIN })).toContain("Heat is 4");
    expect(
      calculate(campaign, `=ORG_HISTORY(Log!A:J, "Ash", "Watch's eye")`)
        .map(([, value]) => value)
        .filter(Number),
    ).toEqual([2, 4]);
    for (const _ of [1, 2]) undo(campaign);
    expect([campaign.orgs.get("Ash", "Watch's eye"), faultsOf(campaign), auditOf(campaign)]).toEqual(["", [], []]);
  });

  it.each([
    ["in Scores", (campaign: Campaign) => campaign.table("Scores").type("Arms", "Score", "Force")],
    ["in its header", ({ orgs }: Campaign) => retypeHeader(orgs, "Arms", "Force")],
    ["by pasting a header", ({ orgs }: Campaign) => orgs.tab.paste([1, orgs.column("Arms")], [["Force"]])],
    [
      "in a header that is cleared first",
      ({ orgs }: Campaign) =>
        [orgs.column("Arms")].map((at) => ["", "Force"].map((text) => orgs.tab.edit([1, at], text))),
    ],
    [
      "by way of another column's name",
      (campaign: Campaign) => ["Credits", "Force"].map((text) => campaign.table("Scores").type(2, "Score", text)),
    ],
  ])("a starter's score, renamed %s", (_, renameIt) => {
    const campaign = afterSetUp("Opposed d10");
    renameIt(campaign);
    const rules = ["Actions", "Triggers", "Clocks", "Scores"].flatMap((tab) => campaign.table(tab).tab.values().flat());
    expect([rules.filter((cell) => /\bArms\b/.test(`${cell}`)), faultsOf(campaign)]).toEqual([[], []]);
    expect(campaign.table("Actions").get("Assault", "Against")).toBe("1d10 + Target's Owner's Force");
    expect(campaign.orgs.rollAndRead("Boarding crews")).toContain("5 (The Free Captains' Force)");
  });

  it("no player's header: it is put back, unless no rule names it", () => {
    const campaign = edited();
    addColumn(campaign.orgs, "Motto", "Onward");
    for (const [from, to] of [
      ["Might", "Muscle"],
      ["Motto", "Cry"],
    ])
      campaign.orgs.tab.edit([1, campaign.orgs.column(from)], to, { user: PLAYER });
    expect([campaign.toast, campaign.orgs.headers, faultsOf(campaign)]).toEqual([
      "The rules use Might, so only the GM can rename it.",
      expect.arrayContaining(["Might", "Cry"]),
      [],
    ]);
  });

  it("the turn", () => {
    const campaign = edited();
    campaign.settings.type("Turn name", "Value", "Season");
    campaign
      .table("Triggers")
      .add({ Trigger: "Tax", When: "Every 2 seasons", Do: 'Get "Taxed" for 1 season; "A hard season"' });
    campaign.orgs.roll("Ash", { Action: "Fortify" });
    campaign.settings.type("Turn name", "Value", "Year");
    const { When, Do } = campaign.table("Triggers").records[0];
    expect([When, Do, campaign.orgs.get("Ash", "Conditions"), faultsOf(campaign)]).toEqual([
      "Every 2 years",
      'Get "Taxed" for 1 year; "A hard season"',
      "Guarded (Recon +2) until year 2",
      [],
    ]);
    undo(campaign);
    expect(campaign.orgs.get("Ash", "Conditions")).toBe("");
  });
});

describe("a name that is typed over, and then typed again below", () => {
  it("keeps its effects: Partial over Failure", () => {
    const campaign = withOwnRules(...ROWS);
    const [outcomes, actions] = [campaign.table("Outcomes"), campaign.table("Actions")];
    const before = actions.records;
    const row = outcomes.tab.lastRow;
    for (const [header, text] of [
      ["Outcome", "Partial"],
      ["When", "Margin at least -3"],
      ["Counts as", "Partial"],
    ])
      outcomes.type(row, header, text);
    for (const [header, text] of [
      ["Outcome", "Failure"],
      ["Counts as", "Failure"],
    ])
      outcomes.type(row + 1, header, text);
    expect([actions.records, faultsOf(campaign)]).toEqual([before.map((action) => ({ ...action, Partial: "" })), []]);
    expect(outcomes.get("Natural 1", "If blank")).toBe("Failure");
  });

  it("keeps its values: Fame over Secrecy", () => {
    const campaign = withOwnRules({ ...ROWS[0], Secrecy: 4 });
    const [scores, before] = [campaign.table("Scores"), campaign.table("Actions").records];
    scores.type("Secrecy", "Score", "Fame");
    scores.type(scores.tab.lastRow + 1, "Score", "Secrecy");
    expect([cells(campaign, "Ash", "Secrecy", "Fame"), campaign.table("Actions").records, faultsOf(campaign)]).toEqual([
      [4, ""],
      before,
      [],
    ]);
  });

  it("is a new thing once something has been played", () => {
    const campaign = withOwnRules({ ...ROWS[0], Secrecy: 4 });
    const scores = campaign.table("Scores");
    scores.type("Secrecy", "Score", "Fame");
    campaign.orgs.roll("Ash", { Action: "Fame" });
    scores.type(scores.tab.lastRow + 1, "Score", "Secrecy");
    expect([cells(campaign, "Ash", "Fame", "Secrecy"), faultsOf(campaign)]).toEqual([[4, ""], []]);
  });
});
