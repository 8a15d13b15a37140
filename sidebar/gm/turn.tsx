import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { whoHasOrdered } from "../../src/commands/pages/for-gm.ts";
import { strayOrderLines } from "../../src/commands/turn.ts";
import type { TurnLine } from "../../src/commands/turn-preview.ts";
import { previewTurn, rollLines, routineLines } from "../../src/commands/turn-preview.ts";
import { unique } from "../../src/common/lists.ts";
import { attempt, Refusal } from "../../src/common/refusal.ts";
import { listed } from "../../src/common/text.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { turnNumber } from "../../src/engine/model/turn-number.ts";
import { endTurnLabel } from "../../src/engine/turn/playable-game.ts";
import { useCampaign } from "../campaign.ts";
import { ArrowMap } from "../parts/arrow-map.tsx";
import { ClockFace } from "../parts/clock-face.tsx";
import { Button } from "../parts/controls.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Part } from "../parts/part.tsx";

const FIRST_LINES = 5;
const NAMED = 8;

function Lines({ title, items }: { title: string; items: JSX.Element[] }): JSX.Element | null {
  return items.length === 0 ? null : (
    <Part title={title}>
      <LongList label={title} first={FIRST_LINES} items={items} />
    </Part>
  );
}

function line(row: string, text: string, more?: string): JSX.Element {
  return (
    <li key={row + text} title={more}>
      <strong>{row}</strong> {text}
    </li>
  );
}

function turnLine({ kind, who, text, planned, refused, waits }: TurnLine): JSX.Element {
  if (waits) return line(`${who}:`, text);
  if (!refused) return line(who, planned?.deed ?? text, planned?.why);
  return (
    <li key={who + text} class="callout">
      <strong>{who}</strong>
      {who && (kind === "roll" ? " cannot roll. " : ": ")}
      {text}
    </li>
  );
}

/** A summary of the current turn, with the button to end it. */
export function Turn({ game }: { game: Game }): JSX.Element {
  const { draft, players, send } = useCampaign();
  // The turn awaiting confirmation. Ending takes two different buttons, so a double click cannot end two turns.
  const [ending, setEnding] = useState<number>();
  const state = useMemo(
    () =>
      attempt(() => ({
        turn: turnNumber(draft, game),
        name: game.turnName(draft),
        lines: [...previewTurn(draft, game), ...strayOrderLines(draft, game)],
        ...game.view.glance(draft),
      })),
    [draft, game],
  );
  const current = state instanceof Refusal ? undefined : state.turn;
  // Close the confirmation when the turn changes, or undoing the turn would reopen it.
  useEffect(() => setEnding((asked) => (asked === current ? asked : undefined)), [current]);
  if (state instanceof Refusal) return <p class="card wary">{state.message}</p>;

  const { turn, name, lines, yetToAct, clocks, expiring, nearEnd, enemies } = state;
  const rolls = [
    ...lines.filter(({ refused }) => refused),
    ...lines.filter(({ fills }) => fills),
    ...rollLines(lines),
    ...lines.filter(({ waits }) => waits),
  ];
  const busy = new Set(rolls.filter(({ kind }) => kind === "roll").map(({ row }) => row));
  const idle = unique(yetToAct.filter((row) => !busy.has(row)).map((row) => row.name));
  const { done, awaited } = whoHasOrdered(draft, game, players);
  const end = (): unknown =>
    send({ type: "endTurn", ruleset: game.name, turn }, () => document.getElementById("tab-GM")?.focus());

  return (
    <section class="stack turn" aria-label={`${name} ${turn}`}>
      <div class="spread">
        <h2>
          {name} {turn}
        </h2>
        <Button onClick={() => setEnding(turn)}>{endTurnLabel(draft, game)}…</Button>
      </div>
      {ending === turn && (
        <div class="stack ending">
          <p>{rollLines(lines).length > 0 ? "The orders below will roll." : "No orders are waiting."}</p>
          {routineLines(lines).map((text) => (
            <p key={text}>{text}</p>
          ))}
          <div class="columns">
            <Button main onClick={end}>
              End {name.toLowerCase()} {turn}
            </Button>
            <Button onClick={() => setEnding(undefined)}>Cancel</Button>
          </div>
        </div>
      )}
      {done.length + awaited.length > 0 && (
        <Part title="Players">
          {done.length > 0 && <p>Ordered: {listed(done)}</p>}
          {awaited.length > 0 && <p>Yet to order: {listed(awaited)}</p>}
        </Part>
      )}
      <Part title="Yet to act, with no order">
        <p>
          {listed(idle.length > NAMED ? [...idle.slice(0, NAMED - 1), `${idle.length - NAMED + 1} more`] : idle) ||
            "Nobody."}
        </p>
      </Part>
      <Lines title={`When the ${name.toLowerCase()} ends`} items={rolls.map(turnLine)} />
      <Lines
        title="To watch"
        items={[
          ...nearEnd.map(({ row, text }) => line(row.name, text)),
          ...expiring.map(({ row, name: condition }) => line(row.name, `${condition} runs out`)),
        ]}
      />
      <Lines
        title="Clocks"
        items={[...clocks]
          .sort((a, b) => a.size - a.progress - (b.size - b.progress))
          .map(({ row, owner, progress, size }) => (
            <li key={row.index} class="with-clock">
              <ClockFace progress={progress} size={size} />
              <p>
                <strong>{row.name}</strong>
                <span class="quiet">{[`${progress} of ${size}`, owner?.name].filter(Boolean).join(" · ")}</span>
              </p>
            </li>
          ))}
      />
      {enemies.length > 0 && (
        <Part title="Enemies">
          <ArrowMap arrows={enemies} verb="is against" />
        </Part>
      )}
    </section>
  );
}
