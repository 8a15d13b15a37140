// What a forecast says, in sentences, the weightiest first. Rows "will" or "may" do things, which fits a name of either number.

import { total } from "../common/lists.ts";
import { grouped, listed, possessive } from "../common/text.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import type { Row } from "../tables/table.ts";
import { inParts, type Share, shareText } from "./chances.ts";
import { type Forecast, type Frequency, frequencyKey } from "./forecast.ts";
import type { Band } from "./tally.ts";
import { numberKey, type Trend } from "./trends.ts";
import { type Party, type Weighed, weightiest, weightOfChange, weightOfHappening } from "./weights.ts";

export interface Finding extends Weighed {
  key: string;
  text: string;
  /** Absent for a number. */
  share?: Share;
}

/** Commonest first. */
function causesOf({ causes }: Frequency): string[] {
  return [...causes].sort(([, a], [, b]) => b - a).map(([cause]) => cause);
}

/** `Raid or Sabotage` */
export function actionsText(frequency: Frequency): string {
  const actions = causesOf(frequency);
  return listed(actions.length > 3 ? [...actions.slice(0, 2), "the like"] : actions, "or");
}

/** `about twice, in 7 futures of 10`. The times are counted only in the futures in which it comes about. */
export function oftenText({ times, futures }: Frequency, share: Share): string {
  const mean = Math.round(times / futures);
  return `${mean < 2 ? "" : `about ${mean === 2 ? "twice" : `${mean} times`}, `}${shareText(share)}`;
}

/** The futures in which it has come about by the end of a turn, counted from 0. */
export function shareBy({ futures }: Forecast, frequency: Frequency | undefined, turn: number): Share {
  return { count: total(frequency?.firsts.slice(0, turn + 1) ?? []), of: futures };
}

export function comingTurn({ world }: Forecast, turn: number): string {
  return `${world.turnWord} ${world.firstTurn + turn}`;
}

/** `by week 6`: the first turn after which waiting longer would not change the wording. */
function whenText(forecast: Forecast, frequency: Frequency, share: Share): string {
  const isAsLikely = (by: Share): boolean =>
    inParts(share).count === 0 ? by.count === share.count : shareText(by) === shareText(share);
  const turn = frequency.firsts.findIndex((_, n) => isAsLikely(shareBy(forecast, frequency, n)));
  return `${frequency.firsts[turn] === share.count ? "in" : "by"} ${comingTurn(forecast, turn)}`;
}

function causeText(frequency: Frequency): string {
  const [first, second] = causesOf(frequency);
  return first ? `, ${second ? "most often " : ""}through ${first}` : "";
}

function sentenceOf(forecast: Forecast, frequency: Frequency, share: Share): string {
  const { kind, row, target, name } = frequency;
  const [chance, when] = [shareText(share), whenText(forecast, frequency, share)];
  const will = 2 * share.count > share.of ? "will" : "may";
  switch (kind) {
    case "fills":
      return `${row.label} fills ${when} ${chance}.`;
    case "new clock fills":
      return `A new clock of ${row.label} fills ${when} ${chance}.`;
    case "captured":
      return `${row.label} ${will} pass to a new owner ${when} ${chance}${causeText(frequency)}.`;
    case "ends":
      return `${row.label} ${will} end ${when} ${chance}${causeText(frequency)}.`;
    case "falls":
      return `${row.label} ${will} fall to "${name}" ${when} ${chance}${causeText(frequency)}.`;
    case "trigger":
      return `The trigger ${name} fires for ${row.label} ${when} ${chance}.`;
    case "aims":
      return `${row.label} ${will} try ${actionsText(frequency)} on ${target?.label} ${oftenText(frequency, share)}.`;
    case "makes": {
      const count = Math.round(frequency.times / frequency.futures);
      return `${row.label} ${will} gain ${count < 2 ? `a new ${name}` : `about ${count} new ${name}s`} ${chance}.`;
    }
  }
}

/** `The Black Hand's Treasury` */
export function numberText({ row, column }: Pick<Trend, "row" | "column">): string {
  return `${possessive(row.label)} ${row.table.header(column)}`;
}

function numberSentence(forecast: Forecast, trend: Trend, { low, high }: Band): string {
  const to = low === high ? grouped(low) : `between ${grouped(low)} and ${grouped(high)}`;
  const when = comingTurn(forecast, forecast.turns - 1);
  const isProgress = trend.row.table.name === CLOCKS && trend.column === "Progress";
  const size = isProgress && forecast.world.numberToday(trend.row, "Size");
  if (size) return `${trend.row.label} will most likely stand at ${to} of ${size} after ${when}.`;
  return `${numberText(trend)} will most likely go from ${grouped(trend.today)} to ${to} by ${when}.`;
}

export function findingsOf(forecast: Forecast, party: Party): Finding[] {
  const { frequencies, futures, trends, turns } = forecast;
  const happenings = [...frequencies.values()].flatMap((frequency) => {
    const { key, kind } = frequency;
    const share = { count: frequency.futures, of: futures };
    if (kind === "aims" && inParts(share).count === 0) return [];
    const weight = weightOfHappening(frequency, share.count / futures, party);
    return { key, kind, share, weight, text: () => sentenceOf(forecast, frequency, share) };
  });
  const numbers = trends.all().flatMap((trend) => {
    const band = trends.bandOf(trend, turns - 1);
    // A clock that fills has a sentence already.
    if (
      (band.low === trend.today && band.high === trend.today) ||
      frequencies.has(frequencyKey({ kind: "fills", row: trend.row }))
    )
      return [];
    const weight = weightOfChange(trend.row, trend.today, band.mean, party);
    return {
      key: numberKey(trend),
      kind: "number" as const,
      weight,
      text: () => numberSentence(forecast, trend, band),
    };
  });
  return weightiest([...happenings, ...numbers]).map(({ text, ...finding }) => ({ ...finding, text: text() }));
}

/** Who aims at whom in at least about one future in ten, with the party's troubles first. */
export function pairsOf({ frequencies, futures }: Forecast, party: Party): (Frequency & { target: Row })[] {
  return [...frequencies.values()]
    .filter((pair): pair is Frequency & { target: Row } => pair.target !== undefined)
    .filter((pair) => inParts({ count: pair.futures, of: futures }).count > 0)
    .map((pair) => ({ pair, weight: weightOfHappening(pair, pair.times / futures, party) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ pair }) => pair);
}
