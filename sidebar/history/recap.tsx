import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { last, unique } from "../../src/common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { sentences } from "../../src/common/text.ts";
import { type HeldBack, knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import type { Entry } from "../../src/log/entry.ts";
import { activeEntries } from "../../src/log/history.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";
import { Button, Select } from "../parts/controls.tsx";
import { copyFrom } from "../parts/copy.ts";
import { Fold } from "../parts/fold.tsx";
import { LongList } from "../parts/long-list.tsx";

const EVERYTHING = "Every turn";
const EVERYONE = "Everyone";

function audienceLabel({ name }: Row): string {
  return `Only ${name}`;
}

function Message({ label, text }: { label: string; text: string }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy(): void {
    if (copyFrom(box.current)) setCopied(text);
  }
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <textarea ref={box} readOnly rows={12} value={text} />
      </label>
      <Button onClick={copy}>{copied === text ? "Copied" : `Copy ${label.toLowerCase()}`}</Button>
    </>
  );
}

function HeldBackList({ rows, entries }: HeldBack): JSX.Element | null {
  const items = [
    ...rows.map((row) => <li key={row}>{sentences(`Hidden: ${row}`)}</li>),
    ...entries.map(({ entry, why }) => (
      <li key={entry.number}>
        <strong>
          {sentences(`#${entry.number} ${[entry.who[0]?.name, entry.action].filter(Boolean).join(": ")}`)}
        </strong>{" "}
        {why}
      </li>
    )),
  ];
  return items.length === 0 ? null : (
    <Fold title={`Held back (${items.length})`} small>
      {rows.length > 0 && <p class="quiet">To show a row that is hidden here, set its Visibility to Public.</p>}
      <LongList label="Held back" first={20} items={items} />
    </Fold>
  );
}

export function Recap(): JSX.Element {
  const { draft, games, entries, permissions } = useCampaign();
  const active = activeEntries(entries);
  const turns = unique(
    active
      .filter(({ kind }) => kind !== "turn")
      .map(({ turn }) => turn)
      .reverse(),
  );
  // Just after a turn has ended, the next has only the income that starts it.
  const ended = last(active)?.kind === "turn" ? turns.find((each) => each === last(active)?.turn) : undefined;
  const [picked, setPicked] = useState<string>();
  const [audience, setAudience] = useState(EVERYONE);
  const turn = picked ?? ended ?? turns[0] ?? EVERYTHING;
  const actors = games.flatMap((game) => unlessRefused(() => draft.table(game.actors).rows) ?? []);
  // A row that has been renamed or deleted falls back to everyone's recap, which is safe to send to anyone.
  const player = actors.find((row) => audienceLabel(row) === audience);
  const result = useMemo(
    () =>
      attempt(() => {
        const isWanted = (entry: Entry): boolean => turn === EVERYTHING || entry.turn === turn;
        const { known, heldBack } = knowledgeOf(draft, entries, { player, isWanted });
        return { messages: recapOf(known), heldBack };
      }),
    [draft, entries, turn, player],
  );
  if (result instanceof Refusal) return <p class="callout">{result.message}</p>;
  const { messages, heldBack } = result;
  return (
    <>
      <Select label="Turn" value={turn} options={[...turns, EVERYTHING]} onChange={setPicked} />
      {permissions?.isGm && (
        <Select
          label="For"
          value={player ? audience : EVERYONE}
          options={[EVERYONE, ...unique(actors.map(audienceLabel))]}
          onChange={setAudience}
        />
      )}
      <p class={player ? "callout" : "quiet"}>
        {player
          ? `Send this to the player of ${player.name} alone: it has what only they know.`
          : "Ready to paste into Discord. It has only what every player may know."}
      </p>
      {heldBack.faults.map((fault) => (
        <p key={fault} class="callout">
          {fault}
        </p>
      ))}
      {messages.length === 0 && <p>There is nothing to tell the players.</p>}
      {messages.map((text, n) => (
        <Message key={text} label={messages.length > 1 ? `Part ${n + 1}` : "Recap"} text={text} />
      ))}
      {permissions?.isGm && <HeldBackList {...heldBack} />}
    </>
  );
}
