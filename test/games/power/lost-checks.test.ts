import { expect, it } from "vitest";
import { both, PLAYER } from "../../support/campaign.ts";

function afterSetback() {
  const campaign = both();
  campaign.powerOrgs.type("Jade Lotus", "Suffered setback", true);
  return campaign;
}

it("a situation that a player unticks comes back, so the GM's next tick does not lift its check", () => {
  const { powerOrgs, members } = afterSetback();
  powerOrgs.type("Jade Lotus", "Suffered setback", false, { user: PLAYER });
  powerOrgs.type("Jade Lotus", "Involved", true);
  expect(members.get("Mei Lin", "Next check")).toBe("Compulsory in adventure 1: Suffered setback -5");
});

it.each(["Organization", "Name"])("End the adventure reports a check that a blank %s stops", (header) => {
  const campaign = afterSetback();
  campaign.members.type(2, header, "", { user: PLAYER });
  campaign.confirm("End the adventure");
  expect(campaign.alert).toMatch(/These cannot roll:\n.*Members![AB]2 is empty/);
});
