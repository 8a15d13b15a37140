import { describe, expect, it } from "vitest";
import { ASH, both, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { expectLogAndCellsToAgree } from "../support/ledger.ts";
import { DONE, rolled } from "../support/result.ts";

const TRAP = { Action: "Trap Building", Amount: 100, Die: 15 };
const BLUNDER = { Action: "Assassination", Die: 1 };
const findings = (campaign: Campaign) =>
  campaign
    .ask({ type: "audit" })
    .audit.findings.filter(({ kind }) => kind !== "Typed dice")
    .map(({ text }) => text);

describe("tidying is no Ctrl+Z", () => {
  it("a repeating order rolls each week, with Result cleared each time", () => {
    const campaign = minions({ ...HAND, ...TRAP, Repeat: true });
    for (let week = 1; week <= 3; week++) {
      expect(campaign.orgs.roll(2, { Result: "", Treasury: 1000, Die: 15 })).toMatch(rolled("Success"));
      campaign.confirm("End the week");
    }
    const rolls = campaign.entries.filter(({ kind }) => kind === "roll");
    expect(rolls.map(({ turn }) => turn)).toEqual(["Week 1", "Week 2", "Week 3"]);
  });

  it("nor is another row's Result, pasted in with its order", () => {
    const campaign = minions(HAND, ASH);
    const [pasted] = [3, 2, 2].map((row) => campaign.orgs.roll(row, { Action: "Guard Duty" }));
    expect(campaign.orgs.roll(2, { Action: "Guard Duty", Result: pasted })).toContain("#4");
  });

  it("nor a new row under a deleted one's name", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, TRAP);
    campaign.orgs.tab.deleteRows(2);
    campaign.orgs.add({ Name: HAND.Name, Treasury: 500 });
    expect(campaign.orgs.roll(2, TRAP)).toContain("#2");
  });
});

it.each([
  ["End the week", (campaign) => campaign.confirm("End the week")],
  ["Roll selected", (campaign) => campaign.sheet.click("Roll selected")],
  ["an edit of another row", (campaign) => campaign.orgs.type(3, "Might", 2)],
])("after a Ctrl+Z that fired no event, %s puts the roll back and does not roll it again", (_, command) => {
  const campaign = minions({ ...HAND, ...BLUNDER }, ASH);
  const before = campaign.orgs.tab.values("2:2");
  expect(campaign.orgs.roll(2)).toMatch(rolled("Natural 1"));
  campaign.orgs.tab.paste("A2", before, { event: "drop" });
  campaign.orgs.tab.select("A2");
  command(campaign);
  expect(campaign.entries.filter(({ kind }) => kind === "roll")).toHaveLength(1);
  expectLogAndCellsToAgree(campaign);
});

describe("a sacrifice that waits for the GM", () => {
  function waiting() {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(2, { Action: "Frame Someone", Die: 2 });
    campaign.orgs.tab.protect(campaign.orgs.column("Loyalty"));
    campaign.ask({ type: "sacrifice", row: campaign.ref("Organizations", HAND.Name), entry: 1 }, { user: PLAYER });
    campaign.orgs.fill(2, { Action: "Gather Information" });
    return campaign;
  }

  it.each([
    ["End the week", (campaign) => campaign.confirm("End the week")],
    [
      "the sidebar",
      (campaign) =>
        campaign.ask({
          type: "roll",
          row: campaign.ref("Organizations", HAND.Name),
          order: { Action: "Gather Information" },
        }),
    ],
  ])("rerolls its own check before %s rolls the next", (_, command) => {
    const campaign = waiting();
    command(campaign);
    expect(campaign.entries.slice(1, 3)).toMatchObject([
      { kind: "sacrifice", reverses: 1 },
      { action: "Gather Information" },
    ]);
  });

  it("holds back the player's next roll", () => {
    const campaign = waiting();
    expect([campaign.orgs.roll(2, {}, { user: PLAYER }), campaign.entries.length]).toEqual([
      expect.stringMatching(/^Waiting for the GM/),
      1,
    ]);
  });
});

describe("formulas in the row", () => {
  it("an Action that a formula gives is refused unless it repeats, and a sum typed in Modifier counts once", () => {
    const campaign = minions({ ...HAND, Action: "=Notes!A1", Modifier: "=2+3" });
    campaign.sheet.tab("Notes").edit("A1", "Frame Someone");
    expect(campaign.orgs.roll(2)).toContain("B2 holds a formula, which a roll cannot use up");
    expect(campaign.orgs.rollAndRead(2, { Repeat: true, Die: 7 })).toMatch(
      "Success: 7 (d20) + 0 (Recon) + 5 (modifier)",
    );
    expect(campaign.orgs.tab.formulas("A2:Z2")[0].filter(Boolean)).toEqual(["=Notes!A1"]);
  });

  it("a Treasury formula that gives text is refused before the dice", () => {
    const campaign = minions({ ...HAND, Treasury: '=SUM(1000,280)&" gp"' });
    expect([campaign.orgs.roll(2, TRAP), campaign.entries]).toEqual([
      expect.stringContaining("O2 holds a formula that gives text"),
      [],
    ]);
  });

  it("an array formula that fills the cell is left working, and the roll says so", () => {
    const campaign = minions({ ...HAND, Treasury: "" }, { ...ASH, Treasury: "" });
    campaign.sheet.tab("Notes").paste("A1", [[16], [19]]);
    campaign.orgs.fill(2, { Treasury: "=ORG_CLOUT(Notes!A1:A2)" });
    campaign.orgs.roll(3, TRAP);
    expect(campaign.orgs.records.map((row) => row.Treasury)).toEqual([1000, 5000]);
    expect(campaign.toast).toContain(
      "from 5000 to 4900, because the array formula in Organizations!O2 fills that cell",
    );
  });

  it("a week is undone although one row's formula reads another's", () => {
    const campaign = minions({ ...HAND, ...TRAP }, { ...ASH, ...TRAP, Treasury: "=O2/2" });
    campaign.confirm("End the week");
    expect([campaign.orgs.get(2, "Treasury"), campaign.orgs.tab.formula("O3")]).toEqual([900, "=O2/2-100"]);
    campaign.ask({ type: "undo", entry: 3 });
    expect([campaign.orgs.get(2, "Treasury"), campaign.orgs.tab.formula("O3")]).toEqual([1000, "=O2/2"]);
  });
});

describe("IDs", () => {
  it.each(["", "mine"])("one typed over with %j comes back, with its history", (typed) => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, BLUNDER);
    expect(campaign.orgs.sacrifice(2, { ID: typed })).toContain("A minion pays for entry 1");
  });

  it("rows that have swapped theirs in a sort of some columns neither roll nor are published", () => {
    const campaign = minions({ Name: "Zealots", Visibility: "Public" }, { Name: "Worms", Visibility: "Secret" });
    for (const row of [2, 3]) campaign.orgs.roll(row, { Action: "Guard Duty" });
    campaign.orgs.tab.paste("A2", [["Worms"], ["Zealots"]], { event: "drop" });
    campaign.sheet.click("Update players' view");
    const told = expect.stringContaining("AB2 is the ID of Zealots, as if only some columns had been sorted");
    expect([campaign.alert, campaign.orgs.roll(2, { Action: "Guard Duty" }), campaign.entries.length]).toEqual([
      told,
      told,
      2,
    ]);
  });

  it("one filled down 3,000 rows is shared out in one command", () => {
    const campaign = minions(...Array.from({ length: 3_000 }, (_, n) => ({ Name: `Gang ${n}`, ID: "gsame" })));
    expect(campaign.orgs.roll(9, { Action: "Guard Duty" })).toMatch(DONE);
    expect(new Set(campaign.orgs.records.map((row) => row.ID)).size).toBe(3_000);
  });
});

describe("a rename", () => {
  it("is logged, so that formulas find the row's history under its new name", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, BLUNDER);
    campaign.orgs.type(2, "Name", "The Red Hand");
    expect(campaign.sheet.formula("ORG_LAST", [campaign.log.tab.values(), "The Red Hand", "outcome"]).value).toBe(
      "Natural 1",
    );
    expect(campaign.orgs.sacrifice(2)).toContain("A minion pays for entry 1");
  });

  it("by a player keeps the bonus in the GM's tab, and the GM's next command follows it", () => {
    const campaign = minions(HAND);
    campaign.table("Bonuses").add({ Who: HAND.Name, Bonus: 2 });
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    campaign.orgs.type(2, "Name", "The Red Hand", { user: PLAYER });
    expect(campaign.orgs.rollAndRead(2, { Action: "Might", Die: 10 }, { user: PLAYER })).toContain(
      "10 (d20) + 3 (Might) + 2 (bonus)",
    );
    campaign.confirm("End the week");
    expect(campaign.table("Bonuses").get(2, "Who")).toBe("The Red Hand");
  });

  it("by a player, of a row that the Log does not know, keeps its bonus too", () => {
    const campaign = minions(HAND);
    campaign.table("Bonuses").add({ Who: HAND.Name, Bonus: 2 });
    campaign.orgs.type(2, "Name", "The Red Hand", { user: PLAYER });
    expect(campaign.orgs.rollAndRead(2, { Action: "Might", Die: 10 }, { user: PLAYER })).toContain("+ 2 (bonus) = 15");
  });

  it("whose event was dropped is followed all the same", () => {
    const campaign = both();
    campaign.members.roll("Mei Lin", { Action: "Use Power", Amount: 5 });
    campaign.powerOrgs.fill("Jade Lotus", { Name: "Jet Lotus" });
    expect(campaign.members.roll("Mei Lin", { Action: "Advance" })).toContain("#3");
    expect(campaign.members.get("Mei Lin", "Organization")).toBe("Jet Lotus");
  });
});

describe("an undo that later play rests on is refused", () => {
  it("for a new row that has acted or been filled in", () => {
    const campaign = minions();
    campaign.ask({ type: "create", rows: [{ table: "Organizations", values: { Name: "New" } }] });
    campaign.orgs.roll(2, { Action: "Guard Duty", Might: 4 });
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toContain("Entry 2 concerns a row that this would remove");
    campaign.ask({ type: "undo", entry: 2 });
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toContain(
      "Organizations!I2 has been filled in since New was added",
    );
  });

  it("for a rift whose splinter has a new member", () => {
    const campaign = both();
    campaign.members.roll("Gao", { Action: "Rift", Detail: "White Crane", Amount: 4 });
    campaign.members.add({ Name: "Recruit", Organization: "White Crane" });
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toMatch(/^Members!B5 names White Crane/);
  });

  it("for a week, once the next has rolls", () => {
    const campaign = minions(HAND);
    campaign.confirm("End the week");
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toBe(
      "Entry 2 was made in the next turn, Week 2: undo that first.",
    );
  });
});

it("the audit sees a score that was raised for one roll", () => {
  const campaign = minions(HAND);
  for (const Might of [3, 10]) campaign.orgs.roll(2, { Action: "Might", Might });
  campaign.orgs.fill(2, { Might: 3 });
  expect(findings(campaign)).toEqual([
    "Might of The Black Hand was 3 after entry 1, but 10 before entry 2.",
    "Might of The Black Hand was 10 after entry 2, but Organizations!I2 now holds 3.",
  ]);
});

it("one protected row does not keep a player's roll from updating Class", () => {
  const { members } = both();
  members.tab.protect("4:4");
  members.roll("Mei Lin", { Action: "Advance", Die: 0 }, { user: PLAYER });
  expect(members.get("Mei Lin", "Class")).toBe("Well off");
});

it("a tick that cannot be answered in Result is answered by a toast", () => {
  const campaign = minions({ ...HAND, Action: "Guard Duty" }, { Name: "Total gold", Result: "all of it" });
  expect([campaign.orgs.roll(3), campaign.toast]).toEqual([
    "all of it",
    expect.stringContaining("counts as a heading or total"),
  ]);
  campaign.orgs.tab.protect(campaign.orgs.column("Result"));
  campaign.orgs.roll(2, {}, { user: PLAYER });
  expect(campaign.toast).toMatch(/^The Black Hand: Waiting for the GM/);
});

it("a GM's column of a like name is not written over once ours is gone", () => {
  const { orgs } = minions(HAND);
  orgs.tab.paste("AC1", [["Status (diplomatic)"], ["allied"]]);
  orgs.tab.deleteColumns(orgs.column("Status"));
  expect(orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
  expect(orgs.get(2, "Status (diplomatic)")).toBe("allied");
});

describe("in the Log", () => {
  it("a column of checkboxes and a note with a number change nothing", () => {
    const campaign = minions(HAND);
    const { log, orgs } = campaign;
    orgs.roll(2, { Action: "Guard Duty" });
    log.tab.paste("K1", [["Told"], ...Array(20).fill([false])]);
    log.tab.paste("A3", [[1492, "", "the year of the comet"]]);
    orgs.roll(2, { Action: "Guard Duty" });
    expect([log.records.at(-1)?.["#"], findings(campaign)]).toEqual([2, ["Row 3 of the Log was typed by hand."]]);
  });

  it("a cleared Record header is found again by set-up", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, BLUNDER);
    campaign.log.tab.edit("J1", "");
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.ask({ type: "undo", entry: 1 }).entry).toBe(2);
  });
});

it("set-up does not give a roster whose Name header was retyped a second, empty one", () => {
  const campaign = minions(HAND);
  campaign.orgs.tab.edit("A1", "Crew");
  const before = campaign.orgs.tab.values();
  campaign.sheet.click("Set up Minions rules");
  expect([campaign.alert, campaign.orgs.tab.values()]).toEqual([
    expect.stringContaining("has no Name column, but another may be it"),
    before,
  ]);
});
