// Whose fault a refusal is, since a roll may read the cells of several rows.

import type { Refusal } from "../../common/refusal.ts";
import { sentences } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { ORGANIZATIONS } from "../language/known-names.ts";
import type { Step } from "./step.ts";

/** The row of a roster that holds the faulty cell, or the faulty bonus. */
export function rowBlamed(draft: Draft, { blamed }: Refusal): Row | undefined {
  const place = blamed?.place;
  const table = place && draft.optional(place.table);
  const row = table?.allRows[Number(place?.row) - table.headerRow - 1];
  if (row && table?.name === "Bonuses") return draft.table(ORGANIZATIONS).named(row.text("Who"))[0];
  return table?.layout.roster ? row : undefined;
}

export function isBlamedOn({ blamed }: Refusal, row: Row, column: string): boolean {
  const { table, index } = row;
  const place = blamed?.place;
  return place?.table === table.name && place.row === index && place.column === table.indexOf(column);
}

/** What could not happen, unless that is the row's own order, then why, and whose fault it is if not the row's own. */
export function refusedStepText(draft: Draft, { actor, failure }: Step, refusal: Refusal): string {
  const blamed = rowBlamed(draft, refusal);
  const whose = blamed && blamed !== actor && refusal.code === "invalid" && `That cell belongs to ${blamed.label}`;
  return sentences(failure ? `${failure}: ${refusal.message}` : refusal.message, whose);
}
