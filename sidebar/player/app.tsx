import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PageReply } from "../../src/commands/pages/contract.ts";
import type { PlayerPage } from "../../src/knowledge/page/types.ts";
import { Button } from "../parts/controls.tsx";
import { StatusBar } from "../parts/status-bar.tsx";
import { type Connection, useConnection } from "./connection.ts";
import { News } from "./news.tsx";
import { OrderCard } from "./order-card.tsx";
import { Clocks, Numbers, Others } from "./rows.tsx";

/** `Jade Lotus` for `Mei Lin (Jade Lotus)`, on Mei Lin's own page. */
function headingOf(label: string, player: string): string {
  return label.startsWith(`${player} (`) ? label.slice(player.length + 2, -1) : label;
}

function Page({ page, connection }: { page: PlayerPage; connection: Connection }): JSX.Element {
  const { player, turnName, turn, own, actors, news, turnsOfNews, others } = page;
  // The row whose list of actions is open.
  const [choosing, setChoosing] = useState<string>();
  const rows = own.filter(({ clock }) => !clock);
  return (
    <>
      <header>
        <div>
          <h1>{player}</h1>
          <p class="quiet">
            {turnName} {turn}
          </p>
        </div>
        <Button onClick={() => connection.send({ type: "open", row: choosing })}>Refresh</Button>
      </header>
      {rows.map((row) => {
        const actor = actors.find(({ label }) => label === row.label);
        return (
          <section key={row.label} class="stack own" aria-label={row.label}>
            {row.label !== player && <h2>{headingOf(row.label, player)}</h2>}
            <Numbers row={row} />
            {actor && (
              <OrderCard
                page={page}
                actor={actor}
                connection={connection}
                isChoosing={choosing === actor.label}
                onChoosing={(isChoosing) => setChoosing(isChoosing ? actor.label : undefined)}
              />
            )}
          </section>
        );
      })}
      <Clocks label="Your clocks" rows={own.filter(({ clock }) => clock)} />
      <News
        news={news}
        onEarlier={turnsOfNews ? () => connection.send({ type: "open", turnsOfNews: turnsOfNews * 3 }) : undefined}
      />
      <Others rows={others} />
    </>
  );
}

export function PlayerApp({ first }: { first: PageReply }): JSX.Element {
  const connection = useConnection(first);
  const { page, busy, notice, send, dismiss } = connection;
  if (!page)
    return (
      <main class="phone stack alone">
        <h1>Guildsheet</h1>
        <p role="status">{busy ? "Opening your page…" : notice?.text}</p>
        {notice && <Button onClick={() => send({ type: "open" })}>Try again</Button>}
      </main>
    );
  return (
    <main class="phone" aria-busy={Boolean(busy)}>
      <Page page={page} connection={connection} />
      <StatusBar busy={busy} notice={notice} onDismiss={dismiss} />
    </main>
  );
}
