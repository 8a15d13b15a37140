// All that crosses between a player's page and the server.

import * as v from "valibot";
import { LIMITS } from "../../common/limits.ts";
import { once } from "../../common/lists.ts";
import type { PlayerPage, Prospect } from "../../knowledge/page/types.ts";

/** Anyone who has the address can call the server with anything. */
export const pageCommandSchema = once(() => {
  const Text = v.pipe(v.string(), v.maxLength(LIMITS.textLength));
  /** A member's name and their organization's. */
  const Label = v.pipe(v.string(), v.maxLength(3 * LIMITS.textLength));
  const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
  const order = v.strictObject({
    action: Text,
    tier: v.optional(v.pipe(Count, v.minValue(1))),
    target: v.optional(Label),
    detail: v.optional(Text),
    amount: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(LIMITS.number))),
    boost: v.optional(v.boolean()),
    sacrificeIfItFails: v.optional(v.boolean()),
  });
  const shown = { row: v.optional(Label), turnsOfNews: v.optional(Count) };
  /** `id` is logged with the entry, so that a request that is sent again is not run twice. */
  const change = { ...shown, row: Label, turn: Count, id: v.pipe(v.string(), v.minLength(1), v.maxLength(64)) };
  return v.variant("type", [
    v.strictObject({ type: v.literal("open"), ...shown }),
    v.strictObject({ type: v.literal("odds"), row: Label, order }),
    /** `atOnce` says that the player was told it would be rolled at once, and with what chance. */
    v.strictObject({
      type: v.literal("order"),
      ...change,
      order,
      atOnce: v.optional(v.strictObject({ success: v.optional(v.number()) })),
    }),
    v.strictObject({ type: v.literal("withdraw"), ...change }),
    v.strictObject({ type: v.literal("sacrifice"), ...change, rolls: Count, isWarned: v.optional(v.boolean()) }),
  ]);
});

export type PageCommand = v.InferOutput<ReturnType<typeof pageCommandSchema>>;
export type PageChange = Extract<PageCommand, { id: string }>;

export interface PageRequest {
  key: string;
  command: PageCommand | { type: "test" };
}

export interface PageReply {
  page?: PlayerPage;
  prospect?: Prospect;
  /** What was done. */
  message?: string;
  /** Why nothing was. */
  refusal?: string;
  /**
   * What follows a refusal. `queue`: the page sends the request again by itself. `retry`: the player may. `confirm`:
   * they may send it with `isWarned`. `close`: nothing, since the link is dead.
   */
  next?: "queue" | "retry" | "confirm" | "close";
  /** The key is that of the GM's test link. */
  isTest?: true;
}
