import { LIMITS } from "../common/limits.ts";
import { suggestion } from "../common/nearest.ts";
import { refuse } from "../common/refusal.ts";
import { rounded } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { Forecast, FUTURES } from "../forecast/forecast.ts";
import { isCalculated } from "../forecast/formula-cells.ts";
import { World } from "../forecast/world.ts";
import { gameOf } from "../games/index.ts";
import { NO_CAMPAIGN, type Reader } from "../store/reader.ts";
import { single, type Value } from "../tables/arguments.ts";
import type { Field } from "../tables/field.ts";
import { needRow, rowNames, withFormerNames } from "../tables/lookup.ts";
import type { Row } from "../tables/table.ts";

/** Google stops a formula at 30 seconds. The first two are slower, while the code is optimized, and do not count as its pace. */
const [MOST_MS, WARM_UP_MS] = [25_000, 2_000];

function columnOf({ table }: Row, field: Field): string {
  const headers = table.numberColumns().map((column) => table.header(column));
  if (field.blank) field.refuse(`is empty: name a column, such as "${headers[0]}".`);
  const column = table.headed(field.text()) ?? table.column(field.text());
  if (column && table.isNumberColumn(column)) return column;
  return field.reject(`which is no number column of ${table.tab}: ${suggestion(field.text(), headers, "name one")}`);
}

/**
 * A formula cannot show a warning, so a fault is an error if it stops any order, a whole rule, or anything of the row's own.
 * One that stops only another row's upkeep or event is passed over, as End the turn would.
 */
function checkFaults({ hindrances }: Forecast, asked: Row): void {
  for (const { row, kind, text } of hindrances.values())
    if (!row || row === asked || kind === "roll") refuse(row ? `${row.label}: ${text}` : text);
}

function play(forecast: Forecast, asked: Row, now: () => number): void {
  const started = now();
  let warm = { elapsed: 0, futures: 0 };
  for (let futures = 1; futures <= FUTURES; futures++) {
    for (const _ of forecast.play(futures));
    checkFaults(forecast, asked);
    const elapsed = now() - started;
    const pace = (elapsed - warm.elapsed) / (futures - warm.futures);
    if (elapsed < WARM_UP_MS) warm = { elapsed, futures };
    else if (elapsed > 2 * WARM_UP_MS && elapsed + pace * (FUTURES - futures) > MOST_MS)
      refuse(
        `${FUTURES} futures of this campaign would take longer than the 30 seconds that a formula has: ask for fewer ${forecast.world.turnWord}s, or use Look ahead in the sidebar.`,
      );
  }
}

/** ORG_FORECAST. */
export function forecastTable(reader: Reader, name: unknown, column: unknown, turns: unknown): Value[][] {
  if (reader.games.length === 0) refuse(NO_CAMPAIGN);
  const draft = reader.view();
  const row = needRow(withFormerNames(rowNames(draft.rosters(), "row")), single(name, "name"));
  const key = columnOf(row, single(column, "column"));
  const cell = row.field(key);
  cell.number();
  const asked: Field = single(turns, "turns");
  const count = asked.whole(1, LIMITS.turnsAhead) ?? asked.refuse(`is empty: give it from 1 to ${LIMITS.turnsAhead}.`);

  const world = new World(reader, gameOf(draft, row.table.name) as Game);
  world.checkSize(count, LIMITS.rowTurnsInFormula, "ORG_FORECAST");
  const forecast = new Forecast(world, count, FUTURES);
  play(forecast, world.own(row), () => reader.book.now());
  if (isCalculated(row, key) && !forecast.trends.find(world.own(row), key))
    cell.refuse("holds a formula, which a forecast cannot work out: forecast the cells that it reads.");
  const bands = forecast.bandsOf(row, key);
  return [
    ["Turn", "Low", "Middle", "High", "Mean"],
    ...bands.map(({ low, middle, high, mean }, n) => [world.firstTurn + n, low, middle, high, rounded(mean, 2)]),
  ];
}
