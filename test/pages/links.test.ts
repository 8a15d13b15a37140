import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BUILT_SCRIPT } from "../../local/paths.ts";
import { webAppAddress } from "../../src/commands/pages/address.ts";
import { attempt } from "../../src/common/refusal.ts";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { BAD_REQUEST, DEAD_LINK, OLD_DEPLOYMENT, TOO_FAST } from "../../src/knowledge/page/sentences.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import { CALLS_IN_A_MINUTE } from "../../src/store/links.ts";
import { tempFile } from "../support/browser-table.ts";
import { type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { killedAt, realCalls } from "../support/games.ts";
import { ADDRESS, linkFor, testVisitor, Visitor } from "../support/pages.ts";
import { asInSidebar } from "../support/tracker.ts";
import { MOTHS, OAK, OWLS, RATS, table } from "./table.ts";

const dialog = (campaign: Campaign) => campaign.ask({ type: "pages" }).pages;
const rowOf = (campaign: Campaign, name: string) => dialog(campaign).rows.find((each) => each.name === name).row;

describe("the web app's address", () => {
  it.each([
    [` ${ADDRESS}?key=old#top `, ADDRESS],
    ["https://script.google.com/macros/u/1/s/AKfy-test_1/exec", ADDRESS],
    [
      "https://script.google.com/a/macros/school.example/s/AK1/exec",
      "https://script.google.com/a/macros/school.example/s/AK1/exec",
    ],
  ])("%j is taken as %j", (typed, address) => expect(webAppAddress(typed)).toBe(address));

  it.each([
    [ADDRESS.replace("exec", "dev"), "a test deployment"],
    ["https://script.google.com/u/0/home/projects/1abc/edit", "the editor"],
    ["https://docs.google.com/spreadsheets/d/1abc/edit", "the editor"],
    ["AKfy-test_1", "not a web app's"],
    ["https://script.google.com.example.invalid/macros/s/AK1/exec", "not a web app's"],
    ["javascript:alert(1)//macros/s/AK1/exec", "not a web app's"],
  ])("%j is refused with the cure", (typed, what) => {
    expect(attempt(() => webAppAddress(typed))).toMatchObject({
      message: expect.stringMatching(`${what}.*ends in /exec`),
    });
  });
});

describe("the test link", () => {
  it("has to be loaded, and then called, before any link is made", () => {
    const campaign = minions(HAND);
    const tester = testVisitor(campaign);
    const steps = [() => tester.ask({ type: "test" }), () => tester.load(), () => tester.ask({ type: "test" })];
    const states = steps.map((step) => {
      step();
      const { refusal, pages } = campaign.ask({ type: "makeLink", row: rowOf(campaign, HAND.Name) });
      return [dialog(campaign).test, refusal ?? pages.rows[0].link];
    });
    const refused = expect.stringContaining("Open the test link first");
    expect(states).toEqual([
      ["untried", refused],
      ["opened", refused],
      ["passed", expect.stringMatching(/\/exec\?key=[\da-f]{32}$/)],
    ]);
    expect(tester.received.join()).not.toContain(HAND.Name);
  });

  it("says so if Google does not let the page reach the file", () => {
    const campaign = minions(HAND);
    campaign.sheet.book.setFacts({ readings: { noFileInWebApp: true } });
    expect(testVisitor(campaign).load().reply.refusal).toContain("Google did not let this page reach your file");
    expect(dialog(campaign).test).toBe("failed");
  });

  it("is needed again for a new address, and the links keep their keys", () => {
    const { campaign, player } = table();
    const address = ADDRESS.replace("test_1", "other");
    const { pages } = campaign.ask({ type: "pagesAddress", address });
    expect([pages.test, pages.rows[0].link]).toEqual(["untried", `${address}?key=${player.key}`]);
  });
});

describe("Make link", () => {
  it("sets a blank Visibility to Name only and says so, and leaves any other", () => {
    const { campaign, orgs } = table();
    orgs.add({ Name: "Wasps", Level: 1 });
    const messages = ["Wasps", MOTHS].map(
      (name) => campaign.ask({ type: "makeLink", row: rowOf(campaign, name) }).message,
    );
    expect(messages).toEqual([expect.stringContaining("Wasps was blank, and is now Name only"), ""]);
    expect(["Wasps", MOTHS].map((name) => orgs.get(name, "Visibility"))).toEqual(["Name only", "Secret"]);
  });

  it("makes any other blank Secret, in the recap too, until the last link is revoked", () => {
    const campaign = minions(HAND, { Name: "Wasps", Level: 1 });
    campaign.orgs.roll("Wasps", { Action: "Guard Duty", Detail: "the docks" });
    const recap = () => {
      const { draft, entries } = asInSidebar(campaign);
      return recapOf(knowledgeOf(draft, entries).known).join();
    };
    const player = linkFor(campaign, HAND.Name);
    campaign.orgs.roll("Wasps", { Action: "Guard Duty", Detail: "the mint" });
    expect(recap() + JSON.stringify(player.page)).not.toContain("Wasps");
    expect(dialog(campaign).hidden).toEqual(["Wasps, whose Visibility is blank"]);
    campaign.ask({ type: "revokeLink", row: rowOf(campaign, HAND.Name) });
    expect([/docks/.test(recap()), /mint/.test(recap())]).toEqual([true, false]);
  });

  it("keeps a blank Secret even if the file's marker has been deleted", () => {
    const { campaign, orgs, player } = table();
    orgs.add({ Name: "Wasps", Level: 1 });
    const { book } = campaign.sheet;
    const names = book.facts().names.filter(({ name }) => !name.includes("has_links"));
    expect(names.length).toBeLessThan(book.facts().names.length);
    book.setFacts({ names });
    expect(JSON.stringify(player.page)).toMatch(/^(?!.*Wasps).*Oak/);
  });

  it("is for the GM alone, and only its dialog is sent a key", () => {
    const { campaign, player } = table();
    expect(campaign.ask({ type: "pages" }, { user: PLAYER })).toEqual({
      refusal: expect.stringContaining("Only the GM"),
    });
    player.order({ action: "Lay Low" });
    const cells = campaign.sheet.tabNames.map((name) => campaign.sheet.tab(name).values());
    expect(JSON.stringify([cells, campaign.sheet.book.facts().names, campaign.ask({ type: "open" })])).not.toContain(
      player.key,
    );
  });

  it("leaves a file that works, wherever it is killed", () => {
    const ready = minions(HAND, { Name: "Wasps", Level: 1 });
    const tester = testVisitor(ready);
    tester.load();
    tester.ask({ type: "test" });
    const command = { type: "makeLink", row: rowOf(ready, HAND.Name) };
    for (const { index } of realCalls(ready.clone().send(command))) {
      const campaign = ready.clone();
      campaign.send(command, killedAt(index));
      const player = linkFor(campaign, HAND.Name);
      expect([player.order({ action: "Lay Low" }).message, player.page.others], `call ${index}`).toEqual([
        "The order is given.",
        [],
      ]);
      expect(campaign.settings.records.filter(({ Setting }) => Setting === "Players roll")).toHaveLength(1);
    }
  });
});

describe("a link", () => {
  const DEAD = { refusal: DEAD_LINK, next: "close" };

  it("follows its row through a rename and a sort, and is not a copy's", () => {
    const { orgs, player } = table();
    orgs.type(OWLS, "Name", "Zebras");
    orgs.tab.paste([6, 1], [orgs.tab.values()[1].with(0, "Aardvarks")]);
    orgs.tab.sort(1);
    expect(player.order({ action: "Lay Low" }).page.player).toBe("Zebras");
    expect(["Zebras", "Aardvarks"].map((name) => orgs.get(name, "Action"))).toEqual(["Lay Low", ""]);
  });

  it("dies with its row, and a new row of that name does not inherit it", () => {
    const { campaign, orgs, player } = table();
    const order = player.orderCommand({ action: "Lay Low" });
    orgs.tab.deleteRows(orgs.row(OWLS));
    orgs.add({ Name: OWLS, Level: 1 });
    expect([player.ask({ type: "open" }), player.ask(order)]).toEqual([DEAD, DEAD]);
    expect(dialog(campaign).rows.filter(({ link }) => link)).toEqual([]);
  });

  it.each([
    ["cleared", (cells: unknown[]) => [cells.map(() => ""), cells.with(0, "Wasp Nest")]],
    ["pasted over", (cells: unknown[]) => [cells.with(0, "Wasp Nest")]],
  ])("does not open the next organization in a row that was %s", (_, pastes) => {
    const { campaign, orgs, player } = table();
    const [other, row] = [linkFor(campaign, OAK), orgs.row(OWLS)];
    const cells = orgs.tab.values()[row - 1].slice(0, 12);
    orgs.tab.paste([row, 1], [cells]);
    expect(player.page.player).toBe(OWLS);
    for (const each of pastes(cells)) orgs.tab.paste([row, 1], [each]);
    expect([player.ask({ type: "open" }), other.page.player]).toEqual([DEAD, OAK]);
    expect(campaign.sheet.toasts.map(({ message }) => message).join()).toContain(
      "The link of Owls will not work until its row has that name again.",
    );
  });

  it.each(["now", "drop"] as const)(
    "works again when a cleared name is back (event: %s), and then follows renames",
    (event) => {
      const { orgs, player } = table();
      const place = orgs.place(OWLS, "Name");
      orgs.tab.edit(place, "");
      orgs.tab.edit(place, OWLS, { event });
      expect(player.page.player).toBe(OWLS);
      orgs.tab.edit(place, "Ravens");
      expect(player.page.player).toBe("Ravens");
    },
  );

  it("is not listed under another row when only the names have been sorted", () => {
    const { campaign, orgs } = table();
    orgs.tab.paste("A2", [[OAK], [OWLS]], { event: "drop" });
    const { rows, warnings } = dialog(campaign);
    expect([rows.map(({ name }) => name), warnings]).toEqual([
      [RATS, MOTHS],
      [expect.stringMatching(/^No page can open/)],
    ]);
  });

  it("is made with a warning if the row has a plan", () => {
    const { campaign, orgs } = table();
    orgs.fill(OAK, { Plan: "Fortify" });
    expect(campaign.ask({ type: "makeLink", row: rowOf(campaign, OAK) }).message).toMatch(
      /^With no order, Oak will act/,
    );
  });

  it("gives the same page whether it is wrong, revoked or missing, with no call on the file", () => {
    const { campaign, player } = table();
    linkFor(campaign, OAK);
    campaign.ask({ type: "revokeLink", row: rowOf(campaign, OWLS) });
    const runs = [{ key: player.key }, { key: "0".repeat(32) }, {}].map((parameter) => campaign.sheet.visit(parameter));
    expect(runs.map(({ value }) => value)).toEqual(runs.map(() => runs[0].value));
    expect(JSON.stringify(runs[0].value)).toContain(DEAD_LINK);
    expect(runs.flatMap(({ calls }) => calls).filter(({ name }) => !/^(Properties|Html)/.test(name))).toEqual([]);
    expect(linkFor(campaign, OWLS).key).not.toBe(player.key);
  });

  it("has a rate of its own, past which the file is not read", () => {
    const { campaign, player } = table();
    const other = linkFor(campaign, OAK);
    campaign.sheet.now += 120_000 - (campaign.sheet.now % 60_000);
    const call = ({ key }: Visitor) => campaign.sheet.callAsVisitor("pageRequest", [{ key, command: {} }]).value;
    const replies = Array.from({ length: CALLS_IN_A_MINUTE }, () => call(player));
    expect(replies.at(-1)).toEqual({ refusal: BAD_REQUEST });
    expect(player.load()).toMatchObject({ reply: { refusal: TOO_FAST }, roundTrips: 0 });
    expect(other.page.player).toBe(OAK);
    campaign.sheet.now += 60_000;
    expect(player.page.player).toBe(OWLS);
  });

  it.each([
    ["a long Detail", { detail: "x".repeat(501) }],
    ["a DC", { DC: 1 }],
    ["a negative amount", { amount: -5 }],
  ])("refuses %s without reading the file", (_, more) => {
    const { player } = table();
    const run = player.run(player.command("order", { order: { action: "Trap Building", ...more } }));
    expect(run).toMatchObject({ value: { refusal: BAD_REQUEST }, roundTrips: 0 });
  });

  it("does not travel with a copy of the file", () => {
    const { campaign, player } = table();
    const copy = campaign.clone();
    copy.sheet.book.setFacts({ scriptProperties: {} });
    expect(new Visitor(copy, player.key).ask({ type: "open" })).toEqual(DEAD);
    expect(dialog(copy)).not.toHaveProperty("address");
  });
});

it("an old deployment writes nothing, and the GM is told how to update it", () => {
  const { campaign, player } = table();
  const order = player.orderCommand({ action: "Lay Low" });
  const script = tempFile("Code.js");
  writeFileSync(script, readFileSync(BUILT_SCRIPT, "utf8").replace(/(?<=function build_\(\) \{\s+return ")/, "new "));
  const pasted = campaign.clone({ script });
  const [visitor, old] = [player.in(pasted), { deployed: BUILT_SCRIPT }];
  pasted.sheet.open();
  const clicks = expect.stringContaining("Deploy > Manage deployments > Edit > New version > Deploy");
  expect([pasted.toast, dialog(pasted).warnings, pasted.ask({ type: "open" }).players.warnings]).toEqual([
    clicks,
    [clicks],
    [clicks],
  ]);

  const before = pasted.sheet.toJson();
  expect([visitor.ask(order, old), visitor.load(old).reply]).toEqual([
    { refusal: OLD_DEPLOYMENT },
    { refusal: OLD_DEPLOYMENT },
  ]);
  expect(pasted.sheet.toJson() === before).toBe(true);

  expect(visitor.ask(order).message).toBe("The order is given.");
  expect(dialog(pasted).warnings).toEqual([]);
});
