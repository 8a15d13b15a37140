import { oncePer } from "../../common/refusal.ts";
import { listed } from "../../common/text.ts";
import { findRows, needRow } from "../../tables/lookup.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { OWNER } from "../language/known-names.ts";
import { organizationNames } from "./names.ts";
import type { Rules } from "./rules.ts";

export const MOST_OWNERS = 10;
const NOBODY: readonly Row[] = [];

const ownerParser = oncePer(
  (rules: Rules): CellParser<Row | undefined> =>
    (field) =>
      field.blank ? undefined : needRow(organizationNames(rules), field),
);

/** The game's Owner column must name a row. A GM's own column of that name may hold players' names, so it need not. */
export function ownerOf(rules: Rules, row: Row): Row | undefined {
  const column = rules.hasRivals ? row.table.column(OWNER) : undefined;
  if (!column) return undefined;
  if (row.table.owns(column)) return row.read(column, ownerParser(rules));
  return findRows(organizationNames(rules), row.text(column)).find((each) => each !== row);
}

/** The organizations whose Owner names a row, whether or not they have ended. */
export function rowsOwnedBy({ roster }: Rules, owner: Row): readonly Row[] {
  const column = roster.column(OWNER);
  if (!column || owner.table !== roster) return NOBODY;
  roster.needIndex(column);
  return roster.where({ [column]: owner.name }).filter((row) => row !== owner);
}

/** A row's owner, then that row's owner, and so on. */
export function ownersOf(rules: Rules, row: Row): readonly Row[] {
  const first = ownerOf(rules, row);
  if (!first) return NOBODY;
  const chain = [row];
  const fail = (problem: string): never => row.field(row.table.column(OWNER) as string).refuse(problem);
  for (let next: Row | undefined = first; next; next = ownerOf(rules, next)) {
    if (chain.includes(next))
      fail(`leads to rows that own each other (${listed(chain.map(({ name }) => name))}): clear one Owner.`);
    if (chain.length > MOST_OWNERS) fail(`starts a chain of more than ${MOST_OWNERS} owners: shorten it.`);
    chain.push(next);
  }
  return chain.slice(1);
}
