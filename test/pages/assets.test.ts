import { describe, expect, it } from "vitest";
import { NOT_ON_OFFER } from "../../src/knowledge/page/sentences.ts";
import { addColumn, afterSetUp, auditOf, setTemplates } from "../support/games.ts";
import { linkFor, rollAtOnce } from "../support/pages.ts";
import { recapOf } from "../support/tracker.ts";
import { MOTHS, OAK, OWLS, withAction } from "./table.ts";

const CAPTAINS = "The Free Captains";

function captains() {
  const campaign = afterSetUp("Opposed d10");
  campaign.orgs.fill(CAPTAINS, { Visibility: "Public", Plan: "", Credits: 5 });
  campaign.orgs.fill("The Meridian Combine", { Visibility: "Public" });
  return { campaign, orgs: campaign.orgs, player: linkFor(campaign, CAPTAINS) };
}

describe("a player", () => {
  it("is offered the assets that they can buy, with what each would cost and make", () => {
    const { player } = captains();
    expect(player.offer("Buy").detail.options).toEqual(["Militia", "Marines", "Informers", "Smugglers"]);
    expect(player.odds({ action: "Buy", detail: "Marines" }).odds.outcomes[0].effects).toEqual([
      "Credits -5",
      expect.stringMatching(/^Makes a new Marines \(HP 6, /),
      "New Marines' Location becomes Thule",
    ]);
  });

  it("buys an asset, and moves it in the next turn", () => {
    const { campaign, orgs, player } = captains();
    const marines = "The Free Captains' Marines 1";
    rollAtOnce(campaign);
    expect(player.order({ action: "Buy", detail: "Marines" }).message).toBe("Rolled.");
    expect(player.offer("Move", marines).barred).toMatch(/is new this turn/);
    campaign.confirm("End the turn");
    expect(player.offer("Move", marines).detail.options).toEqual(["Vega", "Orrin", "Kestrel"]);
    player.order({ action: "Move", detail: "Vega" }, marines);
    expect([orgs.get(marines, "Location"), auditOf(campaign)]).toEqual(["Vega", []]);
    expect(player.news).toMatch(/Marines 1: Move \(Vega\)[\s\S]*Buy. .* Marines 1 enters play/);
  });

  it("who can pay for nothing still sees the shop, and is told why not", () => {
    const { orgs, player } = captains();
    orgs.fill(CAPTAINS, { Credits: 0 });
    expect([
      player.offer("Buy").detail.options.length,
      player.odds({ action: "Buy", detail: "Militia" }).refusal,
    ]).toEqual([8, "That costs too much."]);
  });

  it("is not offered a Secret template, and cannot guess it", () => {
    const { campaign, player } = captains();
    setTemplates(campaign, { Template: "Sleepers", Cost: 0, Rank: 0, HP: 1, "Max HP": 1, Visibility: "Secret" });
    expect(JSON.stringify(player.page)).not.toContain("Sleepers");
    expect(["Sleepers", "Nobody"].map((detail) => player.odds({ action: "Buy", detail }).refusal)).toEqual([
      NOT_ON_OFFER,
      NOT_ON_OFFER,
    ]);
  });

  it("is not told of a Secret template that the GM orders for them, and fails to make", () => {
    const { campaign, orgs, player } = captains();
    setTemplates(campaign, { Template: "Sleepers", Cost: 7, Visibility: "Secret" });
    campaign.table("Actions").add({
      Action: "Plant",
      Score: "Arms",
      Against: 99,
      Win: "Create Template",
      Loss: `Rumour "No {Template} for {Template's Cost}"`,
    });
    orgs.fill(CAPTAINS, { Action: "Plant", Detail: "Sleepers" });
    expect(player.actor().order.text).toBe("Plant");
    orgs.roll(CAPTAINS);
    expect([player.news, player.received.join()]).toEqual([
      expect.stringMatching(/Plant fails[\s\S]*No someone for some/),
      expect.not.stringContaining("Sleepers"),
    ]);
  });

  it("sees their living assets before those that have ended", () => {
    const { orgs, player } = captains();
    orgs.add({ Name: "Sloop", Owner: CAPTAINS, HP: 2, "Max HP": 3 });
    orgs.type("Boarding crews", "HP", 0);
    expect(player.page.actors.map(({ label }) => label)).toEqual([CAPTAINS, "Sloop", "Boarding crews"]);
  });

  it("loses an asset that is captured, with the order that they gave it", () => {
    const { campaign, orgs, player } = captains();
    player.order({ action: "Move", detail: "Orrin" }, "Boarding crews");
    orgs.fill("Boarding crews", { HP: 2 });
    orgs.roll("Whisperers", { Location: "Vega", Action: "Subvert", Target: "Boarding crews", Modifier: 20 });
    expect([player.page.actors.map(({ label }) => label), orgs.get("Boarding crews", "Action")]).toEqual([
      [CAPTAINS],
      "",
    ]);
    expect(player.received.join() + recapOf(campaign).join()).not.toMatch(/Synod|Whisperers/);
  });
});

describe("a page's odds do not tell", () => {
  it.each([
    ["a check against a count of assets", { Against: "10 + count of assets", Success: "Treasury +1" }],
    ["a sum over assets", { Success: "Treasury +sum of assets' Level" }],
    ["a step for each asset", { Success: "Take 5 Treasury from each asset" }],
    ["a test in Needs", { Success: "Treasury +1", Needs: "count of assets is 0" }],
  ])("that its player owns a Secret row, through %s", (_, action) => {
    const { orgs, player } = withAction(action);
    addColumn(orgs, "Owner");
    const seen = () => [player.offer("Plot"), player.odds({ action: "Plot" })];
    const before = seen();
    orgs.fill(MOTHS, { Owner: OWLS });
    expect([seen(), before[0].barred, before[1].refusal]).toEqual([before, undefined, undefined]);
  });

  it.each([
    [
      "a Secret row that a rule names",
      { Against: "10 + Moth Cult's Level", Success: "Treasury +Moth Cult's Level" },
      {},
    ],
    ["a bonus that is a hidden amount", { Success: "Treasury +1" }, { Bonus: "Moth Cult's Level" }],
    ["a bonus with a hidden test", { Success: "Treasury +1" }, { Who: "Moth Cult's Level above 3", Bonus: 2 }],
  ])("a hidden number, through %s", (_, action, bonus) => {
    const { campaign, orgs, player } = withAction(action);
    campaign.table("Bonuses").add(bonus);
    const seen = () => [
      player.offer("Plot"),
      player.odds({ action: "Plot" }),
      player.odds({ action: "Raid", target: OAK }),
    ];
    const before = seen();
    orgs.fill(MOTHS, { Level: 7 });
    expect([seen(), player.received.join()]).toEqual([before, expect.not.stringContaining("Moth")]);
    expect([before[0].barred, before[1].refusal]).toEqual([undefined, undefined]);
  });
});

it("a row that a Secret owner made gives nothing away when it is unmasked", () => {
  const { campaign, orgs, player } = withAction({
    Score: "",
    Success: `Create "Guards"; Set New's Visibility to "Public"`,
  });
  campaign.sheet.click("Set up Minions rules");
  setTemplates(campaign, { Template: "Guards", Level: 1 });
  for (const who of [MOTHS, OAK]) orgs.roll(who, { Action: "Plot" });
  expect(player.offer("Raid").targets).toEqual(
    expect.arrayContaining([expect.stringMatching(/^Guards [A-Z]{2}-1$/), "Oak's Guards 1"]),
  );
  expect(player.received.join() + player.news).not.toContain("Moth");
});
