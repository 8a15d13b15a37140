import { describe, expect, it } from "vitest";
import { offersFor, sorted } from "../../sidebar/act/offers.ts";
import { both, type Campaign, HAND, minions } from "../support/campaign.ts";
import { houseRule, lotus, RULE } from "../support/table.ts";
import { recapOf } from "../support/tracker.ts";

const KILL = { Action: "Assassination", Detail: "Bo" };

describe("the recap", () => {
  it("tells only the roll that stands after a sacrifice, with the net changes", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, { ...KILL, Die: 1 });
    campaign.orgs.sacrifice(2, { Die: 15 });
    expect(recapOf(campaign)).toEqual([
      "## Week 1\n**The Black Hand.** Assassination succeeds at the second try. The killers finish off Bo. *Secrecy -1, Loyalty -1.*",
    ]);
  });

  it("of Power tells only the story", () => {
    const campaign = both({ seed: 3 });
    campaign.members.fill("Wren", { "Skill rating": "good", Action: "Help" });
    campaign.members.roll("Gao", { Action: "Advance", Fortune: true });
    for (let n = 0; n < 25; n++) campaign.members.roll("Mei Lin", { Action: "Use Power", Amount: 5 });
    campaign.confirm("End the adventure");
    campaign.members.fill("Wren", { "Skill rating": 12 });
    campaign.ask({
      type: "roll",
      row: { ...campaign.ref("Members", "Wren") },
      order: { Action: "Help", Fortune: true },
    });
    expect(JSON.stringify(campaign.log.records)).toMatch(/Members!J4[\s\S]*For the GM[\s\S]*Fortune unticked/);
    expect(recapOf(campaign).join()).toMatch(
      /Use Power succeeds\. Mei Lin calls on Jade Lotus\. That happens \d+ times[\s\S]*Gao \(Iron Crane\)\.\*\* Advance/,
    );
    expect(recapOf(campaign).join()).not.toMatch(/For the GM|TRUE|ticked|![A-Z]\d/);
  });
});

describe("a member's one-roll cells wait for the check that they were meant for", () => {
  const ask = (campaign: Campaign, who: string, order) =>
    campaign.ask({ type: "roll", row: campaign.ref("Members", who), order });

  it("a Modifier that makes a check compulsory", () => {
    const campaign = both();
    campaign.members.fill("Mei Lin", { Modifier: -3 });
    expect(ask(campaign, "Mei Lin", { Action: "Attack", Detail: "Gao" }).refusal).toContain(
      "has a compulsory check (modifier -3)",
    );
    ask(campaign, "Mei Lin", { Action: "Use Power", Amount: 5 });
    campaign.confirm("End the adventure");
    expect(campaign.entries.slice(0, 2).map(({ check }) => check.modifiers.at(-1).value)).toEqual([12, -3]);
  });

  it("a Fortune point set aside for Help", () => {
    const campaign = both();
    campaign.members.roll("Wren", { Action: "Help", Fortune: true });
    ask(campaign, "Wren", { Action: "Use Power", Amount: 5 });
    expect([campaign.entries[1].throws.length, campaign.members.get("Wren", "Fortune")]).toEqual([2, true]);
  });
});

it("a Penalty of -3, adjusted by -2, is a penalty of 5", () => {
  const campaign = both();
  campaign.members.fill("Mei Lin", { Penalty: -3 });
  campaign.ask({ type: "adjust", row: campaign.ref("Members", "Mei Lin"), column: "Penalty", by: -2, reason: "debts" });
  expect(campaign.members.rollAndRead("Mei Lin", { Action: "Advance" })).toContain("- 5 (penalty)");
});

it("clearing Acted and Result to grant a retry is answered with the way to do it", () => {
  const { orgs } = minions(HAND);
  orgs.roll(2, { Action: "Frame Someone", Die: 2 });
  expect(orgs.roll(2, { Action: "Frame Someone", Die: 19, Acted: "", Result: "" })).toMatch(
    /^Already rolled.*the GM can use Undo last roll/,
  );
});

it("a repeating order's DC repeats with it, and counts for no other action", () => {
  const campaign = minions({ ...HAND, ...KILL, Secrecy: 9, Repeat: true, DC: 18 });
  for (const _ of [1, 2]) campaign.confirm("End the week");
  campaign.sheet.tab("Notes").edit("A1", `=ORG_ACTION("${HAND.Name}", "Frame Someone")`);
  expect(campaign.entries.flatMap(({ check }) => check?.against ?? [])).toEqual(["DC 18", "DC 18", "DC 12"]);
});

it("an event goes under a player's own result, and is said once", () => {
  const campaign = minions(HAND);
  campaign.sheet.tab("Events").deleteRows(2, 6);
  campaign.table("Events").add({ From: 1, Event: "Quiet", Success: '"Quiet"' });
  campaign.settings.fill("Event every", { Value: 1 });
  const own = campaign.orgs.roll(2, KILL);
  campaign.confirm("End the week");
  expect(campaign.orgs.get(2, "Result")).toBe(`${own}\n» Quiet. #2`);
});

it("undoing a week names the week", () => {
  const campaign = minions({ ...HAND, Action: "Abduct Peasants", Die: 15 });
  campaign.confirm("End the week");
  expect(campaign.ask({ type: "undo", entry: 2 }).message).toBe("Undid the end of Week 1.");
});

it("d66 is two dice read as digits, and 10-60 is refused as a range", () => {
  expect(houseRule("Treasury +d66").roll(RULE, "d6:3,5").moved).toEqual({ Treasury: 35 });
  expect(houseRule("Treasury +10-60").refusal(RULE)).toContain("has the range 10-60: write dice");
});

it("only a near miss of spelling gets a suggestion", () => {
  const refusals = [
    houseRule("Target Reserves -1"),
    houseRule("", {}, { Score: "Reputation" }),
    houseRule("Reserfs -1"),
  ];
  expect(refusals.map((table) => /did you mean "(\w+)"/.exec(table.refusal(RULE))?.[1])).toEqual([
    undefined,
    undefined,
    "Reserves",
  ]);
});

it("a column called Targets killed counts as the actor's own gain", () => {
  const table = houseRule("Targets killed +5", { "Targets killed": 0, Secrecy: -1 });
  const choices = table.game.view
    .choices(table.draft, table.row())
    .filter(({ action }) => ["Rule", "Lay Low"].includes(action));
  expect(
    sorted(offersFor(table.draft, table.row(), choices.reverse(), "2", ""), "Most gain", "Treasury")[0].choice.action,
  ).toBe("Rule");
});

it("the form for a Power organization asks for the Attribute rating that it needs once its leader has left", () => {
  const { draft, game } = lotus();
  expect(game.view.forms(draft)[0].lines.flat()).toContain("Attribute rating");
});

it("a toast says why a led Final Power snaps back, and why a new Career changes nothing", () => {
  const campaign = both();
  campaign.powerOrgs.type("Iron Crane", "Final Power", 30);
  expect(campaign.toast).toContain("follows its leader's Power: change that, in Members!H3");
  campaign.members.type("Mei Lin", "Career", "Apex");
  expect(campaign.toast).toContain("A Career only gives a starting Power: clear Members!H2");
});
