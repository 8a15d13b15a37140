import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LinksCommand, PagesState } from "../../src/commands/pages/manage.ts";
import { counted } from "../../src/common/text.ts";
import { Fold } from "../parts/fold.tsx";
import { type Notice, StatusBar } from "../parts/status-bar.tsx";
import { call, failureText } from "../server.ts";
import { Players } from "./players.tsx";
import { Deploy, Test } from "./steps.tsx";

/** How often the dialog asks whether the test link has been opened, and for how long. */
const [TEST_POLL_DELAY, MOST_TEST_POLLS] = [4_000, 150];

/** Give players their own pages: deploy, test, and make links. */
export function LinksDialog({ first }: { first: PagesState }): JSX.Element {
  const [pages, setPages] = useState(first);
  const [busy, setBusy] = useState<LinksCommand>();
  const [notice, setNotice] = useState<Notice>();
  const { address, test, otherEditors, warnings, rows } = pages;

  async function send(command: LinksCommand): Promise<void> {
    if (busy) return;
    setBusy(command);
    setNotice(undefined);
    try {
      const { pages: after = pages, refusal, message } = await call({ command });
      setPages(after);
      if (refusal || message) setNotice({ text: String(refusal ?? message), tone: refusal ? "refused" : "done" });
    } catch (error) {
      setNotice({ text: failureText(error), tone: "failed", retry: () => send(command) });
    }
    setBusy(undefined);
  }

  const isTesting = address !== undefined && test !== "passed" && !busy;
  useEffect(() => {
    let polls = isTesting ? MOST_TEST_POLLS : 0;
    const poll = async (): Promise<void> => {
      if (polls-- <= 0) return;
      // A failed poll is simply followed by the next.
      const reply = await call({ command: { type: "pages" } }).catch(() => undefined);
      if (reply?.pages && polls >= 0) setPages(reply.pages);
      setTimeout(poll, TEST_POLL_DELAY);
    };
    setTimeout(poll, TEST_POLL_DELAY);
    return () => {
      polls = -1;
    };
  }, [isTesting]);

  const hasLinks = test === "passed" || rows.some(({ link }) => link);
  return (
    <main class="app links" aria-busy={Boolean(busy)}>
      <h1 class="unseen">Give players their own pages</h1>
      <div class="view">
        {otherEditors > 0 && (
          <p class="card wary">
            This file is shared with {counted(otherEditors, "other editor")}, who can read every secret in it. Players
            with pages need no access: take theirs away under Share.
          </p>
        )}
        {warnings.map((warning) => (
          <p key={warning} class="card wary">
            {warning}
          </p>
        ))}
        <Fold key={`deploy ${address}`} title="1. Deploy the script as a web app" open={!address}>
          <Deploy address={address} onAddress={(typed) => send({ type: "pagesAddress", address: typed })} />
        </Fold>
        {address && (
          <Fold
            key={`test ${test === "passed"}`}
            title={test === "passed" ? "2. Test it: it works" : "2. Test it"}
            open={test !== "passed"}
          >
            <Test {...pages} />
          </Fold>
        )}
        {hasLinks && (
          <Fold title="3. Make a link for each player" open>
            <Players {...pages} send={send} />
            {otherEditors === 0 && (
              <p class="quiet">
                The file has no other editors. Check under Share that it has no viewers, and is not open by link.
              </p>
            )}
          </Fold>
        )}
      </div>
      <StatusBar busy={busy} notice={notice} onDismiss={() => setNotice(undefined)} />
    </main>
  );
}
