import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readsAsHeading } from "../../src/tables/headings.ts";
import { entryShownIn } from "../../src/tables/marks.ts";
import { both, Campaign } from "../support/campaign.ts";
import { afterSetUp, FIRST_EDITION, withRivals } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { heldBackIn, recapOf } from "../support/tracker.ts";

const ASH = { Name: "Ash", Level: 1, Treasury: 100 };
const OAK = { Name: "Oak", Level: 1, Treasury: 300 };
const RAID = { Action: "Raid", Target: "Oak", Die: 19 };

describe("Result", () => {
  it.each([
    [
      { Action: "Sabotage", Target: "Oak", Die: 16 },
      "Sabotage on Oak: Success, 16 against 10. They are Sabotaged until week 3. #1",
    ],
    [{ Action: "Fortify" }, "Fortify. Now Guarded until week 2. #1"],
    [{ Action: "Lay Low" }, "Lay Low. Nothing changes. #1"],
    [
      { Action: "Gather Information", Detail: "the docks", Die: 2 },
      "Gather Information (the docks): Failure, 2 against 12. The GM gives one rumor. #1",
    ],
    [
      { Action: "Spy", Target: "Oak", Die: 16 },
      "Spy on Oak: Success, 16 against 10. Learned: Oak can muster Might 0, Reserves 0, Treasury 300. #1",
    ],
  ])("leads with the deed: %j", (order, result) => {
    expect(withRivals(ASH, OAK).orgs.roll("Ash", order)).toBe(result);
  });

  it("tells the target of a spy nothing", () => {
    const { orgs } = withRivals(ASH, OAK);
    orgs.roll("Ash", { Action: "Spy", Target: "Oak", Die: 16 });
    expect(orgs.get("Oak", "Result")).toBe("");
  });

  it("has one line for all since the row's own roll", () => {
    const campaign = withRivals(ASH, OAK);
    const { orgs } = campaign;
    campaign.table("Triggers").add({ Trigger: "Upkeep", When: "Every week", Do: "Treasury -10" });
    const own = orgs.roll("Oak", { Action: "Fortify" });
    campaign.confirm("End the week");
    expect(orgs.get("Oak", "Result")).toBe(`${own}\n» Upkeep; Treasury -10. #3`);
    for (const _ of [1, 2]) orgs.roll("Ash", RAID);
    campaign.confirm("End the week");
    expect(orgs.get("Oak", "Result")).toBe(`${own}\n» Raid (twice) and more; Treasury -20, Reserves -2. #8`);
    expect(orgs.roll("Oak", { Action: "Lay Low" })).not.toContain("»");
  });

  it("keeps what was done to a row earlier in the turn in which it acts", () => {
    const campaign = withRivals({ ...ASH, ...RAID }, { ...OAK, Action: "Raid", Target: "Ash", Die: 2 });
    campaign.settings.fill("Turn order", { Value: "Top down" });
    campaign.confirm("End the week");
    expect(campaign.orgs.get("Oak", "Result")).toMatch(/^Raid on Ash: Failure.*#2\n» Raid by Ash; Reserves -1\. #1$/);
  });

  it("begins Destroyed when an asset is, until that is undone", () => {
    const campaign = afterSetUp(FIRST_EDITION);
    const { orgs } = campaign;
    orgs.fill("Company guards", { HP: 1 });
    expect(orgs.roll("Boarding crews", { Die: 10 })).toContain("That is the end of them: destroyed.");
    expect(orgs.get("Company guards", "Result")).toBe("Destroyed. Assault by Boarding crews. HP -1. #1");
    campaign.confirm("Undo last roll");
    expect(orgs.get("Company guards", "Result")).toBe("Undone. HP +1. #2");
  });

  it("gives an adjustment's value and amount", () => {
    const campaign = both();
    const adjust = (column: string, by: number) =>
      campaign.ask({ type: "adjust", row: campaign.ref("Members", "Mei Lin"), column, by, reason: "frivolous" });
    adjust("Penalty", 3);
    expect([campaign.members.get("Mei Lin", "Result"), recapOf(campaign)]).toEqual([
      "Adjusted: Penalty +3 (frivolous). #1",
      [],
    ]);
    adjust("Power", -2);
    expect(recapOf(campaign)).toEqual(["## Adventure 1\n**Mei Lin (Jade Lotus).** Frivolous. *Power -2.*"]);
  });

  it("counts no deed that was undone or rerolled", () => {
    const campaign = withRivals(ASH, OAK);
    const { orgs } = campaign;
    const own = orgs.roll("Oak", { Action: "Fortify" });
    orgs.roll("Ash", RAID);
    campaign.ask({ type: "undo", entry: 2 });
    expect(orgs.get("Oak", "Result")).toBe(own);
    orgs.roll("Ash", { ...RAID, Die: 2 });
    orgs.sacrifice("Ash", { Die: 19 });
    expect(orgs.get("Oak", "Result")).toBe(`${own}\n» Raid by Ash; Reserves -1. #5`);
  });

  it("names first what changed the numbers, and keeps to a line", () => {
    const campaign = withRivals({ ...ASH, Name: "The Brotherhood of the Ash" }, OAK);
    campaign
      .table("Triggers")
      .add({ Trigger: "Wages", When: "Every week", Do: 'Treasury -10; "Morale -1 (for the GM)"' });
    for (const Action of ["Raid", "Steal", "Sabotage"]) campaign.orgs.roll(2, { Action, Target: "Oak", Die: 2 });
    for (const _ of [1, 2]) campaign.confirm("End the week");
    expect(campaign.orgs.get("Oak", "Result")).toMatch(/^» Wages \(twice\), Raid failed and more; Treasury -20\. #\d$/);
  });

  it("always has what a trigger learns", () => {
    const campaign = withRivals(ASH);
    const learned = "The duke will march on the abbey at dawn, with all of his household knights";
    campaign.table("Triggers").add({ Trigger: "Informant", When: "Every week", Do: `Treasury -5; Learn "${learned}"` });
    campaign.confirm("End the week");
    expect(campaign.orgs.get("Ash", "Result")).toBe(`» Informant; Treasury -5. Learned: ${learned}. #1`);
  });

  it("keeps a row's own roll when a trigger that another set off is undone", () => {
    const campaign = withRivals(ASH, OAK);
    campaign.table("Triggers").add({ Trigger: "Panic", When: "Reserves below 0", Do: "Loyalty -1" });
    const own = campaign.orgs.roll("Oak", { Action: "Lay Low" });
    campaign.orgs.roll("Ash", RAID);
    campaign.ask({ type: "undo", entry: 2 });
    expect(campaign.orgs.get("Oak", "Result")).toBe(`${own}\n» Taken back. #5`);
  });

  it("counts on from the Result that the undo of a turn puts back, under today's headers", () => {
    const campaign = withRivals(ASH, OAK);
    const { orgs } = campaign;
    campaign.table("Triggers").add({ Trigger: "Wage", Who: "Oak", When: "Every week", Do: "Treasury -5" });
    const own = orgs.roll("Oak", { Action: "Lay Low" });
    orgs.roll("Ash", RAID);
    for (const _ of [1, 2]) campaign.confirm("End the week");
    orgs.roll("Oak", { Action: "Fortify" });
    campaign.sheet.tab("Start").select("A1");
    for (const _ of ["the roll", "the week"]) campaign.confirm("Undo last roll");
    orgs.tab.edit([1, orgs.column("Treasury")], "Gold");
    campaign.confirm("End the week");
    expect(orgs.get("Oak", "Result")).toContain(`${own}\n» Raid by Ash, Wage (twice); Reserves -1, Gold -10. #`);
  });

  it("has what an asset cost its owner", () => {
    const campaign = afterSetUp(FIRST_EDITION);
    for (const row of [3, 4, 5, 6, 7]) campaign.orgs.fill(row, { Plan: "", Action: "" });
    campaign.confirm("End the turn");
    const gained = Number(campaign.orgs.get(2, "Credits")) - 4;
    expect(campaign.orgs.get(2, "Result")).toMatch(new RegExp(`^» Upkeep, Income; Credits \\+${gained}\\. #`));
  });

  it("is put back for both sides after a Ctrl+Z", () => {
    const campaign = withRivals(ASH, OAK);
    const { orgs } = campaign;
    for (const name of ["Ash", "Oak"]) orgs.roll(name, { Action: "Lay Low" });
    orgs.fill("Ash", RAID);
    const before = orgs.tab.values("2:3");
    orgs.roll("Ash");
    const raided = orgs.get("Oak", "Result");
    orgs.tab.paste("A2", before, { event: "drop" });
    orgs.roll("Ash");
    expect([orgs.get("Oak", "Result"), orgs.get("Oak", "Reserves"), campaign.entries.length]).toEqual([raided, -1, 3]);
  });

  it("is told from a name with a number in it", () => {
    expect(["Squad #2", "St. Anne's Co. #2", "Lay Low. Secrecy +1. #2"].map(readsAsHeading)).toEqual([
      false,
      false,
      true,
    ]);
    expect(["Room #13", "Done. (entry 13)", "Fortify. #13"].map(entryShownIn)).toEqual([0, 13, 13]);
  });
});

describe("the recap", () => {
  it("has a paragraph for each organization with routine folded in, then clocks, then rumours", () => {
    const campaign = withRivals(
      { ...ASH, ...RAID },
      { ...OAK, Action: "Fortify" },
      { Name: "Moth Cult", Visibility: "Secret" },
    );
    campaign
      .table("Triggers")
      .add(
        { Trigger: "Upkeep", When: "Every week", Do: "Treasury -10" },
        { Trigger: "Omen", Who: "Moth Cult", When: "Every week", Do: 'Rumour "Lights are seen in the abbey"' },
      );
    campaign
      .table("Clocks")
      .add(
        { Clock: "The gaol", Owner: "Oak", Size: 1, "Each turn": 1, "When full": 'Might +1; "Its doors open"' },
        { Clock: "Winter", Size: 4, "Each turn": 1 },
      );
    campaign.confirm("End the week");
    expect(recapOf(campaign).map((text) => text.split("\n").filter(Boolean))).toEqual([
      [
        "## Week 1",
        "**Ash.** Raid on Oak succeeds. They strike by night. *Treasury -10.*",
        "**Oak.** Fortify. Now Guarded until week 2. Hurt by Ash's Raid. *Reserves -1, Treasury -10, Might +1.*",
        "### Clocks",
        "- **The gaol** ● Complete. Its doors open.",
        "- **Winter** ●○○○ 1 of 4.",
        "### Rumours",
        "- Lights are seen in the abbey.",
      ],
    ]);
  });

  it("tells rows by today's names", () => {
    const campaign = withRivals(ASH, OAK);
    campaign.table("Actions").add({ Action: "Greet", Success: '"{Name} bows to {Target}"' });
    campaign.orgs.roll("Ash", { Action: "Greet", Target: "Oak" });
    campaign.orgs.type("Oak", "Name", "Elm");
    expect(recapOf(campaign)).toEqual(["## Week 1\n**Ash.** Greet on Elm. Ash bows to Elm."]);
  });

  it("says nothing of help that was never rolled", () => {
    const campaign = both();
    campaign.members.roll("Wren", { Action: "Help" });
    expect([campaign.entries.length, recapOf(campaign), heldBackIn(campaign)]).toEqual([1, [], []]);
  });

  it("has no part that ends on a heading, and keeps a rumour from starting a list", () => {
    const campaign = withRivals(
      ...Array.from({ length: 9 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Talk", Repeat: true })),
    );
    campaign
      .table("Actions")
      .add({ Action: "Talk", Success: `"${"word ".repeat(39)}"; Rumour "1. {Name}"; Rumour "- @here"` });
    for (const _ of [1, 2, 3]) campaign.confirm("End the week");
    const messages = recapOf(campaign);
    expect(messages.length).toBeGreaterThan(3);
    for (const text of messages) expect([text.length <= 2000, /(^|\n)#.*$/.test(text)]).toEqual([true, false]);
    expect(messages.join("\n")).toContain("### Rumours\n- \\- @\u200bhere.\n- 1\\. Gang 0.");
  });

  it("of each of the example's weeks is one message, with rumours and no secret", () => {
    const campaign = afterSetUp("Load the example campaign");
    for (const _ of [3, 4, 5, 6]) campaign.confirm("End the week");
    for (const week of [1, 2, 3, 4, 5, 6])
      expect(recapOf(campaign, undefined, `Week ${week}`)).toEqual([
        expect.stringMatching(/^(?![\s\S]*(Drown|Choir|Wages|Omens))[\s\S]*\n### Rumours\n- /),
      ]);
  });
});

describe.each([1, 2, 3])("entries of format %i", (format) => {
  function saved() {
    const json = readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8");
    const campaign = new Campaign(TestSheet.fromJson(json, { seed: "later" }));
    campaign.ask({ type: "wake" });
    return campaign;
  }

  it("are told, with no condition and no hidden row, and stay in the Log as they were", () => {
    const campaign = saved();
    const rows = campaign.log.records;
    expect(recapOf(campaign).join()).toMatch(
      /^(?![\s\S]*(Drowned|Sabotaged))[\s\S]*\*\*The Black Hand\.\*\* Criminal Enterprise \(violent\) /,
    );
    expect(campaign.log.records).toEqual(rows);
  });

  it("are left out whole if their text names a Name only row", () => {
    const campaign = saved();
    expect(recapOf(campaign).join()).toContain("Frame Someone");
    campaign.orgs.add({ Name: "The Harbour Master", Visibility: "Name only" });
    expect(recapOf(campaign, undefined, "Week 1").join()).not.toContain("Frame Someone");
  });
});
