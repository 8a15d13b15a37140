import type { JSX } from "preact";
import { inParts, type Share } from "../../src/forecast/chances.ts";
import type { Forecast, Hindrance } from "../../src/forecast/forecast.ts";
import { actionsText, findingsOf, oftenText, pairsOf } from "../../src/forecast/likely.ts";
import type { Party } from "../../src/forecast/weights.ts";
import { ArrowMap } from "../parts/arrow-map.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Part } from "../parts/part.tsx";

const FIRST_FINDINGS = 5;
const [FIRST_PAIRS, MOST_ARROWS, MOST_PAIRS] = [3, 12, 100];

interface Props {
  forecast: Forecast;
  party: Party;
}

/** A dot for each part of a share, filled for those in which it comes about. */
function Dots({ share }: { share: Share | undefined }): JSX.Element {
  const { count, of } = share && share.of >= 20 ? inParts(share) : { count: 0, of: 0 };
  return (
    <svg class="dots" viewBox="0 0 35 14" aria-hidden="true">
      {[...Array(of).keys()].map((n) => (
        <circle
          key={n}
          class={n < count ? "filled" : undefined}
          cx={3.5 + 7 * (n % 5)}
          cy={n < 5 ? 3.5 : 10.5}
          r="2.5"
        />
      ))}
    </svg>
  );
}

export function Hindrances({ forecast, known }: { forecast: Forecast; known?: Forecast }): JSX.Element | null {
  const line = ([key, { row, text }]: [string, Hindrance]): JSX.Element => (
    <li key={key} class="callout">
      {row && <strong>{row.label}: </strong>}
      {text}
    </li>
  );
  const items = [...forecast.hindrances].filter(([key]) => !known?.hindrances.has(key)).map(line);
  return items.length === 0 ? null : (
    <Part title="Kept from acting">
      <LongList label="Kept from acting" first={2} items={items} />
    </Part>
  );
}

export function Likely({ forecast, party }: Props): JSX.Element {
  const items = findingsOf(forecast, party).map(({ key, kind, text, share }) => (
    <li key={key} class={`finding ${kind}`}>
      <Dots share={share} />
      <p>{text}</p>
    </li>
  ));
  return (
    <Part title="What is likely">
      {items.length === 0 && <p>Nothing stands out.</p>}
      <LongList label="What is likely" first={FIRST_FINDINGS} items={items} />
    </Part>
  );
}

export function Pairs({ forecast, party }: Props): JSX.Element | null {
  const { futures } = forecast;
  const pairs = pairsOf(forecast, party).slice(0, MOST_PAIRS);
  const drawn = pairs.slice(0, MOST_ARROWS);
  const items = pairs.map((pair) => (
    <li key={pair.key}>
      <strong>
        {pair.row.label} → {pair.target.label}
      </strong>
      <p class="quiet">
        {actionsText(pair)} {oftenText(pair, { count: pair.futures, of: futures })}
      </p>
    </li>
  ));
  return pairs.length === 0 ? null : (
    <Part title="Who comes for whom">
      <ArrowMap
        arrows={drawn.map(({ row, target }) => [row, target])}
        strengths={drawn.map((pair) => Math.max(0.15, pair.futures / futures))}
        verb="may come for"
      />
      <LongList label="Who comes for whom" first={FIRST_PAIRS} items={items} />
    </Part>
  );
}
