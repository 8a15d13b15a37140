import { Forecast, FUTURES } from "../../src/forecast/forecast.ts";
import { findingsOf } from "../../src/forecast/likely.ts";
import { partyOf } from "../../src/forecast/weights.ts";
import { World } from "../../src/forecast/world.ts";

/** `table` is anything with a draft and a game, such as a TestTable. */
export function forecastOf({ draft, game }, turns = 4, { whatIf = undefined, futures = FUTURES } = {}) {
  const forecast = new Forecast(new World(draft.source, game, whatIf), turns);
  for (const _ of forecast.play(futures));
  return forecast;
}

export const partyIn = ({ world }: Forecast) => partyOf(world.draft.table(world.game.actors), []);

export const sentencesOf = (forecast: Forecast) => findingsOf(forecast, partyIn(forecast)).map(({ text }) => text);

export const hindrancesOf = (forecast: Forecast) =>
  [...forecast.hindrances.values()].map(({ row, text }) => (row ? `${row.label}: ${text}` : text));

export function endTurns(world: World, future: number, turns: number, log?) {
  for (let turn = 0; turn < turns; turn++) for (const _ of world.endTurn(future, log));
}

/** What `read` gives at the end of each future. */
export function inEachFuture<T>(world: World, turns: number, futures: number, read: () => T): T[] {
  return Array.from({ length: futures }, (_, future) => {
    endTurns(world, future, turns);
    const result = read();
    world.rewind();
    return result;
  });
}
