import { listed } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import { needRow, rowNames } from "../../tables/lookup.ts";
import type { Row, Table } from "../../tables/table.ts";
import { CLOCKS, OWNER } from "../language/known-names.ts";
import { endingOf, isInPlay } from "../resolve/status.ts";
import type { Rule } from "./rule.ts";
import type { Rules } from "./rules.ts";

const MOST_OWNERS = 10;

function namedTables({ roster, clocks }: Rules): Table[] {
  return clocks ? [roster, clocks] : [roster];
}

/** The organizations and clocks with this name. */
export function rowsNamed(rules: Rules, name: string): Row[] {
  return namedTables(rules).flatMap((table) => table.named(name));
}

export function isRowName(rules: Rules): (text: string) => boolean {
  return (text) => rowsNamed(rules, text).length > 0;
}

export function rowNamedIn(rules: Rules, field: Field): Row {
  return needRow(rowNames(namedTables(rules), rules.clocks ? "organization or clock" : "organization"), field);
}

/** A column of the GM's that is called Owner may hold players' names, so only the game's own must name a row. */
export function ownerOf(rules: Rules, row: Row): Row | undefined {
  const column = rules.draft.manifest.rivals ? row.table.column(OWNER) : undefined;
  if (!column) return undefined;
  if (!row.table.owns(column)) return rules.roster.named(row.text(column)).find((each) => each !== row);
  const field = row.field(column);
  return field.blank ? undefined : needRow(rowNames([rules.roster], "organization"), field);
}

/** Its owner, then that one's, and so on. */
export function ownersOf(rules: Rules, row: Row): Row[] {
  const chain = [row];
  for (let next = ownerOf(rules, row); next; next = ownerOf(rules, next)) {
    const field = row.field(row.table.column(OWNER) as string);
    if (chain.includes(next))
      field.refuse(`leads to rows that own each other (${listed(chain.map(({ name }) => name))}): clear one Owner.`);
    if (chain.length > MOST_OWNERS) field.refuse(`starts a chain of more than ${MOST_OWNERS} owners: shorten it.`);
    chain.push(next);
  }
  return chain.slice(1);
}

export function isDone(row: Row): boolean {
  return row.table.name === CLOCKS && row.text("Done") !== "";
}

/** The row that an order is aimed at. */
export function targetIn(rules: Rules, actor: Row, field: Field): Row {
  if (field.blank) field.refuse("is empty: choose a target.");
  const target = rowNamedIn(rules, field);
  if (target === actor) field.reject("which is the actor itself: choose another target.");
  const end = isDone(target) ? "is done" : endingOf(rules, target) && "has ended";
  return end ? field.refuse(`names ${target.name}, which ${end}: choose another target.`, "barred") : target;
}

/** The rows of the kinds that a rule's Target can be. */
export function rowsOfTargetKind({ roster, clocks }: Rules, { uses }: Rule): readonly Row[] {
  const ofClocks = uses.has("a clock") ? (clocks?.rows ?? []) : [];
  return uses.has("a clock") && !uses.has("an organization")
    ? ofClocks
    : ofClocks.length > 0
      ? [...roster.rows, ...ofClocks]
      : roster.rows;
}

export function targetsFor(rules: Rules, rule: Rule, actor: Row): Row[] {
  return rowsOfTargetKind(rules, rule).filter((row) => row !== actor && !isDone(row) && isInPlay(rules, row));
}
