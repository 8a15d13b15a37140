import { describe, expect, it } from "vitest";
import { unlessRefused } from "../../src/common/refusal.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { GAMES } from "../../src/games/index.ts";
import { SecretCampaign } from "../knowledge/secret-campaign.ts";
import { MEI, setUp } from "../support/campaign.ts";
import { afterSetUp, auditOf } from "../support/games.ts";
import { linkFor, rollAtOnce } from "../support/pages.ts";
import { asInSidebar } from "../support/tracker.ts";

describe("Power", () => {
  function society() {
    const campaign = setUp(["Power"]);
    campaign.powerOrgs.add(
      { Name: "Jade Lotus", "Final Power": 18, "Attribute rating": 7, Visibility: "Public" },
      { Name: "Moth Cult", "Final Power": 27, "Attribute rating": 7, Visibility: "Secret" },
    );
    campaign.members.add(
      MEI,
      { ...MEI, Organization: "Moth Cult", Power: 5 },
      { ...MEI, Name: "Gao", Power: 11, "Attribute rating": 2, Visibility: "Public" },
      { ...MEI, Name: "Wren", Power: 6, Serves: "Mei Lin", Visibility: "Name only" },
    );
    return { campaign, members: campaign.members, player: linkFor(campaign, "Mei Lin") };
  }
  const POWER = GAMES.find(({ name }) => name === "Power");
  const LOTUS = "Mei Lin (Jade Lotus)";

  it("gives a character one link for all their rows, and does not name a Secret organization", () => {
    const { campaign, player } = society();
    expect(campaign.ask({ type: "pages" }).pages.rows.map(({ name }) => name)).toEqual(["Mei Lin", "Gao", "Wren"]);
    expect(player.page.actors.map(({ label }) => label)).toEqual([LOTUS, "Mei Lin"]);
    const { odds } = player.odds({ action: "Advance" }, "Mei Lin");
    expect([odds.outcomes[0].effects, odds.areStakesHidden]).toEqual([["Not known"], true]);
    expect(player.odds({ action: "Nudge" }, "Mei Lin")).toEqual({});
    expect(player.received.join()).not.toMatch(/Moth|\b27\b/);
  });

  it("has the same odds whoever is waiting to help, and whatever the target's attribute", () => {
    const { members, player } = society();
    const seen = () =>
      [
        { action: "Advance", boost: true },
        { action: "Attack", target: "Gao (Jade Lotus)" },
      ].map((order) => player.odds(order));
    const before = seen();
    members.fill("Wren", { Action: "Help" });
    members.fill("Gao", { "Attribute rating": 9 });
    expect(seen()).toEqual(before);
    expect(before.map(({ odds }) => odds.success > 0.5)).toEqual([true, true]);
  });

  it("writes an attack's target and Fortune, and rolls one check in an adventure", () => {
    const { campaign, members, player } = society();
    player.order({ action: "Attack", target: "Gao (Jade Lotus)", boost: true });
    expect(["Action", "Detail", "Fortune"].map((column) => members.get(2, column))).toEqual([
      "Attack",
      "Gao (Jade Lotus)",
      true,
    ]);
    expect(player.actor().order.text).toBe("Attack on Gao (Jade Lotus), with Fortune");
    rollAtOnce(campaign);
    expect(player.order({ action: "Advance" }).message).toBe("Rolled.");
    expect([members.get(2, "Action"), members.get(2, "Fortune")]).toEqual(["", false]);
    expect(player.order({ action: "Advance" }, "Mei Lin").refusal).toBe("Mei Lin has used this adventure's check.");
  });

  it.each([
    { action: "Use Power", detail: "a boat", amount: 9 },
    { action: "Rift", detail: "Moth Cult", amount: 2 },
  ])("keeps $action for the GM, even at once", (order) => {
    const { campaign, members, player } = society();
    rollAtOnce(campaign);
    expect([player.order(order).message, members.get(2, "Action")]).toEqual(["The order is given.", order.action]);
    expect(campaign.entries.filter(({ kind }) => kind === "roll")).toEqual([]);
  });

  it("holds a character to a compulsory check, without saying what has caused it", () => {
    const { campaign, player } = society();
    campaign.powerOrgs.type("Moth Cult", "Penalty", 13);
    expect(player.offer("Attack").barred).toBe(
      "Mei Lin has a compulsory check, which comes first: Advance or Take Control.",
    );
    expect([player.page.own[1].texts.at(-1), player.odds({ action: "Advance" }, "Mei Lin")]).toEqual([
      ["Status", "Must roll this adventure"],
      {},
    ]);
    expect(player.received.join()).not.toMatch(/Moth|-13/);
  });

  it("does not leave the next adventure's Fortune on an order that an undo brings back", () => {
    const { campaign, player } = society();
    player.order({ action: "Nudge" });
    campaign.confirm("End the adventure");
    player.order({ action: "Advance", boost: true });
    campaign.confirm("Undo last roll");
    expect(player.actor().order.text).toBe("Nudge");
  });

  it("takes one waiting check for a character, whatever its row", () => {
    const { player } = society();
    player.order({ action: "Advance" });
    expect(player.order({ action: "Advance" }, "Mei Lin").refusal).toMatch(/has an order for this adventure's check/);
    expect(player.order({ action: "Nudge" }).message).toBe("The order is given.");
  });

  it.each([
    ["at the start", "Mei Lin", () => {}],
    ["with a compulsory check", "Mei Lin", ({ members }) => members.fill(2, { "Next check": "modifier -3" })],
    ["with one in another row", "Mei Lin", ({ members }) => members.fill(3, { "Next check": "modifier -3" })],
    ["after a check", "Mei Lin", ({ members }) => members.roll(2, { Action: "Nudge" })],
    ["to a subordinate", "Wren", () => {}],
  ])("offers what the rules allow %s", (_, name, prepare) => {
    const { campaign } = society();
    prepare(campaign);
    const { label, offers } = linkFor(campaign, name).actor();
    const { draft } = asInSidebar(campaign);
    const member = draft.table("Members").rows.find((row) => row.label === label);
    const isAllowed = (Action: string) => {
      const order = orderFrom(POWER, member, { Action, Detail: Action === "Attack" ? "Gao" : "A splinter", Amount: 1 });
      return unlessRefused(() => POWER.play.prepare(draft, member, order)) !== undefined;
    };
    const actions = offers.map(({ action }) => action);
    expect(offers.filter(({ barred }) => !barred).map(({ action }) => action)).toEqual(actions.filter(isAllowed));
  });

  it("shows a player the splinter that they have split from a Public organization", () => {
    const { campaign, player } = society();
    campaign.members.fill(2, { Visibility: "Public" });
    expect(player.order({ action: "Rift", detail: "Jade Lotus", amount: 2 }).refusal).toMatch(/has that name already/);
    player.order({ action: "Rift", detail: "Red Lotus", amount: 2 });
    campaign.confirm("End the adventure");
    expect(player.actor().label).toBe("Mei Lin (Red Lotus)");
  });

  it("lets a subordinate's player Help, which is rolled with the master's check", () => {
    const { campaign, player } = society();
    const wren = linkFor(campaign, "Wren");
    expect(
      wren
        .actor()
        .offers.filter(({ barred }) => !barred)
        .map(({ action }) => action),
    ).toEqual(["Help", "Rift", "Attack", "Use Power"]);
    wren.order({ action: "Help" });
    player.order({ action: "Advance" });
    campaign.confirm("End the adventure");
    expect(campaign.entries.find(({ kind }) => kind === "roll").who.map(({ name }) => name)).toEqual([
      LOTUS,
      "Wren (Jade Lotus)",
    ]);
  });
});

describe("Opposed d10", () => {
  function factions() {
    const campaign = afterSetUp("Opposed d10");
    campaign.orgs.fill("The Meridian Combine", { Visibility: "Public" });
    return { campaign, player: linkFor(campaign, "The Free Captains") };
  }

  it("gives an order to the faction and to each asset, against the targets that suit it", () => {
    const { campaign, player } = factions();
    expect(player.offer("Assault", "Boarding crews")).toMatchObject({ targets: ["Company guards"], chances: [[0.64]] });
    expect(player.offer("Assault").barred).toBe("Only Troops can do this.");
    player.order({ action: "Embezzle", target: "The Meridian Combine" });
    player.order({ action: "Strike the Heart", target: "The Meridian Combine" }, "Boarding crews");
    campaign.confirm("End the turn");
    expect(player.news).toMatch(/Captains: Embezzle[\s\S]*crews: Strike the Heart/);
    expect(player.received.join()).not.toMatch(/Synod|Whisperers/);
  });

  it("has no odds against an asset if Owner is not shown, and the order waits", () => {
    const { campaign, player } = factions();
    campaign.settings.type("Also shown", "Value", "");
    rollAtOnce(campaign);
    expect(player.odds({ action: "Assault", target: "Company guards" }, "Boarding crews")).toEqual({});
    expect(player.offer("Repair").barred).toContain("Only an asset");
  });

  it("works out the offers of a few rows, and of any other that is asked for", () => {
    const { campaign, player } = factions();
    campaign.orgs.add(
      ...[1, 2, 3, 4].map((n) => ({ Name: `Sloop ${n}`, Owner: "The Free Captains", HP: 2, "Max HP": 3 })),
    );
    expect(player.page.actors.map(({ offers }) => Boolean(offers))).toEqual([true, true, true, true, false, false]);
    expect(player.ask({ type: "open", row: "Sloop 1" }).page.actors[3].offers).toBeDefined();
    expect(player.order({ action: "Repair" }, "Sloop 4").page.actors[5].order.text).toBe("Repair");
  });
});

it.each(GAMES.map(({ name }) => name))("in %s, every action on offer is taken, and gives no ID or address", (game) => {
  const world = new SecretCampaign(game, 1);
  const { campaign } = world;
  const player = linkFor(campaign, world.rows.find(({ table }) => table === world.actors).words[0]);
  const { label, offers } = player.actor();
  const allowed = offers.filter(({ barred }) => !barred);
  for (const { action, targets, detail, amount } of allowed) {
    const order = {
      action,
      target: targets?.[0],
      detail: detail && (detail.options?.[0] ?? "the docks"),
      amount: amount && 1,
    };
    const { refusal } = player.odds(order, label);
    expect(player.order(order, label).refusal, action).toBe(refusal);
    expect(refusal ?? "", action).not.toMatch(/mend|not among/);
  }
  expect([allowed.length > 2, auditOf(campaign), campaign.ask({ type: "open" }).players.warnings]).toEqual([
    true,
    [],
    [],
  ]);
  expect(player.received.join()).not.toMatch(/g[\da-f]{9}|![A-Z]+\d|#\d|[Ee]ntry \d/);
});
