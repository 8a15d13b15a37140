import { type Entry, rowsOf } from "../log/entry.ts";
import type { LogBook } from "../store/log-book.ts";
import { withPastNames } from "../tables/past-names.ts";

/** For a head that is from an older format, or has been restored: the entries have most of the names that it lacks. */
export function rememberLoggedNames(log: LogBook, entries: readonly Entry[]): void {
  log.updateHead({ pastNames: withPastNames(log.head.pastNames ?? "", entries.flatMap(rowsOf)) });
}
