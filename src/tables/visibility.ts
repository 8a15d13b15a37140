import { attempt, Refusal } from "../common/refusal.ts";
import { VISIBILITIES } from "./layout.ts";
import type { Row } from "./table.ts";

export type Visibility = (typeof VISIBILITIES)[number];

/** An invalid Visibility counts as Secret, so that a typo reveals nothing. */
export function visibilityOf(row: Row): Visibility | undefined {
  const visibility = attempt(() => row.field("Visibility").oneOf(VISIBILITIES));
  return visibility instanceof Refusal ? "Secret" : visibility;
}

export function hides(visibility: Visibility | undefined): boolean {
  return visibility === "Secret" || visibility === "Name only";
}
