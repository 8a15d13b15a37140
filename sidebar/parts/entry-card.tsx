import type { JSX } from "preact";
import { cardOf } from "../../src/knowledge/result.ts";
import type { Entry } from "../../src/log/entry.ts";
import { changeLines, checkText, throwText } from "../../src/log/wording.ts";
import { OutcomeName } from "./outcome.tsx";

interface Props {
  entry: Entry;
  withWho?: boolean;
  undone?: boolean;
}

export function EntryCard({ entry, withWho, undone }: Props): JSX.Element {
  const changes = changeLines(entry);
  const { deed, story } = cardOf(entry);
  return (
    <div class="entry">
      <p class="spread">
        <strong>{[withWho && entry.who[0]?.name, deed].filter(Boolean).join(": ")}</strong>
        <OutcomeName name={entry.outcome} countsAs={entry.countsAs} />
      </p>
      {story && <p>{story}</p>}
      {entry.check && <p>{checkText(entry.check)}</p>}
      {changes.length > 0 && (
        <ul class="chips" aria-label="Changes">
          {changes.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <p class="quiet">
        {[`Entry ${entry.number}${undone ? " (undone)" : ""}`, entry.turn, ...entry.throws.map(throwText)]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
  );
}
