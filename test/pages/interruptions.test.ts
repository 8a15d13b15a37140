import { describe, expect, it } from "vitest";
import { BUSY, INTERRUPTED } from "../../src/knowledge/page/sentences.ts";
import { auditOf, killedAt, realCalls, withRivals } from "../support/games.ts";
import { linkFor, rollAtOnce } from "../support/pages.ts";
import { crowd, lengthenLog } from "../support/workloads.ts";
import { OAK, OWLS, table } from "./table.ts";

const OLD = { action: "Raid", target: OAK };
const NEW = { action: "Assassination", tier: 3, detail: "the mayor" };

describe.each(["waiting", "at once"])("an order, %s,", (mode) => {
  function ready() {
    const world = table();
    world.player.order(OLD);
    if (mode === "at once") rollAtOnce(world.campaign);
    const command = world.player.orderCommand(NEW);
    return { ...world, command, calls: realCalls(world.player.in(world.campaign.clone()).run(command)) };
  }
  const rollsIn = ({ entries }) =>
    entries
      .filter(({ kind }) => kind === "roll")
      .map(({ action, target, terms }) => [action, target?.name, terms.tier, terms.detail]);
  const [AS_OLD, AS_NEW] = [
    ["Raid", OAK, 2, ""],
    ["Assassination", undefined, 3, "the mayor"],
  ];

  it("that is killed at any call and sent again is rolled once", () => {
    const { campaign: before, player, command, calls } = ready();
    for (const { index } of calls) {
      const campaign = before.clone();
      player.in(campaign).run(command, killedAt(index));
      expect(player.in(campaign).ask(command).refusal, `call ${index}`).toBeUndefined();
      campaign.confirm("End the week");
      expect([rollsIn(campaign), auditOf(campaign)], `call ${index}`).toEqual([[AS_NEW], []]);
    }
  });

  it("that is killed at any call and not sent again is rolled whole, or else the old one is", () => {
    const { campaign: before, player, command, calls } = ready();
    const outcomes = calls.map(({ index }) => {
      const campaign = before.clone();
      player.in(campaign).run(command, killedAt(index));
      campaign.confirm("End the week");
      const voided = campaign.entries.flatMap(({ voids }) => (voids ? [voids] : []));
      return JSON.stringify(
        rollsIn({
          entries: campaign.entries.filter(({ number }) => !voided.some(([a, b]) => number >= a && number <= b)),
        }),
      );
    });
    expect(new Set(outcomes)).toEqual(new Set([[AS_OLD], [AS_NEW]].map((rolls) => JSON.stringify(rolls))));
  });

  it("gets one sentence for an error at any call, and none of the error's words", () => {
    const { campaign, player, command, calls } = ready();
    const refusals = calls.map(({ index }) => {
      const before = (call) => {
        if (call.index === index) throw new Error("Moth Cult is in Organizations!A5");
      };
      const reply = player.in(campaign.clone()).ask(command, { before });
      expect(JSON.stringify(reply)).not.toContain("Moth");
      return reply.refusal;
    });
    expect(new Set(refusals)).toEqual(new Set([INTERRUPTED, undefined]));
  });
});

it("a page that opens after an interrupted roll finishes it", () => {
  const { campaign, orgs, player } = table();
  orgs.fill(OWLS, { Action: "Criminal Enterprise (violent)", Die: 19 });
  const appended = orgs.tab.host.clone().tab("Organizations").edit(orgs.place(OWLS, "Roll"), true).calls;
  const headWritten = appended.findIndex(
    ({ name }, n) => name === "Range.setValues" && appended.slice(0, n).some((call) => call.name === "Sheet.appendRow"),
  );
  orgs.type(OWLS, "Roll", true, killedAt(headWritten + 1));
  expect(orgs.get(OWLS, "Treasury")).toBe(100);
  const treasury = Object.fromEntries(player.page.own[0].numbers).Treasury;
  expect([Number(treasury), campaign.entries.length]).toEqual([orgs.get(OWLS, "Treasury"), 1]);
  expect(Number(treasury)).toBeGreaterThan(100);
});

it("ten players who order while the GM sorts and ends the turn lose and double nothing", () => {
  const names = Array.from({ length: 10 }, (_, n) => `Gang ${n}`);
  const ready = withRivals(...names.map((Name, n) => ({ Name, Level: 1, Treasury: (n * 7) % 10 })));
  const players = names.map((name) => linkFor(ready, name));
  const commands = players.map((player, n) => player.orderCommand({ action: "Guard Duty", detail: `gate ${n}` }));
  const moments = realCalls(players[0].in(ready.clone()).run(commands[0])).filter(({ roundTrip }) => roundTrip);

  for (const [round, { index }] of moments.entries()) {
    const campaign = ready.clone();
    const replies = new Map<number, { message?: string; refusal?: string }>();
    const send = (n: number, before?) => replies.set(n, players[n].in(campaign).ask(commands[n], { before }));
    // Each of the first five is in mid-order when the GM sorts and one of the other five orders.
    for (const n of [0, 1, 2, 3, 4]) {
      if (n === round % 5) campaign.confirm("End the week");
      send(n, (call) => {
        if (call.index !== index) return;
        campaign.orgs.tab.sort(n % 2 ? 1 : campaign.orgs.column("Treasury"));
        send(n + 5);
      });
    }
    for (const n of names.keys()) if (!replies.has(n) || replies.get(n).refusal === BUSY) send(n);
    campaign.confirm("End the week");

    const given = names.filter((_, n) => replies.get(n).message).map((name) => `${name} gate ${name.slice(-1)}`);
    const rolled = campaign.entries
      .filter(({ kind }) => kind === "roll")
      .map(({ who, story }) => `${who[0].name} ${/gate \d/.exec(story)}`);
    expect(rolled.toSorted(), `call ${index}`).toEqual(given);
    expect([...replies.values()].filter(({ message, refusal }) => !message && !refusal.includes("is over"))).toEqual(
      [],
    );
    expect(campaign.orgs.records.filter(({ Action, Detail }) => Action || Detail)).toEqual([]);
  }
});

describe("round trips", () => {
  it.each([
    ["Minions", [], 7, 14],
    ["Minions with rivals", ["Add rivals and clocks"], 10, 17],
  ])("of a page in %s are the same at 1 entry and at 2,000", (_, items, open, order) => {
    const trips = [1, 2_000].map((count) => {
      const campaign = crowd(3);
      for (const item of items) campaign.sheet.click(item);
      campaign.orgs.roll(2);
      if (count > 1) lengthenLog(campaign, count);
      const player = linkFor(campaign, "Gang 1");
      return [player.load().roundTrips, player.run(player.orderCommand(NEW)).roundTrips];
    });
    expect(trips).toEqual([
      [open, order],
      [open, order],
    ]);
  });
});
