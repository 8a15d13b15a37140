import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PagesState } from "../../src/commands/pages/manage.ts";
import { Button, Form, TextBox } from "../parts/controls.tsx";
import { LinkBox } from "./link-box.tsx";

export function Deploy({
  address = "",
  onAddress,
}: {
  address?: string;
  onAddress(address: string): void;
}): JSX.Element {
  const [typed, setTyped] = useState(address);
  return (
    <>
      <ol>
        <li>
          Choose <strong>Extensions &gt; Apps Script</strong>, then <strong>Deploy &gt; New deployment</strong>.
        </li>
        <li>
          Press the gear, and choose <strong>Web app</strong>.
        </li>
        <li>
          Set Execute as to <strong>Me</strong>, and Who has access to <strong>Anyone</strong>. That lets nobody in
          without a link from you.
        </li>
        <li>
          Press <strong>Deploy</strong>, copy the URL under Web app, and paste it here.
        </li>
      </ol>
      <Form class="with-button" onSubmit={() => onAddress(typed)}>
        <TextBox label="Web app address" value={typed} onChange={setTyped} />
        <Button main={!address}>Use this address</Button>
      </Form>
    </>
  );
}

const TEST_STATES = {
  untried: "Waiting for the test link to be opened…",
  opened: "The page has reached this file. Waiting for its call…",
  passed: "It works: the page and its calls reach this file.",
};

export function Test({ testLink = "", test = "untried" }: PagesState): JSX.Element {
  return (
    <>
      <p>
        Open this link in a private window or on your phone, signed out, as a player would. It shows nothing of your
        campaign.
      </p>
      <LinkBox link={testLink} label="The test link" opens="Open the test link" />
      <div role="status">
        {test === "failed" ? (
          <p class="callout">Google did not let the page reach this file, so players cannot have pages here.</p>
        ) : (
          <p class={test === "passed" ? "outcome good" : "quiet"}>{TEST_STATES[test]}</p>
        )}
      </div>
      {test !== "passed" && (
        <p class="quiet">
          If it does not work, or your account may not choose Anyone, send each player a recap of their own instead:
          choose Guildsheet &gt; Open sidebar, then History &gt; Recap for the players, and their row under For.
        </p>
      )}
    </>
  );
}
