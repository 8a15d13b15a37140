import { useEffect, useRef, useState } from "preact/hooks";
import type { PageCommand, PageReply } from "../../src/commands/pages/contract.ts";
import { deepEqual } from "../../src/common/equal.ts";
import type { PlayerPage } from "../../src/knowledge/page/types.ts";
import type { Notice } from "../parts/status-bar.tsx";
import { newRequestId } from "../script-run.ts";
import { ask } from "./server.ts";

/** A command before its request ID is added. */
type NewCommand = PageCommand extends infer Each ? (Each extends PageCommand ? Omit<Each, "id"> : never) : never;

/** A page that is come back to after this long is refreshed. It asks for nothing while it is left alone. */
const STALE_AFTER = 60_000;

export interface Connection {
  page?: PlayerPage;
  busy?: NewCommand;
  notice?: Notice;
  /** Ignores a command while another is in flight. `done` gets every reply that is not to be retried. */
  send(command: NewCommand, done?: (reply: PageReply) => void): void;
  dismiss(): void;
}

function noticeOf({ refusal, message, next }: PageReply, retry: () => void): Notice | undefined {
  if (next === "confirm") return undefined;
  if (next === "retry" || next === "queue") return { text: String(refusal), tone: "failed", retry };
  return refusal ? { text: refusal, tone: "refused" } : message ? { text: message, tone: "done" } : undefined;
}

export function useConnection(first: PageReply): Connection {
  const calls = useRef({
    isBusy: false,
    at: Date.now(),
    /** The last change that may or may not have been made, with its request ID. */
    failed: undefined as [NewCommand, string] | undefined,
    turnsOfNews: undefined as number | undefined,
  }).current;
  const [state, setState] = useState<Pick<Connection, "page" | "busy" | "notice">>({
    page: first.page,
    notice: noticeOf(first, () => send({ type: "open" })),
  });

  async function send(command: NewCommand, done?: (reply: PageReply) => void): Promise<void> {
    if (calls.isBusy) return;
    // The same command after a failure is a retry. Reuse its ID, in case the first attempt reached the server.
    const id = calls.failed && deepEqual(calls.failed[0], command) ? calls.failed[1] : newRequestId();
    if (command.type === "open" && command.turnsOfNews) calls.turnsOfNews = command.turnsOfNews;
    calls.isBusy = true;
    setState(({ page }) => ({ page, busy: command }));
    const reply = await ask({
      ...command,
      turnsOfNews: calls.turnsOfNews,
      ...("turn" in command && { id }),
    } as PageCommand);
    Object.assign(calls, { isBusy: false, at: Date.now() });
    if ("turn" in command) calls.failed = reply.page ? undefined : [command, id];
    setState(({ page }) => ({
      page: reply.next === "close" ? undefined : (reply.page ?? page),
      notice: noticeOf(reply, () => send(command, done)),
    }));
    if (reply.next !== "retry") done?.(reply);
  }

  useEffect(() => {
    const onReturn = (): void => {
      if (!document.hidden && state.notice?.tone !== "failed" && Date.now() - calls.at > STALE_AFTER)
        void send({ type: "open" });
    };
    document.addEventListener("visibilitychange", onReturn);
    return () => document.removeEventListener("visibilitychange", onReturn);
  });

  return { ...state, send, dismiss: () => setState(({ page }) => ({ page })) };
}
