import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Campaign, HAND, PLAYER } from "../support/campaign.ts";
import { faultsOf } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";

function format2() {
  const json = readFileSync(new URL("../fixtures/format-2.json", import.meta.url), "utf8");
  return new Campaign(TestSheet.fromJson(json, { seed: "later" }));
}

it("month, which meant one turn, is played by players until the upgrade rewrites it and says so", () => {
  const campaign = format2();
  const turn = String(campaign.settings.get("Turn name", "Value")).toLowerCase();
  const other = turn === "month" ? "week" : "month";
  campaign.table("Triggers").add({ Trigger: "Tithe", When: `Every 2 ${other}s`, Do: `"A lean ${other}"` });
  campaign.table("Actions").add({ Action: "Rest", Success: `Get "Fresh" for 1 ${other}` });
  campaign.sheet.share(PLAYER);
  campaign.settings.tab.protect();
  expect(campaign.orgs.roll(HAND.Name, { Action: "Rest" }, { user: PLAYER })).toContain("Fresh");
  expect(campaign.settings.get("Format version", "Value")).toBe(2);

  expect(campaign.ask({ type: "open" }).message).toMatch(
    new RegExp(`Actions!.* and Triggers!.*"${other}" meant one turn, and now reads "${turn}"`),
  );
  const { When, Do } = campaign.table("Triggers").records.at(-1);
  expect([When, Do, campaign.table("Actions").get("Rest", "Success"), faultsOf(campaign)]).toEqual([
    `Every 2 ${turn}s`,
    `"A lean ${other}"`,
    `Get "Fresh" for 1 ${turn}`,
    [],
  ]);
});

it("a row that was deleted before the upgrade drops out of lists", () => {
  const campaign = format2();
  const { name } = campaign.entries
    .flatMap(({ who }) => who)
    .find((ref) => ref.table === "Organizations" && ref.name !== HAND.Name);
  campaign.orgs.fill(HAND.Name, { Enemies: name });
  campaign.orgs.tab.deleteRows(campaign.orgs.row(name));
  campaign.ask({ type: "open" });
  expect(faultsOf(campaign).filter((fault) => fault.includes("lists"))).toEqual([]);
});
