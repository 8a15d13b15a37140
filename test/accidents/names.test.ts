import { expect, it } from "vitest";
import { HAND, minions } from "../support/campaign.ts";
import { auditOf, calculate } from "../support/games.ts";

const CHECK = { Action: "Might", Die: 9 };

it("a bonus follows a row whose name is cleared and typed anew before it has rolled", () => {
  const campaign = minions({ Name: "Crows", Level: 1 });
  campaign.table("Bonuses").add({ Who: "Crows", Bonus: 4 });
  for (const name of ["", "Ravens"]) campaign.orgs.type(2, "Name", name);
  expect(campaign.orgs.rollAndRead(2, CHECK)).toContain("= 13");
});

it("a row does not gain the bonus of a deleted row that had its old name", () => {
  const campaign = minions({ Name: "A" });
  campaign.orgs.roll(2, CHECK);
  campaign.orgs.type(2, "Name", "B");
  campaign.orgs.type(3, "Name", "A");
  campaign.table("Bonuses").add({ Who: "A", Bonus: 5 });
  campaign.orgs.tab.deleteRows(3);
  expect(campaign.orgs.rollAndRead(2, CHECK)).toContain("= 9 against");
});

it("two rows that swap names by way of a third keep their own bonuses", () => {
  const campaign = minions({ Name: "A" }, { Name: "B" });
  campaign.table("Bonuses").add({ Who: "A", Bonus: 1 }, { Who: "B", Bonus: 2 });
  for (const [row, name] of [
    [2, "C"],
    [3, "A"],
    [2, "B"],
  ])
    campaign.orgs.type(row, "Name", name);
  expect([2, 3].map((row) => /= (\d+)/.exec(String(campaign.orgs.rollAndRead(row, CHECK)))?.[1])).toEqual(["10", "11"]);
});

it("a new row under an old name has no last roll", () => {
  const campaign = minions({ Name: "Owls" });
  campaign.orgs.roll(2, CHECK);
  campaign.orgs.type(2, "Name", "Old Owls");
  campaign.orgs.type(3, "Name", "Owls");
  const last = (name) => calculate(campaign, `=ORG_LAST(Log!A:J, "${name}", "outcome")&""`).flat().join();
  expect([last("Owls"), last("Old Owls")]).toEqual(["", "Failure"]);
});

it("a bonus follows its action to a new name", () => {
  const campaign = minions(HAND);
  campaign.table("Bonuses").add({ "Applies to": "Assassination", Bonus: 2 });
  campaign.table("Actions").type("Assassination", "Action", "Murder");
  expect(campaign.orgs.rollAndRead(2, CHECK)).toContain("= 12");
  expect(campaign.orgs.rollAndRead(2, { Action: "Murder", Die: 9 })).toContain("+ 2 (bonus) = 14");
});

it("the audit says when a tab has been put back to before a row's first roll", () => {
  const campaign = minions(HAND);
  const before = campaign.orgs.tab.values("2:2");
  const TRAP = { Action: "Trap Building", Amount: 100, Die: 15 };
  for (const _ of [1, 2]) campaign.orgs.roll(2, TRAP);
  campaign.orgs.tab.paste("A2", before, { event: "drop" });
  campaign.orgs.roll(2, TRAP);
  expect(auditOf(campaign)).toEqual([expect.stringMatching(/^2 entries of The Black Hand.*none of their changes/)]);
});
