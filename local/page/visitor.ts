import type { VisitorReply } from "../protocol.ts";
import { byId } from "./dom.ts";
import { sandboxed } from "./sandbox.ts";

// The script of a web app's outer page. It is bundled apart from the spreadsheet's, and opens no socket.

async function run(name: string, args: unknown[]): Promise<unknown> {
  const reply: VisitorReply = await fetch("callback", { method: "POST", body: JSON.stringify({ name, args }) })
    .then((response) => response.json())
    .catch(() => ({ error: "NetworkError: Connection failure due to HTTP 0" }));
  if ("error" in reply) throw new Error(reply.error);
  return reply.value;
}

byId("app").append(sandboxed(JSON.parse(byId("page").textContent), run, () => {}));
