import type { JSX } from "preact";
import { counted } from "../../src/common/text.ts";
import { differencesOf } from "../../src/forecast/differences.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { turnText } from "../../src/forecast/likely.ts";
import type { Party } from "../../src/forecast/weights.ts";
import { whatIfText } from "../../src/forecast/what-if.ts";
import { Hindrances } from "./findings.tsx";
import { Numbers } from "./numbers.tsx";
import { useForecast } from "./use-forecast.ts";
import { type Trial, WhatIfForm } from "./what-if-form.tsx";

const MOST_DIFFERENCES = 10;

interface Compared {
  now: Forecast;
  whatIf: Forecast;
  party: Party;
  isDone?: boolean;
}

function Comparison({ now, whatIf, party, isDone }: Compared): JSX.Element {
  const differences = differencesOf(now, whatIf, party).slice(0, MOST_DIFFERENCES);
  return (
    <>
      <Hindrances forecast={whatIf} known={now} />
      {differences.length === 0 && <p>{isDone ? "That makes no clear difference." : "No clear difference so far."}</p>}
      {differences.length > 0 && (
        <table class="differences" aria-label="Differences">
          <thead>
            <tr>
              <td />
              <th scope="col">As it is</th>
              <th scope="col" class="tried">
                What if
              </th>
            </tr>
          </thead>
          <tbody>
            {differences.map((each) => (
              <tr key={each.key}>
                <th scope="row">{each.text}</th>
                <td>{each.now}</td>
                <td class="tried">{each.whatIf}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="quiet">
        {counted(whatIf.futures, "future")} {isDone ? "played" : "so far"}, on the same dice. A number is that of the
        middle future, after {turnText(now, now.turns - 1)}.
      </p>
      <Numbers forecast={now} whatIf={whatIf} party={party} first={differences.find((each) => each.number)?.number} />
    </>
  );
}

interface Props {
  now: Forecast;
  party: Party;
  trial: Trial;
  onTrial(trial: Trial): void;
}

export function WhatIfPanel({ now, party, trial, onTrial }: Props): JSX.Element {
  const { game, turnWord } = now.world;
  const { tried } = trial;
  const { value: whatIf, isDone, refusal } = useForecast(game, now.turns, tried ?? null);
  return (
    <>
      <WhatIfForm game={game} trial={trial} onTrial={onTrial} />
      {tried && (
        <section class="stack" aria-label="What if" aria-busy={!isDone && !refusal}>
          <p class="tried">{whatIfText(tried, turnWord)}</p>
          {refusal && <p class="callout">{refusal.message}</p>}
          {whatIf && <Comparison now={now} whatIf={whatIf} party={party} isDone={isDone} />}
        </section>
      )}
    </>
  );
}
