import { grouped } from "../../common/text.ts";
import { gameOf } from "../../games/index.ts";
import { cellText, isEmpty } from "../../tables/cell.ts";
import type { Row } from "../../tables/table.ts";
import type { Audience } from "../audience.ts";
import { knownRow } from "../knowledge.ts";
import type { ShownRow } from "./types.ts";

/** A blank number counts as 0, but is worth a place on a phone only if it is a score, and not an asset's. */
function isUnused(row: Row, header: string): boolean {
  const { table } = row;
  const column = table.headed(header);
  if (column === undefined || row.text(column)) return false;
  const owner = table.layout.belongsTo?.column;
  const isAsset = owner !== undefined && table.owns(owner) && row.text(owner) !== "";
  return isAsset || (table.owns(column) && !table.ours(column)?.isScore);
}

export function shownRow(audience: Audience, row: Row, label: string): ShownRow {
  const { draft } = audience;
  const { isClock, isOwn, facts = {} } = knownRow(audience, row);
  const { Progress: progress, Size: size } = facts;
  const clock = isClock && typeof progress === "number" && typeof size === "number" ? { progress, size } : undefined;
  // The label has a member's organization, and a clock's face has its numbers.
  const elsewhere = isClock ? ["Progress", "Size", "Bar"] : [row.table.layout.qualifier];
  const cells = Object.entries({
    ...facts,
    ...(isOwn && gameOf(draft, row.table.name)?.players.ownFacts?.(draft, row)),
  }).filter(
    ([header, cell]) => !isEmpty(cell) && !elsewhere.includes(header) && !(cell === 0 && isUnused(row, header)),
  );
  const isNumber = ([header, cell]: (typeof cells)[number]): boolean =>
    typeof cell === "number" || row.table.isNumberColumn(row.table.headed(header) ?? "");
  const inWords = ([header, cell]: (typeof cells)[number]): [string, string] => [
    header,
    typeof cell === "number" ? grouped(cell) : cell === true ? "yes" : cellText(cell),
  ];
  return {
    label,
    numbers: cells.filter(isNumber).map(inWords),
    texts: cells.filter((each) => !isNumber(each)).map(inWords),
    clock,
  };
}
