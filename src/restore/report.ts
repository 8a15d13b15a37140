import { listedFew } from "../common/text.ts";
import type { Row } from "../tables/table.ts";

const MAX_LISTED_ROWS = 5;

export const ORIGINAL_VALUES = "with the game's original values: your changes are lost";

/** Something that set-up or a repair tells the GM. */
export interface Report {
  message: string;
  /** Some values may be lost or out of date, and the GM has to check them. */
  hasLostValues?: boolean;
  /** Something is still missing, so the game cannot be called ready. */
  isIncomplete?: true;
}

export function someRows(rows: readonly Row[]): string {
  return listedFew(
    rows.map((row) => row.name || `row ${row.index + 1}`),
    MAX_LISTED_ROWS,
  );
}
