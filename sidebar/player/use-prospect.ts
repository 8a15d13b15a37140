import { useEffect, useMemo, useState } from "preact/hooks";
import type { PageReply } from "../../src/commands/pages/contract.ts";
import type { Actor, PlayerOrder, Prospect } from "../../src/knowledge/page/types.ts";
import { ask } from "./server.ts";

/** Typing an amount, or going down the list by keyboard, should not cost a call for each key. */
const PAUSE = 300;

export interface Asked {
  /** Absent while the server is being asked, or if that has failed. */
  prospect?: Prospect;
  failure?: { text: string; retry(): void };
}

/** An order's odds, fetched once for each order. They are all dropped when a new `actor` arrives. */
export function useProspect(actor: Actor, order: PlayerOrder | undefined): Asked {
  const replies = useMemo(() => new Map<string, PageReply>(), [actor]);
  const [, setChanges] = useState(0);
  const redraw = (): void => setChanges((count) => count + 1);
  const key = order ? JSON.stringify(order) : "";
  const reply = replies.get(key);
  useEffect(() => {
    if (!order || reply) return undefined;
    const timer = setTimeout(async () => {
      replies.set(key, await ask({ type: "odds", row: actor.label, order }));
      redraw();
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [replies, key, reply]);

  const retry = (): void => {
    replies.delete(key);
    redraw();
  };
  return reply && !reply.prospect ? { failure: { text: String(reply.refusal), retry } } : { prospect: reply?.prospect };
}
