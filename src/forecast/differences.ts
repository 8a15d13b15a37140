// Two forecasts of one sheet side by side: as it stands, and with a What if.

import { grouped } from "../common/text.ts";
import { rangeText } from "../dice/range.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import { type Share, shortShareText } from "./chances.ts";
import { type Forecast, type Frequency, trendsIn } from "./forecast.ts";
import { comingTurn, numberText, shareBy } from "./likely.ts";
import type { Band } from "./tally.ts";
import { numberKey, type Trend } from "./trends.ts";
import { type Party, type Weighed, weightiest, weightOfChange, weightOfHappening } from "./weights.ts";

export interface Difference extends Weighed {
  key: string;
  text: string;
  now: string;
  whatIf: string;
  /** Set if it is a difference in a number. */
  number?: Pick<Trend, "row" | "column">;
}

type Pair = readonly [now: Forecast, whatIf: Forecast];

/** About the most that two counts of this many futures differ by chance, and never less than can be shown. */
function leastGap([now, whatIf]: Pair): number {
  return Math.max(0.06, 1.4 / Math.sqrt(Math.min(now.futures, whatIf.futures)));
}

function labelOf({ kind, row, target, name }: Frequency, when: string): string {
  switch (kind) {
    case "fills":
      return `${row.label} fills by ${when}`;
    case "new clock fills":
      return `A new clock of ${row.label} fills by ${when}`;
    case "captured":
      return `${row.label}: a new owner by ${when}`;
    case "ends":
      return `${row.label}: ended by ${when}`;
    case "falls":
      return `${row.label}: "${name}" by ${when}`;
    case "trigger":
      return `${name} fires for ${row.label} by ${when}`;
    case "aims":
      return `${row.label} → ${target?.label}`;
    case "makes":
      return `${row.label}: a new ${name} by ${when}`;
  }
}

function happeningDifference(pair: Pair, frequency: Frequency, party: Party): Difference[] {
  const { key, kind } = frequency;
  const [{ turns }] = pair;
  const at = (turn: number): { turn: number; now: Share; whatIf: Share; gap: number } => {
    const [now, whatIf] = pair.map((each) => shareBy(each, each.frequencies.get(key), turn)) as [Share, Share];
    return { turn, now, whatIf, gap: Math.abs(now.count / now.of - whatIf.count / whatIf.of) };
  };
  // What comes about in the end either way may still come sooner.
  let widest = at(turns - 1);
  for (let turn = kind === "aims" ? -1 : turns - 2; turn >= 0; turn--)
    if (at(turn).gap > widest.gap + leastGap(pair)) widest = at(turn);
  const [now, whatIf] = [shortShareText(widest.now), shortShareText(widest.whatIf)];
  if (widest.gap < leastGap(pair) || now === whatIf) return [];
  const text = labelOf(frequency, comingTurn(pair[0], widest.turn));
  return [{ key, kind, text, now, whatIf, weight: weightOfHappening(frequency, widest.gap, party) }];
}

/** How two bands differ by more than chance, if they do: in their middles, or else in their ends. */
function contrastOf(a: Band, b: Band, gap: number): { size: number; write(band: Band): string } | undefined {
  const [widthA, widthB] = [a.high - a.low, b.high - b.low];
  const widest = Math.max(widthA, widthB);
  // A middle or an end can tip to the next value by chance, and the mean shows whether anything really moved.
  const hasMoved = Math.abs(a.mean - b.mean) >= gap * widest;
  if (hasMoved && a.middle !== b.middle) return { size: b.middle - a.middle, write: ({ middle }) => grouped(middle) };
  const hasSpread = Math.abs(widthA - widthB) > Math.max(1, (0.4 + gap) * widest);
  const size = Math.max(Math.abs(a.low - b.low), Math.abs(a.high - b.high)) / 2;
  if (size === 0 || !(hasMoved || hasSpread)) return undefined;
  return { size, write: ({ low, high }) => rangeText([low, high], grouped) };
}

function numberDifference(pair: Pair, trend: Trend, party: Party): Difference[] {
  const { row, column } = trend;
  const [now, whatIf] = pair.map((each) => each.bandOf(row, column));
  const shown = now && whatIf && contrastOf(now, whatIf, leastGap(pair));
  if (!shown) return [];
  return [
    {
      key: numberKey(trend),
      kind: "number",
      text: row.table.name === CLOCKS ? `${row.label}: ${row.table.header(column)}` : numberText(trend),
      now: shown.write(now),
      whatIf: shown.write(whatIf),
      weight: 2 * weightOfChange(row, now.middle, now.middle + shown.size, party),
      number: { row, column },
    },
  ];
}

/** What differs by more than chance would make it, the weightiest first. */
export function differencesOf(now: Forecast, whatIf: Forecast, party: Party): Difference[] {
  const pair = [now, whatIf] as const;
  const isCommon = (forecast: Forecast, { futures }: Frequency): boolean =>
    futures / forecast.futures >= leastGap(pair);
  const happenings = pair.flatMap((each) => [...each.frequencies.values()].filter((one) => isCommon(each, one)));
  return weightiest([
    ...[...new Map(happenings.map((each) => [each.key, each])).values()].flatMap((each) =>
      happeningDifference(pair, each, party),
    ),
    ...trendsIn(pair).flatMap((each) => numberDifference(pair, each, party)),
  ]);
}
