import { describe, expect, it } from "vitest";
import { ASH, both, HAND, minions, PLAYER } from "../support/campaign.ts";

const FORMULA = '=ORG_ACTION("The Black Hand", "Assassination", 3, "the magistrate")';
const RESULT = "Assassination: Success, 20 against 16. Secrecy -1. #1";

function scene() {
  const campaign = minions({ ...HAND, Die: 17 }, ASH);
  return { campaign, notes: campaign.sheet.tab("Notes") };
}

describe("ORG_ACTION", () => {
  it("rolls once and becomes its result, with the formula in its note", () => {
    const { campaign, notes } = scene();
    notes.edit("B2", FORMULA, { user: PLAYER });
    expect([notes.value("B2"), notes.formula("B2")]).toEqual([RESULT, ""]);
    expect(notes.note("B2")).toContain(FORMULA);
    for (let n = 0; n < 100; n++) campaign.sheet.recalculate();
    expect([campaign.entries.length, campaign.orgs.get(2, "Secrecy"), notes.value("B2")]).toEqual([1, 1, RESULT]);
  });

  it("writes nothing when it is only calculated", () => {
    const { campaign } = scene();
    const run = campaign.sheet.formula("ORG_ACTION", ["The Black Hand", "Assassination"]);
    expect(run.value).toMatch(/^Ready.*Roll selected/);
    expect(run.calls.filter(({ name }) => /\.(set|insert|try)/.test(name))).toEqual([]);
  });

  it("keeps a note that was already on the cell", () => {
    const { campaign, notes } = scene();
    campaign.sheet.book.setNotes(notes.area("B2"), [["Ask about the ring"]]);
    notes.edit("B2", FORMULA);
    expect(notes.note("B2")).toMatch(/^Ask about the ring\n\nGuildsheet: Entry 1/);
  });

  it("takes any expressions, and text that looks like its own", () => {
    const { campaign, notes } = scene();
    notes.paste("A1", [["the black ", 'x" (Order: "Sons of Ash", "Lay Low")']]);
    notes.edit("B2", '=ORG_ACTION(A1&"HAND", "Guard Duty", 1+1, B1)');
    expect(campaign.entries).toMatchObject([
      { who: [{ name: "The Black Hand" }], story: expect.stringContaining('x" (Order: ') },
    ]);
  });

  it("waits through Loading...", () => {
    const { campaign, notes } = scene();
    notes.loading("B2", 3);
    notes.edit("B2", FORMULA);
    expect(campaign.entries).toHaveLength(1);
  });

  it("stays ready if it loads for too long, is pasted with others or loses its event, until Roll selected", () => {
    const { campaign, notes } = scene();
    notes.loading("A1", 7);
    notes.edit("A1", FORMULA);
    notes.edit("A2:A3", FORMULA);
    notes.edit("A4", FORMULA, { event: "drop" });
    expect(campaign.entries).toEqual([]);
    expect(notes.values("A1:A4").flat()).toEqual(Array(4).fill(expect.stringMatching(/^Ready.*Roll selected/)));
    notes.select("A1:A4");
    campaign.sheet.click("Roll selected");
    campaign.sheet.click("Roll selected");
    expect(
      notes
        .values("A1:A4")
        .flat()
        .map((text) => /#(\d)/.exec(String(text))?.[1]),
    ).toEqual(["1", "2", "3", "4"]);
    expect(campaign.entries).toHaveLength(4);
  });

  it("does not roll a cell that only mirrors a ready one", () => {
    const { campaign, notes } = scene();
    notes.edit("A1", FORMULA, { event: "drop" });
    notes.edit("A2", "=A1");
    expect([notes.value("A2"), campaign.entries]).toEqual([expect.stringMatching(/^Ready/), []]);
    notes.edit("A1", FORMULA);
    expect([notes.value("A2"), notes.formula("A2"), campaign.entries.length]).toEqual([RESULT, "=A1", 1]);
  });

  it("keeps a refused formula, with the reason in the cell and its note", () => {
    const { campaign, notes } = scene();
    notes.edit("B2", '=ORG_ACTION("The Blak Hand", "Assassination")');
    const reason =
      'The "who" in Notes!B2 holds "The Blak Hand", but no organization has that name: did you mean "The Black Hand"?';
    expect([notes.value("B2"), notes.note("B2")]).toEqual([
      expect.stringContaining(reason),
      expect.stringContaining(reason),
    ]);
    expect([notes.formula("B2"), campaign.entries]).toEqual([expect.stringMatching(/^=ORG_ACTION/), []]);
  });

  it("gets the same result when Ctrl+Z brings it back, and puts back the scores that went with it", () => {
    const { campaign, notes } = scene();
    notes.edit("B2", FORMULA);
    campaign.orgs.fill(2, { Secrecy: 2, Result: "", Acted: "" });
    notes.edit("B2", FORMULA);
    expect([notes.value("B2"), campaign.entries.length, campaign.orgs.get(2, "Secrecy")]).toEqual([RESULT, 1, 1]);
    notes.insertRows(1);
    notes.edit("B3", FORMULA);
    expect([notes.value("B3"), campaign.entries.length]).toEqual([RESULT, 1]);
  });

  it("is a new roll in another cell, in a later week, or after an undo", () => {
    const { campaign, notes } = scene();
    notes.edit("B2", FORMULA);
    notes.edit("B3", FORMULA);
    campaign.confirm("Undo last roll");
    notes.edit("B3", FORMULA);
    campaign.confirm("End the week");
    notes.edit("B2", FORMULA);
    expect(campaign.entries.filter((entry) => entry.kind === "roll")).toHaveLength(4);
  });

  it("follows a sacrifice and an undo, but only while the cell still holds that result", () => {
    const { campaign, notes } = scene();
    notes.edit("B2", FORMULA);
    notes.insertRows(1);
    campaign.orgs.sacrifice(2, { Die: 2 });
    expect(notes.value("B3")).toBe("Assassination (sacrifice): Failure, 5 against 16. Secrecy +1, Loyalty -1. #2");
    campaign.confirm("Undo last roll");
    expect(notes.value("B3")).toBe(RESULT);

    notes.edit("C5", FORMULA);
    notes.edit("C5", "my own words");
    campaign.confirm("Undo last roll");
    expect(notes.value("C5")).toBe("my own words");
  });

  it("with no arguments rolls its row's order, and each new order after it", () => {
    const { campaign, notes } = scene();
    for (const Action of ["Lay Low", "Indoctrinate"]) {
      campaign.orgs.fill(3, { Action });
      campaign.orgs.tab.edit("AC3", "=ORG_ACTION()");
    }
    campaign.orgs.tab.edit("AC3", "=ORG_ACTION()");
    expect(campaign.entries.map((entry) => entry.action)).toEqual(["Lay Low", "Indoctrinate"]);
    expect(campaign.orgs.records[1]).toMatchObject({ Action: "", Secrecy: -1, Loyalty: 0 });
    notes.edit("A1", "=ORG_ACTION()");
    expect(notes.value("A1")).toContain("Notes!A1 is not in an organization's row");
  });

  it("leaves a different order waiting in the row, and uses up the same one", () => {
    const { campaign, notes } = scene();
    campaign.orgs.fill(2, { Action: "Trap Building", Amount: 100 });
    notes.edit("A1", FORMULA);
    expect(campaign.orgs.get(2, "Action")).toBe("Trap Building");
    notes.edit("A2", '=ORG_ACTION("The Black Hand", "trap building", 2, "", 100)');
    expect(campaign.orgs.get(2, "Action")).toBe("");
  });

  it("rolls for a member of the Power rules, and refuses a name that fits both rulesets", () => {
    const campaign = both();
    const notes = campaign.sheet.tab("Notes");
    campaign.members.fill("Mei Lin", { Die: 0 });
    notes.edit("A1", '=ORG_ACTION("Mei Lin", "Advance")');
    expect(notes.value("A1")).toBe("Advance: Success, 12 against 12. Power +1. #1");
    campaign.orgs.add({ Name: "Gao" });
    notes.edit("A2", '=ORG_ACTION("Gao", "Advance")');
    expect(notes.value("A2")).toContain("fits Organizations!A4 and Members!A3");
  });
});
