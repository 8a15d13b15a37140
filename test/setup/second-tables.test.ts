import { describe, expect, it } from "vitest";
import { propose } from "../../src/setup/adoption/propose.ts";
import { review } from "../../src/setup/adoption/review.ts";
import { Campaign, minions } from "../support/campaign.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, asInSidebar, openText, trackerOf } from "../support/tracker.ts";

function opened(text: string, campaign = new Campaign(new TestSheet())) {
  return { campaign, tab: openText(campaign, text.replaceAll(" / ", "\n")) };
}

/** What the dialog shows, but for its question about dice. */
function shown(text: string, chosen = {}) {
  const { table, doubts } = review(trackerOf(opened(text).campaign), chosen);
  return {
    names: table.rows.filter(({ plays }) => plays).map(({ name }) => name),
    scores: table.columns.filter(({ isScore }) => isScore).map(({ header }) => header),
    doubts: doubts.filter((doubt) => !doubt.includes("which dice")),
  };
}

const namesInPlay = (campaign: Campaign) =>
  asInSidebar(campaign)
    .draft.table("Organizations")
    .rows.map(({ name }) => name);

const GUILDS = "Guild,Might,Wealth / Thieves,3,4 / Mages,4,3";
const AS_CLEAN = { names: ["Thieves", "Mages"], scores: ["Might", "Wealth"] };
const REORDERED = `${GUILDS} / ,, / Guild,Wealth,Might / Cult,5,1`;
const NPCS = `${GUILDS} / ,, / NPC,Level,Age / Old Tom,3,61`;
const PRICES = "Guild,Might,Wealth,,Item,Price / Thieves,3,4,,Spy,50 / Mages,4,3,,Ship,900";
const SECOND_TABLE = [expect.stringMatching(/looks like the start of a second table .+ left alone/)];

it.each([REORDERED, NPCS, PRICES, `${GUILDS} / All guilds,7,7`])("only the guilds play, twice over, in %j", (text) => {
  const { campaign, tab } = opened(text);
  const area = tab.area();
  const before = structuredClone(campaign.sheet.book.entered(area));
  adopt(campaign);
  expect(adopt(campaign).message).toContain("holds your 2 organizations");
  expect(campaign.table("Tracker").rollAndRead("Mages", { Action: "Might", Die: 10 })).toContain("+ 4 (Might)");
  expect({ names: namesInPlay(campaign), scores: campaign.table("Scores").records.map(({ Score }) => Score) }).toEqual(
    AS_CLEAN,
  );
  expect(campaign.sheet.book.entered(area)).toEqual(before);
});

describe("a second table below", () => {
  it("with its columns in another order is left alone, and says what including it would do", () => {
    const seen =
      "Tracker!A5 looks like the start of a second table (Guild, Wealth and Might), with its columns in another order";
    expect([shown(REORDERED).doubts, shown(REORDERED, { skip: [] }).doubts]).toEqual([
      [
        `${seen}, so its rows are left alone: Cult. To play them, cancel, and put its columns in the first table's order.`,
      ],
      [
        `${seen}, but Cult will be played by the first table's headers, so Wealth counts as Might and Might counts as Wealth.`,
      ],
    ]);
  });

  it.each([
    "Guild,Wealth,Might / Cult,5,1",
    "South,Wealth,Might / Cult,5,1",
    "Guild,Might,Magic / Cult,5,1",
    "Guild,Wealth / Cult,5",
    "Might,Guild,Wealth / 1,Cult,5",
    "NPC,Level,Age / Old Tom,3,61",
    ",, / People / NPC,Level,Age / Old Tom,3,61 / ,, / Sara,5,28",
    ",, / Name,Level,Age,Gold,Str / Old Tom,3,61,5,9 / Sara,5,28,7,12",
    ",, / Item,Price / Spy,50",
    ",, / ,Item,Price / ,Spy,50",
    ",, / NPC,Job,Home / Old Tom,smith,docks / Sara,spy,keep / Bo,cook,inn",
  ])("is left alone: %j", (below) => {
    expect(shown(`${GUILDS} / ${below}`)).toEqual({ ...AS_CLEAN, doubts: SECOND_TABLE });
  });

  it("ends where the first table's headers come back", () => {
    expect(shown(`${NPCS} / Guild,Might,Wealth / Cult,5,1`).names).toEqual(["Thieves", "Mages", "Cult"]);
  });

  it("is the GM's to include, or to play instead", () => {
    expect([{ skip: ["NPC"] }, { headerRow: 4 }].map((chosen) => shown(NPCS, chosen).names)).toEqual([
      ["Thieves", "Mages", "Old Tom"],
      ["Old Tom"],
    ]);
  });

  it("does not come into play by sharing a name with an organization that the file has", () => {
    const { campaign, tab } = opened(REORDERED, minions({ Name: "Cult", Might: 1 }));
    const before = tab.values();
    expect(adopt(campaign, { game: "Minions" }).refusal).toContain('"Cult" is left alone in Tracker, but plays in');
    expect([tab.values(), campaign.orgs.rollAndRead(2, { Action: "Might" })]).toEqual([
      before,
      expect.stringContaining("+ 1 (Might)"),
    ]);
  });
});

it("a small table above the headers is mentioned", () => {
  expect(shown(`Item,Price / Spy,50 / Ship,900 / ,, / ${GUILDS}`)).toEqual({
    ...AS_CLEAN,
    doubts: [expect.stringContaining("The numbers above the headers, from Tracker!B2, are left alone")],
  });
});

describe("a second table beside", () => {
  it.each([
    PRICES,
    `${PRICES} / ,,,,Horse,75 / ,,,,Map,5`,
    "Guild,Might,Wealth,,Name,Level / Thieves,3,4,,Old Tom,3 / Mages,4,3,,,",
    "Guild,Might,Wealth,,Week,Event / Thieves,3,4,,1,Fire / Mages,4,3,,2,Flood / ,,,,3,Feast",
    "Item,Price,,Guild,Might,Wealth / Spy,50,,Thieves,3,4 / Ship,900,,Mages,4,3",
    "Guild,Might,Wealth,,Item,Price / North,,,,Map,5 / Thieves,3,4,,Spy,50 / Mages,4,3,,Ship,900",
  ])("is left alone: %j", (text) => {
    expect(shown(text)).toEqual({ ...AS_CLEAN, doubts: SECOND_TABLE });
  });

  it("is the GM's to include, or to play instead", () => {
    expect(shown(PRICES, { scores: [1, 2, 5] })).toMatchObject({ scores: ["Might", "Wealth", "Price"], doubts: [] });
    expect(shown(PRICES, { matches: { Name: 4 } })).toMatchObject({ names: ["Spy", "Ship"], scores: ["Price"] });
  });

  it("lends no column to a rulebook", () => {
    const { campaign } = opened(PRICES.replace("Wealth", "Recon").replace("Price", "Gold"));
    expect(propose(trackerOf(campaign), { game: "Minions" }).choices.matches).toEqual({ Name: 0, Might: 1, Recon: 2 });
  });
});

it.each([
  "Guild,Might,Wealth / Thieves,3,4 / ,, / Mages,4,3",
  "Guild,Might,Wealth / North / Thieves,3,4 / ,, / South / Mages,4,3",
  "Guild,Might,Wealth / Thieves,3,4 / ,, / GUILD,might ,Wealth / Mages,4,3",
  "Guild,Might,,Wealth / Thieves,3,,4 / Mages,4,,3",
  "Guild,,Might,Wealth / Thieves,,3,4 / Mages,,4,3",
  "Guild,Might,,Leader,Wealth / Thieves,3,,Fox,4 / Mages,4,,Owl,3",
  "Guild,Might,,Side,Wealth / Thieves,3,,ours,4 / Mages,4,,ours,3",
  "Guild,Might,Wealth,,Rumour / Thieves,3,4,,broke / Mages,4,3,,cursed",
])("one table stays whole: %j", (text) => {
  expect(shown(text)).toEqual({ ...AS_CLEAN, doubts: [] });
});

it.each(["Cult,?,?", "Cult,unknown,unknown", "Cult,high,"])("a row such as %j starts no second table", (row) => {
  expect(shown(`Guild,Might,Wealth / Thieves,3,4 / ,, / ${row} / Mages,4,3`).names).toEqual([
    "Thieves",
    "Cult",
    "Mages",
  ]);
});

describe("a typed row of sums", () => {
  it.each([
    `${GUILDS} / All,7,7`,
    `${GUILDS} / ,, / All,7,7`,
    "Guild,Might,Wealth / All,7,7 / Thieves,3,4 / Mages,4,3",
    "Guild,Might,Wealth / Thieves,0.1,900 gp / Mages,0.2,380 gp / All,0.3,1280 gp",
    "Guild,Thieves,Mages,All / Might,3,4,7 / Wealth,4,3,7",
  ])("is left alone, and said to be: %j", (text) => {
    const { names, doubts } = shown(text);
    expect(names).toEqual(AS_CLEAN.names);
    expect(doubts.join()).toContain('"All" is the exact sum of other rows. It is left alone as a total.');
  });

  it("may be of a group, or of all groups", () => {
    const text = `${GUILDS} / North,7,7 / ,, / Cult,1,2 / Monks,1,3 / South,2,5 / All,9,12`;
    expect(shown(text).names).toEqual(["Thieves", "Mages", "Cult", "Monks"]);
  });

  it.each([`${GUILDS} / Cult,,7`, `${GUILDS} / Cult,7,7 / Monks,1,2`])(
    "is only doubted if it may be chance: %j",
    (text) => {
      expect(shown(text)).toMatchObject({
        names: expect.arrayContaining(["Cult"]),
        doubts: [
          expect.stringContaining('"Cult" is the exact sum of other rows. That may be chance, so it is played.'),
        ],
      });
    },
  );

  it.each([`${GUILDS} / Cult,7,6`, "Guild,Might,Wealth / Thieves,3,4 / Mages,0,0 / Cult,3,4"])(
    "is not seen in %j",
    (text) => {
      expect(shown(text)).toMatchObject({ names: ["Thieves", "Mages", "Cult"], doubts: [] });
    },
  );
});
