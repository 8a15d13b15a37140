import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../src/common/text.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { gameNamed } from "../../src/games/index.ts";
import { adoptionOf, type PlayedTable } from "../../src/setup/adoption/played-table.ts";
import { review, withChoice } from "../../src/setup/adoption/review.ts";
import type { Choices, Tracker } from "../../src/setup/adoption/types.ts";
import { Connection, INITIAL_STATE } from "../connection.ts";
import { Button, Form } from "../parts/controls.tsx";
import { StatusBar } from "../parts/status-bar.tsx";
import { closeDialog } from "../script-run.ts";
import { PlayedColumns } from "./columns.tsx";
import { Preview } from "./preview.tsx";
import { SkippedRows } from "./rows.tsx";
import { TableShape } from "./shape.tsx";

/** Says what will happen to the tab that is in play now. */
function whatIsReplaced({ games }: Tracker, game: Game): string {
  const other = games.find(({ name }) => gameNamed(name).actors === game.actors);
  if (other && other.name !== game.name)
    return `The ${other.name} rules will be put aside: their tabs are kept, marked (old), and no longer play.`;
  return other?.tab && !other.isThisTab ? `The rows of your ${other.tab} tab are added to it.` : "";
}

function whatIsWritten({ hasFormulas }: Tracker, { isCopy }: PlayedTable): string {
  if (!isCopy) return "It adds the missing columns on the right, and changes none of your cells.";
  return `This tab stays as it is.${hasFormulas ? " Its formulas are copied as their values, and totals are left out." : ""}`;
}

export function AdoptDialog({ tracker }: { tracker: Tracker }): JSX.Element {
  const [state, setState] = useState(INITIAL_STATE);
  const connection = useMemo(() => new Connection(setState), []);
  const [chosen, setChosen] = useState<Partial<Choices>>({});
  const { proposal, table, refusal, doubts, sample } = useMemo(() => review(tracker, chosen), [tracker, chosen]);

  if (state.notice?.tone === "done") {
    return (
      <main class="stack finished">
        <h1>Ready to roll</h1>
        <p role="status">{state.notice.text}</p>
        <p>
          <Button main onClick={closeDialog}>
            Close
          </Button>
        </p>
      </main>
    );
  }

  const { choices } = proposal;
  const onChange = (choice: Partial<Choices>): void => setChosen(withChoice(chosen, choice));
  const notices = [refusal, ...doubts, whatIsReplaced(tracker, table.game)].filter(Boolean);

  return (
    <main class="app">
      <h1 class="unseen">Use {tracker.name}</h1>
      <Form class="view act" onSubmit={() => connection.send(adoptionOf(tracker, choices))}>
        <div class="stack pad adopt">
          <p>
            Guildsheet will play on {table.isCopy && "a copy of "}
            <strong>{tracker.name}</strong>, where it finds{" "}
            <strong>{counted(table.rows.filter(({ plays }) => plays).length, table.layout.noun)}</strong>.{" "}
            {whatIsWritten(tracker, table)}
          </p>
          <TableShape tracker={tracker} table={table} proposal={proposal} onChange={onChange} />
          <Preview tracker={tracker} table={table} />
          <p>{sample}</p>
          <ul class="callout doubts" aria-label="Check these" aria-live="polite">
            {notices.map((notice) => (
              <li key={notice}>{notice === refusal ? <strong>{notice}</strong> : notice}</li>
            ))}
          </ul>
          <SkippedRows table={table} proposal={proposal} onChange={onChange} />
          <PlayedColumns table={table} choices={choices} onChange={onChange} />
        </div>
        <div class="footer buttons">
          <Button main disabled={refusal !== undefined}>
            Use this tab
          </Button>
          <Button onClick={closeDialog}>Cancel</Button>
        </div>
      </Form>
      <StatusBar busy={state.busy} notice={state.notice} onDismiss={() => connection.dismiss()} />
    </main>
  );
}
