import { describe, expect, it } from "vitest";
import { ASH, both, Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { afterSetUp, withRivals } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { openSidebar } from "../support/sidebar.ts";
import { openTracker } from "../support/tracker.ts";
import { crowd, lengthenLog } from "../support/workloads.ts";

describe("Act", () => {
  it("opens on the selected row with one call, shows exact odds with none, and rolls with one more", async () => {
    const campaign = minions(HAND, { ...ASH, Reserves: -4, Recon: -5 });
    campaign.table("Bonuses").add({ Who: ASH.Name, "Applies to": "Might", Bonus: 2, Reason: "new blades" });
    campaign.orgs.tab.select("D3");
    const { page, line, button, choose, text, expectSound } = await openSidebar(campaign);
    await choose("Frame Someone");
    expect([await text(), await button(/^Roll/).isDisabled()]).toEqual([
      expect.stringContaining("bars Recon actions"),
      true,
    ]);
    await choose("Assassination");
    await page.getByLabel("Tier").selectOption("3");
    await page.getByLabel("Sort").selectOption("Most gain");
    expect(await page.locator(".offer").first().innerText()).toMatch(/^Criminal Enterprise \(violent\)/);
    expect(await page.locator(".chosen").innerText()).toMatch(
      /d20 \+ 1 \(Might\) \+ 2 \(new blades\) against DC 16[\s\S]*Success\s+35%[\s\S]*Secrecy\s-0\.4[\s\S]*Ends the organization: 5%[\s\S]*fails 64%/,
    );
    await expectSound();
    expect(line.sent).toEqual(["open"]);

    await button("Roll Assassination · 40%").click();
    await expect.poll(text).toContain("Entry 1");
    expect([line.sent, campaign.entries]).toMatchObject([
      ["open", "roll"],
      [{ who: [{ name: ASH.Name }], terms: { tier: 3 } }],
    ]);
    await expectSound();
  });

  it("changes the chosen organization although the tab was sorted meanwhile", async () => {
    const campaign = minions({ ...HAND, Secrecy: -3 }, ASH);
    const { button, choose, pass, text } = await openSidebar(campaign);
    await choose("Lay Low");
    campaign.orgs.tab.sort(1);
    await pass(12);
    await button("Do Lay Low").click();
    await expect.poll(text).toContain("Secrecy -3 → -2");
    expect(campaign.orgs.get(HAND.Name, "Secrecy")).toBe(-2);
  });

  it("rolls the order that is waiting in the row at one click, and uses it up", async () => {
    const campaign = minions({
      ...HAND,
      Action: "trap building",
      Tier: "Easy",
      Detail: "a pit",
      Amount: "100 gp",
      Die: 10,
    });
    const { button, text } = await openSidebar(campaign);
    await button(/^Roll Trap Building/).click();
    await expect.poll(text).toContain("Treasury 1000 → 900");
    expect(campaign.orgs.records[0]).toMatchObject({ Action: "", Amount: "", Die: "" });
  });

  it("says that a sacrifice would end the organization before it does", async () => {
    const campaign = minions({ ...HAND, Loyalty: -4 });
    campaign.orgs.roll(2, { Action: "Assassination", Die: 2 });
    const { button, unfold, text } = await openSidebar(campaign);
    await unfold("Last: Assassination");
    await expect.poll(text).toMatch(/60% to succeed[\s\S]*ends The Black Hand/);
    await button("Sacrifice and end it").click();
    await expect.poll(text).toContain("Ended: fallen apart");
  });

  it("gives a member odds with Fortune, attack odds and the chance to reach Final Power", async () => {
    const campaign = both();
    campaign.members.tab.select("A2");
    const { page, choose, text, expectSound } = await openSidebar(campaign);
    await choose("Advance");
    expect(await text()).toMatch(/Success\s+57\.1%[\s\S]*Setback\s+9\.5%/);
    await page.getByLabel("Spend a Fortune point").check();
    expect(await text()).toContain("Roll Advance · 84.5%");
    await page.getByLabel("Spend a Fortune point").uncheck();
    await choose("Attack");
    await page.getByLabel("Target").selectOption("Gao");
    expect(await text()).toContain("Roll Attack · 42.9%");
    expect(await page.getByRole("img").getAttribute("aria-label")).toContain("within 5 adventures");
    await expectSound();
  });

  it("plays the Power actions that need a target, a name or a difficulty", async () => {
    const campaign = both();
    campaign.members.tab.select("A2");
    const { page, button, choose, text } = await openSidebar(campaign);
    async function play(action: string, boxes: Record<string, string>) {
      await choose(action);
      for (const [label, value] of Object.entries(boxes)) await page.getByLabel(label).fill(value);
      const entry = `Entry ${campaign.entries.length + 1}`;
      await button(new RegExp(`^(Roll|Do) ${action}`)).click();
      await expect.poll(text).toContain(entry);
    }
    await play("Use Power", { Detail: "a boat", Amount: "10" });
    await play("Rift", { Detail: "White Lotus", Amount: "2" });
    await choose("Attack");
    await page.getByLabel("Target").selectOption("Iron Crane");
    await play("Attack", {});
    expect(campaign.entries.map(({ action, who }) => `${who[0].name}: ${action}`)).toEqual([
      "Mei Lin (Jade Lotus): Use Power",
      "Mei Lin (Jade Lotus): Rift",
      "Mei Lin (White Lotus): Attack",
    ]);
    expect(await page.locator(".bar-reason").innerText()).toContain("has used this adventure's check");
  });

  it("keeps what was typed while actions are compared, and follows a new order in the sheet", async () => {
    const campaign = minions(HAND);
    const { page, choose, unfold, pass, text } = await openSidebar(campaign);
    await choose("Assassination");
    await unfold("Add a modifier");
    await page.getByLabel("Modifier").fill("2");
    await page.getByLabel("Detail").fill("the judge");
    await choose("Frame Someone");
    expect(await page.getByLabel("Detail").inputValue()).toBe("");
    await choose("Assassination");
    expect([await page.getByLabel("Detail").inputValue(), await text()]).toEqual([
      "the judge",
      expect.stringContaining("Roll Assassination · 70%"),
    ]);
    campaign.orgs.tab.select("B2");
    campaign.orgs.type(2, "Action", "Lay Low");
    await pass(4);
    await expect.poll(text).toContain("Do Lay Low");
  });

  it("lists every action with the typed Modifier, and keeps the focus while that re-sorts the list", async () => {
    const campaign = minions(HAND);
    const { page, choose, unfold, button } = await openSidebar(campaign);
    const offers = () => page.locator(".offer > label").allInnerTexts();
    // Where browsers have this, it keeps the focus by itself.
    await page.evaluate("delete Element.prototype.moveBefore");
    await page.getByLabel("Sort").selectOption("Most gain");
    await choose("Grave-Robbing");
    await unfold("Add a modifier");
    const before = await offers();
    await page.getByLabel("Modifier").pressSequentially("-10");
    const typed = await offers();
    const names = (lines: string[]) => lines.map((line) => line.split("\n")[0]);
    expect(names(typed)).not.toEqual(names(before));
    expect(await page.locator("input:focus").inputValue()).toBe("-10");

    await page.getByLabel("Modifier").fill("2");
    const listed = await offers();
    expect(listed).toContain("Frame Someone\n55%");
    await choose("Frame Someone");
    expect(await offers()).toEqual(listed);
    await button("Roll Frame Someone · 55%").click();
    await expect.poll(() => JSON.stringify(campaign.entries[0]?.check.modifiers)).toContain('"value":2');
  });

  it("keeps the order that was being filled in when its action and target are renamed", async () => {
    const campaign = withRivals(HAND, { Name: "Rats" });
    campaign.orgs.roll("Rats", { Action: "Guard Duty" });
    const { page, choose, pass, button } = await openSidebar(campaign);
    await choose("Raid");
    await page.getByLabel("Target").selectOption("Rats");
    campaign.orgs.type("Rats", "Name", "Mice");
    campaign.table("Actions").type("Raid", "Action", "Plunder");
    await pass(50);
    await button("Roll Plunder · 70%").click();
    await expect.poll(() => campaign.entries.at(-1)).toMatchObject({ action: "Plunder", target: { name: "Mice" } });
  });

  it("rolls nothing on odds that the sheet has outdated, and shows the new ones", async () => {
    const campaign = minions({ ...HAND, Action: "Assassination" });
    const { button, text } = await openSidebar(campaign);
    campaign.orgs.type(2, "DC", 22);
    await button("Roll Assassination · 60%").click();
    await expect.poll(text).toMatch(/Roll Assassination · 10%[\s\S]*nothing was rolled/);
    expect(campaign.entries).toEqual([]);
  });

  it("picks a target from a list with the odds against each, and names what the roll could set off", async () => {
    const campaign = withRivals(HAND, { ...ASH, Recon: 4 }, { Name: "Rats" });
    campaign.table("Triggers").add({ Trigger: "Panic", When: "Reserves below 0", Do: "Loyalty -1" });
    const { page, line, button, choose, text, expectSound } = await openSidebar(campaign);
    expect(await text()).toMatch(/Raid\s+up to 70%/);
    await choose("Raid");
    expect(await page.getByLabel("Target").locator("option").allInnerTexts()).toEqual([
      "Choose…",
      "Sons of Ash · 50%",
      "Rats · 70%",
    ]);
    await page.getByLabel("Target").selectOption("Rats");
    expect(await text()).toMatch(/Rats' Reserves -1[\s\S]*Could set off: Panic for Rats/);
    await expectSound();
    await button("Roll Raid · 70%").click();
    await expect.poll(text).toContain("Entry 1");
    expect([line.sent, campaign.entries[0].target.name]).toEqual([["open", "roll"], "Rats"]);
  });

  it("shows each outcome of a starter before it rolls", async () => {
    const { button, text, expectSound } = await openSidebar(afterSetUp("2d6 moves"));
    expect(await text()).toMatch(/Strong hit\s+27\.8%[\s\S]*Weak hit\s+44\.4%[\s\S]*Miss\s+27\.8%/);
    await expectSound();
    await button(/^Roll Work the Shadows/).click();
    await expect.poll(text).toContain("Entry 1");
  });

  it("can be used with the keyboard alone", async () => {
    const campaign = minions(HAND);
    const { page, line, text } = await openSidebar(campaign);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Tab", "Tab", "ArrowDown", "Tab", "Tab", "ArrowDown", "Tab");
    await page.keyboard.type("the judge");
    await press("Enter");
    expect(line.sent).toEqual(["open"]);
    await press("Tab", "Tab", "Enter");
    await expect.poll(text).toContain("Entry 1");
    await page.locator('[aria-label="Last result"]:focus').waitFor();
    await press("Tab", "Tab", "Enter");
    await expect
      .poll(() => campaign.entries)
      .toMatchObject([{ terms: { tier: 3, detail: "the judge" } }, { kind: "sacrifice" }]);
    await expect.poll(text).toContain("Entry 2");
    await page.locator('[aria-label="Last result"]:focus').waitFor();
    await press("Shift+Tab", "Shift+Tab", "ArrowRight");
    await expect.poll(text).toContain("Over time");
  });
});

describe("a bad line", () => {
  async function readyToRoll() {
    const campaign = minions({ ...HAND, Action: "Trap Building", Amount: 100, Repeat: true });
    return { campaign, ...(await openSidebar(campaign)) };
  }

  it("shows that a slow call is working, lets the GM look around, and makes a double click one roll", async () => {
    const { campaign, line, button, show, text } = await readyToRoll();
    let release = () => {};
    line.through = (reach) =>
      new Promise((resolve) => {
        release = () => resolve(reach());
      });
    await button(/^Roll/).dblclick();
    await show("History");
    expect(await text()).toMatch(/Nothing has been rolled yet[\s\S]*Rolling…/);
    release();
    await expect.poll(text).toContain("Entry 1");
    expect([line.sent, campaign.entries.length]).toEqual([["open", "roll"], 1]);
  });

  it.each(["Try again", /^Roll/])("retries a lost reply by %s without rolling twice", async (again) => {
    const { campaign, line, button, text, expectSound } = await readyToRoll();
    line.through = async (reach) => {
      reach();
      throw new Error("NetworkError");
    };
    await button(/^Roll/).click();
    await expect.poll(text).toContain("did not get through");
    await expectSound();
    line.through = async (reach) => reach();
    await button(again).click();
    await expect.poll(text).toContain("Entry 1");
    expect([line.sent, campaign.entries.length]).toEqual([["open", "roll", "roll"], 1]);
  });

  it.each([
    ["Service Spreadsheets timed out", "(Service Spreadsheets timed out)"],
    ["Required permissions: https://www.googleapis.com/auth/spreadsheets", "tick both boxes"],
  ])("shows the cause of the error %s", async (message, told) => {
    const { line, button, text } = await readyToRoll();
    line.through = () => Promise.reject(new Error(message));
    await button(/^Roll/).click();
    await expect.poll(text).toContain(told);
    expect(await text()).not.toContain("Check your connection");
  });

  it("suggests a private window when Google refuses, and the button works again", async () => {
    const { line, button, text } = await readyToRoll();
    line.through = () => Promise.reject(new Error("Error code PERMISSION_DENIED."));
    await button(/^Roll/).click();
    await expect.poll(text).toContain("private window");
    line.through = async (reach) => reach();
    await button(/^Roll/).click();
    await expect.poll(text).toContain("Entry 1");
  });
});

describe("news", () => {
  it("of an earlier click in the sheet does not override who has been picked here since", async () => {
    const campaign = minions(HAND, ASH, { Name: "Third" });
    const { page, line, pass } = await openSidebar(campaign);
    const who = () => page.getByLabel("Who").locator("option:checked").innerText();
    campaign.orgs.tab.select("A4");
    await page.getByLabel("Who").selectOption({ label: ASH.Name });
    await pass(20);
    expect([line.sent.length > 2, await who()]).toEqual([true, ASH.Name]);

    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    campaign.orgs.tab.select("A2");
    await pass(40);
    await expect.poll(who).toBe(HAND.Name);
  });

  it("follows the selected row and other people's rolls, and asks ever less often while nothing happens", async () => {
    const campaign = minions(HAND, ASH);
    const { line, pass, text } = await openSidebar(campaign);
    campaign.orgs.roll(3, { Action: "Lay Low" }, { user: PLAYER });
    campaign.orgs.tab.select("A3");
    await pass(12);
    await expect.poll(text).toContain("Last: Lay Low");
    await pass(300);
    expect(line.sent.length).toBeGreaterThan(4);
    expect(line.sent.length).toBeLessThan(20);
  });
});

it("an edit of any tab arrives within a minute, however long the sidebar has been left", async () => {
  const campaign = withRivals(HAND);
  campaign.sheet.click("Edit the game");
  const { pass, text } = await openSidebar(campaign);
  const chance = async () => /Assassination\s+(\d+)%/.exec(await text())?.[1];
  await pass(130);
  const seen = [await chance()];
  for (const _ of [1, 2]) {
    campaign.table("Bonuses").add({ Who: HAND.Name, "Applies to": "Might", Bonus: 1 });
    await pass(55);
    seen.push(await chance());
  }
  expect(seen).toEqual(["60", "65", "70"]);
});

it("says so while the sheet cannot be read, instead of going stale in silence", async () => {
  const { line, pass, text } = await openSidebar(minions(HAND));
  line.through = () => Promise.reject(new Error("NetworkError"));
  await pass(55);
  expect(await text()).toContain("may be out of date");
  line.through = async (reach) => reach();
  await pass(35);
  expect(await text()).not.toContain("may be out of date");
});

describe("a Log of more entries than the sidebar opens with", () => {
  /** Week 1 has this many rolls, and week 2 has one. */
  function longCampaign(count: number) {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(2, { Action: "Trap Building", Amount: 100, Die: 15 });
    lengthenLog(campaign, count);
    campaign.confirm("End the week");
    campaign.orgs.roll(2, { Action: "Trap Building", Amount: 50, Die: 15 });
    return campaign;
  }

  it("is all in the recap and the chart", async () => {
    const { page, line, show, unfold, text } = await openSidebar(longCampaign(1_100));
    expect(line.sent).toEqual(["open"]);
    await show("History");
    await unfold("Recap");
    await page.getByLabel("Turn").selectOption("Every turn");
    const parts = await page
      .locator("textarea")
      .evaluateAll((boxes) => boxes.map((box) => (box as HTMLTextAreaElement).value));
    expect(parts.join()).toMatch(
      /Week 1\n.*That happens 1100 times\. \*Treasury -110,000\.\*\s+## Week 2\n.*Trap Building/,
    );
    expect(await page.locator("polyline").getAttribute("points")).toMatch(/^(\S+ ){1101,}\S+$/);
    expect([line.sent, await text()]).toEqual([["open", "earlier"], expect.not.stringContaining("Reading")]);
  });

  it("shows no partial chart when the rest cannot be fetched, and fetches it on request", async () => {
    const { page, line, show, button, text } = await openSidebar(longCampaign(1_100));
    line.through = () => Promise.reject(new Error("NetworkError"));
    await show("History");
    await expect.poll(text).toMatch(/Reading the earlier entries[\s\S]*did not get through/);
    expect(await page.getByRole("img").count()).toBe(0);
    line.through = async (reach) => reach();
    await button("Try again").click();
    expect(await page.getByRole("img").getAttribute("aria-label")).toBe("Treasury went from 1000 to 850.");
  });

  it("gives the last roll of a row that has long been idle", async () => {
    const campaign = minions(HAND, ASH);
    campaign.orgs.roll(2, { Action: "Lay Low" });
    const others = Array.from({ length: 1_001 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Guard Duty" }));
    campaign.orgs.add(...others);
    campaign.confirm("End the week");
    const { text } = await openSidebar(campaign);
    await expect.poll(text).toContain("Last: Lay Low");
  });
});

describe("History", () => {
  it("lists entries, charts a value and gives the recap, with names as text", async () => {
    const name = `<b>x</b> ${"Wwwwwwwwww".repeat(12)}`;
    const campaign = minions({ ...HAND, Name: name });
    for (const Amount of [100, 50])
      campaign.orgs.roll(2, { Action: "Trap Building", Detail: "<img src=x>", Amount, Die: 15 });
    const { page, show, unfold, expectSound } = await openSidebar(campaign);
    await expectSound();
    await show("History");
    await unfold("Recap");
    await page.getByLabel("Show everyone's").check();
    expect(await page.getByRole("img").getAttribute("aria-label")).toBe("Treasury went from 1000 to 850.");
    expect(await page.locator(".entries > li").allInnerTexts()).toEqual([
      expect.stringContaining("900 → 850"),
      expect.stringContaining(name),
    ]);
    expect(await page.locator("textarea").inputValue()).toContain("\\<b\\>x");
    expect(await page.locator("b, img").count()).toBe(0);
    await expectSound();
  });
});

describe("GM", () => {
  it("is not offered to a player", async () => {
    const { page } = await openSidebar(minions(HAND), { user: PLAYER });
    expect(await page.getByRole("tab").allInnerTexts()).toEqual(["Act", "History"]);
  });

  it("links to each faulty cell, previews and ends a turn, undoes it, adjusts and audits", async () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty" }, { ...ASH, Recon: "high", Action: "Lay Low" });
    const { page, button, show, unfold, text, expectSound } = await openSidebar(campaign);
    await show("GM");
    await button("Organizations!M3").click();
    await expect.poll(() => campaign.sheet.selections.get("GM")).toMatchObject({ row: 3, column: 13 });
    await button("End the week…").click();
    await expect.poll(text).toMatch(/Sons of Ash cannot roll[\s\S]*The Black Hand Guard Duty \(waiting order\)/);
    await expectSound();
    await button("End week 1").click();
    await expect.poll(text).toContain("Week 1 is over");
    await unfold("Undo");
    await button("Undo entry 2").click();
    await expect.poll(() => campaign.settings.get("Week", "Value")).toBe(1);
    await page.getByRole("region", { name: "Week 1" }).waitFor();
    expect(await button("End week 1").count()).toBe(0);

    await unfold("Adjust a value");
    await page.getByLabel(/^Value/).selectOption("Treasury");
    await page.getByLabel("Change").fill("-50");
    await page.getByLabel("Reason").fill("unknown hands");
    await button("Adjust and log").click();
    await expect.poll(text).toContain("Treasury -50");
    campaign.orgs.fill(2, { Treasury: 1 });
    await unfold("Audit");
    await button("Audit the log").click();
    await expect.poll(text).toContain("Organizations!O2 now holds 1");
    await expectSound();
  });

  it("opens on this turn at a glance", async () => {
    const { page, show, expectSound } = await openSidebar(afterSetUp("Load the example campaign"));
    await show("GM");
    expect(await page.getByRole("region", { name: "Week 3" }).innerText()).toMatch(
      /The Black Hand and Guilde des Éperviers[\s\S]*The Rat Kings Steal on [\s\S]*The new gaol\s+3 of 4/,
    );
    expect(await page.getByRole("img").getAttribute("aria-label")).toContain(
      "The Rat Kings is against The Copper Watch.",
    );
    await expectSound();
  });

  it("founds a typical Power organization with its leader", async () => {
    const campaign = both();
    const { page, button, show, unfold, expectSound } = await openSidebar(campaign);
    await show("GM");
    await unfold("New organization or member");
    await page.getByLabel("Add", { exact: true }).selectOption("Organization (Power)");
    await page.getByLabel("Typical kind").selectOption("Ninja clan");
    await page.getByLabel("Name").fill("Night Herons");
    await page.getByLabel("A character leads it").check();
    const leader = page.getByRole("group", { name: "Its leader" });
    for (const [label, value] of [
      ["Name", "Heron"],
      ["Skill rating", "11"],
      ["Attribute rating", "7"],
    ])
      await leader.getByLabel(label).fill(value);
    await leader.getByLabel("Career").selectOption("Young");
    await expectSound();
    await button("Add organization").click();
    await expect
      .poll(() => campaign.members.records[3])
      .toMatchObject({ Skill: "Melee", Attribute: "Reflexes", Role: "Leader", Power: 7 });
    expect(campaign.powerOrgs.records[2]).toMatchObject({
      Name: "Night Herons",
      Description: "Ninja clan",
      "Final Power": 7,
    });
  });
});

it("offers set-up in an empty file, and has every view for an empty campaign", async () => {
  const empty = await openSidebar(new Campaign(new TestSheet()));
  await empty.expectSound();
  await empty.button("Set up Minions rules").click();
  await expect.poll(empty.text).toContain("Roll Criminal Enterprise");

  const { show, text, expectSound } = await openSidebar(minions());
  for (const [view, told] of [
    ["Act", "Nobody to act yet"],
    ["History", "Nothing has been rolled yet"],
    ["GM", "Faulty cells (0)"],
  ]) {
    await show(view);
    expect(await text()).toContain(told);
    await expectSound();
  }
});

it("serves 500 organizations with no call for choosing among them", async () => {
  const { page, line, button, show, text } = await openSidebar(crowd(500));
  await page.getByLabel("Who").selectOption({ label: "Gang 499" });
  await button("Roll Criminal Enterprise (violent) · 60%").waitFor();
  await show("GM");
  await expect.poll(text).toContain("and 495 more");
  expect(line.sent).toEqual(["open"]);
});

it("the dialog for a GM's own tab lets a heading be taken for an organization after all", async () => {
  const campaign = minions();
  openTracker(campaign, [["Guild", "Might"], ["<b>Wolves</b>", 1], ["Newcomers"]]);
  campaign.sheet.click("Use this tab as organizations");
  const { page, button, text, expectSound } = await openSidebar(campaign, {
    html: campaign.sheet.dialogs[0].html,
    width: 560,
  });
  expect(await text()).toContain("finds 1 organization");
  await page.getByLabel("Newcomers").uncheck();
  await expectSound();
  await button("Use this tab").click();
  await expect.poll(text).toContain("now holds your 2 organizations");
});
