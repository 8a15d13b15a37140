import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { last } from "../../src/common/lists.ts";
import { concerns, valuesOver } from "../../src/log/history.ts";
import { numbersOf } from "../../src/log/wording.ts";
import { numberIn } from "../../src/tables/field.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";
import { Chart, shortNumber } from "../parts/chart.tsx";
import { Select } from "../parts/controls.tsx";

export function Trend({ row }: { row: Row }): JSX.Element {
  const { entries } = useCampaign();
  const [picked, setPicked] = useState("");
  const { table } = row;
  const own = entries.filter((entry) => concerns(entry, table.name, row.id));
  const series = table.numberColumns().flatMap((name) => {
    const logged = valuesOver(own, table.name, row.id, name).map(([entry, value]) => ({
      label: `Entry ${entry}`,
      value,
    }));
    const change = own[0]?.changes.find((each) => each.id === row.id && each.column === name);
    const start = (change && numbersOf(change)?.[0]) ?? logged[0]?.value;
    const now = numberIn(row.value(name));
    const typed = now === undefined || now === last(logged)?.value ? [] : [{ label: "Now", value: now }];
    const points = start === undefined ? [] : [{ label: "Start", value: start }, ...logged, ...typed];
    const moves = points.filter(({ value }, n) => n > 0 && value !== points[n - 1]?.value).length;
    return moves > 0 ? [{ column: table.header(name), points, moves }] : [];
  });
  // The number that has moved most often comes first.
  series.sort((a, b) => b.moves - a.moves);
  const { column, points = [] } = series.find((each) => each.column === picked) ?? series[0] ?? {};
  if (!column) return <p class="quiet">There is nothing to chart until a roll changes this row.</p>;

  return (
    <>
      <Select label="Value" value={column} options={series.map((each) => each.column)} onChange={setPicked} />
      <Chart
        summary={`${column} went from ${points[0]?.value} to ${last(points)?.value}.`}
        points={points}
        format={shortNumber}
      />
    </>
  );
}
