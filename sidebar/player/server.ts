import type { PageReply, PageRequest } from "../../src/commands/pages/contract.ts";
import { INTERRUPTED } from "../../src/knowledge/page/sentences.ts";
import { pageData } from "../page-data.ts";
import { runOnServer } from "../script-run.ts";

/** Each try waits ten seconds for the lock, and a whole table may order at once. */
const TRIES_WHILE_BUSY = 4;

/** It never rejects: a call that fails is a refusal that can be retried. */
export async function ask(command: PageRequest["command"], tries = TRIES_WHILE_BUSY): Promise<PageReply> {
  const reply = await runOnServer<PageReply>("pageRequest", { key: pageData("key"), command }).catch(
    (): PageReply => ({ refusal: INTERRUPTED, next: "retry" }),
  );
  if (reply.next !== "queue") return reply;
  return tries > 1 ? ask(command, tries - 1) : { ...reply, next: "retry" };
}
