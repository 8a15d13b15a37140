import type { Links } from "../../store/links.ts";
import type { Workbook } from "../../store/workbook.ts";

/** A run of the web app. */
export interface Visit {
  links: Links;
  now: number;
  /** Lazy, so that a bad key reads nothing. */
  book(): Workbook;
  logError(error: unknown): void;
}
