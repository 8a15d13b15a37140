import { grouped } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import { gameOf } from "../../games/index.ts";
import { type Cell, cellText, isEmpty } from "../../tables/cell.ts";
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

function inWords([header, cell]: [string, Cell]): [string, string] {
  return [header, typeof cell === "number" ? grouped(cell) : cell === true ? "yes" : cellText(cell)];
}

export function shownRow(audience: Audience, row: Row, label: string): ShownRow {
  const { draft } = audience;
  const { table } = row;
  const { view, players } = gameOf(draft, table.name) as Game;
  const { isClock, isOwn, facts = {} } = knownRow(audience, row);
  const { Progress: progress, Size: size } = facts;
  const clock = isClock && typeof progress === "number" && typeof size === "number" ? { progress, size } : undefined;
  // The label has a member's organization, and a clock's face has its numbers.
  const elsewhere = isClock ? ["Progress", "Size", "Bar"] : [table.layout.qualifier];
  const cells = Object.entries({ ...facts, ...(isOwn && players.ownFacts?.(draft, row)) }).filter(
    ([header, cell]) => !isEmpty(cell) && !elsewhere.includes(header) && !(cell === 0 && isUnused(row, header)),
  );
  // A number column may hold dice.
  const numberHeaders = view.publicNumbers(draft, table).map((column) => table.header(column));
  const numbers = cells.filter(([header, cell]) => typeof cell === "number" || numberHeaders.includes(header));
  return {
    label,
    numbers: numbers.map(inWords),
    texts: cells.filter((each) => !numbers.includes(each)).map(inWords),
    clock,
  };
}

/** A long campaign leaves many rows that have ended. This goes by the Status that is shown, so the order tells no more. */
export function endedLast(audience: Audience, rows: readonly Row[]): Row[] {
  const ended = new Set(
    rows.filter((row) => cellText(knownRow(audience, row).facts?.Status ?? "").startsWith("Ended")),
  );
  return [...rows.filter((row) => !ended.has(row)), ...ended];
}
