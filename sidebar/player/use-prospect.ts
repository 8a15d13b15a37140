import { useEffect, useState } from "preact/hooks";
import type { PageReply } from "../../src/commands/pages/contract.ts";
import { remember } from "../../src/common/lists.ts";
import type { Actor, PlayerOrder, Prospect } from "../../src/knowledge/page/types.ts";
import { ask } from "./server.ts";

/** Typing an amount, or going down the list by keyboard, should not cost a call for each key. */
const PAUSE = 300;

const repliesByActor = new WeakMap<Actor, Map<string, PageReply>>();

export interface Asked {
  /** Absent while the server is being asked, or if that has failed. */
  prospect?: Prospect;
  failure?: { text: string; retry(): void };
}

/** An order's odds, fetched once for each order. They are all dropped when a new `actor` arrives. */
export function useProspect(actor: Actor, order: PlayerOrder | undefined): Asked {
  const replies = remember(repliesByActor, actor, () => new Map());
  const [, setChanges] = useState(0);
  const key = order ? JSON.stringify(order) : "";
  const reply = replies.get(key);
  useEffect(() => {
    if (!key || reply) return undefined;
    const timer = setTimeout(async () => {
      replies.set(key, await ask({ type: "odds", row: actor.label, order: JSON.parse(key) }));
      setChanges((count) => count + 1);
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [actor, replies, key, reply]);

  const retry = (): void => {
    replies.delete(key);
    setChanges((count) => count + 1);
  };
  return reply && !reply.prospect ? { failure: { text: String(reply.refusal), retry } } : { prospect: reply?.prospect };
}
