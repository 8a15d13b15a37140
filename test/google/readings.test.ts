import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Readings } from "../../local/book/book.ts";
import { ASH, Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { addColumn, deleteColumn, problemsOf, withRivals } from "../support/games.ts";
import { expectLogAndCellsToAgree } from "../support/ledger.ts";
import { DONE, rolled } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";

function under(readings: Readings, campaign: Campaign) {
  campaign.sheet.book.setFacts({ readings });
  return campaign;
}

describe.each([false, true])("a value that validation rejects (thrown at the write: %s)", (eagerWrites) => {
  it.each(["Treasury", "Result", "Acted", "ID"])("in %s is written, and later rolls play", (column) => {
    const campaign = under({ eagerWrites }, minions(HAND, ASH));
    const { orgs } = campaign;
    orgs.tab.allowOnly(orgs.place(2, column), [1000]);
    expect(orgs.roll(2, { Action: "Trap Building", Amount: 7, Die: 15 }, { user: PLAYER })).toMatch(rolled("Success"));
    expect([orgs.get(2, "Treasury"), campaign.toast]).toEqual([993, expect.stringContaining("only certain values")]);
    expect(orgs.roll(3, { Action: "Lay Low" })).toMatch(DONE);
    expect(orgs.tab.cell(orgs.place(2, column)).format?.validation).toMatchObject({ allowInvalid: false });
    expectLogAndCellsToAgree(campaign);
  });

  it("in Settings does not stop the week from ending", () => {
    const campaign = under({ eagerWrites }, minions({ ...HAND, Action: "Lay Low" }));
    campaign.settings.tab.allowOnly(campaign.settings.place("Week", "Value"), [1]);
    campaign.confirm("End the week");
    expect([campaign.settings.get("Week", "Value"), campaign.orgs.roll(2, { Action: "Guard Duty" })]).toEqual([
      2,
      expect.stringMatching(DONE),
    ]);
  });

  it("in the cell of an ORG_ACTION formula is written, and later rolls play", () => {
    const campaign = under({ eagerWrites }, minions(HAND, ASH));
    const notes = campaign.sheet.tab("Notes");
    notes.allowOnly("A1", ["yes"]);
    notes.edit("A1", `=ORG_ACTION("${HAND.Name}", "Guard Duty")`);
    expect([notes.value("A1"), campaign.orgs.roll(3, { Action: "Lay Low" })]).toEqual([
      expect.stringContaining("#1"),
      expect.stringMatching(DONE),
    ]);
  });
});

describe.each([undefined, "hidden", "taken"] as const)("named ranges of deleted cells (%s)", (deletedNames) => {
  it.each(["Organizations", "Log", "Settings", "Actions"])("let set-up replace %s again and again", (name) => {
    const campaign = under({ deletedNames }, minions());
    for (const _ of [1, 2, 3]) {
      campaign.sheet.tab(name).delete();
      expect(problemsOf(campaign).join()).toContain(`no ${name} tab`);
      campaign.sheet.click("Set up Minions rules");
      expect(problemsOf(campaign)).toEqual([]);
    }
    campaign.orgs.add(HAND);
    expect(campaign.orgs.roll(HAND.Name, { Action: "Guard Duty" })).toMatch(DONE);
  });

  it("never let the GM's own Wealth stand in for a deleted Treasury", () => {
    const campaign = under({ deletedNames }, minions(HAND));
    const { orgs } = campaign;
    addColumn(orgs, "Wealth", 500);
    orgs.roll(2, { Action: "Guard Duty" });
    deleteColumn(orgs, "Treasury");
    expect(orgs.roll(2, { Action: "Trap Building", Amount: 7, Die: 15 })).toMatch(/^Not rolled.*Treasury/);
    expect(orgs.get(2, "Wealth")).toBe(500);
  });

  it("let a deleted Roll column come back", () => {
    const campaign = under({ deletedNames }, minions(HAND));
    deleteColumn(campaign.orgs, "Roll");
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
  });

  it("keep the campaign's features when the top rows of its tabs are deleted", () => {
    const campaign = under({ deletedNames }, withRivals(HAND, ASH));
    const manifest = () => campaign.ask({ type: "look" }).news.manifest;
    const before = manifest();
    for (const { tab } of [campaign.orgs, campaign.settings]) {
      const top = tab.values("1:2");
      tab.insertRows(3, 2);
      tab.paste("A3", top, { event: "drop" });
      tab.deleteRows(1, 2);
    }
    expect([before.rivals, manifest()]).toEqual([true, before]);
  });
});

it("the upgrade stretches an older campaign's markers over whole columns", () => {
  const campaign = new Campaign(TestSheet.fromJson(readFileSync("test/fixtures/format-2.json", "utf8")));
  const heights = () =>
    campaign.sheet.book
      .facts()
      .names.flatMap(({ name, area }) =>
        area && /_has_|__on_/.test(name) && !/Start|Dash|View/.test(name) ? area.rows : [],
      );
  expect(Math.max(...heights())).toBe(2);
  campaign.ask({ type: "open" });
  expect(Math.min(...heights())).toBeGreaterThan(2);
});
