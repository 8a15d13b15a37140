import { describe, expect, it } from "vitest";
import { both, HAND, minions } from "../support/campaign.ts";
import { playersView, recapOf } from "../support/tracker.ts";

describe("Players' View", () => {
  it("lists Public rows with their numbers and Name only rows by name, as values and with no free text", () => {
    const campaign = minions(
      { ...HAND, Treasury: "=999+1", Leader: "The Widow", Recon: "ask the Choir", Visibility: "public" },
      { Name: "Sons of Ash", Might: 7, Visibility: "name only" },
      { Name: "Unmarked" },
      { Name: "The Choir", Visibility: "Secret" },
      { Name: "Slip", Visibility: "Publik" },
    );
    expect(playersView(campaign).slice(2)).toEqual([
      ["The Black Hand", 3, 2, 1, 0, 0, 1000, 6, 0, 0, 0],
      ["Sons of Ash"],
    ]);
    expect(campaign.sheet.tab("Players' View").formulas().flat().join("")).toBe("");
  });

  it("changes only when asked, and then keeps nothing of a row that has been hidden", () => {
    const campaign = minions({ ...HAND, Visibility: "Public" });
    playersView(campaign);
    campaign.orgs.type(2, "Visibility", "Secret");
    expect(campaign.sheet.tab("Players' View").value("A3")).toBe(HAND.Name);
    expect(playersView(campaign)).toEqual([["Nothing has been made public yet."]]);
  });

  it("gives away neither a hidden organization through its member nor a hidden leader through Final Power", () => {
    const campaign = both();
    campaign.members.fill("Mei Lin", { Visibility: "Public" });
    campaign.powerOrgs.fill("Iron Crane", { Visibility: "Public" });
    expect(playersView(campaign).filter((cells) => /^(Iron|Mei)/.test(String(cells[0])))).toEqual([
      ["Iron Crane"],
      ["Mei Lin", 12, 25, "Middle class"],
    ]);
  });
});

describe("the recap", () => {
  it("tells each turn, and keeps people's text as text", () => {
    const campaign = minions({ Name: "*Stars* @everyone" });
    campaign.orgs.roll(2, { Action: "Assassination", Detail: "[x](http://a) `b`", Die: 17 });
    expect(recapOf(campaign)).toEqual([
      "## Week 1\n**\\*Stars\\* @\u200beveryone.** Assassination succeeds. The killers finish off \\[x\\](http\\://a) \\`b\\`. *Secrecy -1.*",
    ]);
  });

  it("is split at 2,000 characters and loses nothing", () => {
    const campaign = minions(
      ...Array.from({ length: 12 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Guard Duty", Detail: "_".repeat(500) })),
    );
    campaign.confirm("End the week");
    const messages = recapOf(campaign);
    expect(Math.max(...messages.map((text) => text.length))).toBeLessThanOrEqual(2000);
    expect(messages.join("").match(/\\_/g)).toHaveLength(12 * 500);
  });

  it("gives one side of a public member's attack on a secret organization, and leaves out undone rolls and deleted rows", () => {
    const campaign = both();
    campaign.powerOrgs.fill("Iron Crane", { Visibility: "Secret" });
    campaign.members.roll("Mei Lin", { Action: "Attack", Detail: "Iron Crane", Die: -3 });
    for (const row of [2, 3]) campaign.orgs.roll(row, { Action: "Guard Duty" });
    campaign.ask({ type: "undo", entry: 2 });
    campaign.orgs.tab.deleteRows(3);
    expect([campaign.entries.length, recapOf(campaign)]).toEqual([
      4,
      ["## Adventure 1\n**Mei Lin (Jade Lotus).** Attack on someone fails."],
    ]);
  });
});

describe("a secret row that a Detail names stays out of the recap", () => {
  const WITH_NO_STORY = "## Week 1\n**The Black Hand.** Assassination succeeds. *Secrecy -1.*";

  function plotted() {
    const campaign = minions(HAND, { Name: "The Drowned Chóir", Visibility: "Secret" });
    campaign.orgs.roll(2, { Action: "Assassination", Detail: "the drowned choir's cantor", Die: 15 });
    expect(campaign.entries).toMatchObject([{ action: "Assassination" }]);
    return campaign;
  }

  it.each([
    ["as it is", () => {}],
    ["renamed before it ever acts", ({ orgs }) => orgs.fill(3, { Name: "The Dry Choir" })],
    ["with its name cleared", ({ orgs }) => orgs.fill(3, { Name: "" })],
    ["deleted", ({ orgs }) => orgs.tab.deleteRows(3)],
  ])("%s", (_, change) => {
    const campaign = plotted();
    change(campaign);
    expect([campaign.entries.length, recapOf(campaign)]).toEqual([1, [WITH_NO_STORY]]);
  });

  it("also when End the week rolled the order", () => {
    const campaign = minions(
      { ...HAND, Action: "Assassination", Detail: "the Choir's cantor", Die: 15 },
      { Name: "The Choir", Visibility: "Secret" },
    );
    campaign.confirm("End the week");
    campaign.orgs.fill(3, { Name: "The Chorus" });
    expect([campaign.entries[0].action, recapOf(campaign)]).toEqual(["Assassination", [WITH_NO_STORY]]);
  });

  it("and there is no recap once the Visibility column cannot be found", () => {
    const campaign = plotted();
    campaign.orgs.tab.edit("T1", "Who knows?");
    expect(() => recapOf(campaign)).toThrow(
      expect.objectContaining({ message: expect.stringContaining("no Visibility column") }),
    );
  });
});
