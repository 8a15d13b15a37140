import { describe, expect, it } from "vitest";
import { GAMES } from "../../src/games/index.ts";
import { numeralIn } from "../../src/setup/adoption/numerals.ts";
import { withChoice } from "../../src/setup/adoption/review.ts";
import { Campaign, minions, setUp } from "../support/campaign.ts";
import { faultsOf } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, asInSidebar, openFile, openText, preview } from "../support/tracker.ts";

const fresh = (options = {}) => new Campaign(new TestSheet(options));

/** A file with one of the fixtures open or, given several lines, with that text. */
function opened(table: string, campaign = fresh()) {
  return { campaign, tab: (table.includes("\n") ? openText : openFile)(campaign, table) };
}

const shownFor = (table: string, chosen = {}) => preview(opened(table).campaign, chosen);

/** Confirms the dialog, and checks that the preview is what is played and that the GM's cells are as they were. */
function adopted(table: string, chosen = {}) {
  const { campaign, tab } = opened(table);
  const area = tab.area();
  const before = structuredClone(campaign.sheet.book.entered(area));
  const shown = preview(campaign, chosen);
  expect(adopt(campaign, chosen).refusal).toBeUndefined();
  expect([campaign.sheet.book.entered(area), campaign.sheet.alerts]).toEqual([before, []]);
  const played = asInSidebar(campaign).draft.table("Organizations");
  const valueUnder = (row, header: string) => row.value(header === "Name" ? header : played.headed(header));
  expect(
    played.rows.map((row) => Object.fromEntries(Object.keys(shown.rows[0]).map((key) => [key, valueUnder(row, key)]))),
  ).toEqual(shown.rows);
  return { campaign, shown, roster: campaign.table(played.tab, played.headerRow + 1) };
}

const rowsOf = (headers: string, ...rows: (string | number)[][]) =>
  rows.map((cells) => Object.fromEntries(`Name ${headers}`.split(" ").map((header, n) => [header, cells[n]])));

const WHICH_DICE = "Guildsheet cannot tell from a table which dice you roll. Check them under The game.";

describe("after one confirmation", () => {
  it("percents.csv is rolled on d100, where 60% is 60", () => {
    const { shown, roster } = adopted("percents");
    expect(shown).toMatchObject({
      rows: rowsOf("Arms Intrigue", ["Wolves", 60, 45], ["Herons", 35, 70]),
      sample: "A plain roll of Arms for Wolves succeeds 60% of the time.",
    });
    expect([60, 61].map((Die) => roster.rollAndRead("Wolves", { Action: "Arms", Die }))).toEqual([
      "Success: 60 (d100) with 60 (Arms); d100: 60 (typed)",
      "Failure: 61 (d100) with 60 (Arms); d100: 61 (typed)",
    ]);
  });

  it("sideways-own.csv is turned, and says so", () => {
    const { shown, roster } = adopted("sideways-own");
    expect(shown.rows).toEqual(
      rowsOf("Force Cunning Influence", ["Wolves", 4, 3, 2], ["Herons", 2, 6, 5], ["Boars", 5, 1, 3]),
    );
    expect(shown.doubts[0]).toContain("read like scores (Force, Cunning and Influence), so the table is turned");
    expect(roster.rollAndRead("Herons", { Action: "Cunning", Die: 6 })).toMatch(
      /^Success: 6 \(d20\) \+ 6 \(Cunning\) = 12/,
    );
  });

  it("one-strength.csv keeps its own scores", () => {
    const { shown, roster } = adopted("one-strength");
    expect([shown.proposal.offered, shown.doubts]).toEqual([[], [WHICH_DICE]]);
    expect(roster.rollAndRead("Wolves", { Action: "Strength", Die: 60 })).toMatch(
      /^Success: 60 \(d100\) with 60 \(Strength\)/,
    );
  });

  it("own-power.csv keeps its own scores", () => {
    const { campaign, roster } = adopted("own-power");
    expect(roster.rollAndRead("Wolves", { Action: "Power", Die: 8 })).toMatch(
      /^Success: 8 \(d20\) \+ 4 \(Power\) = 12/,
    );
    expect(campaign.sheet.tabNames).not.toContain("Power Organizations");
  });

  it("title-and-region.csv is named by House, under its title", () => {
    const { shown, roster } = adopted("title-and-region");
    expect(shown.rows).toEqual(rowsOf("Force Cunning", ["Wolves", 4, 3], ["Herons", 2, 6], ["Boars", 5, 1]));
    expect(shown.doubts[0]).toBe("No column is headed Name. The names are taken from House, and not Region.");
    expect(roster.rollAndRead("Boars", { Action: "Force", Die: 6 })).toMatch(/^Failure: 6 \(d20\) \+ 5 \(Force\) = 11/);
  });

  it("roman-and-pips.csv has three rows, whose Tier and Reach are numbers", () => {
    const { campaign, shown, roster } = adopted("roman-and-pips");
    expect(shown.rows).toEqual(rowsOf("Tier Reach", ["Eels", 4, 2], ["Gulls", 2, 1], ["Crabs", 3, 3]));
    expect(["Tier", "Reach"].map((Action) => roster.rollAndRead("Eels", { Action, Die: 8 }))).toEqual([
      expect.stringMatching(/^Success: 8 \(d20\) \+ 4 \(Tier\) = 12/),
      expect.stringMatching(/^Failure: 8 \(d20\) \+ 2 \(Reach\) = 10/),
    ]);
    expect([roster.get("Gulls", "Hold"), faultsOf(campaign)]).toEqual(["Weak", []]);
  });

  it.each([
    ["a title over blank cells", "Duskmoor\n\nHouse,Zeal,Grit\nWolves,4,3\nHerons,2,6"],
    ["two titles with numbers", "Campaign:,Duskmoor\nSeason:,3,Year:\nHouse,Zeal,Grit\nWolves,4,3\nHerons,2,6"],
    ["no header over the names", ",Zeal,Grit\nWolves,4,3\nHerons,2,6"],
    ["a column of ticks", "House,Zeal,Grit,Met\nWolves,4,3,X\nHerons,2,6,"],
    ["numbered rows", "#,House,Zeal,Grit\n1,Wolves,4,3\n2,Herons,2,6"],
    ["the names on the right", "Zeal,Grit,Side,House\n4,3,ours,Wolves\n2,6,ours,Herons"],
    ["totals", "House,Zeal,Grit\nWolves,4,3\nHerons,2,6\nTotal,6,9\nBoth,=SUM(B2:B3),=SUM(C2:C3)"],
    ["a total under Region", "Region,House,Zeal,Grit\nNorth,Wolves,4,3\nNorth,Herons,2,6\nTotal,,6,9"],
    ["headers repeated by region", "North,Zeal,Grit\nWolves,4,3\n\nSouth,Zeal,Grit\nHerons,2,6"],
    [
      "more headings than rows",
      "House,Zeal,Grit\nNorth\nWolves,4,3\nHouse,Zeal,Grit\nSouth\nHouse,Zeal,Grit\nHerons,2,6",
    ],
    ["stars and small numerals", "House,Zeal,Grit\nWolves,★★★★☆,iii\nHerons,★★☆☆☆,Ⅵ"],
    ["numerals among numbers", "House,Zeal,Grit\nWolves,IV,3\nHerons,2,■ ■ ■ ■ ■ ■ □"],
  ])("a table with %s is played as the clean one", (_, text) => {
    const { shown, roster } = adopted(text);
    expect(shown.rows).toEqual(rowsOf("Zeal Grit", ["Wolves", 4, 3], ["Herons", 2, 6]));
    expect(roster.rollAndRead("Herons", { Action: "Grit", Die: 6 })).toMatch(/^Success: 6 \(d20\) \+ 6 \(Grit\)/);
  });

  it.each([
    ["a title", "Duskmoor\n\nHouse,Wolves,Herons\nForce,4,2\nCunning,3,6"],
    ["a title as wide as it is", "Campaign:,Duskmoor,Autumn\n,Wolves,Herons\nLeader,Grey,Ash\nForce,4,2\nCunning,3,6"],
    ["totals and pips", ",Wolves,Herons,Total\nForce,4,2,6\nCunning,●●●,●●●●●●,"],
    ["a line of totals", ",Wolves,Herons\nForce,4,2\nCunning,3,6\nTotal,7,8"],
    ["a margin", ",,,\n,,Wolves,Herons\n,Force,4,2\n,Cunning,3,6"],
  ])("a sideways table with %s is played as the clean one", (_, text) => {
    expect(adopted(text).shown.rows).toEqual(rowsOf("Force Cunning", ["Wolves", 4, 3], ["Herons", 2, 6]));
  });

  it("columns named like ours are scores, and rolling leaves them alone", () => {
    const headers = ["Roll", "Result", "Action", "DC", "Modifier", "Die", "Status", "Visibility", "Amount", "Score"];
    const { campaign, tab } = opened(`House,${headers}\nWolves,${headers.map((_, n) => n + 1)}`);
    const before = tab.values();
    adopt(campaign);
    const roster = campaign.table("Tracker");
    for (const [n, header] of headers.entries()) {
      roster.fill(2, { "Action (Guildsheet)": header, "Die (Guildsheet)": 10 });
      roster.type(2, "Roll (Guildsheet)", true);
      expect(campaign.log.records.at(-1).Dice).toContain(`10 (d20) + ${n + 1} (${header}) =`);
    }
    expect(tab.values("A1:K2")).toEqual(before);
  });
});

describe("the GM can overrule", () => {
  it("the direction", () => {
    const names = (table: string, isTurned: boolean) => shownFor(table, { isTurned }).rows.map(({ Name }) => Name);
    expect(names("sideways-own", false)).toEqual(["Force", "Cunning", "Influence"]);
    expect(adopted(",Wolves,Herons\nZeal,4,2\nGrit,3,6", { isTurned: true }).shown.rows).toEqual(
      rowsOf("Zeal Grit", ["Wolves", 4, 3], ["Herons", 2, 6]),
    );
  });

  it("the names", () => {
    const { shown } = adopted("Seat,House,Zeal\nAshford,Wolves,4\nReedham,Herons,2", { matches: { Name: 1 } });
    expect([shown.rows, shown.doubts]).toEqual([rowsOf("Zeal", ["Wolves", 4], ["Herons", 2]), [WHICH_DICE]]);
  });

  it("the numerals, which then stay text in the tab itself", () => {
    const { campaign, shown } = adopted("roman-and-pips", { conversions: [] });
    expect([shown.scores, shown.doubts]).toEqual([[], [expect.stringContaining("No column is a score")]]);
    expect(campaign.sheet.tabNames).not.toContain("Tracker (in play)");
  });

  it.each(GAMES.map(({ name }) => name))("the game, with %s", (game) => {
    const { campaign } = opened("own-power");
    expect(
      adopt(campaign, { game, matches: { Name: 0 }, ...(game === "Power" && { matches: { Name: 0, Power: 1 } }) })
        .message,
    ).toMatch(/holds your 2 /);
    expect(campaign.table("Tracker").headers).toContain("Roll");
  });

  it("one thing, and only what rested on it is guessed again", () => {
    const chosen = { isTurned: false, headerRow: 1, game: "Minions", matches: { Name: 1 }, skip: ["North"] };
    expect([{ isTurned: true }, { game: "Power" }, { skip: [] }].map((choice) => withChoice(chosen, choice))).toEqual([
      { isTurned: true, game: "Minions" },
      { isTurned: false, headerRow: 1, game: "Power", skip: ["North"] },
      { ...chosen, skip: [] },
    ]);
  });
});

describe("a rulebook is proposed", () => {
  it.each([
    ["Guild,Might,Secrecy,Recon,Loyalty,Heat\nWolves,1,2,3,4,5", "Minions"],
    ["Guild,Str,Dex,Con,Int\nWolves,14,8,10,16", "Minions"],
    ["Name,Power,Skill rating\nBo,9,10", "Power"],
    ["Guild,Might,Secrecy,Recon\nWolves,1,2,3", "d20 ratings"],
    ["Guild,Str,Dex,Con,Int\nWolves,60,45,70,55", "percentile ratings"],
    ["Guild,Zeal,Gold,Members\nWolves,4,50,40", "d20 ratings"],
    ["Guild,Leader\nWolves,Grey", "d20 ratings"],
  ])("only when most of its scores are there: %j", (text, game) => {
    expect(shownFor(text).game).toBe(game);
  });

  it.each([
    ["Guild,Might,Gold,Heat\nWolves,1,20,3", "Minions"],
    ["Guild\nWolves", "Minions"],
    ["one-strength", "percentile ratings"],
    ["own-power", "d20 ratings"],
  ])("or when the file plays it, and most of the numbers are its own: %j", (table, game) => {
    expect(preview(opened(table, setUp(["Minions", "Power"])).campaign).game).toBe(game);
  });

  it("with its conversion ticked only if the scores are invalid without it", () => {
    const shown = ["8,9,10,8", "8,9,14,8"].map((scores) => shownFor(`Guild,Str,Dex,Con,Int\nWolves,${scores}`));
    expect(shown.map(({ proposal, rows }) => [proposal.offered, rows[0].Reserves])).toEqual([
      [["scores"], 10],
      [["scores"], 2],
    ]);
  });
});

describe("the dialog says", () => {
  it.each([
    ["Faction,Zeal\nWolves,4\nHerons,1\nwolves ,2", '"Wolves" is in Tracker!A2 and Tracker!A4'],
    ["Faction,Zeal\nWolves,4\nWolves\nHerons,1", '"Wolves" is in Tracker!A2 and Tracker!A3'],
    ["Faction,Zeal\nWolves,4\n,2", "There is no name in Tracker!A3"],
    ["Faction,Zeal\nWolves,4\nHerons,?", 'Tracker!B3 holds "?", which is not a number: type a number for Zeal.'],
    [",Wolves,Herons,Boars\nForce,4,2,high\nCunning,3,6,1", 'Tracker!D2 holds "high", which is not a number'],
    ["Faction,Zeal,Grit\nWolves,4,1\nHerons,low,1\nBoars,high,1", "Zeal is not taken for a score, since Tracker!B3"],
    ["Faction,Zeal,Grit\nWolves,4 (+1),3", 'Zeal is not taken for a score, since Tracker!B2 holds "4 (+1)"'],
    ["Faction,Zeal,Grit\nWolves,3/5,3", "Zeal holds dates, so it is not a score"],
    ["Faction,Zeal,\nWolves,4,3", "Tracker!C1 is empty, so the numbers under it are not a score"],
    ["Faction,Zeal,Grit,Tax\nWolves,4,3,10%", "Tax holds percentages, which can be rolled only on d100"],
    ["Wolves,4,3\nHerons,2,6", "Tracker!B1 holds a number, but is taken for a header"],
    [",Wolves,Herons\nForce,4,2\nZeal,3,6", "Some names read like scores (Force)"],
    ["Guild,Might,Secrecy,Recon,Loyalty\nWolves,1,2,3,4", "No column was found for Reserves and Profession"],
  ])("of %j", (text, doubt) => {
    expect(shownFor(text).doubts.join("\n")).toContain(doubt);
  });

  it("nothing of a table that is plainly a rulebook's", () => {
    expect(shownFor("clean").doubts).toEqual([]);
  });

  it("why it cannot go on, as the server would", () => {
    const { campaign, tab } = opened("Faction,Zeal,zeal\nWolves,4,3");
    const refusal = "Tracker!B1 and Tracker!C1 have the same header: rename one of them.";
    expect([preview(campaign).refusal, adopt(campaign).refusal, tab.value("D1")]).toEqual([refusal, refusal, ""]);
  });
});

describe("a GM's column that has a score's name", () => {
  const TABLE = "Guild,Might,Secrecy (1-100)\nWolves,high,60";

  it("is that score whatever it holds, and no blank one is added", () => {
    const { campaign } = opened(TABLE, minions());
    expect(preview(campaign, { game: "Minions" }).doubts.slice(1)).toEqual([
      expect.stringContaining('Tracker!B2 holds "high", which is not a number'),
      expect.stringContaining("Tracker!C2 holds 60, but Secrecy (1-100) must be a whole number from -5 to 10"),
    ]);
    adopt(campaign, { game: "Minions" });
    const roster = campaign.table("Tracker");
    expect(roster.headers.filter((header) => /Might|Secrecy/.test(header))).toEqual(["Might", "Secrecy (1-100)"]);
    expect(roster.roll(2, { Action: "Might" })).toContain('Tracker!B2 holds "high"');
  });

  it("cannot be left out", () => {
    expect(adopt(opened(TABLE).campaign, { game: "Minions", matches: { Name: 0 } }).refusal).toBe(
      "Tracker!B1 is headed Might, and there cannot be two: choose it as the Might column, or rename it.",
    );
  });
});

it("a repeated header stays out of play when the real one is renamed", () => {
  const { campaign, roster } = adopted("House,Zeal\nWolves,4\nHouse,Zeal\nHerons,2");
  roster.tab.edit("A1", "Family");
  expect(
    asInSidebar(campaign)
      .draft.table("Organizations")
      .rows.map(({ name }) => name),
  ).toEqual(["Wolves", "Herons"]);
});

it("a tab with only headers is refused before the dialog", () => {
  const { campaign } = opened("House,Zeal\n");
  expect(adopt(campaign).refusal).toContain("Tracker has no table");
});

it("a tab that changes its game keeps the GM's Status column", () => {
  const { campaign, roster } = adopted("Guild,Status,Secrecy\nWolves,at war,-5");
  adopt(campaign, { game: "Minions" });
  roster.roll(2, { Action: "Guard Duty" });
  expect(roster.records[0]).toMatchObject({ Status: "at war", "Status (Guildsheet)": "Exposed" });
});

it("numerals are Roman ones up to 39 and rows of pips, and no other text", () => {
  const numerals = ["I", "iv", "XIX", "XXXIX", "Ⅻ", "○○○", "• • ◦", "⭐️⭐️", "***", "▰▰▱"];
  expect(numerals.map(numeralIn)).toEqual([1, 4, 19, 39, 12, 0, 2, 2, 3, 2]);
  expect(["", "IIII", "VX", "DC", "Mix", "Ivy", "○●", "● 2", "-", 4].flatMap((cell) => numeralIn(cell) ?? [])).toEqual(
    [],
  );
});
