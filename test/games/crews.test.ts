import { expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { afterSetUp, auditOf, faultsOf, typeTabs } from "../support/games.ts";
import { valuesOf } from "../support/ledger.ts";
import { asInSidebar } from "../support/tracker.ts";

// A game of crews that no starter has, typed over Dice pools. A district is an asset of the crew that holds it.
// Standing with another crew is Allies or Enemies, and standing with the watch is a number.
const CREW = 'Kind is "Crew"';
const Plan = [
  "Bribe if Heat at least 4",
  "Seize on anyone with the highest Yield if count of assets below 1",
  "Rob on one of Enemies with the highest Loot or Scheme on anyone",
  "Rob on anyone but Allies with the highest Loot",
].join("; ");
const crew = { Kind: "Crew", Nerve: 4, Loot: 3, Heat: 0, Watch: 0, Plan };

const TABS = {
  Organizations: [
    { Name: "Eels", ...crew, Muscle: 2, Stealth: 1, Craft: 1, Allies: "Rooks" },
    { Name: "Moths", ...crew, Muscle: 1, Stealth: 3, Craft: 2, Loot: 5 },
    { Name: "Rooks", ...crew, Muscle: 3, Stealth: 1, Craft: 0, Loot: 9, Allies: "Eels" },
    { Name: "Docks", Kind: "District", Yield: 2, Owner: "Moths" },
    { Name: "Tanneries", Kind: "District", Yield: 1 },
  ],
  Actions: [
    {
      Action: "Seize",
      Score: "Muscle",
      Messy: "Heat +1; Clean",
      Botched: "Heat +2",
      Clean:
        "Heat +1; if Target's Owner is not blank then Add Name to Target's Owner's Enemies; Set Target's Owner to Name",
      Needs: `Target's Kind is "District"; Target's Owner is not Name; Target's Owner is not in Allies "That is an ally's"`,
    },
    {
      Action: "Rob",
      Score: "Stealth",
      Needs: `Target's ${CREW}`,
      Botched: "Heat +2",
      Clean: "Take 2 Loot from Target",
      Messy: "Clean; Heat +1; Add Name to Target's Enemies",
    },
    {
      Action: "Scheme",
      Score: "Craft",
      Needs: "Target's Owner is Name",
      Clean: "Target's Progress +2",
      Messy: "Target's Progress +1",
    },
    { Action: "Bribe", Needs: "Loot at least 2", Clean: "Loot -2; Heat -3 down to 0; Watch +1 up to 2" },
  ],
  Bonuses: [{ Who: "Watch below 0", "Applies to": "Seize, Rob", Bonus: -1, Reason: "Watched" }],
  Triggers: [
    { Trigger: "Takings", Who: CREW, When: "Every week", Do: "Loot +sum of assets' Yield" },
    { Trigger: "Crackdown", Who: CREW, When: "Heat at least 6", Do: "Watch -1 down to -2; Set Heat to 2" },
  ],
  Clocks: [
    { Clock: "The still", Owner: "Rooks", Size: 3, "Each turn": 1, "When full": "Loot +4; Set Progress to 0" },
    { Clock: "The tunnel", Owner: "Eels", Size: 8, "Each turn": "Craft d6>=5", "When full": "Loot +10; Heat +3" },
    { Clock: "The false seal", Owner: "Moths", Size: 8, "When full": "Set Watch to 2" },
  ],
};

function typeCrews() {
  const campaign = afterSetUp("Dice pools", "Add rivals and clocks");
  typeTabs(campaign, TABS);
  return campaign;
}

const typed = typeCrews();

it("costs a die to be in bad standing with the watch", () => {
  const campaign = typed.clone();
  const odds = () => {
    const { draft } = asInSidebar(campaign);
    return oddsFor(draft, draft.table("Organizations").named("Eels")[0], { Action: "Seize", Target: "Docks" });
  };
  expect(odds()).toMatchObject({ success: expect.closeTo(11 / 36, 12) });
  campaign.orgs.type("Eels", "Heat", 4);
  campaign.orgs.roll("Eels", { Action: "Seize", Target: "Docks", Die: "1 2" });
  expect(campaign.orgs.records[0]).toMatchObject({ Heat: 2, Watch: -1 });
  expect(odds()).toMatchObject({ success: expect.closeTo(1 / 6, 12) });
});

it("captures a district and makes an enemy, but never takes an ally's", () => {
  const { orgs } = typed.clone();
  orgs.roll("Eels", { Action: "Seize", Target: "Docks", Die: "4 2" });
  expect([orgs.get("Docks", "Owner"), orgs.get("Moths", "Enemies"), orgs.get("Eels", "Heat")]).toEqual([
    "Eels",
    "Eels",
    2,
  ]);
  expect(orgs.roll("Rooks", { Action: "Seize", Target: "Docks" })).toMatch(/^Not rolled: That is an ally's/);
});

it("has each rival choose by its own position", () => {
  const campaign = typed.clone({ seed: 1 });
  campaign.orgs.type("Rooks", "Heat", 4);
  campaign.sheet.click("End the week");
  expect(campaign.alert?.match(/(?<=• ).*(?= \(by its plan)/g)?.sort()).toEqual([
    "Eels: Seize on Docks",
    "Moths: Scheme on The false seal",
    "Rooks: Bribe",
  ]);
});

it("fills a repeating clock, and runs it again", () => {
  const campaign = typed.clone({ seed: 1 });
  for (const name of ["Eels", "Moths", "Rooks"]) campaign.orgs.type(name, "Plan", "");
  const weeks = Array.from({ length: 6 }, () => {
    campaign.confirm("End the week");
    return [campaign.table("Clocks").get("The still", "Progress"), campaign.orgs.get("Rooks", "Loot")].join(" ");
  });
  expect(weeks).toEqual(["1 9", "2 9", "0 13", "1 13", "2 13", "0 17"]);
});

it("plays twelve weeks by itself, and undoes the last exactly", () => {
  const campaign = typed.clone({ seed: 1 });
  let before = {};
  for (let week = 1; week <= 12; week++) {
    before = valuesOf(campaign, ["ID"]);
    campaign.confirm("End the week");
    expect(campaign.toast).toBe(`Week ${week} is over. 3 rolls made.`);
  }
  expect([faultsOf(campaign), auditOf(campaign)]).toEqual([[], []]);
  campaign.confirm("Undo last roll");
  expect(valuesOf(campaign, ["ID"])).toEqual(before);
});
