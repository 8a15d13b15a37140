import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { groupBy } from "../../src/common/lists.ts";
import type { Row } from "../../src/tables/table.ts";

const [WIDTH, LINE, LEFT, RIGHT] = [268, 24, 104, 164];
const MOST_ROWS = 12;
/** Long names are shortened in the middle, since rivals' names often start or end the same way. */
const NAME_END = 8;

interface Props {
  arrows: readonly [from: Row, to: Row][];
  /** What an arrow means, for the text alternative. */
  verb: string;
  /** From 0 to 1 for each arrow, to draw the weak ones faintly. */
  strengths?: readonly number[];
}

/** Draws names in two columns, to fit the sidebar, with arrows between them. */
export function ArrowMap({ arrows, verb, strengths }: Props): JSX.Element {
  const head = useId();
  const feuds = groupBy(arrows.flat(), (row) => row);
  const busiest = [...feuds.keys()].sort((a, b) => Number(feuds.get(b)?.length) - Number(feuds.get(a)?.length));
  // Place each row's enemies right after it, so that a truncated map shows whole feuds.
  const sides = new Map<Row, number>();
  const count = (side: number): number => [...sides.values()].filter((each) => each === side).length;
  function place(row: Row, wanted: number): void {
    if (sides.has(row) || sides.size >= MOST_ROWS) return;
    const side = count(wanted) < MOST_ROWS / 2 ? wanted : 1 - wanted;
    sides.set(row, side);
    for (const other of arrows.filter((pair) => pair.includes(row)).flat()) place(other, 1 - side);
  }
  for (const row of busiest) place(row, Number(count(1) < count(0)));

  const x = (row: Row): number => (sides.get(row) ? RIGHT : LEFT);
  const y = (row: Row): number => LINE * (0.5 + [...sides.keys()].filter((each) => x(each) === x(row)).indexOf(row));
  const drawn = arrows.filter((pair) => pair.every((row) => sides.has(row)));
  const path = (from: Row, to: Row): string =>
    `M${x(from)} ${y(from)}Q${WIDTH / 2} ${(y(from) + y(to)) / 2} ${x(to)} ${y(to)}`;
  const summary = drawn.map(([from, to]) => `${from.name} ${verb} ${to.name}.`).join(" ");

  return (
    <>
      <svg class="map" viewBox={`0 0 ${WIDTH} ${LINE * Math.max(count(0), count(1))}`} role="img" aria-label={summary}>
        <marker id={head} viewBox="0 0 8 8" refX="12" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8Z" />
        </marker>
        {drawn.map((pair) => (
          <path
            key={path(...pair)}
            class="feud"
            d={path(...pair)}
            opacity={strengths?.[arrows.indexOf(pair)]}
            marker-end={`url(#${head})`}
          />
        ))}
        {[...sides].map(([row, side]) => (
          <g key={`${row.table.name} ${row.index}`}>
            <title>{row.name}</title>
            <circle cx={x(row)} cy={y(row)} r="3" />
            <text x={x(row) + (side ? 8 : -8)} y={y(row) + 4} text-anchor={side ? "start" : "end"}>
              {row.name.length > 2 * NAME_END + 1
                ? `${row.name.slice(0, NAME_END)}…${row.name.slice(-NAME_END)}`
                : row.name}
            </text>
          </g>
        ))}
      </svg>
      {feuds.size > sides.size && <p class="quiet">The busiest feuds. {feuds.size - sides.size} more are in one.</p>}
    </>
  );
}
