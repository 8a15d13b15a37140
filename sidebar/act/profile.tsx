import type { JSX } from "preact";
import { unlessRefused } from "../../src/common/refusal.ts";
import { percent } from "../../src/common/text.ts";
import type { Row } from "../../src/tables/table.ts";
import { gameFor, useCampaign } from "../campaign.ts";
import { Chart } from "../parts/chart.tsx";
import { Fold } from "../parts/fold.tsx";

const OUTLOOK_TURNS = 20;

export function ScoreTiles({ row }: { row: Row }): JSX.Element | null {
  const { draft } = useCampaign();
  const profile = unlessRefused(() => gameFor(draft, row).view.profile(draft, row));
  if (!profile) return null;
  const { scores, facts, status } = profile;
  return (
    <section class="stack pad" aria-label="Scores">
      <dl class={scores.length % 3 === 0 || scores.length > 5 ? "scores" : "scores in-line"}>
        {scores.map(({ label, text, low }) => (
          <div key={label} class={low || text === undefined ? "low" : undefined}>
            <dt>{label}</dt>
            <dd>{text ?? "?"}</dd>
          </div>
        ))}
      </dl>
      {facts.length > 0 && <p class="quiet">{facts.join(" · ")}</p>}
      {status && <p class="callout">{status}</p>}
    </section>
  );
}

export function Outlook({ row }: { row: Row }): JSX.Element | null {
  const { draft } = useCampaign();
  const game = gameFor(draft, row);
  const outlook = unlessRefused(() => game.view.outlook?.(draft, row, OUTLOOK_TURNS));
  if (!outlook) return null;
  const turn = game.turnName(draft).toLowerCase();
  const within = (turns: number): string => `${percent(outlook.chances[turns - 1] ?? 0)} within ${turns}`;
  const summary = `${within(5)} ${turn}s, ${within(10)} and ${within(OUTLOOK_TURNS)}.`;
  const points = outlook.chances.map((value, n) => ({ label: `${n + 1} ${turn}${n > 0 ? "s" : ""}`, value }));
  return (
    <Fold title={`Chance to reach ${outlook.goal}`} open>
      <Chart
        summary={summary}
        points={points}
        format={percent}
        range={[0, Math.max(0.1, Math.ceil(Math.max(...outlook.chances) * 10) / 10)]}
      />
      <p>{summary}</p>
      <p class="quiet">{outlook.assuming}</p>
    </Fold>
  );
}
