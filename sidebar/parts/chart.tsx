import type { ComponentChildren, JSX } from "preact";
import { last } from "../../src/common/lists.ts";
import { grouped } from "../../src/common/text.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [268, 116, 40, 10, 10, 22];
const MOST_DOTS = 30;

/** Fits the axis. */
export function shortNumber(value: number): string {
  return Math.abs(value) < 100_000
    ? grouped(Math.round(value))
    : value.toLocaleString("en", { notation: "compact" } as object);
}

export interface Scales {
  x(n: number): number;
  y(value: number): number;
}

interface AxesProps {
  /** A text alternative for the chart. */
  summary: string;
  /** One for each place along the bottom. Only the first and last are shown. */
  labels: readonly string[];
  range: readonly [number, number];
  format(value: number): string;
  children(scales: Scales): ComponentChildren;
}

export function Axes({ summary, labels, range: [least, most], format, children }: AxesProps): JSX.Element {
  const x = (n: number): number => LEFT + ((WIDTH - LEFT - RIGHT) * n) / Math.max(1, labels.length - 1);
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
      {children({ x, y })}
      <text x={LEFT} y={HEIGHT - 4}>
        {labels[0]}
      </text>
      <text x={WIDTH - RIGHT} y={HEIGHT - 4} text-anchor="end">
        {labels.length > 1 && last(labels)}
      </text>
    </svg>
  );
}

type Points = readonly { label: string; value: number }[];

export function Line({ points, format, x, y }: { points: Points; format: AxesProps["format"] } & Scales): JSX.Element {
  return (
    <>
      <polyline points={points.map(({ value }, n) => `${x(n)},${y(value)}`).join(" ")} />
      {points.length <= MOST_DOTS &&
        points.map(({ label, value }, n) => (
          <circle key={label} cx={x(n)} cy={y(value)} r="3">
            <title>{`${label}: ${format(value)}`}</title>
          </circle>
        ))}
    </>
  );
}

type Props = Pick<AxesProps, "summary" | "format"> & { points: Points; range?: AxesProps["range"] };

export function Chart({ summary, points, format, range }: Props): JSX.Element {
  const values = points.map(({ value }) => value);
  const labels = points.map(({ label }) => label);
  return (
    <Axes summary={summary} labels={labels} range={range ?? [Math.min(...values), Math.max(...values)]} format={format}>
      {(scales) => <Line points={points} format={format} {...scales} />}
    </Axes>
  );
}
