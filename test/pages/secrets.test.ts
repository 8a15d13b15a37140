import { describe, expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { NOT_ON_OFFER } from "../../src/knowledge/page/sentences.ts";
import type { Campaign } from "../support/campaign.ts";
import { addColumn, afterSetUp } from "../support/games.ts";
import { linkFor, rollAtOnce, type Visitor } from "../support/pages.ts";
import { asInSidebar } from "../support/tracker.ts";
import { MOTHS, OAK, OWLS, RATS, table, withAction } from "./table.ts";

const rollsIn = ({ entries }: Campaign) => entries.filter(({ kind }) => kind === "roll");
const effectsOf = ({ odds }) => Object.fromEntries(odds.outcomes.map(({ name, effects }) => [name, effects]));

describe("a player's page", () => {
  it("has their numbers though their row is Secret, and what they own unless that is marked Secret", () => {
    const { campaign, player } = table({ Visibility: "Secret", Conditions: "Guarded (Recon +2)" });
    campaign
      .table("Clocks")
      .add(
        { Clock: "The tunnel", Owner: OWLS, Size: 4, Progress: 1 },
        { Clock: "The traitor", Owner: OWLS, Size: 4, Visibility: "Secret" },
      );
    const { own, others } = player.page;
    expect(own).toMatchObject([
      {
        label: OWLS,
        numbers: expect.arrayContaining([["Treasury", "100"]]),
        texts: [["Conditions", "Guarded (Recon +2)"]],
      },
      { label: "The tunnel", clock: { progress: 1, size: 4 } },
    ]);
    expect(others.map(({ label, numbers }) => [label, numbers.length > 0])).toEqual([
      [OAK, true],
      [RATS, false],
    ]);
    expect(JSON.stringify(linkFor(campaign, OAK).page)).not.toMatch(/Owls|tunnel|traitor/);
  });

  it("does not have another player's order, and cannot give one for their row", () => {
    const { campaign, orgs, player } = table();
    const other = linkFor(campaign, OAK);
    const before = other.page;
    player.order({ action: "Guard Duty", detail: "the mint" });
    expect(other.page).toEqual(before);
    const refusals = [OWLS, MOTHS, "Nobody"].map((row) => other.ask(other.command("withdraw", { row })).refusal);
    expect([new Set(refusals), orgs.get(OWLS, "Action")]).toEqual([new Set([NOT_ON_OFFER]), "Guard Duty"]);
  });

  it("leaves the hidden names out of an order that the GM has typed", () => {
    const { orgs, player } = table();
    const texts = [
      { Action: "Raid", Target: MOTHS },
      { Action: "Guard Duty", Target: "", Detail: `the den of the ${MOTHS}` },
      { Action: `Serve the ${MOTHS}` },
    ].map((cells) => {
      orgs.fill(OWLS, cells);
      return player.actor().order.text;
    });
    expect(texts).toEqual(["Raid on someone", "Guard Duty", "An order that the GM has written"]);
    expect(player.received.join()).not.toContain("Moth");
  });

  it("leaves them out of the rules too, along with the GM's reasons and triggers", () => {
    const { campaign, player } = withAction({
      Success: `Might +1; "The ${MOTHS} smiles"`,
      Description: `Help the ${MOTHS}`,
    });
    campaign.table("Actions").add({ Action: `Join the ${MOTHS}`, Success: "Might +1" });
    campaign.table("Bonuses").add({ Who: OWLS, Bonus: -2, Reason: "A mole in the cellar" });
    campaign.table("Triggers").add({ Trigger: "Betrayal", When: "Might at least 4", Do: "Loyalty -1" });
    const { prospect } = player.offer("Plot");
    expect([prospect.odds.success, effectsOf(prospect).Success]).toEqual([0.5, ["Might +1", "Not known"]]);
    expect(player.received.join()).not.toMatch(/Moth|mole|Betrayal/);
  });
});

describe("the odds", () => {
  it("are the sidebar's, for every action, tier and open target", () => {
    const { campaign, orgs, player } = table({ Conditions: "Tired (Might -1)" });
    orgs.fill(OAK, { Conditions: "Guarded (Recon +2)" });
    const { draft } = asInSidebar(campaign);
    const [row] = draft.table("Organizations").named(OWLS);
    const compared = player
      .actor()
      .offers.filter(({ barred, amount, detail }) => !barred && !amount && !detail?.options);
    for (const { action, targets, isTiered } of compared) {
      const [tier, target] = [isTiered ? 4 : undefined, targets && OAK];
      const { odds } = player.odds({ action, tier, target });
      const real = oddsFor(draft, row, { Action: action, Tier: tier ?? "", Target: target ?? "" });
      const figures = ({ success, withReroll, stakes, outcomes }) => [
        success,
        withReroll,
        stakes,
        outcomes.map(({ chance }) => chance),
      ];
      expect(figures(odds), action).toEqual(
        JSON.parse(JSON.stringify(figures(real)), (_, value) => value ?? undefined),
      );
    }
    expect(compared.length).toBeGreaterThan(15);
  });

  it("are not known against a Name only row, even one that has ended, or with a hidden column in the check", () => {
    const { orgs, player } = withAction({ Against: "10 + Heat", Success: "Might +1" });
    const seen = () => [player.offer("Raid"), player.odds({ action: "Raid", target: RATS })];
    const before = seen();
    orgs.type(RATS, "Loyalty", -5);
    expect(seen()).toEqual(before);
    expect([before[0].targets, before[1], player.odds({ action: "Plot" })]).toEqual([[OAK, RATS], {}, {}]);
  });

  it.each([
    ["Treasury +Heat", ["Not known"], true],
    ["if Heat above 3 then Treasury +1", ["Not known"], true],
    ["Treasury +5; Heat +1", ["Treasury +5", "More that is not known"], undefined],
    ['Treasury +5; if Heat above 3 then "Hot" else Heat +1', ["Treasury +5", "More that is not known"], undefined],
    ['"It is at {Heat}, with {Treasury} gold"', ["It is at …, with 100 gold"], undefined],
    ['Learn "The duke is the poisoner"', ["Learn: something new"], undefined],
    ["if Treasury above 3 then (Treasury +5; Heat +1)", ["Treasury +5", "More that is not known"], undefined],
  ])("of %j are %j", (Success, effects, areStakesHidden) => {
    const { player } = withAction({ Success, Failure: "Might -1" });
    const prospect = player.odds({ action: "Plot" });
    expect([prospect.odds.success, effectsOf(prospect).Success, effectsOf(prospect).Failure]).toEqual([
      0.6,
      effects,
      ["Might -1"],
    ]);
    expect([prospect.odds.areStakesHidden, "stakes" in prospect.odds]).toEqual([areStakesHidden, !areStakesHidden]);
    expect(player.received.join()).not.toMatch(/Heat|4,?41|duke/);
  });

  it.each([
    ["Treasury -5", "Treasury -5"],
    ["Heat +2; if Heat above 5 then Arms -1", "something that is not known"],
  ])("of a sacrifice that costs %j give its cost as %j", (cost, told) => {
    const campaign = afterSetUp("Four degrees");
    addColumn(campaign.orgs, "Heat", 4);
    const player = linkFor(campaign, campaign.orgs.get(2, "Name"));
    campaign.settings.type("Reroll cost", "Value", cost);
    expect(player.page.sacrificeCost).toBe(told);
  });

  it("read a column once it is in Also shown", () => {
    const { campaign, player } = withAction({ Success: "Treasury +Heat" });
    campaign.settings.type("Also shown", "Value", "Heat");
    expect(effectsOf(player.odds({ action: "Plot" })).Success).toEqual(["Treasury +4417"]);
  });
});

describe("a refusal is no way to ask", () => {
  /** Everything that a player is sent for an order and its turn, with their guess taken out. */
  function answersTo(
    guess: string,
    order: (guess: string) => Record<string, unknown>,
    { campaign: original, player },
    meanwhile?: (campaign: Campaign) => void,
  ) {
    const campaign = original.clone();
    const visitor: Visitor = player.in(campaign);
    visitor.order(order(guess));
    meanwhile?.(campaign);
    visitor.load();
    campaign.orgs.fill(OWLS, { Die: 19 });
    campaign.confirm("End the week");
    visitor.load();
    return visitor.received.join().replaceAll(guess, "GUESS");
  }

  it.each([
    ["a target", (target: string) => ({ action: "Raid", target })],
    ["a target in Detail", (detail: string) => ({ action: "Raid", detail })],
    ["an action", (action: string) => ({ action })],
    ["a story's Detail", (detail: string) => ({ action: "Assassination", detail })],
    ["a Detail that no story quotes", (detail: string) => ({ action: "Gather Information", detail })],
    ["a rumour", (detail: string) => ({ action: "Spread Disinformation", detail })],
    ["a longer rumour", (name: string) => ({ action: "Spread Disinformation", detail: `that the ${name} is near` })],
  ])("whether a Secret name exists, as %s", (_, order) => {
    const world = table();
    expect(answersTo(MOTHS, order, world)).toBe(answersTo("Wasp Nest", order, world));
  });

  it("whether a Secret name exists, as words that a rule puts in shown cells", () => {
    const world = withAction({ Score: "", Success: "Set Motto to Detail" });
    const { campaign, orgs } = world;
    orgs.fill(OWLS, { Visibility: "Public" });
    for (const header of ["Motto", "Banner"]) addColumn(orgs, header, "None yet");
    campaign.settings.type("Also shown", "Value", "Motto, Banner");
    campaign.table("Actions").add({ Action: "Sew", Success: "Set Banner to Motto" });
    const Do = 'Set Banner to Motto; "It cries {Motto}"; Rumour "Hear {Banner}"';
    campaign.table("Triggers").add({ Trigger: "Cry", Who: OWLS, When: "Every week", Do });
    const order = (detail: string) => ({ action: "Plot", detail });
    const answers = answersTo(MOTHS, order, world);
    expect([answers, answers]).toEqual([answersTo("Wasp Nest", order, world), expect.stringContaining("Hear GUESS")]);
  });

  it("whether a Secret name exists, if the GM's rule later puts it in a shown cell", () => {
    const world = table();
    const { campaign, orgs } = world;
    addColumn(orgs, "Patron");
    campaign.settings.type("Also shown", "Value", "Patron");
    campaign
      .table("Triggers")
      .add({ Trigger: "Sell", Who: OWLS, When: "Every week", Do: `Set Oak's Patron to "${MOTHS}"` });
    const order = (detail: string) => ({ action: "Guard Duty", detail });
    expect(answersTo(MOTHS, order, world)).toBe(answersTo("Wasp Nest", order, world));
  });

  it("whether a Secret name exists, among more names than an entry would keep", () => {
    const world = table();
    const names = Array.from({ length: 20 }, (_, n) => `Gang ${n}`);
    world.orgs.add(...names.map((Name) => ({ Name, Visibility: "Name only" })));
    const order = (guess: string) => ({ action: "Guard Duty", detail: [...names, guess].join(", ") });
    expect(answersTo(MOTHS, order, world)).toBe(answersTo("Wasp Nest", order, world));
  });

  it("whether a Secret name exists, if its row is renamed while the order waits", () => {
    const world = table();
    const order = (detail: string) => ({ action: "Assassination", detail });
    const rename = ({ orgs }: Campaign) => orgs.type(MOTHS, "Name", "Silk Court");
    expect(answersTo(MOTHS, order, world, rename)).toBe(answersTo("Wasp Nest", order, world, rename));
  });

  it("whether a Name only row has ended: an order against it waits even at once", () => {
    const { campaign, player } = table();
    rollAtOnce(campaign);
    const ended = campaign.clone();
    ended.orgs.type(RATS, "Loyalty", -5);
    const [first, second] = [campaign, ended].map((each) => player.in(each).order({ action: "Raid", target: RATS }));
    expect([first, first.message]).toEqual([second, "The order is given."]);
  });

  it("whether a hidden column exists", () => {
    const world = withAction({ Success: "Detail +1" });
    const order = (detail: string) => ({ action: "Plot", detail });
    expect(answersTo("Heat", order, world)).toBe(answersTo("Cold", order, world));
    expect(world.player.order(order("Recon")).message).toBe("The order is given.");
  });

  it.each(["Target's Treasury at least 1000", "Target is in Enemies", "Heat above 4417"])(
    "whether %j holds: the order waits even at once, and is then refused in one sentence",
    (Needs) => {
      const { campaign, orgs, player } = withAction({ Success: "Target's Might -1", Needs });
      rollAtOnce(campaign);
      orgs.fill(RATS, { Treasury: 5 });
      const allowed = campaign.clone();
      allowed.orgs.fill(RATS, { Treasury: 5000 });
      allowed.orgs.fill(OWLS, { Enemies: RATS, Heat: 9000 });
      const [refused, accepted] = [campaign, allowed].map((each) => player.in(each));
      for (const visitor of [refused, accepted]) visitor.order({ action: "Plot", target: RATS });
      expect(refused.received).toEqual(accepted.received);
      expect([rollsIn(campaign), rollsIn(allowed)]).toEqual([[], []]);

      for (const each of [campaign, allowed]) each.confirm("End the week");
      expect([refused, accepted].map((visitor) => visitor.actor().refused)).toEqual(["order", undefined]);
      expect(refused.order({ action: "Fortify" }).page.actors[0].refused).toBeUndefined();
    },
  );
});
