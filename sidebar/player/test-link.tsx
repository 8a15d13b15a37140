import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PageReply } from "../../src/commands/pages/contract.ts";
import { ask } from "./server.ts";

/** The GM's test link. Its load has tried the file already, and this tries a call. */
export function TestLink({ first }: { first: PageReply }): JSX.Element {
  const [reply, setReply] = useState(first);
  useEffect(() => {
    if (!first.refusal) void ask({ type: "test" }).then(setReply);
  }, [first]);
  return (
    <main class="phone stack alone">
      <h1>Guildsheet's test link</h1>
      <p role="status" class={reply.refusal ? "callout" : undefined}>
        {reply.refusal ?? reply.message ?? "Trying your file…"}
      </p>
    </main>
  );
}
