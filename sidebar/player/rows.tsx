import type { JSX } from "preact";
import type { ShownRow } from "../../src/knowledge/page/types.ts";
import { ClockFace } from "../parts/clock-face.tsx";
import { LongList } from "../parts/long-list.tsx";

const FIRST_ROWS = 20;
/** These say how the row stands, and need no label. */
const STATES = ["Status", "State", "Conditions"];

function factsText({ numbers, texts }: ShownRow): string {
  return [
    ...numbers.map(([label, value]) => `${label} ${value}`.replace(/ /g, "\u00a0")),
    ...texts.map(([label, text]) => (STATES.includes(label) ? text : `${label}: ${text}`)),
  ].join(" · ");
}

export function Numbers({ row }: { row: ShownRow }): JSX.Element {
  const states = row.texts.filter(([label]) => STATES.includes(label));
  const texts = row.texts.filter((text) => !states.includes(text));
  return (
    <>
      <dl class="scores">
        {row.numbers.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">{factsText({ ...row, numbers: [], texts })}</p>
      {states.map(([label, text]) => (
        <p key={label} class="callout">
          {text}
        </p>
      ))}
    </>
  );
}

function rowItem(row: ShownRow): JSX.Element {
  const { label, clock } = row;
  const facts = [clock && `${clock.progress} of ${clock.size}`, factsText(row)].filter(Boolean).join(" · ");
  return (
    <li key={label} class="with-clock">
      {clock && <ClockFace {...clock} />}
      <p>
        <strong>{label}</strong>
        <span class="quiet">{facts || "Known only by name"}</span>
      </p>
    </li>
  );
}

export function Clocks({ label, rows }: { label: string; rows: readonly ShownRow[] }): JSX.Element | null {
  return rows.length === 0 ? null : (
    <section class="stack" aria-label={label}>
      <h2>{label}</h2>
      <LongList label={label} first={FIRST_ROWS} items={rows.map(rowItem)} />
    </section>
  );
}

export function Others({ rows }: { rows: readonly ShownRow[] }): JSX.Element {
  return (
    <section class="stack" aria-label="Who else is known">
      <h2>Who else is known</h2>
      {rows.length === 0 && <p class="quiet">Nobody yet.</p>}
      <LongList label="Others" first={FIRST_ROWS} items={rows.map(rowItem)} />
    </section>
  );
}
