import type { JSX } from "preact";
import type { TrackerRow } from "../../src/setup/adoption/tracker.ts";
import { CheckBox } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";

interface Props {
  rows: readonly TrackerRow[];
  isSkipped(row: TrackerRow): boolean;
  onChange(name: string, isSkipped: boolean): void;
}

/** Lets the GM mark rows as headings or totals. Our guesses are shown unfolded. */
export function SkippedRows({ rows, isSkipped, onChange }: Props): JSX.Element {
  const distinct = [...new Map(rows.map((row) => [row.name, row])).values()];
  const box = (row: TrackerRow): JSX.Element => (
    <CheckBox
      key={row.name}
      label={row.guess ? `${row.name} (${row.guess})` : row.name}
      checked={isSkipped(row)}
      onChange={(checked) => onChange(row.name, checked)}
    />
  );
  const guessed = distinct.filter(({ guess }) => guess);
  return (
    <div>
      {guessed.length > 0 && (
        <fieldset class="callout">
          <legend class="unseen">Rows that are left alone</legend>
          <p>These will be left alone. Untick any that should play.</p>
          {guessed.map(box)}
        </fieldset>
      )}
      <Fold title="Leave another row alone, as a heading or total" small>
        {distinct.filter(({ guess }) => !guess).map(box)}
      </Fold>
    </div>
  );
}
