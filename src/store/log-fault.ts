import { attempt, Refusal } from "../common/refusal.ts";
import { counted } from "../common/text.ts";
import type { Reader } from "./reader.ts";

/** Any fault in the Log that its head and tail reveal. */
export function logFault(reader: Reader, count?: number): Refusal | undefined {
  const log = attempt(() => reader.log(count));
  if (log instanceof Refusal) return log;
  if (count === 0 || log.head.last === 0 || log.lines.some(({ record }) => record)) return undefined;
  const advice = "bring them back with Ctrl+Z or File > Version history, or play on without them";
  return new Refusal(
    `${log.sheet.name()} has none of its ${counted(log.head.last, "entry", "entries")} left: ${advice}.`,
    "missing",
  );
}
