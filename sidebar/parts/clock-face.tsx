import type { JSX } from "preact";
import { unique } from "../../src/common/lists.ts";

const RADIUS = 13;
/** Thinner slices would be unreadable, so a larger clock is drawn as one filled sector and one empty. */
const MOST_SLICES = 16;

function slice(from: number, to: number): string {
  const point = (share: number): string =>
    `${RADIUS * Math.sin(share * 2 * Math.PI)} ${-RADIUS * Math.cos(share * 2 * Math.PI)}`;
  // An SVG arc cannot be a full circle, so draw each in two halves.
  const arc = (share: number): string => `A${RADIUS} ${RADIUS} 0 0 1 ${point(share)}`;
  return `M0 0L${point(from)}${arc((from + to) / 2)}${arc(to)}Z`;
}

export function ClockFace({ progress, size }: { progress: number; size: number }): JSX.Element {
  const starts = size > MOST_SLICES ? unique([0, progress]) : Array.from({ length: size }, (_, n) => n);
  return (
    <svg class="clock" viewBox="-14 -14 28 28" aria-hidden="true">
      {starts.map((start, n) => (
        <path
          key={start}
          class={start < progress ? "filled" : undefined}
          d={slice(start / size, (starts[n + 1] ?? size) / size)}
        />
      ))}
    </svg>
  );
}
