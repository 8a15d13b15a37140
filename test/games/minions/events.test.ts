import { describe, expect, it } from "vitest";
import { EXAMPLE_EVENTS } from "../../../src/games/minions/events.ts";
import { minions } from "../../../src/games/minions/game.ts";
import { hand, refusal } from "../../support/table.ts";

const CALM = { From: 1, To: 4, Event: "Calm", Success: '"Calm"' };
const RAID = { From: 5, To: 6, Event: "Raid", Score: "Might", Tier: 3, Success: "Treasury +Tier", Failure: "Recon -1" };
const due = (events, cells = {}, more = {}) => hand(cells, { events, settings: { "Event every": 1 }, ...more });

describe("events", () => {
  it("are off until Event every is set, and the example table is sound", () => {
    const table = hand({}, { events: [...EXAMPLE_EVENTS] });
    expect([table.endTurn(), table.entries, table.faults()]).toMatchObject([[], [{ kind: "turn" }], []]);
  });

  it("fall every so many weeks", () => {
    const table = due([CALM], {}, { settings: { "Event every": 2 } });
    expect(["", "d4:1", "", "d4:4"].map((dice) => table.endTurn(dice).length)).toEqual([0, 1, 0, 1]);
  });

  it("are picked by a die as large as the table, in any row order, for each organization that has not ended", () => {
    const table = due([RAID, CALM], {}, { others: [{ Name: "Gone", Loyalty: -5 }, { Name: "Ash" }] });
    expect(table.endTurn("d6:4 d6:5 d20:15")).toEqual(["Hand: Event: Calm", "Ash: Event: Raid"]);
    expect(table.get("Recon", "Ash")).toBe(-1);
  });

  it("come after the orders, use no action, and take bonuses", () => {
    const more = {
      bonuses: [{ "Applies to": "Might", Bonus: 1 }],
      settings: { "Event every": 1, "Actions per week": 1 },
    };
    const table = due([CALM, RAID], { Action: "Recover" }, more);
    expect(table.endTurn("d6:6 d20:15")).toEqual(["Hand: Recover", "Hand: Event: Raid"]);
    expect([table.get("Treasury"), table.get("Acted")]).toEqual([3, "1 in week 1"]);
  });

  it("roll a barred score all the same", () => {
    expect(due([CALM, RAID], { Might: -5 }).endTurn("d6:6 d20:2")).toEqual(["Hand: Event: Raid"]);
  });

  it.each([
    [[{ ...CALM, From: 6, To: 20 }], "Events!A2 starts at 6, so no event covers 1 to 5"],
    [[CALM, { ...RAID, From: 6 }], "Events!A3 starts at 6, so no event covers 5:"],
    [[CALM, { ...RAID, From: 4 }], "Events!A3 starts at 4, which Events!B2 also covers"],
    [[CALM, { ...RAID, To: 4 }], "Events!B3 holds 4"],
    [[CALM, { ...RAID, Tier: 6 }], "Events!E3 holds 6"],
    [[CALM, { ...RAID, Failure: "Rekon -1" }], 'Events!G3 names "Rekon"'],
    [[CALM, { ...RAID, Failure: "Treasury -Amount" }], "Events!C3 is an event that uses Amount"],
    [[], "The Events tab is empty"],
  ])("with a faulty table stop the week before any die: %#", (events, message) => {
    const table = due(events, { Action: "Assassination" });
    expect(refusal(() => table.endTurn())).toContain(message);
    expect(table.faults().join()).toContain(message);
  });

  it.each([
    [{ Treasury: "a fortune" }, {}, [], "Organizations!Q2"],
    [{ Loyalty: "high" }, {}, [], "Organizations!N2"],
    [{}, { Failure: "Treasury +100/Peasants" }, [], "Events!G3 could divide by 0"],
    [{ Peasants: 1001 }, { Failure: "Treasury +Peasants d6" }, [], "Events!G3 could throw more than 1,000 dice"],
    [{}, {}, [{ "Applies to": "Might", Bonus: "lots" }], "Bonuses!C2"],
  ])("refuse before the event's own die, whichever would come up: %#", (cells, raid, bonuses, message) => {
    expect(due([CALM, { ...RAID, ...raid }], cells, { bonuses }).endTurn()).toEqual([expect.stringContaining(message)]);
  });

  it("times organizations may come to 100,000", () => {
    const events = Array.from({ length: 500 }, (_, n) => ({ From: n + 1, Event: `E${n}` }));
    const firstStep = (count) => {
      const others = Array.from({ length: count - 1 }, (_, n) => ({ Name: `O${n}` }));
      const [step] = minions.play.endOfTurn(due(events, {}, { others }).draft);
      return step;
    };
    expect(firstStep(200).kind).toBe("event");
    expect(refusal(() => firstStep(201))).toContain("Events!C499 is past the limit of 497 events");
  });
});
