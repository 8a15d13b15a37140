import { expect, it } from "vitest";
import { owls, owlsWith } from "../support/owls.ts";

const answer = (table) => table.faults().map((fault) => /cannot read: write (.*)\.$/.exec(fault)?.[1] ?? fault);

it.each([
  ["Create Militia", 'Create "Militia"'],
  ['Create a "Militia"', 'Create "Militia"'],
  ["Recruit a new Militia; Heat +1", 'Create "Militia"; Heat +1'],
  ["Create Detail", "Create Template"],
  ["Treasury -Cost; Create Template", "Treasury -Template's Cost; Create Template"],
  ["Set Location to Vega", 'Set Location to "Vega"'],
  ["Set Kind to Cult or Guild", 'Set Kind to "Cult" or "Guild"'],
  ["if Kind is Guild then Heat +1", 'if Kind is "Guild" then Heat +1'],
  ["Move to Detail", "Set Location to Detail"],
  ["Move to Vega", 'Set Location to "Vega"'],
  ['Location = "Vega"', 'Set Location to "Vega"'],
  ["Capture Target", "Set Target's Owner to Name"],
  ["Target's Owner becomes Name", "Set Target's Owner to Name"],
  ["Reveal the target", `Set Target's Visibility to "Public"`],
  ["Heat +number of assets", "Heat +count of assets"],
  ["Treasury -total Upkeep of assets", "Treasury -sum of assets' Upkeep"],
  ["Treasury -sum of Upkeep of its assets", "Treasury -sum of assets' Upkeep"],
  ["Treasury -total of assets' Upkeep", "Treasury -sum of assets' Upkeep"],
  ["All assets' Might +1", "Each asset's Might +1"],
  ["Every asset's Might +1", "Each asset's Might +1"],
  ['All assets get "Guarded"', 'Each asset gets "Guarded"'],
  ['Heat +count of assets where Kind is "Spy"', 'Heat +count of assets (whose Kind is "Spy")'],
  ['Heat +count of assets (Kind is "Spy")', 'Heat +count of assets (whose Kind is "Spy")'],
  ["Heat +count of assets (whose Kind is Spy)", 'Heat +count of assets (whose Kind is "Spy")'],
  ["Heat +the higher of Might and Recon", "Heat +highest of (Might, Recon)"],
  ["Heat +highest(Might, Recon)", "Heat +highest of (Might, Recon)"],
  ["Heat +lowest of Might, Recon", "Heat +lowest of (Might, Recon)"],
  ["Heat +half of Treasury, rounded up", "Heat +Treasury/2 rounded up"],
  ["Heat +Treasury/2 (round up)", "Heat +Treasury/2 rounded up"],
  ["Heat +ceil(Treasury/2)", "Heat +Treasury/2 rounded up"],
  ["Heat +4d6 reroll 1s", "Heat +4d6r1"],
  ["Progress of The Summoning +1", "The Summoning's Progress +1"],
  ["if Week at least 5 then Heat +1", "if Turn at least 5 then Heat +1"],
  ["if Heat above 5 then Might -1 and Treasury -2", "if Heat above 5 then (Might -1; Treasury -2)"],
  ["Heat +1 if Treasury below 0; Might +1", "if Treasury below 0 then Heat +1; Might +1"],
  ["if Heat between 1 and 5 then Might +1", "if Heat at least 1 and Heat at most 5 then Might +1"],
  ["Treasury +2 per Level", "Treasury +2*Level"],
  ["Treasury +10%", "Treasury +Treasury*10/100"],
  ["Heat -1d4 (minimum 0)", "Heat -1d4 down to 0"],
  ["Halve Heat", "Set Heat to Heat/2"],
  ["25% chance: Roll on Events", "if d100 at most 25 then Roll on Events"],
  ["Take all Treasury from Target", "Take (Target's Treasury) Treasury from Target"],
  ["Set Target's Owner to me", "Set Target's Owner to Name"],
  ["if Target is one of assets then Heat +1", "if Target's Owner is Name then Heat +1"],
  ["if Enemies contains Target then Heat +1", "if Target is in Enemies then Heat +1"],
  ["Heat +count of spies", 'Heat +count of assets (whose Kind is "Spy")'],
  ["Each Spy's Might -1", `Each asset's Might (whose Kind is "Spy") -1`],
  ["The Summoning +1", "The Summoning's Progress +1"],
  ["if The Summoning is full then Heat +1", "if The Summoning's Progress at least The Summoning's Size then Heat +1"],
  ['Create 2 "Militia"', '(Create "Militia"; Create "Militia")'],
  ["Roll an event", "Roll on Events"],
  ["Heat +1; Roll on the Events table", "Heat +1; Roll on Events"],
])("the effect %s is answered with %s", (effect, nearest) => {
  expect(answer(owlsWith(effect))).toEqual([nearest]);
});

it.each([
  ["Raid on anyone with lowest Might", "Raid on anyone with the lowest Might"],
  ["Raid on anyone with the most Treasury", "Raid on anyone with the highest Treasury"],
  ["Raid on whoever has the least Might", "Raid on anyone with the lowest Might"],
  ["Raid on the weakest", "Raid on anyone with the lowest Reserves"],
  ["Raid on anyone with the best odds", "Raid on anyone with the best chance"],
  ["Raid on anyone except Rats", "Raid on anyone but Rats"],
  ["Raid on anyone with the lowest Might but Rats", "Raid on anyone but Rats with the lowest Might"],
  ["Raid on anyone or wait", "Raid on anyone or nothing"],
  ["If Heat at most 4 then Fortify; Raid on Rats", "Fortify if Heat at most 4; Raid on Rats"],
  ["Fortify when Heat at least 2", "Fortify if Heat at least 2"],
  ["Raid on any faction", "Raid on anyone if Target's Owner is blank"],
  ["Raid on an enemy", "Raid on one of Enemies"],
  ['Raid on anyone whose Kind is "Spy"', `Raid on anyone if Target's Kind is "Spy"`],
  ["Move to Vega", "Move with Vega"],
  ["Buy a Militia", "Buy with Militia"],
])("the plan %s is answered with %s", (Plan, nearest) => {
  const Actions = [
    { Action: "Move", Success: "Set Location to Detail" },
    { Action: "Buy", Success: "Create Template" },
  ];
  expect(answer(owls({ Actions }, { Owls: { Plan } }))).toEqual([nearest]);
});

it.each([
  ["Heat +max(1,200)", 'has "1,200" in a list'],
  ["Heat +Treasury/2*3 rounded up", "follows no single division"],
  ["Heat +6d10>=7f8", "name a face that misses"],
  ["if Heat above 5 then Might -1, Treasury -2", "has a comma after an if"],
  ["if Target is a clock then Heat +1", 'where it needs text in quotes, "blank" or "in"'],
  ["Destroy Target", "a row ends when a score that Ends it is at its lowest"],
  ["Each enemy's Heat +1", "only a row's assets can be changed together"],
  ['Create "Militia" for Target', "Set New's Owner to Target"],
  ["Heat +4d6r7", "which its dice cannot show"],
])("%s is given no meaning", (effect, fault) => {
  expect(owlsWith(effect).faults()).toEqual([expect.stringContaining(fault)]);
});

it.each([
  [{ Actions: [{ Action: "Lead", Score: "Owner's Might + Recon" }] }, {}, "but Score is one column"],
  [{ Triggers: [{ Trigger: "Pay", When: "Start of week", Do: "Heat +1" }] }, {}, "write Start of every week."],
  [
    { Triggers: [{ Trigger: "Pay", When: "Every week if Heat above 2", Do: "Heat +1" }] },
    {},
    "put Heat above 2 in Who",
  ],
  [{}, { Owls: { Plan: "Raid on Rats on Pale Synod" } }, 'has "on" twice in one order'],
])("%j %j is told what to do", (tables, cells, advice) => {
  expect(owls(tables, cells).faults()).toEqual([expect.stringContaining(advice)]);
});
