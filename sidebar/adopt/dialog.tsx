import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { unique } from "../../src/common/lists.ts";
import { counted } from "../../src/common/text.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { GAMES, gameNamed, gamePerRoster } from "../../src/games/index.ts";
import {
  adoptionOf,
  proposeReading,
  readAs,
  rowsOfTracker,
  type TrackerRow,
} from "../../src/setup/adoption/tracker.ts";
import type { Tracker } from "../../src/setup/adoption/types.ts";
import { cellText } from "../../src/tables/cell.ts";
import { Connection, INITIAL_STATE } from "../connection.ts";
import { Button, Form, Select } from "../parts/controls.tsx";
import { StatusBar } from "../parts/status-bar.tsx";
import { closeDialog } from "../server.ts";
import { MatchedColumns } from "./columns.tsx";
import { SkippedRows } from "./rows.tsx";

const HEADER_ROWS = 30;

function gameOption({ name, setup: { takesScores }, actors }: Game): [string, string] {
  return [name, takesScores ? `My own scores: ${takesScores}` : `The ${name} rules, as ${actors.toLowerCase()}`];
}

/** Says what will happen to the tab that is in play now. */
function whatIsReplaced({ games }: Tracker, game: Game): string {
  const other = games.find(({ name }) => gameNamed(name).actors === game.actors);
  if (other && other.name !== game.name)
    return `The ${other.name} rules will be put aside: their tabs are kept, marked (old), and no longer play.`;
  return other?.tab && !other.isThisTab ? `The rows of your ${other.tab} tab are added to it.` : "";
}

export function AdoptDialog({ tracker }: { tracker: Tracker }): JSX.Element {
  const [state, setState] = useState(INITIAL_STATE);
  const connection = useMemo(() => new Connection(setState), []);
  const [reading, setReading] = useState(() => proposeReading(tracker));
  const [overruled, setOverruled] = useState<ReadonlyMap<string, boolean>>(new Map());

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

  const { game, layout, headerRow } = reading;
  const rows = rowsOfTracker(tracker, reading);
  const isSkipped = ({ name, guess }: TrackerRow): boolean => overruled.get(name) ?? guess !== undefined;
  const skip = rows.filter(isSkipped).map(({ name }) => name);
  const games = unique([
    ...GAMES.filter(({ setup }) => setup.takesScores),
    ...gamePerRoster(tracker.games.map(({ name }) => name)),
  ]);
  const headerRows = tracker.values
    .slice(0, HEADER_ROWS)
    .map(
      (cells, n) => [String(n), `Row ${n + 1}: ${cells.map(cellText).filter(Boolean).slice(0, 3).join(", ")}`] as const,
    );
  const replaced = whatIsReplaced(tracker, game);

  return (
    <main class="app">
      <h1 class="unseen">Use {tracker.name}</h1>
      <Form class="view act" onSubmit={() => connection.send(adoptionOf(tracker, reading, skip))}>
        <div class="stack pad">
          <p>
            Guildsheet will play on {tracker.conversions.length > 0 && "a copy of "}
            <strong>{tracker.name}</strong>, where it finds{" "}
            <strong>{counted(rows.length - skip.length, layout.noun)}</strong>. It adds the missing columns on the
            right, and changes none of your cells.
          </p>
          {replaced && <p class="callout">{replaced}</p>}
          <SkippedRows
            rows={rows}
            isSkipped={isSkipped}
            onChange={(name, checked) => setOverruled(new Map([...overruled, [name, checked]]))}
          />
          <div class="columns uneven">
            <Select
              label="Which dice?"
              value={game.name}
              options={games.map(gameOption)}
              onChange={(name) => setReading(readAs(tracker, gameNamed(name)))}
            />
            <Select
              label="The headers are in"
              value={String(headerRow)}
              options={headerRows}
              onChange={(row) => setReading(readAs(tracker, game, Number(row)))}
            />
          </div>
          <MatchedColumns tracker={tracker} reading={reading} onChange={setReading} />
        </div>
        <div class="footer buttons">
          <Button main>Use this tab</Button>
          <Button onClick={closeDialog}>Cancel</Button>
        </div>
      </Form>
      <StatusBar busy={state.busy} notice={state.notice} onDismiss={() => connection.dismiss()} />
    </main>
  );
}
