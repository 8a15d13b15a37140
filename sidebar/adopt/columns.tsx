import type { JSX } from "preact";
import { listed } from "../../src/common/text.ts";
import type { PlayedTable } from "../../src/setup/adoption/played-table.ts";
import { type TrackerCell, textOf } from "../../src/setup/adoption/tracker.ts";
import type { Choices } from "../../src/setup/adoption/types.ts";
import { columnLetters } from "../../src/tables/address.ts";
import { CheckBox, Select } from "../parts/controls.tsx";

interface Props {
  table: PlayedTable;
  choices: Choices;
  onChange(choice: Partial<Choices>): void;
}

/** Chooses the GM's column for one of the game's. */
export function ColumnSelect({
  label,
  column,
  none,
  table,
  choices: { matches, isTurned },
  onChange,
}: Props & { label: string; column: string; none: string }): JSX.Element {
  const option = (cell: TrackerCell, index: number): [string, string] => [
    String(index),
    `${isTurned ? `Row ${cell.row + 1}` : columnLetters(cell.column)}: ${textOf(cell) || "(no header)"}`,
  ];
  function match(index: string): void {
    const others = Object.entries(matches).filter(([other, at]) => other !== column && String(at) !== index);
    onChange({ matches: Object.fromEntries(index ? [...others, [column, Number(index)]] : others) });
  }
  const options = [["", none] as const, ...table.header.map(option)];
  return <Select label={label} value={String(matches[column] ?? "")} options={options} onChange={match} />;
}

/** Lets the GM choose which columns are scores or, for a rulebook, match theirs to its own. */
export function PlayedColumns(props: Props): JSX.Element {
  const { table, choices, onChange } = props;
  const { game, layout, columns } = table;
  const added = table.added.filter(({ role }) => role).map(({ header }) => header);
  const own = [...columns.entries()].filter(([, { header, ours }]) => header && !ours);
  const toggle = (index: number): void =>
    onChange({ scores: [...columns.keys()].filter((each) => choices.scores.includes(each) !== (each === index)) });

  return (
    <>
      {game.setup.takesScores ? (
        <fieldset class="matches">
          <legend>Your scores</legend>
          {own.map(([index, { header, isScore }]) => (
            <CheckBox key={index} label={header} checked={isScore} onChange={() => toggle(index)} />
          ))}
        </fieldset>
      ) : (
        <fieldset class="matches">
          <legend>Your column for each of the game's</legend>
          {layout.columns
            .filter(({ role, header }) => !role && header !== layout.key)
            .map(({ header }) => (
              <ColumnSelect key={header} {...props} label={header} column={header} none="Add a new column" />
            ))}
        </fieldset>
      )}
      {added.length > 0 && <p class="quiet">Also added, for rolling: {listed(added)}.</p>}
    </>
  );
}
