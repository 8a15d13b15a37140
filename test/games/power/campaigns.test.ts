import { describe, expect, it } from "vitest";
import { unlessRefused } from "../../../src/common/refusal.ts";
import { seededDice } from "../../../src/dice/dice.ts";
import { lotus } from "../../support/table.ts";

const ACTIONS = ["Advance", "Advance", "Help", "Take Control", "Nudge", "Attack", "Attack", "Use Power", "Rift"];
const SITUATIONS = ["Suffered setback", "Gained boon", "Adventure failed", "Involved"];
const KITES = { Organization: "Crane", Partnership: "Kites", Role: "Leader" };
const MEMBERS = [
  { Power: 17 },
  { Name: "Fox", Partnership: "Foxes" },
  { Name: "Vixen", Partnership: "Foxes" },
  { Name: "Wren", Serves: "Vixen", Power: 9 },
  { Name: "Bo", Serves: "Wren", Power: 6 },
  { Name: "Red", ...KITES },
  { Name: "Black", ...KITES },
  { Name: "Hand", Organization: "Crane", Serves: "Black", Power: 9 },
  { Organization: "Crane" },
];

/** Reads only the cells, so that it holds the rules to what the GM sees. */
function checkInvariants(table) {
  const members = table.draft.table("Members").rows;
  for (const row of members) {
    const power = row.value("Power");
    const fellows = members.filter((other) => other.value("Organization") === row.value("Organization"));
    expect(Number.isInteger(power) && power >= 1).toBe(true);
    for (const other of fellows) {
      const arePartners = row.value("Partnership") && other.value("Partnership") === row.value("Partnership");
      if (arePartners || (row.value("Role") === "Leader" && other.value("Role") === "Leader")) {
        expect(other.value("Power")).toBe(power);
      }
    }
    if (row.value("Role") === "Leader") expect(table.get("Final Power", row.value("Organization"))).toBe(power);
    if (row.value("Serves")) {
      const master = fellows.find((other) => other.name === row.value("Serves")).value("Power");
      expect(power).toBeLessThanOrEqual(Math.max(1, master - 1 - ((master - 1) % 3)));
    }
  }
  expect(table.faults()).toEqual([]);
}

describe("a random campaign", () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 8])("from seed %i keeps Power, partners, Final Power and ranks in order", (seed) => {
    const [table, dice] = [lotus(MEMBERS, {}, [{ Name: "Crane" }]), seededDice(`campaign ${seed}`)];
    const pick = (items) => items[dice(items.length) - 1];
    const rows = (name) => table.draft.table(name).rows;
    let rolled = 0;
    for (let step = 1; step <= 150; step++) {
      const Action = pick(dice(4) === 1 ? ACTIONS : ACTIONS.slice(0, -1));
      const Detail = Action === "Rift" ? `Splinter ${step}` : pick(rows("Members")).label;
      const order = { Action, Detail, Amount: dice(3), Modifier: dice(9) - 4, Fortune: dice(4) === 1 };
      if (unlessRefused(() => table.roll(order, dice, pick(rows("Members")).label))) rolled++;
      if (step % 10 === 0) {
        pick(rows("Power Organizations")).set(pick(SITUATIONS), true);
        table.endTurn(dice);
      }
      checkInvariants(table);
    }
    expect(rolled).toBeGreaterThan(40);
    expect(table.entries.at(-1)).toMatchObject({ kind: "turn", turn: "Adventure 15" });
    expect(
      table.entries.filter(({ changes }) => changes.some(({ column }) => column === "Power")).length,
    ).toBeGreaterThan(10);
  });
});
