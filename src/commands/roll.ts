import { attempt, type Refusal } from "../common/refusal.ts";
import type { Entry } from "../log/entry.ts";
import { playOrder } from "../log/logged-play.ts";
import { WARNING, withWaitingMark } from "../tables/marks.ts";

/** Makes a refusal readable on its own, in a Result cell or a toast. */
export function refusalText({ code, message }: Refusal): string {
  return code === "waiting" ? withWaitingMark(message) : `${WARNING.notRolled}: ${message}`;
}

/** An order's entry, or why there is none. */
export function rollOrder(...order: Parameters<typeof playOrder>): Entry | Refusal {
  return attempt(() => playOrder(...order));
}
