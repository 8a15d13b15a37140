// The add-on against what Google's reference leaves open, or says only in passing.

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BUILT_SCRIPT } from "../../local/paths.ts";
import { ASH, Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { GM, TestSheet } from "../support/sheet.ts";
import { adopt, openTracker } from "../support/tracker.ts";
import { crowd, lengthenLog } from "../support/workloads.ts";

const CHECKBOX = { validation: { kind: "checkbox", allowInvalid: true } } as const;

describe.each([
  ["count as content", true],
  ["are left out", false],
])("when empty checkboxes %s", (_, counted) => {
  /** The table counts the boxes that reach a tab's last row, so a bare last row gives the other reading. */
  function roster(campaign = minions(HAND, ASH)) {
    const { tab } = campaign.orgs;
    tab.insertRows(tab.info.rows + 1, 50);
    if (!counted)
      campaign.sheet.book.setFormat(tab.area([tab.info.rows, 1, 1, tab.info.columns]), { validation: null });
    return campaign;
  }

  it("the sidebar is sent the rows in use and no more", () => {
    const campaign = roster();
    const { value, cellsRead } = campaign.send({ type: "open" });
    expect(cellsRead.Organizations > 1000).toBe(counted);
    expect(value.news.grids.Organizations.values).toHaveLength(3);
  });

  it("a tick far below the table is answered", () => {
    expect(roster().orgs.roll(150)).toMatch(/^Not rolled/);
  });

  it("set-up run again adds no rows, and no sample that the GM has deleted", () => {
    const { sheet, orgs } = roster(minions());
    const { rows } = orgs.tab.info;
    sheet.click("Set up Minions rules");
    expect([orgs.tab.lastRow, orgs.tab.info.rows]).toEqual([1, rows]);
  });

  it("a new row goes straight under the last organization", () => {
    const campaign = roster();
    campaign.ask({ type: "create", rows: [{ table: "Organizations", values: { Name: "Newcomers" } }] });
    expect(campaign.orgs.row("Newcomers")).toBe(4);
  });

  it("spare rows do not count towards the limit", () => {
    expect(roster(crowd(5_000)).orgs.roll(2)).toContain("#1");
  });

  it("Use this tab puts Roll boxes under a table that has checkboxes of its own", () => {
    const campaign = new Campaign(new TestSheet());
    const tab = openTracker(campaign, [
      ["Name", "Might", "Secrecy", "Met"],
      ["Owls", 1, 2],
      ["Rats", 0, 3],
    ]);
    campaign.sheet.book.setFormat(tab.area(counted ? "D2:D" : "D2:D999"), CHECKBOX);
    expect(adopt(campaign).message).toContain("2 organizations");
    expect(tab.cell(campaign.table("Tracker").place(4, "Roll")).format).toMatchObject(CHECKBOX);
  });
});

it("a ticked box pasted into one cell rolls, although its event has no value", () => {
  const { orgs } = minions({ ...HAND, Action: "Guard Duty" });
  orgs.tab.paste(orgs.place(2, "Roll"), [[true]]);
  expect(orgs.get(2, "Result")).toContain("#1");
});

it("set-up makes a deleted tab again, although its name lingers as #REF!", () => {
  const campaign = minions(HAND);
  campaign.sheet.tab("Actions").delete();
  campaign.sheet.click("Set up Minions rules");
  expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toContain("#1");
});

it("a roll is logged after the Log has been cut shorter than its tail", () => {
  const campaign = crowd(2);
  campaign.orgs.roll(2);
  lengthenLog(campaign, 500);
  campaign.log.tab.deleteRows(3, campaign.log.tab.info.rows - 2);
  expect(campaign.orgs.roll(3)).toContain("#501");
});

describe("who is GM", () => {
  const HOST = "host";
  const isShared = (campaign: Campaign, user?: string) =>
    campaign.ask({ type: "open" }, { user }).permissions.othersAreGm;

  it("a GM who does not own the file stays GM beside the owner, and players are shut out", () => {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.click("Set up Minions rules", { user: HOST });
    campaign.sheet.share(PLAYER);
    expect(isShared(campaign, HOST)).toBe(false);
    expect([HOST, GM, PLAYER].map((user) => campaign.ask({ type: "open" }, { user }).permissions.isGm)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("an owner who set up shuts out a player who has kept Settings", () => {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.ask({ type: "protect" }, { user: PLAYER }).message).toContain("can now be edited only by you");
    campaign.sheet.open();
    expect(campaign.ask({ type: "open" }, { user: PLAYER }).permissions.isGm).toBe(false);
  });

  it("set-up finishes when editors cannot be removed, and the repair does not claim to have worked", () => {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.share(PLAYER);
    const before = ({ name }) => {
      if (name === "Protection.removeEditors") throw new Error("You can't remove yourself as an editor.");
    };
    campaign.sheet.click("Set up Minions rules", { before });
    expect(campaign.toast).toContain("rules are ready");
    expect(isShared(campaign)).toBe(true);
    expect(campaign.send({ type: "protect" }, { before }).value.refusal).toContain("would not let Guildsheet protect");
  });
});

it("the example, which is the longest set-up, loads within the time limit on a slow day", () => {
  const sheet = new TestSheet();
  const before = ({ name, roundTrip }) => {
    if (roundTrip || /\.(insert|delete|protect|getDataRange)/.test(name)) sheet.now += 500;
    else sheet.now += /^(Range|Sheet|Spreadsheet|Protection)\.set/.test(name) ? 50 : 5;
  };
  expect(sheet.click("Load the example campaign", { before }).error).toBeUndefined();
  expect(sheet.tabNames).toContain("Dashboard");
});

describe("the script as it is pasted", () => {
  const code = () => readFileSync(BUILT_SCRIPT, "utf8");

  it("is ASCII, in lines that the editor can show", () => {
    expect(code().match(/[^\n -~]/g)).toBeNull();
    expect(
      Math.max(
        ...code()
          .split("\n")
          .map(({ length }) => length),
      ),
    ).toBeLessThan(1_000);
  });

  it("credits each bundled library, with the licence's terms", () => {
    const header = code().slice(0, code().indexOf("\nfunction "));
    expect(header.match(/: Copyright \(c\) /g)).toHaveLength(5);
    expect(header).toContain("Permission is hereby granted");
  });
});
