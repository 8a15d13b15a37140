import { describe, expect, it } from "vitest";
import { type Campaign, HAND, minions } from "../support/campaign.ts";
import { heldBackIn, recapOf } from "../support/tracker.ts";

const CHOIR = { Name: "Drowned Choir", Visibility: "Secret" };
const guard = ({ orgs }: Campaign, Detail: string) => orgs.roll(2, { Action: "Guard Duty", Detail });

function expectHidden(campaign: Campaign) {
  guard(campaign, "the gate");
  const told = recapOf(campaign).join();
  expect(told).toContain("the gate");
  expect(told).not.toMatch(/choir|thieves|night|owls|corcheur/i);
  expect(heldBackIn(campaign)).toContainEqual(expect.stringMatching(/^A story is left out, since it names /));
}

const NAMINGS = {
  "an adjustment's reason": (campaign: Campaign) =>
    campaign.ask({
      type: "adjust",
      row: campaign.ref("Organizations", HAND.Name),
      column: "Treasury",
      by: 5,
      reason: "paid by the Drowned Choir",
    }),
  "a house rule's story"(campaign: Campaign) {
    campaign.table("Actions").add({ Action: "Pray", Success: '"The Drowned Choir answers"' });
    campaign.orgs.roll(2, { Action: "Pray" });
  },
  "a Detail": (campaign: Campaign) => guard(campaign, "the Drowned Choir's door"),
};

describe.each(Object.entries(NAMINGS))("a Secret row that %s names stays out of the recap", (_, name) => {
  it.each([
    ["renamed", ({ orgs }) => orgs.type(3, "Name", "Dry Chorus")],
    ["renamed with no event", ({ orgs }) => orgs.fill(3, { Name: "Dry Chorus" })],
    ["deleted", ({ orgs }) => orgs.tab.deleteRows(3)],
  ])("once it is %s", (_how, change) => {
    const campaign = minions(HAND, CHOIR);
    name(campaign);
    change(campaign);
    expectHidden(campaign);
  });

  it("when it is marked Secret only afterwards, and then renamed", () => {
    const campaign = minions(HAND, { Name: CHOIR.Name });
    name(campaign);
    campaign.orgs.fill(3, { Visibility: "Secret", Name: "Dry Chorus" });
    expectHidden(campaign);
  });
});

describe("an earlier name is hidden", () => {
  it("although the row never rolled under it", () => {
    const campaign = minions(HAND, CHOIR);
    campaign.orgs.type(3, "Name", "Dry Chorus");
    guard(campaign, "the Drowned Choir");
    expectHidden(campaign);
  });

  it("although the Log's early rows are gone", () => {
    const campaign = minions(HAND, CHOIR);
    campaign.orgs.roll(3, { Action: "Lay Low" });
    campaign.orgs.type(3, "Name", "Dry Chorus");
    guard(campaign, "the Drowned Choir");
    campaign.log.tab.deleteRows(2, 2);
    expectHidden(campaign);
  });
});

it.each([
  ["Thieves' Guild", "the Thieves Guild"],
  ["Night Court (rivals)", "Night-Court"],
  ["Night Court (rivals)", "NightCourt"],
  ["The Rats & Owls", "rats and owls"],
  ["Écorcheurs", "an ecorcheur"],
])("%s is recognised in %j", (Name, Detail) => {
  const campaign = minions(HAND, { Name, Visibility: "Secret" });
  guard(campaign, Detail);
  expectHidden(campaign);
});

it("a Secret row called The Hand is not found in a mention of The Black Hand, if that is marked Public", () => {
  const campaign = minions({ ...HAND, Visibility: "Public" }, { Name: "The Hand", Visibility: "Secret" });
  guard(campaign, "the Black Hand's vault");
  guard(campaign, "the Hand's cellar");
  expect(recapOf(campaign)).toEqual([
    "## Week 1\n**The Black Hand.** Guard Duty. Guards watch over the Black Hand's vault for the week. Guard Duty.",
  ]);
});

it("a bonus's reason is never told", () => {
  const campaign = minions(HAND, CHOIR);
  campaign.table("Bonuses").add({ "Applies to": "Might", Bonus: 1, Reason: "blades from the Drowned Choir" });
  campaign.orgs.roll(2, { Action: "Might", Die: 8 });
  expect(recapOf(campaign, HAND.Name)[0]).toMatch(
    /^## Week 1, for The Black Hand\n.* Might check succeeds \(rolled 12 against 12\)\.\n/,
  );
});
