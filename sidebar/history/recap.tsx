import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { recap } from "../../src/commands/recap.ts";
import { unique } from "../../src/common/lists.ts";
import { attempt, Refusal } from "../../src/common/refusal.ts";
import { activeEntries } from "../../src/log/history.ts";
import { useCampaign } from "../campaign.ts";
import { Button, Select } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { LongList } from "../parts/long-list.tsx";

const EVERYTHING = "Every turn";

function Message({ label, text }: { label: string; text: string }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy(): void {
    box.current?.select();
    // Google's iframe does not always allow the Clipboard API. If this fails too, the text is at least selected.
    if (document.execCommand("copy")) setCopied(text);
  }
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <textarea ref={box} readOnly rows={6} value={text} />
      </label>
      <Button onClick={copy}>{copied === text ? "Copied" : `Copy ${label.toLowerCase()}`}</Button>
    </>
  );
}

export function Recap(): JSX.Element {
  const { draft, entries, permissions } = useCampaign();
  const turns = unique(
    activeEntries(entries)
      .filter(({ kind }) => kind !== "turn")
      .map(({ turn }) => turn)
      .reverse(),
  );
  const [picked, setPicked] = useState<string>();
  const turn = picked ?? turns[0] ?? EVERYTHING;
  const result = useMemo(
    () => attempt(() => recap(draft, entries, (entry) => turn === EVERYTHING || entry.turn === turn)),
    [draft, entries, turn],
  );
  if (result instanceof Refusal) return <p class="callout">{result.message}</p>;
  const { messages, heldBack } = result;
  return (
    <>
      <p class="quiet">
        Markdown, in parts that fit Discord. It gives away nothing of rows marked Secret or Name only.
      </p>
      <Select label="Turn" value={turn} options={[...turns, EVERYTHING]} onChange={setPicked} />
      {messages.length === 0 && <p>There is nothing to tell the players.</p>}
      {messages.map((text, n) => (
        <Message key={text} label={messages.length > 1 ? `Part ${n + 1}` : "Recap"} text={text} />
      ))}
      {permissions?.isGm && heldBack.length > 0 && (
        <Fold title={`Held back (${heldBack.length})`} small>
          <LongList
            label="Held back"
            first={20}
            items={heldBack.map(({ entry, why }) => (
              <li key={entry.number}>
                <strong>
                  {entry.number}. {entry.action}
                </strong>{" "}
                {why}
              </li>
            ))}
          />
        </Fold>
      )}
    </>
  );
}
