import { describe, expect, it } from "vitest";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { addColumn, faultsOf, retypeHeader, withRivals } from "../support/games.ts";
import { RULE, refusal, type TestTable, world } from "../support/table.ts";

const ASH = { Name: "Ash", Level: 1, Treasury: 100, Leader: "The Widow", Visibility: "Public" };
const CULT = { Name: "Moth Cult", Level: 1, Treasury: 777, Visibility: "Secret" };
const OAK = { Name: "Oak", Level: 1, Treasury: 300, Visibility: "Name only" };

const withRule = (Success: string, more: Cells = {}) =>
  world({ Organizations: [ASH, CULT, OAK], Actions: [{ ...RULE, Success, ...more }] });
const knownTo = (table: TestTable, name?: string) =>
  knowledgeOf(table.draft, table.entries, { player: name ? table.row(name) : undefined });
const rumoursIn = (table: TestTable, name?: string) =>
  knownTo(table, name).known.news.flatMap(({ rumours }) => rumours);
const toldTo = (table: TestTable, name?: string) => recapOf(knownTo(table, name).known).join();

describe("Rumour", () => {
  it.each([
    ['Rumour "Lights in the abbey"', "Moth Cult", {}, "Lights in the abbey"],
    ['rumor "{Name} has {Treasury} gold"', "Moth Cult", {}, "Someone has some gold"],
    ['Rumour "{Name} has {Treasury} gold"', "Oak", {}, "Oak has some gold"],
    ['Rumour "{Name} has {Treasury} gold"', "Ash", {}, "Ash has 100 gold"],
    ['Unseen; Rumour "{Name} has {Treasury} gold"', "Ash", {}, "Someone has some gold"],
    [
      `Rumour "{Name} envies {Target} its {Target's Treasury}"`,
      "Ash",
      { Target: "Moth Cult" },
      "Ash envies someone its some",
    ],
    ['Rumour "Beware of {Leader}"', "Ash", {}, "Beware of someone"],
    ['Rumour "Beware of {Detail}"', "Moth Cult", { Detail: "the duke" }, "Beware of the duke"],
    ['Rumour "Beware of {Detail}"', "Ash", { Detail: "moth cult" }, "Beware of someone"],
    ['Rumour "They paid {Amount}"', "Moth Cult", { Amount: 40 }, "They paid some"],
  ])("%s by %s %j is heard as the same by all", (effect, who, order, heard) => {
    const table = withRule(effect);
    table.roll({ ...RULE, ...order }, "", who);
    expect([rumoursIn(table), rumoursIn(table, "Moth Cult")]).toEqual([[heard], [heard]]);
  });

  it.each([
    ['Rumour "The Moth Cult stirs"', {}],
    ['Rumour "{Detail}"', { Detail: "the Moth Cult stirs" }],
  ])("%s is held back, since it spells out a hidden name", (effect, order) => {
    const table = withRule(effect);
    table.roll({ ...RULE, ...order });
    expect([rumoursIn(table), knownTo(table).heldBack.entries[0].why]).toEqual([
      [],
      expect.stringContaining("A rumour is left out, since it names Moth Cult, which is Secret."),
    ]);
  });
});

describe("Learn", () => {
  const SPYING = `Learn "{Target} has {Target's Treasury} gold"`;
  const CHECK = { Score: "Recon", Failure: "Might -1" };
  const ORDER = { ...RULE, Target: "Moth Cult" };

  it("tells the actor's player as written, and nobody else", () => {
    const table = withRule(SPYING);
    table.roll(ORDER);
    const learns = (name?: string) => toldTo(table, name).includes("Only you learn this: Moth Cult has 777 gold.");
    expect([learns("Ash"), learns(), learns("Oak"), learns("Moth Cult")]).toEqual([true, false, false, false]);
  });

  it("leaves the roll no reroll, but a failure that learned nothing has one", () => {
    const table = withRule(SPYING, CHECK);
    const failed = table.roll(ORDER, "d20:2");
    expect(table.sacrifice(failed, "d20:19").telling?.learned).toEqual(["Moth Cult has 777 gold"]);
    const learned = table.roll(ORDER, "d20:19");
    expect(refusal(() => table.sacrifice(learned))).toContain("since what is learned cannot be taken back");
  });

  it("leaves no reroll to a roll that sets it off in a trigger", () => {
    const Triggers = [{ Trigger: "Omen", When: "Might below 0", Do: 'Learn "The end is near"' }];
    const table = world({ Organizations: [ASH], Actions: [{ ...RULE, ...CHECK }], Triggers });
    const failed = table.roll(RULE, "d20:2");
    expect(refusal(() => table.sacrifice(failed))).toContain("since what is learned cannot be taken back");
  });

  it("counts no reroll in the odds for a failure that learns", () => {
    const chances = [CHECK, { ...CHECK, Failure: 'Learn "A lie"' }].map(
      (more) => withRule(SPYING, more).odds(ORDER).withReroll,
    );
    expect(chances).toEqual([expect.closeTo(0.45 + 0.55 * 0.45), expect.closeTo(0.45)]);
  });
});

it("the stakes show each step, and give away nothing that is to be learned", () => {
  const table = withRule(`Unseen; Rumour "{Name} is about"; Learn "{Target} has {Target's Treasury} gold"`);
  expect(table.odds({ ...RULE, Target: "Oak" }).outcomes[0].effects).toEqual([
    "Unseen: nobody else is told who did it",
    "Rumour: Ash is about",
    "Learn: Oak has … gold",
  ]);
});

describe.each([
  ["an event", (Success: string) => ({ Events: [{ From: 1, To: 1, Event: "Omen", Success }] }), { "Event every": 1 }],
  ["a trigger", (Do: string) => ({ Triggers: [{ Trigger: "Omen", When: "Every week", Do }] }), {}],
  [
    "a clock",
    (effect: string) => ({ Clocks: [{ Clock: "Omen", Owner: "Ash", Size: 1, "Each turn": 1, "When full": effect }] }),
    {},
  ],
])("in %s", (_, tablesWith, settings) => {
  function played(effect: string) {
    const table = world({ Organizations: [ASH], ...tablesWith(effect) }, settings);
    table.endTurn(() => 1);
    return table;
  }

  it("a Rumour is heard, though nothing changes", () => {
    expect(rumoursIn(played('Rumour "Wolves are near"'))).toEqual(["Wolves are near"]);
  });

  it("Learn tells the row's player alone", () => {
    const table = played('Learn "Wolves are near"');
    expect([toldTo(table, "Ash").includes("Wolves"), toldTo(table).includes("Wolves")]).toEqual([true, false]);
  });

  it("Unseen keeps the story and the row's changes for its player", () => {
    const table = played('Unseen; Treasury +5; "Gold is found"');
    expect(toldTo(table, "Ash")).toMatch(/^(?=[\s\S]*Gold is found)[\s\S]*Treasury \+5/);
    expect(toldTo(table)).not.toMatch(/Ash|Gold|Treasury/);
  });
});

it("a clock with no owner can start a Rumour, but has nobody to Learn", () => {
  const faults = (effect: string) =>
    world({ Organizations: [ASH], Clocks: [{ Clock: "Omen", Size: 1, "When full": effect }] }).faults();
  expect([faults('Rumour "Wolves"'), faults('Learn "Wolves"')]).toEqual([
    [],
    [expect.stringContaining("choose whose clock it is")],
  ]);
});

it.each(["Rumour wolves are near", 'Rumour ""', "Learn"])("%s is refused with an example", (effect) => {
  expect(withRule(effect).refusal(RULE)).toMatch(/^Actions!.*words in quotes, as in (Rumour|Learn) "/);
});

it("a column of the same name as a step keeps working, and its rename leaves the step alone", () => {
  const campaign = withRivals(ASH);
  for (const header of ["Rumour", "Unseen"]) addColumn(campaign.orgs, header, 1);
  campaign.table("Actions").add({ ...RULE, Success: 'Rumour +1; Unseen +2; Rumour "Psst"; Unseen' });
  expect(campaign.orgs.roll("Ash", RULE)).toBe("Rule. Rumour +1, Unseen +2. #1");
  retypeHeader(campaign.orgs, "Rumour", "Gossip");
  retypeHeader(campaign.orgs, "Unseen", "Shade");
  expect([campaign.table("Actions").get("Rule", "Success"), faultsOf(campaign)]).toEqual([
    'Gossip +1; Shade +2; Rumour "Psst"; Unseen',
    [],
  ]);
});
