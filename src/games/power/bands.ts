import type { Field } from "../../tables/field.ts";

const BAND_WIDTH = 3;

const BANDS = [
  { clout: 0, class: "Starving" },
  { clout: 0, class: "Destitute" },
  { clout: 5, class: "Poor" },
  { clout: 25, class: "Middle class" },
  { clout: 125, class: "Well off" },
  { clout: 1_000, class: "Affluent" },
  { clout: 5_000, class: "Rich" },
  { clout: 25_000, class: "Wealthy" },
  { clout: 125_000, class: "Magnate" },
  { clout: 1_000_000, class: "Mogul" },
] as const;

export const LEAST_POWER = 1;
/** The rules set no maximum. This one only catches typos. */
export const MOST_RATING = 1_000;

function bandIndex(power: number): number {
  return Math.min(BANDS.length, Math.ceil(power / BAND_WIDTH)) - 1;
}

export function bandOf(power: number): (typeof BANDS)[number] {
  return BANDS[bandIndex(power)] as (typeof BANDS)[number];
}

/** The highest rank under someone of this Power: the top of the next band down. */
export function rankLimit(power: number): number {
  return Math.max(LEAST_POWER, bandIndex(power) * BAND_WIDTH);
}

export const MOST_POWER = MOST_RATING * 10;

export function readPower(field: Field): number | undefined {
  return field.whole(LEAST_POWER, MOST_POWER);
}
