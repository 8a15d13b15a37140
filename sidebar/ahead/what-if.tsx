import type { JSX } from "preact";
import { counted } from "../../src/common/text.ts";
import { differencesOf } from "../../src/forecast/differences.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { comingTurn } from "../../src/forecast/likely.ts";
import type { Party } from "../../src/forecast/weights.ts";
import { type WhatIf, whatIfText } from "../../src/forecast/what-if.ts";
import { Hindrances } from "./findings.tsx";
import { Numbers } from "./numbers.tsx";
import { useForecast } from "./use-forecast.ts";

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
              <th scope="col" class="what-if">
                What if
              </th>
            </tr>
          </thead>
          <tbody>
            {differences.map((each) => (
              <tr key={each.key}>
                <th scope="row">{each.text}</th>
                <td>{each.now}</td>
                <td class="what-if">{each.whatIf}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="quiet">
        {counted(whatIf.futures, "future")} {isDone ? "played" : "so far"}, on the same dice. Numbers are for the end of{" "}
        {comingTurn(now, now.turns - 1)}: the middle result, or the band.
      </p>
      <Numbers forecast={now} whatIf={whatIf} party={party} first={differences.find((each) => each.number)?.number} />
    </>
  );
}

export function WhatIfResults({ now, party, whatIf }: { now: Forecast; party: Party; whatIf: WhatIf }): JSX.Element {
  const { game, turnWord } = now.world;
  const { value, isDone, refusal } = useForecast(game, now.turns, whatIf);
  return (
    <section class="stack" aria-label="What if" aria-busy={!isDone && !refusal}>
      <p class="what-if">{whatIfText(whatIf, turnWord)}</p>
      {refusal && <p class="callout">{refusal.message}</p>}
      {value && <Comparison now={now} whatIf={value} party={party} isDone={isDone} />}
    </section>
  );
}
