// Each function here becomes a custom function. Sheets shows its description and @param lines as help.

import { showOrder } from "../commands/formula-order.ts";
import { attempt, Refusal } from "../common/refusal.ts";
import { callingCell } from "../formulas/calling-cell.ts";
import { checkComplete } from "../formulas/complete.ts";
import { keyedRoll } from "../formulas/dice.ts";
import { forecastTable } from "../formulas/forecast.ts";
import { history, lastField } from "../formulas/history.ts";
import { chanceOfAtLeast, checkOdds } from "../formulas/odds.ts";
import { options } from "../formulas/options.ts";
import { overview } from "../formulas/overview.ts";
import { Reader } from "../store/reader.ts";
import { orError } from "../tables/arguments.ts";
import { toCell } from "../tables/cell.ts";
import { WARNING } from "../tables/marks.ts";
import { GoogleProperties } from "./properties.ts";
import { GoogleWorkbook } from "./workbook.ts";

/** Runs a function that reads the file, if a cell holds it and its formula has the ranges that keep it up to date. */
function fromFile<T>(name: string, work: (reader: Reader) => T): T {
  return orError(() => {
    const book = new GoogleWorkbook();
    const cell = callingCell(book.selection(), new GoogleProperties(), name);
    const reader = new Reader(book);
    checkComplete(reader, name, cell);
    return work(reader);
  });
}

/**
 * Rolls an action once, applies it and logs it, then replaces itself with the result. With no arguments, in an organization's row, it rolls that row's order.
 * @param {"The Black Hand"} who The organization or member.
 * @param {"Assassination"} action The action, or a score for a plain check.
 * @param {3} tier Optional. From 1 to 5, or a name such as "Difficult". Empty is 2. Some games have none.
 * @param {"the magistrate"} detail Optional. A target, a place, or whatever else the action asks for.
 * @param {100} amount Optional. A cost, or whatever number the action asks for.
 * @customfunction
 */
export function ORG_ACTION(...args: unknown[]): string {
  if (args.some(Array.isArray))
    return `${WARNING.notRolled}: ORG_ACTION rolls one order, so give each argument one cell or value.`;
  const book = new GoogleWorkbook();
  const cell = attempt(() => callingCell(book.selection(), new GoogleProperties(), "ORG_ACTION"));
  if (cell instanceof Refusal) return `${WARNING.notRolled}: ${cell.message}`;
  return showOrder(book, args.map(toCell), cell);
}

/**
 * The exact chance that a check of this file's game succeeds, from 0 to 1.
 * @param {3} score The score, or a range of them.
 * @param {2} tier From 1 to 5, or a name such as "Difficult".
 * @param {18} dc Optional. A DC in place of the tier's.
 * @param {TRUE} sacrifice Optional. TRUE if a failure will be rerolled.
 * @param {Outcomes!A:D} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_ODDS(score: unknown, tier: unknown, dc: unknown, sacrifice: unknown): unknown {
  return fromFile("ORG_ODDS", (reader) => checkOdds(reader, score, tier, dc, sacrifice));
}

/**
 * Every action and tier that an organization may take, with its chance, expected gains and risks.
 * @param {Organizations!A:Z} organizations The Organizations tab, with its header row.
 * @param {Actions!A:I} actions The Actions tab, with its header row.
 * @param {"The Black Hand"} name The organization.
 * @param {Bonuses!A:E} bonuses Optional. The Bonuses tab, with its header row.
 * @param {Settings!B2} week Optional. The current week.
 * @param {Outcomes!A:D} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_OPTIONS(
  organizations: unknown,
  actions: unknown,
  name: unknown,
  bonuses: unknown,
  week: unknown,
): unknown {
  return fromFile("ORG_OPTIONS", (reader) => options(reader, organizations, actions, name, bonuses, week));
}

/**
 * A field of the latest Log entry of an organization or member.
 * @param {Log!A:J} log The Log tab.
 * @param {"The Black Hand"} name The organization or member, or a range of names.
 * @param {"outcome"} field One of outcome, total, story, action, turn, entry, dice, changes and result; or a column, for its change.
 * @param {Organizations!A:A} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_LAST(log: unknown, name: unknown, field: unknown): unknown {
  return fromFile("ORG_LAST", (reader) => lastField(reader, log, name, field));
}

/**
 * A value after each Log entry of an organization or member, ready to chart.
 * @param {Log!A:J} log The Log tab.
 * @param {"The Black Hand"} name The organization or member.
 * @param {"Treasury"} column The column to follow.
 * @param {Organizations!A:A} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_HISTORY(log: unknown, name: unknown, column: unknown): unknown {
  return fromFile("ORG_HISTORY", (reader) => history(reader, log, name, column));
}

/**
 * Unlogged dice that are the same for every viewer until the key changes.
 * @param {"2d6+1"} dice The dice to roll.
 * @param {"week 3 weather"} key Any text or number, or a range of them. Change it to roll again.
 * @customfunction
 */
export function ORG_ROLL(dice: unknown, key: unknown): unknown {
  return orError(() => keyedRoll(dice, key));
}

/**
 * The exact chance that dice come to at least a number, from 0 to 1.
 * @param {"4d6 keep highest 3"} dice The dice, or a range of them.
 * @param {15} at_least The number to reach, or a range of them.
 * @customfunction
 */
export function ORG_CHANCE(dice: unknown, atLeast: unknown): unknown {
  return orError(() => chanceOfAtLeast(dice, atLeast));
}

/**
 * This turn at a glance: who has yet to act, what each will do, and what to watch. Or else the running clocks.
 * @param {"turn"} part Either "turn" or "clocks".
 * @param {Organizations!A:AZ} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_OVERVIEW(part: unknown): unknown {
  return fromFile("ORG_OVERVIEW", (reader) => overview(reader, part));
}

/**
 * Where a number is likely to go if nobody touches the file, ready to chart. Low to High holds 8 futures in 10.
 * @param {"The Black Hand"} name The organization, member or clock.
 * @param {"Treasury"} column The column to follow.
 * @param {4} turns How many turns to look ahead, from 1 to 24.
 * @param {Organizations!A:AZ} ranges Optional. Added for you: the cells that it reads.
 * @customfunction
 */
export function ORG_FORECAST(name: unknown, column: unknown, turns: unknown): unknown {
  return fromFile("ORG_FORECAST", (reader) => forecastTable(reader, name, column, turns));
}
