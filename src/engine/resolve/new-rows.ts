// The Create step. A roll works on a stand-in for the new row, and only the roll itself adds the real one.

import { checksum } from "../../common/hash.ts";
import { LIMITS } from "../../common/limits.ts";
import { total } from "../../common/lists.ts";
import { grouped, possessive } from "../../common/text.ts";
import type { Fail } from "../../dice/tokens.ts";
import type { Cell } from "../../tables/cell.ts";
import { readsAsHeading } from "../../tables/headings.ts";
import { ACTED } from "../../tables/layout.ts";
import { lotOf } from "../../tables/lots.ts";
import { resolveName } from "../../tables/names.ts";
import { takenBackFrom } from "../../tables/past-names.ts";
import { Row } from "../../tables/table.ts";
import { standingsByName } from "../../tables/visibility.ts";
import { OWNER } from "../language/known-names.ts";
import { TEMPLATE, type VerbStep } from "../language/syntax.ts";
import { newRowMark } from "../model/allowance.ts";
import { MOST_OWNERS, ownersOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { scoresOf } from "../model/scores.ts";
import { readTemplate, type Template } from "../model/templates.ts";
import type { Bindings } from "./bindings.ts";
import type { Move } from "./move.ts";
import type { NewRow, Slot, Values } from "./slots.ts";

/** The name of an owner that is longer than this is not repeated in its rows' names. */
const OWNER_NAME_LENGTH = 40;
/** No vowels, so that two of them spell nothing. */
const TAG_LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

function tagOf(owner: Row): string {
  const hash = Number.parseInt(checksum(lotOf(owner)), 36);
  const { length } = TAG_LETTERS;
  return [hash, Math.floor(hash / length)].map((each) => TAG_LETTERS.charAt(each % length)).join("");
}

/**
 * What comes before a new row's number: `Owls' Militia `. A Secret owner has two letters in place of its name, as in
 * `Militia KT-`, so that the row can be unmasked or captured without giving that name away.
 */
function nameStem({ draft }: Rules, owner: Row, { name }: Template): string {
  const stem = `${possessive(owner.name)} ${name} `;
  const isSecret = standingsByName(draft).of(owner).visibility === "Secret";
  const isUsable = !isSecret && owner.name.length <= OWNER_NAME_LENGTH && !readsAsHeading(`${stem}1`);
  return isUsable ? stem : `${name} ${tagOf(owner)}-`;
}

/** The first name that no row has or has had, unless it was undone. `values` holds those of the rows that this roll has made so far. */
function freeName({ rules, actor, slots }: Bindings, template: Template, values: Values): string {
  const [stem, names] = [nameStem(rules, actor, template), rules.rowNames()];
  const { table } = template;
  const wasTakenBack = (name: string): boolean =>
    table.context.everHad(takenBackFrom(table.name), name) || table.allRows.some((row) => row.storedLabel === name);
  const isTaken = (name: string): boolean => {
    const { status } = resolveName(names, name);
    if (status !== "unknown" && (status !== "gone" || !wasTakenBack(name))) return true;
    return slots.newRows.some((other) => values[other.name.index] === name);
  };
  let number = 1;
  while (isTaken(stem + number)) number++;
  return stem + number;
}

function cellsOf(rules: Rules, { table, cells }: Template, owner: Row, name: string): Record<string, Cell> {
  return {
    [table.layout.key]: name,
    ...Object.fromEntries([...cells].map(([column, { raw }]) => [column, raw])),
    [table.column(OWNER) as string]: owner.name,
    [ACTED]: newRowMark(rules),
  };
}

function loadNewRow(bindings: Bindings, row: Row): NewRow {
  const { rules, actor, slots } = bindings;
  const template = readTemplate(rules, row);
  const { table, field } = template;
  if (!table.column(OWNER))
    field.refuse(`makes a row for ${actor.name}, but ${table.tab} has no Owner column: add one.`);
  if (ownersOf(rules, actor).length >= MOST_OWNERS)
    actor
      .field(rules.roster.column(OWNER) as string)
      .refuse(`starts a chain of ${MOST_OWNERS} owners, which is the limit, so it can make no row.`);

  const cells: Cell[] = [];
  for (const [column, cell] of Object.entries(cellsOf(rules, template, actor, `New ${template.name}`)))
    cells[table.needIndex(column)] = cell;
  const standIn = new Row(table, -1, cells);
  const name = slots.words(standIn, table.layout.key);
  name.text = slots.values[name.index] = "";
  const newRow = { template, standIn, name };
  slots.newRows.push(newRow);
  return newRow;
}

export function newRowIn({ slots }: Bindings, name: Slot | undefined): NewRow | undefined {
  return slots.newRows.find((each) => each.name === name);
}

/** Only the numbers that a row's player is always shown, since this goes on their page too. */
function summaryOf(rules: Rules, { table, cells }: Template): string {
  const isShown = (column: string): boolean =>
    table.isNumberColumn(column) &&
    (table.owns(column) || (table === rules.roster && scoresOf(rules).inColumn(column) !== undefined));
  const numbers = [...cells].filter(([column]) => isShown(column));
  return numbers.map(([column, field]) => `${table.header(column)} ${field.text()}`).join(", ");
}

export function createMove({ template }: Extract<VerbStep, { kind: "create" }>): Move {
  return {
    amounts: [],
    load: (bindings) => [loadNewRow(bindings, template instanceof Row ? template : bindings.rowAt([TEMPLATE])).name],
    apply(values, _, [name], bindings) {
      values[(name as Slot).index] = freeName(bindings, (newRowIn(bindings, name) as NewRow).template, values);
    },
    words(_, [name], bindings) {
      const made = (newRowIn(bindings, name) as NewRow).template;
      const summary = summaryOf(bindings.rules, made);
      return `Makes a new ${made.name}${summary && ` (${summary})`}`;
    },
  };
}

/** Refuses if this many more rows would pass a limit. `fail` names the rule's cell. */
export function checkRoomForRows({ rules, slots }: Bindings, count: number, fail: Fail): void {
  const mark = newRowMark(rules);
  const tables = [rules.roster, rules.clocks ?? []].flat();
  const made = total(tables.map((table) => table.where({ [ACTED]: mark }).length));
  const turn = rules.turnName.toLowerCase();
  if (made + count > LIMITS.rowsMadeInATurn)
    fail(
      `would pass the limit of ${LIMITS.rowsMadeInATurn} new rows in a ${turn}: make fewer, or wait for next ${turn}.`,
    );
  for (const { table } of slots.newRows.map(({ template }) => template))
    if (table.rows.length + count > table.layout.maxRows)
      fail(
        `would take ${table.tab} past its limit of ${grouped(table.layout.maxRows)} rows: move some to another tab.`,
      );
}

/** Adds the rows that a roll has made. Returns them by their stand-ins. */
export function addNewRows({ rules, actor, slots }: Bindings, values: Values): Map<Row, Row> {
  const made = slots.newRows.filter(({ name }) => values[name.index]);
  return new Map(
    made.map(({ template, standIn, name }) => [
      standIn,
      template.table.add(cellsOf(rules, template, actor, String(values[name.index]))),
    ]),
  );
}
