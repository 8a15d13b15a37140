import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { groupBy, last } from "../../src/common/lists.ts";
import { counted } from "../../src/common/text.ts";
import type { Entry } from "../../src/log/entry.ts";
import { activeEntries, undoneTogether } from "../../src/log/history.ts";
import { useCampaign } from "../campaign.ts";
import { Button, Select } from "../parts/controls.tsx";
import { EntryCard } from "../parts/entry-card.tsx";

function labelOf({ number, who, action, kind, turn }: Entry): string {
  return `${number}. ${kind === "turn" ? `The end of ${turn}` : [who[0]?.name, action].filter(Boolean).join(": ")}`;
}

export function Undo({ onUndone }: { onUndone(): void }): JSX.Element {
  const { entries, send } = useCampaign();
  const [picked, setPicked] = useState("");
  // Offer each row's latest entry and each game's latest turn. Triggered and end-of-turn entries are undone with their
  // cause.
  const active = activeEntries(entries);
  const turnEnds = new Set(active.filter(({ kind }) => kind === "turn").map(({ batch }) => batch[1]));
  const own = active.filter(
    ({ cause, kind, number, batch }) => !cause && (kind === "roll" || number === batch[1] || !turnEnds.has(batch[1])),
  );
  const latest = [...groupBy(own, (entry) => entry.who[0]?.id ?? entry.during?.actors + entry.kind).values()]
    .map((some) => last(some) as Entry)
    .sort((a, b) => b.number - a.number);
  const entry = latest.find(({ number }) => String(number) === picked) ?? latest[0];
  if (!entry) return <p>There is nothing to undo.</p>;

  const others = undoneTogether(entries, entry).length - 1;
  return (
    <>
      <Select
        label="Entry"
        value={String(entry.number)}
        options={latest.map((each) => [String(each.number), labelOf(each)] as const)}
        onChange={setPicked}
      />
      <EntryCard entry={entry} withWho />
      {others > 0 && <p>Its {counted(others, "other entry", "other entries")} will be undone with it.</p>}
      <Button onClick={() => send({ type: "undo", entry: entry.number }, onUndone)}>Undo entry {entry.number}</Button>
    </>
  );
}
