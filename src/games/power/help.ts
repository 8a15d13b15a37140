import { total } from "../../common/lists.ts";
import { attempt, Refusal } from "../../common/refusal.ts";
import type { Budget } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import { certain, combined, type Distribution, mapped } from "../../dice/distribution.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import { type Order, oneRollColumns, orderColumns, orderIn } from "../../engine/resolve/orders.ts";
import type { CellOf, PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { described, plainRoll } from "../../engine/resolve/prepared-roll.ts";
import { checkAddressable, checkWritable } from "../../engine/turn/writable.ts";
import { isEmpty, isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { checkAllowance } from "./allowance.ts";
import { type DiceOptions, diceDistribution, throwDice } from "./dice.ts";
import { MOST } from "./limits.ts";
import { rating } from "./member.ts";
import { gmModifier } from "./modifiers.ts";
import { readDiceOptions } from "./roll.ts";
import { masterOf, subordinatesOf } from "./subordinates.ts";

export interface Helper {
  row: Row;
  /** The helper's skill and modifier, minus their master's Power. */
  offset: number;
  dice: DiceOptions;
}

export function isHelping(member: Row): boolean {
  return isSameText(member.text("Action"), "Help");
}

/** Refuses now what would otherwise refuse the master's whole roll, when it came to write in the helper's row. */
function checkHelperCells(row: Row): void {
  const cellsOf = (columns: readonly string[]): CellOf[] => columns.map((column) => [row, column]);
  const filled = [...orderColumns(row.table), ...oneRollColumns(row.table)].filter(
    (column) => !isEmpty(row.value(column)),
  );
  checkAddressable(cellsOf(["Result", "ID"]));
  const prepared = plainRoll("Help", cellsOf([ACTED]), () => ({ outcome: "", story: "" }));
  checkWritable({ who: [row], prepared, clearing: cellsOf(filled) });
}

function helperOf(draft: Draft, row: Row, power: number): Helper {
  checkAllowance(draft, row, "Help");
  checkHelperCells(row);
  const modifier = total(gmModifier(row.field("Modifier")).map(({ value }) => value));
  return { row, offset: rating(row, "Skill rating") + modifier - power, dice: readDiceOptions(orderIn(row)) };
}

/** A subordinate who cannot help does not block the roll: the reason is returned for the entry's remarks. */
export function helpersOf(draft: Draft, master: Row, power: number): { helpers: Helper[]; excuses: string[] } {
  const willing = subordinatesOf(draft, master).filter(isHelping);
  willing[MOST.helpers]?.field("Action").refuse(`makes more than ${MOST.helpers} helpers for one roll: clear it.`);
  const offers = willing.map((row) => ({ row, helper: attempt(() => helperOf(draft, row, power)) }));
  return {
    helpers: offers.flatMap(({ helper }) => (helper instanceof Refusal ? [] : [helper])),
    excuses: offers.flatMap(({ row, helper }) =>
      helper instanceof Refusal ? [`${row.name} cannot help: ${helper.message}`] : [],
    ),
  };
}

/** A success adds its Outcome; a failure adds 0. */
function helpGiven(dice: number, { offset }: Helper): number {
  return Math.max(0, dice + offset);
}

export function rollHelp(helper: Helper, recorder: DiceRecorder): { modifier: Modifier; flag?: string } {
  const { result, flag } = throwDice(recorder, helper.dice, `${helper.row.name}'s `);
  return { modifier: { label: `help from ${helper.row.name}`, value: helpGiven(result, helper) }, flag };
}

export function helpDistribution(helpers: Helper[], budget: Budget): Distribution {
  return helpers.reduce((sum, helper) => {
    const given = mapped(diceDistribution(helper.dice.fortune), (dice) => helpGiven(dice, helper));
    budget.spend(sum.size * given.size);
    // Drop chances too small for double precision, which keeps this fast with many helpers.
    return new Map([...combined(sum, given, (a, b) => a + b)].filter(([, chance]) => chance > 1e-19));
  }, certain(0));
}

/** Help rolls nothing itself: the order stays in its row until the master rolls. */
export function prepareHelp(draft: Draft, member: Row, order: Order): PreparedRoll {
  const master =
    masterOf(draft, member) ??
    order("Action").refuse(`cannot be Help, since ${member.name} serves nobody: fill in Serves first.`);
  checkAllowance(draft, member, "Help", { action: order("Action"), modifier: order("Modifier") });
  rating(member, "Skill rating");
  const { fortune, typed } = readDiceOptions(order);
  const modifier = gmModifier(order("Modifier"))[0]?.value;
  const story = `${member.name} will roll to help with the next Advance, Take Control or Nudge of ${master.name}.`;
  return {
    action: "Help",
    touches: ["Action", "Fortune", "Modifier", "Die"].map((column) => [member, column]),
    about: [master],
    waits: true,
    odds: () => ({
      outcomes: [{ name: "Ready", chance: 1, effects: [story] }],
      stakes: { expected: [], loss: 0, dangers: [] },
    }),
    roll() {
      if (!isHelping(member)) member.set("Action", "Help");
      if (fortune !== member.field("Fortune").ticked()) member.set("Fortune", fortune);
      if (modifier !== (member.field("Modifier").whole() || undefined)) member.set("Modifier", modifier ?? "");
      if (typed !== member.field("Die").whole()) member.set("Die", typed ?? "");
      return described({ action: "Help", outcome: "Ready", story, telling: { stories: [[story]], waits: true } });
    },
  };
}
