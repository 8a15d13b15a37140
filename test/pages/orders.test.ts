import { describe, expect, it } from "vitest";
import { NEEDS_MENDING, NO_SACRIFICE_MADE } from "../../src/knowledge/page/sentences.ts";
import type { Campaign } from "../support/campaign.ts";
import { auditOf, deleteColumn, faultsOf } from "../support/games.ts";
import { linkFor, rollAtOnce } from "../support/pages.ts";
import { OAK, OWLS, RATS, table } from "./table.ts";

const ORDER_CELLS = ["Action", "Target", "Tier", "Detail", "Amount"];
const cellsOf = ({ orgs }: Campaign, columns = ORDER_CELLS) => columns.map((column) => orgs.get(OWLS, column));
const rollsIn = ({ entries }: Campaign) => entries.filter(({ kind }) => kind === "roll" || kind === "sacrifice");
const warningsIn = (campaign: Campaign) => campaign.ask({ type: "open" }).players.warnings;
const KILL = { action: "Assassination", tier: 3, detail: "the mayor" };

describe("a waiting order", () => {
  it("is written in the row's cells, changed, withdrawn, and rolled when the turn ends", () => {
    const { campaign, player } = table();
    const seen = [
      () => player.order({ action: "Trap Building", tier: 3, detail: "a pit", amount: 40 }),
      () => player.order({ action: "Raid", target: OAK }),
      () => player.ask(player.command("withdraw")),
      () => player.order(KILL),
    ].map((step) => [step().page.actors[0].order?.text, ...cellsOf(campaign)]);
    expect(seen).toEqual([
      ["Trap Building (a pit), tier 3, amount 40", "Trap Building", "", 3, "a pit", 40],
      ["Raid on Oak", "Raid", OAK, "", "", ""],
      [undefined, "", "", "", "", ""],
      ["Assassination (the mayor), tier 3", "Assassination", "", 3, "the mayor", ""],
    ]);
    expect(rollsIn(campaign)).toEqual([]);
    campaign.confirm("End the week");
    expect(rollsIn(campaign)).toMatchObject([{ action: "Assassination", check: { difficulty: 16 } }]);
    expect([player.actor().order, auditOf(campaign)]).toEqual([undefined, []]);
    expect(player.news).toContain("the mayor");
  });

  it("comes back, and its news goes, when the turn is undone", () => {
    const { campaign, player } = table();
    player.order({ ...KILL, sacrificeIfItFails: true });
    const before = player.page;
    campaign.confirm("End the week");
    expect(player.page.news).toHaveLength(1);
    campaign.confirm("Undo last roll");
    expect(player.page).toEqual(before);
  });

  it.each(['=IMPORTDATA("x")', "+1 Might", "007", "6/1", "'tis", "<b>**bold**</b>", "TRUE"])(
    "keeps the words %j as text",
    (detail) => {
      const { campaign, orgs, player } = table();
      expect(player.order({ action: "Guard Duty", detail }).page.actors[0].order.parts.detail).toBe(detail);
      expect([orgs.get(OWLS, "Detail"), orgs.tab.formula(orgs.place(OWLS, "Detail"))]).toEqual([detail, ""]);
      campaign.confirm("End the week");
      expect(player.news).toContain(`Guards watch over ${detail} for`);
    },
  );

  it.each([
    [2, ""],
    [-2, -2],
  ])("loses the GM's DC, Die and Repeat when it is changed, and a Modifier of %i becomes %j", (Modifier, left) => {
    const { campaign, orgs, player } = table();
    const terms = () => cellsOf(campaign, ["DC", "Die", "Repeat", "Modifier"]);
    player.order(KILL);
    orgs.fill(OWLS, { DC: 4, Die: 20, Repeat: true, Modifier });
    player.order({ ...KILL, sacrificeIfItFails: true });
    expect([terms(), player.odds(KILL)]).toEqual([[4, 20, true, Modifier], {}]);
    player.order({ ...KILL, detail: "the king" });
    expect(terms()).toEqual(["", "", false, left]);
    expect(campaign.entries.at(-1).story).toMatch(/That has cleared the GM's DC 4(, Modifier 2)? and Die 20\.$/);
  });

  it("is refused if its turn is over", () => {
    const { campaign, player } = table();
    const command = player.orderCommand(KILL);
    campaign.confirm("End the week");
    expect(player.ask(command)).toMatchObject({
      refusal: expect.stringContaining("week 1, which is over"),
      page: { turn: 2 },
    });
    expect(cellsOf(campaign)[0]).toBe("");
  });

  it("is not given again by a repeat of its request, even after the GM has rolled it", () => {
    const { campaign, orgs, player } = table();
    campaign.settings.type("Actions per week", "Value", 5);
    const command = player.orderCommand(KILL);
    player.ask(command);
    orgs.roll(OWLS);
    expect([player.ask(command).message, cellsOf(campaign)[0]]).toEqual(["That had gone through already.", ""]);
  });

  it("cannot be withdrawn once the GM has rolled it", () => {
    const { orgs, player } = table();
    player.order({ action: "Fortify" });
    orgs.roll(OWLS);
    expect(player.ask(player.command("withdraw")).refusal).toMatch(/^There is no order to withdraw/);
  });

  it.each(["#N/A", "(lost)"])("cannot have the Detail %j, which the sheet would take for a fault", (detail) => {
    const { campaign, player } = table();
    expect([player.order({ action: "Guard Duty", detail }).refusal, cellsOf(campaign)[0]]).toEqual([
      "That would look like an error in the GM's sheet: add a word to it.",
      "",
    ]);
  });

  it("is not said to have been refused when the GM's plan for the row was", () => {
    const { campaign, orgs, player } = table({ Plan: "Raid on Nobody at all" });
    campaign.confirm("End the week");
    expect([orgs.get(OWLS, "Result"), player.actor().refused]).toEqual([
      expect.stringMatching(/^Not rolled/),
      undefined,
    ]);
  });

  it("is refused in the rule's words, with no address, if the player can see why", () => {
    const { player } = table({ Might: -5 });
    expect(player.order({ action: "Trap Building", amount: 101 }).refusal).toBe(
      "Owls has Treasury at 100, but Trap Building needs at least 101: change that or the order.",
    );
    expect(player.offer("Raid").barred).toMatch(/^Owls has Might at -5, which bars/);
  });

  it("shows in the GM's question before the turn ends", () => {
    const { campaign, player } = table();
    linkFor(campaign, RATS);
    player.order(KILL);
    campaign.sheet.click("End the week");
    expect(campaign.alert).toMatch(
      /an order still to give: Rat Kings\.\n[\s\S]*Owls: Assassination \(waiting order, tier 3\)/,
    );
  });
});

describe("at once", () => {
  it("rolls one action in a turn, in place of any waiting order, and a repeated request only once", () => {
    const { campaign, player } = table();
    player.order({ action: "Lay Low" });
    rollAtOnce(campaign);
    const command = player.orderCommand(KILL);
    expect(player.ask(command).page.actors[0].lastRoll.text).toMatch(/^Assassination \w+ \(.*against 16/);
    player.ask(command);
    expect(player.order({ action: "Fortify" }).refusal).toBe("Owls has used its action for this week.");
    campaign.confirm("End the week");
    expect(rollsIn(campaign).map(({ action }) => action)).toEqual(["Assassination"]);
  });

  it("makes no sacrifice that the same order had asked for while it waited", () => {
    const { campaign, orgs, player } = table();
    player.order({ ...KILL, sacrificeIfItFails: true });
    orgs.fill(OWLS, { Die: 2 });
    rollAtOnce(campaign);
    const { lastRoll } = player.order(KILL).page.actors[0];
    expect([rollsIn(campaign).map(({ countsAs }) => countsAs), "sacrifice" in lastRoll]).toEqual([["Failure"], true]);
    expect(cellsOf(campaign, ["Action", "Sacrifice"])).toEqual(["", false]);
  });

  it("allows as many as Actions per week", () => {
    const { campaign, player } = table();
    rollAtOnce(campaign);
    campaign.settings.type("Actions per week", "Value", 2);
    const replies = [1, 2, 3].map(() => player.order({ action: "Fortify" }));
    expect(replies.map(({ message, refusal }) => message ?? refusal)).toEqual([
      "Rolled.",
      "Rolled.",
      "Owls has used its 2 actions for this week.",
    ]);
  });

  it.each([
    ["the chance has changed", (campaign: Campaign) => campaign.orgs.type(OWLS, "Might", 0), true],
    ["it was to wait", rollAtOnce, false],
  ])("rolls nothing if %s since it was shown", (_, change, wasAtOnce) => {
    const { campaign, player } = table();
    if (wasAtOnce) rollAtOnce(campaign);
    const command = player.orderCommand(KILL);
    change(campaign);
    expect([player.ask(command).refusal, rollsIn(campaign)]).toEqual([
      expect.stringContaining("Things have changed"),
      [],
    ]);
  });
});

describe("a sacrifice", () => {
  function failed(owls = {}) {
    const world = table(owls);
    world.orgs.roll(OWLS, { Action: "Assassination", Tier: 3, Die: 2 });
    const { sacrifice } = world.player.actor().lastRoll;
    return { ...world, sacrifice, command: world.player.command("sacrifice", { rolls: sacrifice.rolls }) };
  }

  it("rerolls the roll that was shown, once, and leaves the next order's Die", () => {
    const { campaign, orgs, player, sacrifice, command } = failed();
    orgs.fill(OWLS, { Die: 20 });
    expect(sacrifice.chance).toBe(0.4);
    expect([command, command, { ...command, id: "another" }].map((each) => player.ask(each).message)).toEqual([
      "Rolled again.",
      "That had gone through already.",
      undefined,
    ]);
    expect(rollsIn(campaign)[1].throws.some(({ typed }) => typed)).toBe(false);
    expect([rollsIn(campaign).length, ...cellsOf(campaign, ["Loyalty", "Die"])]).toEqual([2, -1, 20]);
  });

  it("does not reroll a later roll than the one shown", () => {
    const { campaign, orgs, player, command } = failed();
    orgs.roll(OWLS, { Action: "Frame Someone", Die: 2 });
    expect([player.ask(command).refusal, rollsIn(campaign).length]).toEqual([expect.stringContaining("not among"), 2]);
  });

  it("asks first if it would end the row", () => {
    const { orgs, player, command } = failed({ Loyalty: -4 });
    expect(player.ask(command)).toMatchObject({ refusal: "This sacrifice could be the end of Owls.", next: "confirm" });
    const { page } = player.ask({ ...command, isWarned: true });
    expect([orgs.get(OWLS, "Loyalty"), page.own[0].texts]).toEqual([
      -5,
      [["Status", expect.stringContaining("Ended")]],
    ]);
    expect(page.actors[0].offers.filter(({ barred }) => !barred)).toEqual([]);
  });

  it("that something hidden bars is still offered, and gets the fixed sentence", () => {
    const { campaign, orgs, player } = table();
    orgs.roll(OWLS, { Action: "Raid", Target: RATS, Die: 2 });
    orgs.type(RATS, "Enemies", OAK);
    const { rolls, chance } = player.actor().lastRoll.sacrifice;
    const { refusal } = player.ask(player.command("sacrifice", { rolls }));
    expect([chance, refusal, rollsIn(campaign).length]).toEqual([undefined, NO_SACRIFICE_MADE, 1]);
  });

  it.each([
    [2, "End the week", ["roll", "sacrifice"]],
    [19, "End the week", ["roll"]],
    [2, "a tick", ["roll", "sacrifice"]],
  ])("asked for with an order that rolls %i by %s is made before upkeep: %j", (Die, how, kinds) => {
    const { campaign, orgs, player } = table();
    campaign.table("Triggers").add({ Trigger: "Unrest", Who: OWLS, When: "Every week", Do: "Secrecy +1" });
    player.order({ action: "Criminal Enterprise (violent)", sacrificeIfItFails: true });
    orgs.roll(OAK, { Action: "Lay Low" });
    expect([orgs.get(OWLS, "Sacrifice"), orgs.get(OWLS, "Result"), faultsOf(campaign)]).toEqual([
      "If it fails",
      "",
      [],
    ]);
    orgs.fill(OWLS, { Die });
    if (how === "a tick") orgs.roll(OWLS);
    else campaign.confirm(how);
    expect(
      rollsIn(campaign)
        .slice(1)
        .map(({ kind }) => kind),
    ).toEqual(kinds);
    expect([orgs.get(OWLS, "Sacrifice"), orgs.get(OWLS, "Loyalty") || 0, auditOf(campaign)]).toEqual([
      false,
      1 - kinds.length,
      [],
    ]);
    expect(player.news.match(/Criminal Enterprise/g)).toHaveLength(1);
  });

  it("is in the player's news, even against a hidden row", () => {
    const { orgs, player } = table();
    player.order({ action: "Raid", target: RATS, sacrificeIfItFails: true });
    orgs.roll(OWLS, { Die: 2 });
    expect(player.news).toMatch(/Raid on Rat Kings .*(twice|at the second try)/);
  });

  it("asked for with an order is not made if it would end the row, and both sides are told", () => {
    const { campaign, orgs, player } = table({ Loyalty: -4 });
    player.order({ ...KILL, sacrificeIfItFails: true });
    orgs.fill(OWLS, { Die: 2 });
    campaign.confirm("End the week");
    expect([orgs.get(OWLS, "Loyalty"), player.actor().refused]).toEqual([-4, "sacrifice"]);
    expect(orgs.get(OWLS, "Result")).toMatch(/^Not rolled: its sacrifice could not be made\. This sacrifice takes/);
  });
});

describe("a fault", () => {
  const stopped = (text: string) => [expect.stringMatching(`^A player's page has met a fault. .*${text}`)];

  it("in the player's own cell bars what reads it, and the GM is told until it is mended", () => {
    const { campaign, orgs, player } = table();
    orgs.type(OWLS, "Might", "lots");
    expect([player.offer("Assassination").barred, player.offer("Guard Duty").barred]).toEqual([
      NEEDS_MENDING,
      NEEDS_MENDING,
    ]);
    expect(warningsIn(campaign)).toEqual(stopped('Organizations!\\w+2 holds "lots"'));
    campaign.sheet.open();
    campaign.sheet.click("End the week");
    expect([campaign.sheet.toasts.map(({ message }) => message).join(), campaign.alert]).toEqual([
      expect.stringContaining("page has met a fault"),
      expect.stringContaining("page has met a fault"),
    ]);
    expect(player.received.join()).not.toMatch(/lots|Organizations!/);
    orgs.type(OWLS, "Might", 1);
    expect([player.offer("Assassination").barred, warningsIn(campaign)]).toEqual([undefined, []]);
  });

  it.each([
    ["Visibility column", (campaign: Campaign) => deleteColumn(campaign.orgs, "Visibility"), "Visibility"],
    ["ID column", (campaign: Campaign) => deleteColumn(campaign.orgs, "ID"), "ID"],
    ["Log", (campaign: Campaign) => campaign.log.tab.delete(), "Log"],
  ])("that hides who is hidden, such as a deleted %s, closes the page with one sentence", (_, spoil, named) => {
    const { campaign, player } = table();
    const command = player.orderCommand(KILL);
    spoil(campaign);
    expect([player.load().reply, player.ask(command)]).toEqual([
      { refusal: NEEDS_MENDING },
      { refusal: NEEDS_MENDING },
    ]);
    expect(warningsIn(campaign)).toEqual(stopped(named));
  });

  it.each([
    ["the Actions tab is deleted", ({ sheet }: Campaign) => sheet.tab("Actions").delete(), "Actions"],
    ["Players roll is misspelt", ({ settings }: Campaign) => settings.type("Players roll", "Value", "now"), "At once"],
    [
      "Players roll is deleted",
      ({ settings }: Campaign) => settings.tab.deleteRows(settings.row("Players roll")),
      "Players roll",
    ],
  ])("stops only orders if %s", (_, spoil, named) => {
    const { campaign, player } = table();
    const command = player.orderCommand(KILL);
    spoil(campaign);
    expect([player.page.own[0].numbers[0], player.ask(command).refusal]).toEqual([["Might", "3"], NEEDS_MENDING]);
    expect(warningsIn(campaign)).toEqual(stopped(named));
    expect(player.received.join()).not.toMatch(/Settings|!\w+\d/);
  });

  it("such as a deleted Players roll is mended by set-up", () => {
    const { campaign, player } = table();
    rollAtOnce(campaign);
    player.order({ action: "Fortify" });
    campaign.settings.tab.deleteRows(campaign.settings.row("Players roll"));
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.settings.get("Players roll", "Value")).toBe("At once");
  });

  it("such as the GM's formula in an order cell is never overwritten", () => {
    const { campaign, orgs, player } = table({ Tier: "=1+1" });
    expect(player.order(KILL).refusal).toBe(NEEDS_MENDING);
    expect([cellsOf(campaign)[0], orgs.tab.formula(orgs.place(OWLS, "Tier"))]).toEqual(["", "=1+1"]);
    expect(warningsIn(campaign)).toEqual(stopped("holds a formula"));
  });
});
