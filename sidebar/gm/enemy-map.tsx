import type { JSX } from "preact";
import { groupBy } from "../../src/common/lists.ts";
import type { Glance } from "../../src/engine/game/view.ts";
import type { Row } from "../../src/tables/table.ts";

const [WIDTH, LINE, LEFT, RIGHT] = [268, 24, 104, 164];
const MOST_ROWS = 12;
/** Long names are shortened in the middle, since rivals' names often start or end the same way. */
const NAME_END = 8;

/** Draws names in two columns, to fit the sidebar, with an arrow from each row to its enemy. */
export function EnemyMap({ enemies }: Pick<Glance, "enemies">): JSX.Element {
  const feuds = groupBy(enemies.flat(), (row) => row);
  const busiest = [...feuds.keys()].sort((a, b) => Number(feuds.get(b)?.length) - Number(feuds.get(a)?.length));
  // Place each row's enemies right after it, so that a truncated map shows whole feuds.
  const sides = new Map<Row, number>();
  const count = (side: number): number => [...sides.values()].filter((each) => each === side).length;
  function place(row: Row, wanted: number): void {
    if (sides.has(row) || sides.size >= MOST_ROWS) return;
    const side = count(wanted) < MOST_ROWS / 2 ? wanted : 1 - wanted;
    sides.set(row, side);
    for (const other of enemies.filter((pair) => pair.includes(row)).flat()) place(other, 1 - side);
  }
  for (const row of busiest) place(row, Number(count(1) < count(0)));

  const x = (row: Row): number => (sides.get(row) ? RIGHT : LEFT);
  const y = (row: Row): number => LINE * (0.5 + [...sides.keys()].filter((each) => x(each) === x(row)).indexOf(row));
  const drawn = enemies.filter((pair) => pair.every((row) => sides.has(row)));
  const path = (from: Row, to: Row): string =>
    `M${x(from)} ${y(from)}Q${WIDTH / 2} ${(y(from) + y(to)) / 2} ${x(to)} ${y(to)}`;
  const summary = drawn.map(([from, to]) => `${from.name} is against ${to.name}.`).join(" ");

  return (
    <>
      <svg class="map" viewBox={`0 0 ${WIDTH} ${LINE * Math.max(count(0), count(1))}`} role="img" aria-label={summary}>
        <marker id="arrow" viewBox="0 0 8 8" refX="12" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8Z" />
        </marker>
        {drawn.map(([from, to]) => (
          <path key={`${from.index} ${to.index}`} class="feud" d={path(from, to)} marker-end="url(#arrow)" />
        ))}
        {[...sides].map(([row, side]) => (
          <g key={row.index}>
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
