import { describe, expect, it } from "vitest";
import { both, type Campaign, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, deleteColumn, faultsOf, retypeHeader, withRivals } from "../support/games.ts";
import { heldBackIn, knownIn, playersView, recapOf } from "../support/tracker.ts";

const ASH = { Name: "Ash", Level: 1, Treasury: 100, Visibility: "Public" };
const OAK = { Name: "Oak", Level: 1, Treasury: 300, Visibility: "Public" };
const CULT = { Name: "Moth Cult", Level: 1, Treasury: 777, Visibility: "Secret" };
const TICKING = { Size: 4, "Each turn": 1 };

/** All that everyone is given. */
const published = (campaign: Campaign) => [playersView(campaign), recapOf(campaign)].join("\n");
const showAlso = ({ settings }: Campaign, Value: string) => settings.fill("Also shown", { Value });

describe("a name that holds a hidden name", () => {
  function withClock(cells = {}) {
    const campaign = withRivals(ASH, CULT);
    campaign.table("Clocks").add({ Clock: "Unmask the Moth Cult", Owner: "Ash", ...TICKING, ...cells });
    campaign.orgs.fill("Ash", { Action: "Guard Duty", Detail: "those who Unmask the Moth Cult" });
    campaign.confirm("End the week");
    return campaign;
  }

  it.each([{}, { Owner: "" }, { Visibility: "Name only" }])("is hidden too, and the GM is told why: %j", (cells) => {
    const campaign = withClock(cells);
    expect(published(campaign) + recapOf(campaign, "Ash")).not.toMatch(/moth|unmask/i);
    const why = "Unmask the Moth Cult, whose name gives away Moth Cult, which is Secret";
    expect([heldBackIn(campaign)[0], campaign.toast]).toEqual([why, expect.stringContaining(`Held back: ${why}.`)]);
  });

  it("is shown if the GM marks that very row Public", () => {
    expect(recapOf(withClock({ Visibility: "Public" }))[0]).toContain("- **Unmask the Moth Cult** ●○○○ 1 of 4.");
  });

  it.each([
    ["renamed", ({ orgs }) => orgs.type("Moth Cult", "Name", "Lamp Society")],
    ["renamed and deleted", ({ orgs }) => [orgs.type("Moth Cult", "Name", "Lamp Society"), orgs.tab.deleteRows(3)]],
  ])("stays hidden when the hidden row is %s", (_, change) => {
    const campaign = withClock();
    change(campaign);
    expect(published(campaign)).not.toMatch(/moth|lamp/i);
  });

  it("is not found in a heading that is merged across its row", () => {
    const campaign = withRivals({ Name: "Guilds:" }, { Name: "Thieves Guild", Action: "Lay Low" });
    campaign.orgs.tab.merge([2, 1, 1, campaign.orgs.headers.length]);
    campaign.confirm("End the week");
    expect([recapOf(campaign), heldBackIn(campaign)]).toEqual([["## Week 1\n**Thieves Guild.** Lay Low."], []]);
  });

  it("is known to the hidden row's own player", () => {
    const { rosters } = knownIn(withClock(), "Moth Cult").known;
    expect(rosters[1].rows.map(({ name }) => name)).toEqual(["Unmask the Moth Cult"]);
  });
});

describe.each([
  ["the game's Owner", () => afterSetUp("Opposed d10"), "Whisperers", "The Pale Synod", "End the turn"],
  [
    "a GM's own Owner",
    () => {
      const campaign = withRivals(ASH, CULT, { Name: "Whisperers", Action: "Lay Low", Repeat: true });
      addColumn(campaign.orgs, "Owner", "", "", "Moth Cult");
      return campaign;
    },
    "Whisperers",
    "Moth Cult",
    "End the week",
  ],
])("an asset with %s, which is Secret,", (_, start, asset, owner, end) => {
  it.each([
    ["is deleted", ({ orgs }) => orgs.tab.deleteRows(orgs.row(owner))],
    ["is misspelt", ({ orgs }) => orgs.fill(asset, { Owner: "The Pail Sinod" })],
    ["is cleared", ({ orgs }) => orgs.fill(asset, { Owner: "" })],
    ["has lost its column", ({ orgs }) => deleteColumn(orgs, "Owner")],
    ["is under another header", ({ orgs }) => orgs.tab.edit([1, orgs.column("Owner")], "Liege", { event: "drop" })],
    ["is the asset's own asset", ({ orgs }) => orgs.fill(owner, { Owner: asset, Visibility: "" })],
  ])("stays hidden when that %s", (_how, change) => {
    const campaign = start();
    campaign.orgs.fill(owner, { Visibility: "Secret" });
    campaign.confirm(end);
    change(campaign);
    const { known, heldBack } = knownIn(campaign);
    expect(JSON.stringify(known)).not.toContain(asset);
    expect(heldBack.rows).toContainEqual(
      expect.stringMatching(`^${asset}, (whose Owner cannot be found|which belongs to)`),
    );
  });
});

describe("a clock whose Owner is cleared", () => {
  function disowned(Owner: string) {
    const campaign = withRivals(ASH, CULT);
    const clocks = campaign.table("Clocks");
    clocks.add({ Clock: "Poison the king", Owner, ...TICKING });
    campaign.confirm("End the week");
    clocks.fill("Poison the king", { Owner: "" });
    campaign.confirm("End the week");
    return campaign;
  }

  it("stays hidden if its owner hid it, until it is marked Public", () => {
    const campaign = disowned("Moth Cult");
    expect(published(campaign)).not.toContain("Poison");
    expect(heldBackIn(campaign)).toContain("Poison the king, whose Owner cannot be found");
    campaign.table("Clocks").fill("Poison the king", { Visibility: "Public" });
    expect(recapOf(campaign).join()).toContain("**Poison the king** ●●○○ 2 of 4");
  });

  it("is still told if its owner was Public", () => {
    expect(recapOf(disowned("Ash")).join()).toContain("**Poison the king** ●●○○ 2 of 4");
  });
});

it("what a Name only row owns is Secret, except to its own player", () => {
  const campaign = withRivals({ ...ASH, Visibility: "Name only" });
  const clock = { Owner: "Ash", ...TICKING };
  campaign
    .table("Clocks")
    .add({ Clock: "Poison the king", ...clock }, { Clock: "Betrayal", ...clock, Visibility: "Secret" });
  campaign.confirm("End the week");
  expect(published(campaign)).not.toMatch(/Poison|Betrayal/);
  expect(recapOf(campaign, "Ash").join()).toMatch(/^(?![\s\S]*Betrayal)[\s\S]*Poison the king\*\* ●○○○ 1 of 4/);
});

it("a member with no Visibility of a hidden organization is Secret", () => {
  const campaign = both();
  campaign.powerOrgs.fill("Jade Lotus", { Visibility: "Name only" });
  campaign.members.roll("Mei Lin", { Action: "Advance", Die: 5 });
  expect([recapOf(campaign), recapOf(campaign, "Mei Lin")[0]]).toEqual([
    [],
    expect.stringContaining("**Mei Lin (Jade Lotus).** Advance succeeds (rolled 17). *Power +1.*"),
  ]);
});

describe("columns", () => {
  function scratched() {
    const campaign = withRivals({ ...ASH, Leader: "The Widow", Enemies: "Oak" }, OAK, CULT);
    addColumn(campaign.orgs, "Hit");
    campaign.table("Actions").add({ Action: "Tally", Success: 'Hit +10; Treasury +5; "Up to {Hit}"; "Counted"' });
    campaign.orgs.roll("Ash", { Action: "Tally" });
    return campaign;
  }

  it("are told and quoted only if they are shown, even to the row's own player", () => {
    const campaign = scratched();
    expect(recapOf(campaign)).toEqual(["## Week 1\n**Ash.** Tally. Counted. *Treasury +5.*"]);
    expect(published(campaign) + recapOf(campaign, "Ash")).not.toMatch(/Hit|Widow|Enemies/);
    expect(heldBackIn(campaign)).toEqual(["A story is left out, since it quotes Hit, which is not shown."]);
  });

  it.each(["Hit, Leader", " leader ;HIT\n", "Boss,, Hit, Might"])("are shown once Also shown is %j", (text) => {
    const campaign = scratched();
    showAlso(campaign, text);
    expect(recapOf(campaign)).toEqual(["## Week 1\n**Ash.** Tally. Up to 10. Counted. *Hit +10, Treasury +5.*"]);
    expect(playersView(campaign)[2]).toEqual(expect.arrayContaining(["The Widow", 10]));
  });

  it("stay shown under a new header", () => {
    const campaign = scratched();
    showAlso(campaign, "Leader, Hit");
    retypeHeader(campaign.orgs, "Hit", "Harm");
    expect([campaign.settings.get("Also shown", "Value"), recapOf(campaign)[0]]).toEqual([
      "Leader, Harm",
      expect.stringContaining("Up to 10. Counted. *Harm +10"),
    ]);
  });

  it("show no text that names a hidden row", () => {
    const campaign = scratched();
    showAlso(campaign, "Leader");
    campaign.orgs.fill("Ash", { Leader: "A puppet of the moth cult", Conditions: "Guarded; Cursed by the Moth Cult" });
    expect(published(campaign)).toMatch(/^(?![\s\S]*(moth|puppet|cursed))[\s\S]*Guarded/i);
  });

  it.each([
    ["Leeder", 'lists "Leeder", which is no column: did you mean "Leader"?'],
    ...["Plan", "Enemies", "Action", "Result", "ID"].map((each) => [
      each,
      `lists ${each}, which players are never shown: take it out.`,
    ]),
  ])("leave out %s in Also shown, and name the cell", (text, problem) => {
    const campaign = scratched();
    showAlso(campaign, `${text}, Hit`);
    const message = `Settings!B${campaign.settings.row("Also shown")} ${problem}`;
    expect(published(campaign)).toMatch(/^(?![\s\S]*(Widow|Enemies|Plan))[\s\S]*Hit \+10/);
    expect([campaign.toast, faultsOf(campaign)]).toEqual([expect.stringContaining(message), [message]]);
  });
});

describe("an entry is told only if it was open then and is now", () => {
  it.each([
    ["Secret", "Public", "Ash, which was Secret at the time"],
    ["Name only", "", "Ash, which was Name only at the time"],
    ["Public", "Secret", "Ash, which is Secret"],
  ])("%j and then %j", (then, now, why) => {
    const campaign = withRivals({ ...ASH, Visibility: then });
    campaign.orgs.roll("Ash", { Action: "Guard Duty" });
    campaign.orgs.fill("Ash", { Visibility: now });
    expect([recapOf(campaign), heldBackIn(campaign)]).toEqual([[], [`Left out, since it involves ${why}.`]]);
  });

  it("nor to the new owner of an asset", () => {
    const campaign = withRivals(ASH, CULT, { Name: "Spies" });
    addColumn(campaign.orgs, "Owner", "", "", "Moth Cult");
    campaign.ask({ type: "wake" });
    campaign.orgs.roll("Spies", { Action: "Spy", Target: "Ash", Die: 19 });
    const learned = () => ["Moth Cult", "Ash"].map((name) => recapOf(campaign, name).join().includes("can muster"));
    expect(learned()).toEqual([true, false]);
    campaign.orgs.fill("Spies", { Owner: "Ash" });
    expect(learned()).toEqual([false, false]);
  });
});

it.each([
  ["Public", "Raid on Oak succeeds (rolled 19 against 10). They strike by night."],
  ["Name only", "Raid on Oak succeeds (rolled 19).\n"],
  ["Secret", "Raid on someone succeeds (rolled 19).\n"],
])("an actor is told the difficulty only of an open target: %s", (Visibility, told) => {
  const campaign = withRivals(ASH, { ...OAK, Visibility });
  campaign.orgs.roll("Ash", { Action: "Raid", Target: "Oak", Die: 19 });
  expect(recapOf(campaign, "Ash")[0]).toContain(told);
});

it("an asset's player is not told a total that holds a hidden owner's score", () => {
  const campaign = afterSetUp("Opposed d10");
  campaign.orgs.fill("The Free Captains", { Visibility: "Secret" });
  campaign.orgs.fill("Boarding crews", { Visibility: "Public" });
  campaign.orgs.roll("Boarding crews", { Die: 10 });
  const told = (name: string) => /Assault on Company guards succeeds[^.]*/.exec(recapOf(campaign, name)[0])?.[0];
  expect([told("Boarding crews"), told("The Free Captains")]).toEqual([
    "Assault on Company guards succeeds",
    expect.stringContaining("(rolled 15"),
  ]);
});

describe("a theft", () => {
  function robbed(Die: number) {
    const campaign = withRivals(ASH, OAK, { Name: "Elm", Visibility: "Public" });
    campaign.table("Triggers").add({ Trigger: "Rich", Who: "Ash", When: "Treasury above 100", Do: '"They feast"' });
    campaign.orgs.roll("Ash", { Action: "Steal", Target: "Oak", Die }, { user: PLAYER });
    return { campaign, loot: 300 - Number(campaign.orgs.get("Oak", "Treasury")) };
  }

  it("that succeeds is told to the thief, and everyone else hears only of the loss", () => {
    const { campaign, loot } = robbed(19);
    const loss = `**Oak.** Someone unseen costs Oak ${loot} Treasury. *Treasury -${loot}.*\n\n### Rumours\n- Thieves are at work, and nobody knows whose.`;
    expect(recapOf(campaign)).toEqual([`## Week 1\n${loss}`]);
    for (const name of ["Oak", "Elm"]) expect(recapOf(campaign, name)[0]).toContain(`for ${name}\n${loss}`);
    expect(recapOf(campaign, "Ash")[0]).toContain(
      `Steal on Oak succeeds (rolled 19 against 10). Nobody else knows who did it. They feast. Nobody else hears of it. *Treasury +${loot}.*`,
    );
    expect(campaign.orgs.get("Oak", "Result")).toBe(`» Someone unseen; Treasury -${loot}. #1`);
  });

  it("does not name the thief when it is undone", () => {
    const { campaign } = robbed(19);
    campaign.confirm("Undo last roll");
    expect([campaign.orgs.get("Oak", "Result"), recapOf(campaign)]).toEqual(["", []]);
  });

  it("that fails is seen, unless a reroll succeeds", () => {
    const { campaign } = robbed(2);
    expect([campaign.orgs.get("Oak", "Result"), recapOf(campaign)]).toEqual([
      "» Steal by Ash failed. #1",
      ["## Week 1\n**Ash.** Steal on Oak fails. The thieves are seen."],
    ]);
    campaign.orgs.sacrifice("Ash", { Die: 19 });
    expect(recapOf(campaign).join()).toMatch(/^(?![\s\S]*Ash)[\s\S]*Someone unseen/);
    expect(campaign.orgs.get("Oak", "Result")).toMatch(/^» Someone unseen; Treasury -\d+\. #\d$/);
  });
});

it("a Secret row's former name stays hidden when its ID cell is cleared", () => {
  const campaign = withRivals(ASH, CULT);
  campaign.orgs.roll("Moth Cult", { Action: "Lay Low" });
  campaign.orgs.type("Moth Cult", "Name", "Lamp Society");
  campaign.orgs.type("Lamp Society", "ID", "");
  campaign.orgs.roll("Ash", { Action: "Guard Duty", Detail: "spies of the Moth Cult" });
  expect(recapOf(campaign)).toEqual(["## Week 1\n**Ash.** Guard Duty."]);
});

it("what touches only a column that is not shown leaves no trace in what is known", () => {
  const campaign = withRivals(ASH);
  addColumn(campaign.orgs, "Corruption", 0);
  campaign.table("Triggers").add({ Trigger: "Treason", When: "Corruption above 5", Do: "Corruption +1" });
  campaign.ask({
    type: "adjust",
    row: campaign.ref("Organizations", "Ash"),
    column: "Corruption",
    by: 10,
    reason: "a bribe",
  });
  expect([campaign.entries.length, knownIn(campaign).known.news]).toEqual([2, []]);
});

describe("an asset", () => {
  function owned(Visibility: string) {
    const campaign = withRivals({ ...ASH, Visibility }, OAK, { Name: "Cutpurses", Visibility: "Public" });
    addColumn(campaign.orgs, "Owner", "", "", "Ash");
    return campaign;
  }

  it("that acts Unseen does not give its owner away", () => {
    const campaign = owned("Public");
    campaign.table("Actions").add({ Action: "Rob", Success: "Target's Treasury -50; Owner's Treasury +50; Unseen" });
    campaign.table("Triggers").add({ Trigger: "Rich", Who: "Ash", When: "Treasury above 100", Do: '"They feast"' });
    campaign.orgs.roll("Cutpurses", { Action: "Rob", Target: "Oak" });
    expect(recapOf(campaign)).toEqual(["## Week 1\n**Oak.** Someone unseen costs Oak 50 Treasury. *Treasury -50.*"]);
    expect(recapOf(campaign, "Ash")[0]).toMatch(/They feast.*Treasury \+50/);
  });

  it("has no story from a trigger that tests its hidden owner", () => {
    const campaign = owned("Secret");
    campaign
      .table("Triggers")
      .add({ Trigger: "Rich", When: "Owner's Treasury above 50", Do: '"Their patron is rich"' });
    campaign.confirm("End the week");
    expect([recapOf(campaign), heldBackIn(campaign)]).toEqual([
      [],
      ["Left out, since it involves Ash, which is Secret."],
    ]);
  });

  it("names its owner in a rumour only if Owner is shown", () => {
    const campaign = owned("Name only");
    campaign.table("Actions").add({ Action: "Boast", Success: `Rumour "{Name} serves {Owner}, or {Owner's Name}"` });
    campaign.orgs.roll("Cutpurses", { Action: "Boast" });
    expect(recapOf(campaign)[0]).toContain("Cutpurses serves someone, or someone.");
    showAlso(campaign, "Owner");
    expect(recapOf(campaign)[0]).toContain("Cutpurses serves Ash, or Ash.");
  });
});

it("a Secret member's splinter starts Secret", () => {
  const campaign = both();
  campaign.members.roll("Mei Lin", { Visibility: "Secret", Action: "Rift", Detail: "White Foxes", Amount: 2 });
  expect(campaign.powerOrgs.get("White Foxes", "Visibility")).toBe("Secret");
});

it("Public partners are each told of their Power, though their organization is Name only", () => {
  const campaign = afterSetUp("Load the Power example");
  campaign.powerOrgs.fill("Twin Kites Freight", { Visibility: "Name only" });
  expect(
    recapOf(campaign, undefined, "Adventure 2")
      .join()
      .match(/Kite \(.*Power -3/g),
  ).toHaveLength(2);
});

it("making a row Public publishes no earlier text that named it, by any name or in a condition", () => {
  const campaign = withRivals(ASH, CULT);
  campaign.table("Actions").add({ Action: "Kneel", Success: 'Get "Owned by the Moth Cult" for 1 week' });
  campaign.orgs.roll("Ash", { Action: "Kneel" });
  campaign.orgs.type("Moth Cult", "Name", "Lamp Society");
  campaign.orgs.roll("Ash", { Action: "Guard Duty", Detail: "spies of the Moth Cult" });
  campaign.orgs.fill("Lamp Society", { Visibility: "Public" });
  expect(recapOf(campaign)).toEqual(["## Week 1\n**Ash.** Kneel. Guard Duty."]);
});
