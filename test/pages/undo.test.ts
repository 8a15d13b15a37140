// Undoing the end of a turn, when pages have given orders for the next.

import { expect, it } from "vitest";
import type { Campaign } from "../support/campaign.ts";
import { OAK, OWLS, table } from "./table.ts";

const COLUMNS = ["Action", "Target", "Tier", "Detail", "DC", "Modifier", "Repeat", "Sacrifice"];
const orderOf = ({ orgs }: Campaign) => COLUMNS.map((column) => orgs.get(OWLS, column) || "");
const KILL = { action: "Assassination", tier: 1, detail: OAK, sacrificeIfItFails: true };

it.each([
  ["nothing more", () => {}],
  ["the GM's tier", ({ orgs }: Campaign) => orgs.fill(OWLS, { Tier: 4 })],
  ["the GM's DC and penalty", ({ orgs }: Campaign) => orgs.fill(OWLS, { DC: 25, Modifier: -3 })],
  ["a rename", ({ orgs }: Campaign) => orgs.type(OAK, "Name", "Elm")],
])("brings back the order that was rolled, after two new ones and %s, and tells the GM first", (_, meanwhile) => {
  const { campaign, orgs, player } = table();
  player.order({ action: "Frame Someone", detail: "the mayor" });
  orgs.fill(OWLS, { DC: 5, Modifier: 1 });
  const before = orderOf(campaign);
  campaign.confirm("End the week");
  player.order({ action: "Lay Low" });
  player.order(KILL);
  meanwhile(campaign);
  campaign.confirm("Undo last roll");
  expect(campaign.alert).toContain("The orders for Week 2 will have to be given again by Owls.");
  expect(orderOf(campaign)).toEqual(before);
});

it.each([1, 2])("brings back a repeating order, with its Repeat, from %i turns back", (turns) => {
  const { campaign, orgs, player } = table();
  orgs.fill(OWLS, { Action: "Guard Duty", Detail: "the mint", Repeat: true });
  const before = orderOf(campaign);
  campaign.confirm("End the week");
  player.order({ action: "Lay Low" });
  player.order({ action: "Guard Duty", detail: "the mint" });
  if (turns === 2) campaign.confirm("End the week");
  for (let n = 0; n < turns; n++) campaign.confirm("Undo last roll");
  expect(orderOf(campaign)).toEqual(before);
});

it.each([1, 2])("does not give a repeating order the DC that was typed for the first of %i new ones", (orders) => {
  const { campaign, orgs, player } = table();
  orgs.fill(OWLS, { Action: "Frame Someone", Detail: "the mayor", Repeat: true });
  const before = orderOf(campaign);
  campaign.confirm("End the week");
  player.order(KILL);
  orgs.fill(OWLS, { DC: 25 });
  if (orders === 2) player.order({ action: "Lay Low" });
  campaign.confirm("Undo last roll");
  expect(orderOf(campaign)).toEqual(before);
});

it("leaves a penalty that was waiting, and warns of no order that has been withdrawn", () => {
  const { campaign, orgs, player } = table({ Modifier: -2 });
  campaign.confirm("End the week");
  player.order(KILL);
  player.ask(player.command("withdraw"));
  campaign.confirm("Undo last roll");
  expect([orgs.get(OWLS, "Modifier"), orgs.get(OWLS, "Action")]).toEqual([-2, ""]);
  expect(campaign.alert).not.toContain("given again");
});
