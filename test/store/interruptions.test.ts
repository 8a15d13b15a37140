import { describe, expect, it } from "vitest";
import { remember } from "../../src/common/lists.ts";
import { ASH, both, type Campaign, HAND, PLAYER } from "../support/campaign.ts";
import { realCalls, setTemplates, withRivals } from "../support/games.ts";
import { expectLogAndCellsToAgree, landedEntries, valuesOf } from "../support/ledger.ts";
import { DONE, rolled } from "../support/result.ts";
import type { Run, RunOptions } from "../support/sheet.ts";

interface Case {
  start?(): Campaign;
  prepare(campaign: Campaign): void;
  command(campaign: Campaign, options?: RunOptions): Run | undefined;
  /** Its tick stays until it has been done, so the next wake-up must do it. */
  alwaysLands?: true;
}

// Typed dice and fixed effects make each command's result the same however often it starts.
const BLUNDER = { Action: "Assassination", Die: 1 };
const tick = (table: string, who: string, column: string) => (campaign: Campaign, options?: RunOptions) =>
  campaign.table(table).type(who, column, true, { user: PLAYER, ...options });
const undo = (campaign: Campaign, options?: RunOptions) => campaign.confirm("Undo last roll", options);

function orderTheWeek({ orgs }: Campaign) {
  orgs.fill(2, { Action: "Trap Building", Amount: 50, Die: 20, Repeat: true, Treasury: "=900+100*1" });
  orgs.fill(3, BLUNDER);
}

/** A theft that sets off a chain of two triggers, and a plan that helps to fill a clock. */
function feud() {
  const campaign = withRivals({ ...HAND, Action: "Rob", Target: ASH.Name }, { ...ASH, Plan: "Dig on Tunnel" });
  campaign
    .table("Actions")
    .add(
      { Action: "Rob", Success: "Take 99 Treasury from Target; Add Name to Target's Enemies" },
      { Action: "Dig", Success: "Target's Progress +2" },
    );
  campaign
    .table("Triggers")
    .add(
      { Trigger: "Broke", When: "Treasury at most 0", Do: "Loyalty -1" },
      { Trigger: "Mutiny", When: "Loyalty at most -2", Do: 'Get "Shaken" for 0 weeks' },
    );
  campaign.table("Clocks").add({ Clock: "Tunnel", Owner: ASH.Name, Size: 3, "Each turn": 1, "When full": "Might +1" });
  campaign.orgs.type(2, "Might", HAND.Might);
  return campaign;
}

/** An action that makes a row and a clock or else captures a row, and a levy that makes a row as each week starts. */
function muster() {
  const campaign = withRivals({ ...HAND, Action: "Muster", Target: ASH.Name }, { ...ASH, Action: "Lay Low" });
  campaign.table("Actions").add({
    ...{ Action: "Muster", Score: "Might", Failure: `Create "Guards"; Set New's Plan to "Fortify"; Create "Wall"` },
    Success: "Each asset's Might +1; Set Target's Owner to Name",
  });
  campaign
    .table("Triggers")
    .add({ Trigger: "Levy", Who: HAND.Name, When: "Start of every week", Do: 'Create "Guards"' });
  campaign.sheet.click("Set up Minions rules");
  setTemplates(campaign, { Template: "Guards", Level: 1, Might: 2 }, { Template: "Wall", Size: 4 });
  campaign.orgs.type(2, "Die", 2);
  return campaign;
}
const mustered = ({ orgs }: Campaign) => void orgs.roll(2);

const CASES: Record<string, Case> = {
  "a roll that makes a row and a clock": {
    start: muster,
    prepare() {},
    command: tick("Organizations", HAND.Name, "Roll"),
    alwaysLands: true,
  },
  "a sacrifice that takes them away, and captures a row": {
    start: muster,
    prepare(campaign) {
      mustered(campaign);
      campaign.orgs.fill(2, { Die: 19 });
    },
    command: tick("Organizations", HAND.Name, "Sacrifice"),
    alwaysLands: true,
  },
  "the undo of rows that were made": { start: muster, prepare: mustered, command: undo },
  "a week that makes rows, and starts the next with another": {
    start: muster,
    prepare() {},
    command: (campaign, options) => campaign.confirm("End the week", options),
  },
  "a theft and its chain of triggers": {
    start: feud,
    prepare() {},
    command: tick("Organizations", HAND.Name, "Roll"),
    alwaysLands: true,
  },
  "a week of plans, triggers and clocks": {
    start: feud,
    prepare() {},
    command: (campaign, options) => campaign.confirm("End the week", options),
  },
  "a roll": {
    prepare: ({ orgs }) => orgs.fill(2, BLUNDER),
    command: tick("Organizations", "The Black Hand", "Roll"),
    alwaysLands: true,
  },
  "a repeating roll on a GM's formula": {
    prepare: orderTheWeek,
    command: tick("Organizations", "The Black Hand", "Roll"),
    alwaysLands: true,
  },
  "a formula roll": {
    prepare: ({ orgs }) => orgs.fill(2, { Die: 1 }),
    command: ({ sheet }, options) =>
      sheet.tab("Notes").edit("A1", '=ORG_ACTION("The Black Hand", "Assassination")', options),
  },
  "a sidebar roll": {
    prepare: () => {},
    command: (campaign, options) =>
      campaign.send(
        { type: "roll", id: "mine", row: campaign.ref("Organizations", "Sons of Ash"), order: BLUNDER },
        options,
      ),
  },
  "a sacrifice": {
    prepare({ orgs }) {
      orgs.roll(2, BLUNDER);
      orgs.fill(2, { Die: 20 });
    },
    command: tick("Organizations", "The Black Hand", "Sacrifice"),
    alwaysLands: true,
  },
  "an undo": { prepare: ({ orgs }) => void orgs.roll(2, BLUNDER), command: undo },
  "a rift": {
    prepare: ({ members }) => members.fill("Gao", { Action: "Rift", Detail: "White Crane", Amount: 4 }),
    command: tick("Members", "Gao", "Roll"),
    alwaysLands: true,
  },
  "the undo of a rift": {
    prepare: ({ members }) => void members.roll("Gao", { Action: "Rift", Detail: "White Crane", Amount: 4 }),
    command: undo,
  },
  "a week": { prepare: orderTheWeek, command: (campaign, options) => campaign.confirm("End the week", options) },
  "an adventure": {
    prepare({ members, powerOrgs }) {
      powerOrgs.type("Jade Lotus", "Suffered setback", true);
      members.fill("Mei Lin", { Die: -1 });
      members.fill("Gao", { Action: "Advance", Die: -20 });
      members.fill("Wren", { Action: "Help", Die: 2 });
    },
    command: (campaign, options) => campaign.confirm("End the adventure", options),
  },
  "the undo of a week": {
    prepare(campaign) {
      orderTheWeek(campaign);
      campaign.confirm("End the week");
      campaign.sheet.tab("Notes").select("A1");
    },
    command: undo,
  },
};

// A kill that loses the writes held back leaves the same file as one that keeps them, just after the last flush.
const FAULTS: Record<string, RunOptions["before"]> = {
  killed: (_, kill) => kill({ keepWrites: true }),
  "thrown at": () => {
    throw new Error("Service Spreadsheets timed out");
  },
};

function at(index: number, fault: RunOptions["before"]): RunOptions {
  return { before: (call, kill) => (call.index === index ? fault?.(call, kill) : undefined) };
}

/** All that these small campaigns hold is in the first rows of each tab. */
function fingerprint({ sheet }: Campaign) {
  const tabs = sheet.tabNames.map((name) => sheet.tab(name));
  const cells = tabs.map((tab) =>
    sheet.book
      .entered(tab.area("1:12"))
      .flat()
      .map(({ value, formula, note }) => [value, formula, note].join()),
  );
  return JSON.stringify([tabs.map((tab) => tab.info.rows), cells]);
}

const storyOf = (campaign: Campaign) =>
  landedEntries(campaign).map(({ kind, action, outcome }) => [kind, action, outcome]);

describe.each(Object.entries(CASES))("%s", (name, { start: begin = both, prepare, command, alwaysLands }) => {
  const start = begin();
  prepare(start);
  const whole = start.clone();
  const calls = realCalls(command(whole));
  const outcomes = [start, whole].map((campaign) => ({ values: valuesOf(campaign), story: storyOf(campaign) }));

  // Most faults leave a file that another has left already, and what follows depends on the file alone.
  const verdicts = new Map<string, boolean>();
  const expectOnceOrNever = (campaign: Campaign, where: string) =>
    remember(verdicts, fingerprint(campaign), () => recovered(campaign, where));

  function recovered(campaign: Campaign, where: string) {
    campaign.ask({ type: "wake" });
    const landed = storyOf(campaign).length > outcomes[0].story.length;
    expect({ values: valuesOf(campaign), story: storyOf(campaign) }, where).toEqual(
      outcomes[Number(landed || Boolean(alwaysLands))],
    );
    expectLogAndCellsToAgree(campaign);
    if (name === "a formula roll")
      expect(campaign.sheet.tab("Notes").value("A1"), where).toMatch(landed ? rolled("Natural 1") : /^Ready/);
    return landed;
  }

  it.each(Object.keys(FAULTS))("lands once or not at all when %s at any service call", (fault) => {
    // A read changes nothing, so a kill just after one is the same as just before.
    const landings = calls
      .filter((_, n) => fault !== "killed" || calls[n - 1]?.kind !== "read")
      .map((call) => {
        const campaign = start.clone();
        command(campaign, at(call.index, FAULTS[fault]));
        return expectOnceOrNever(campaign, `call ${call.index}, ${call.name}`);
      });
    expect(new Set(landings)).toEqual(new Set(alwaysLands ? [true] : [false, true]));
  });

  it("lands once when the recovery is killed too", () => {
    const writes = calls.filter((call) => call.name === "Range.setValues");
    expect(writes.length).toBeGreaterThan(1);
    const landings = [writes[1], writes[writes.length - 2]].flatMap((write) => {
      const broken = start.clone();
      expect(command(broken, at(write.index, FAULTS.killed))?.stopped).toBe(true);
      const recovery = broken.clone().send({ type: "wake" });
      return recovery.calls
        .filter((call) => call.roundTrip || call.name.includes(".set"))
        .map((call) => {
          const campaign = broken.clone();
          campaign.send({ type: "wake" }, at(call.index, FAULTS.killed));
          return expectOnceOrNever(campaign, `write ${write.index}, then call ${call.index}`);
        });
    });
    // The early kill may leave half a batch, which is void. The late one leaves it whole.
    expect(landings.at(-1)).toBe(true);
  });
});

describe("after an interruption", () => {
  function interrupted() {
    const campaign = both();
    campaign.orgs.fill(2, BLUNDER);
    let writes = 0;
    // The entry and the head are written; the row is not.
    campaign.orgs.type(2, "Roll", true, {
      before: (call, kill) => void (call.name === "Range.setValues" && ++writes === 3 && kill()),
    });
    expect([campaign.entries.length, campaign.orgs.get(2, "Secrecy")]).toEqual([1, 2]);
    return campaign;
  }

  it("a sidebar's retry finds its own entry", () => {
    const campaign = both();
    const roll = {
      type: "roll",
      id: "same",
      row: campaign.ref("Organizations", "Sons of Ash"),
      order: { Action: "Lay Low" },
    };
    expect([campaign.ask(roll).entry, campaign.ask(roll).entry, campaign.orgs.get(3, "Secrecy")]).toEqual([1, 1, -1]);
  });

  it("a cell that someone has changed meanwhile is reported, not overwritten", () => {
    const campaign = interrupted();
    campaign.orgs.type(2, "Secrecy", 7);
    expect(campaign.orgs.records[0]).toMatchObject({ Secrecy: 7, Reserves: 0, Roll: false });
    const told =
      "Entry 1 could not change Secrecy of The Black Hand from 2 to 1, because Organizations!J2 now holds 7.";
    expect([campaign.entries[1].story, campaign.toast]).toEqual([told, expect.stringContaining(told)]);
  });

  it("the row is found although it has no ID yet and was sorted and renamed", () => {
    const campaign = interrupted();
    campaign.orgs.tab.sort(1);
    campaign.orgs.type("The Black Hand", "Name", "The Red Hand");
    expect(campaign.entries.map(({ action }) => action)).toEqual(["Assassination", "Rename"]);
    expect(campaign.orgs.records[1]).toMatchObject({ Name: "The Red Hand", Secrecy: 1, Roll: false });
  });

  it("a player who cannot finish it leaves it for the GM, and other rows go on", () => {
    const campaign = interrupted();
    campaign.orgs.tab.protect("J2");
    expect(campaign.orgs.roll(3, { Action: "Lay Low" }, { user: PLAYER })).toMatch(DONE);
    expect(campaign.orgs.records[0]).toMatchObject({
      Secrecy: 2,
      Result: expect.stringMatching(/^Waiting for the GM/),
    });
    campaign.ask({ type: "wake" });
    expect([campaign.orgs.get(2, "Secrecy"), campaign.entries.length]).toEqual([1, 2]);
    expectLogAndCellsToAgree(campaign);
  });

  it("a half-written entry is void, and its number is not used again", () => {
    const campaign = both();
    campaign.log.add({ "#": 1, Who: "The Black Hand", Action: "Lay Low" });
    campaign.orgs.roll(3, { Action: "Lay Low" });
    expect(campaign.entries).toMatchObject([
      { number: 2, voids: [1, 1] },
      { number: 3, kind: "roll" },
    ]);
    expect(campaign.ask({ type: "audit" }).audit.findings).toEqual([]);
  });
});
