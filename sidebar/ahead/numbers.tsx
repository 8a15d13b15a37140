import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { last } from "../../src/common/lists.ts";
import { capitalized, grouped } from "../../src/common/text.ts";
import { CLOCKS } from "../../src/engine/language/known-names.ts";
import { type Forecast, trendsIn } from "../../src/forecast/forecast.ts";
import { comingTurn, numberText } from "../../src/forecast/likely.ts";
import { pastValues } from "../../src/forecast/past.ts";
import type { Band } from "../../src/forecast/tally.ts";
import { numberKey, type Trend } from "../../src/forecast/trends.ts";
import { type Party, weightOfChange } from "../../src/forecast/weights.ts";
import { keyOfRow } from "../../src/forecast/world.ts";
import { useCampaign } from "../campaign.ts";
import { Axes, Line, type Scales, shortNumber } from "../parts/chart.tsx";
import { Select } from "../parts/controls.tsx";

const PAST_TURNS = 12;

type Followed = Pick<Trend, "row" | "column">;

/** `from` is the place of today along the bottom. */
function Fan({ bands, from, today, x, y }: { bands: Band[]; from: number; today: number } & Scales): JSX.Element {
  const edge = (part: keyof Band): string[] =>
    [today, ...bands.map((band) => band[part])].map((value, n) => `${x(from + n)},${y(value)}`);
  return (
    <>
      <polygon points={[...edge("high"), ...edge("low").reverse()].join(" ")} />
      <polyline points={edge("middle").join(" ")} />
    </>
  );
}

function bandText({ low, middle, high }: Band): string {
  return low === high ? grouped(middle) : `about ${grouped(middle)} (${grouped(low)} to ${grouped(high)})`;
}

function NumberChart({ forecasts, row, column }: { forecasts: [Forecast, ...Forecast[]] } & Followed): JSX.Element {
  const { draft, entries } = useCampaign();
  const [forecast] = forecasts;
  const { world, turns } = forecast;
  // A future may be in play in the world, so the row's ID is read from the sidebar's own draft.
  const past = useMemo(() => {
    const inSheet = draft.table(row.table.name).rows.find(({ index }) => index === row.index);
    return inSheet ? pastValues(entries, world.game, inSheet, column, PAST_TURNS) : [];
  }, [draft, entries, world, row, column]);
  const today = world.numberToday(row, column) ?? 0;
  const turnName = capitalized(world.turnWord);
  const points = [
    ...past.map(({ turn, value }) => ({ label: `${turnName} ${turn}`, value })),
    { label: "Now", value: today },
  ];
  const fans = forecasts.map((each) => ({ isWhatIf: each !== forecast, bands: each.bandsOf(row, column) }));
  const values = [
    ...points.map(({ value }) => value),
    ...fans.flatMap(({ bands }) => bands).flatMap(({ low, high }) => [low, high]),
  ];
  const coming = Array.from({ length: turns }, (_, n) => capitalized(comingTurn(forecast, n)));
  const [now, whatIf] = fans.map(({ bands }) => bandText(last(bands) as Band));
  const caption = `Now: ${grouped(today)}. After ${comingTurn(forecast, turns - 1)}: ${now}.`;
  return (
    <>
      <Axes
        summary={`${numberText({ row, column })}. ${caption}`}
        labels={[...points.map(({ label }) => label), ...coming]}
        range={[Math.min(...values), Math.max(...values)]}
        format={shortNumber}
      >
        {(scales) => (
          <>
            {fans.map(({ isWhatIf, bands }) => (
              <g key={isWhatIf} class={isWhatIf ? "fan what-if" : "fan"}>
                <Fan bands={bands} from={past.length} today={today} {...scales} />
              </g>
            ))}
            <Line points={points} format={grouped} {...scales} />
          </>
        )}
      </Axes>
      <p>
        {caption} {whatIf && <span class="what-if">What if: {whatIf}.</span>}
      </p>
      <p class="quiet">The band holds 8 futures in 10.</p>
    </>
  );
}

interface Props {
  forecast: Forecast;
  whatIf?: Forecast;
  party: Party;
  /** What to show until the GM picks a number. */
  first?: Followed;
}

/** A chart of any number that some future changes. */
export function Numbers({ forecast, whatIf, party, first }: Props): JSX.Element {
  const [picked, setPicked] = useState<string>();
  const forecasts: [Forecast, ...Forecast[]] = whatIf ? [forecast, whatIf] : [forecast];
  const trends = trendsIn(forecasts);
  const weight = ({ row, column, today }: Trend): number =>
    row.table.name === CLOCKS ? 0 : weightOfChange(row, today, forecast.bandOf(row, column)?.mean ?? today, party);
  const wanted = picked ?? (first && numberKey(first));
  const shown =
    trends.find((trend) => numberKey(trend) === wanted) ??
    trends.reduce<Trend | undefined>(
      (best, trend) => (best && weight(best) >= weight(trend) ? best : trend),
      undefined,
    );
  if (!shown) return <p>No number changes in any future.</p>;

  const ofRow = (key: string): Trend[] => trends.filter(({ row }) => keyOfRow(row) === key);
  const pickRow = (key: string): void =>
    setPicked(numberKey(ofRow(key).find(({ column }) => column === shown.column) ?? (ofRow(key)[0] as Trend)));
  const rows = new Map(trends.map(({ row }) => [keyOfRow(row), row.label]));
  return (
    <div class="stack">
      <div class="columns numbers">
        <Select label="Row" value={keyOfRow(shown.row)} options={[...rows]} onChange={pickRow} />
        <Select
          label="Number"
          value={numberKey(shown)}
          options={ofRow(keyOfRow(shown.row)).map(
            (each) => [numberKey(each), each.row.table.header(each.column)] as const,
          )}
          onChange={setPicked}
        />
      </div>
      <NumberChart forecasts={forecasts} row={shown.row} column={shown.column} />
    </div>
  );
}
