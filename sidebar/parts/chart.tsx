import type { JSX } from "preact";
import { last } from "../../src/common/lists.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [268, 116, 40, 10, 10, 22];
const MOST_DOTS = 30;

interface Props {
  /** A text alternative for the chart. */
  summary: string;
  points: readonly { label: string; value: number }[];
  format(value: number): string;
  range?: [number, number];
}

export function Chart({ summary, points, format, range }: Props): JSX.Element {
  const values = points.map(({ value }) => value);
  const [least, most] = range ?? [Math.min(...values), Math.max(...values)];
  const x = (n: number): number => LEFT + ((WIDTH - LEFT - RIGHT) * n) / Math.max(1, points.length - 1);
  const y = (value: number): number =>
    TOP + (HEIGHT - TOP - BOTTOM) * (most === least ? 0.5 : (most - value) / (most - least));
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={summary}>
      {[...new Set([least, most])].map((value) => (
        <g key={value}>
          <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(value)} y2={y(value)} />
          <text x={LEFT - 6} y={y(value) + 4} text-anchor="end">
            {format(value)}
          </text>
        </g>
      ))}
      <polyline points={values.map((value, n) => `${x(n)},${y(value)}`).join(" ")} />
      {points.length <= MOST_DOTS &&
        points.map(({ label, value }, n) => (
          <circle key={label} cx={x(n)} cy={y(value)} r="3">
            <title>{`${label}: ${format(value)}`}</title>
          </circle>
        ))}
      <text x={LEFT} y={HEIGHT - 4}>
        {points[0]?.label}
      </text>
      <text x={WIDTH - RIGHT} y={HEIGHT - 4} text-anchor="end">
        {points.length > 1 && last(points)?.label}
      </text>
    </svg>
  );
}
