import type { JSX } from "preact";
import { listed } from "../../src/common/text.ts";
import { numberColumnsIn, type TrackerReading } from "../../src/setup/adoption/tracker.ts";
import type { Tracker } from "../../src/setup/adoption/types.ts";
import { columnLetters } from "../../src/tables/address.ts";
import { cellText } from "../../src/tables/cell.ts";
import { CheckBox, Select } from "../parts/controls.tsx";

interface Props {
  tracker: Tracker;
  reading: TrackerReading;
  onChange(reading: TrackerReading): void;
}

/** Lets the GM match their columns to the game's, and choose which are scores. */
export function MatchedColumns({ tracker, reading, onChange }: Props): JSX.Element {
  const { game, layout, headerRow, matches, scores } = reading;
  const header = tracker.values[headerRow] ?? [];
  const theirs = header.map(
    (cell, index) => [String(index), `${columnLetters(index)}: ${cellText(cell) || "(no header)"}`] as const,
  );
  const added = layout.columns.filter((column) => column.role && matches[column.header] === undefined);

  function match(column: string, index: string): void {
    const others = Object.entries(matches).filter(([other, at]) => other !== column && String(at) !== index);
    onChange({
      ...reading,
      matches: Object.fromEntries(index ? [...others, [column, Number(index)]] : others),
      scores: scores.filter((at) => String(at) !== index),
    });
  }

  const numberColumns = numberColumnsIn(tracker.values, headerRow, matches);
  const toggle = (index: number): void =>
    onChange({ ...reading, scores: numberColumns.filter((each) => scores.includes(each) !== (each === index)) });

  return (
    <>
      {game.setup.takesScores && (
        <fieldset class="matches">
          <legend>Your scores</legend>
          {numberColumns.map((index) => (
            <CheckBox
              key={index}
              label={cellText(header[index] ?? "")}
              checked={scores.includes(index)}
              onChange={() => toggle(index)}
            />
          ))}
        </fieldset>
      )}
      <fieldset class="matches">
        <legend>Check what was matched</legend>
        {layout.columns
          .filter(({ role }) => !role)
          .map(({ header: column }) => (
            <Select
              key={column}
              label={column}
              value={String(matches[column] ?? "")}
              options={[["", "Add a new column"], ...theirs]}
              onChange={(index) => match(column, index)}
            />
          ))}
      </fieldset>
      {added.length > 0 && (
        <p class="quiet">Also added, for rolling: {listed(added.map((column) => column.header))}.</p>
      )}
    </>
  );
}
