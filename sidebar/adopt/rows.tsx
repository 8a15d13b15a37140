import type { JSX } from "preact";
import type { PlayedRow, PlayedTable } from "../../src/setup/adoption/played-table.ts";
import type { Proposal } from "../../src/setup/adoption/propose.ts";
import type { Choices } from "../../src/setup/adoption/types.ts";
import { CheckBox } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";

interface Props {
  table: PlayedTable;
  proposal: Proposal;
  onChange(choice: Partial<Choices>): void;
}

/** Lets the GM mark rows as headings or totals. Our guesses are shown unfolded. */
export function SkippedRows({ table, proposal: { choices, skipReasons }, onChange }: Props): JSX.Element {
  const rows = [...new Map(table.rows.filter(({ name }) => name).map((row) => [row.name, row])).values()];
  function box({ name, plays, isNeverPlayed }: PlayedRow): JSX.Element {
    const label = skipReasons.has(name) ? `${name} (${skipReasons.get(name)})` : name;
    const others = choices.skip.filter((each) => each !== name);
    const skip = (isSkipped: boolean): void => onChange({ skip: isSkipped ? [...others, name] : others });
    return isNeverPlayed ? (
      <p key={name}>{label}</p>
    ) : (
      <CheckBox key={name} label={label} checked={!plays} onChange={skip} />
    );
  }
  const guessed = rows.filter(({ name }) => skipReasons.has(name));
  return (
    <div>
      {guessed.length > 0 && (
        <fieldset>
          <legend>Rows that are left alone</legend>
          {guessed.map(box)}
        </fieldset>
      )}
      <Fold title="Leave another row alone, as a heading or total" small>
        {rows.filter(({ name }) => !skipReasons.has(name)).map(box)}
      </Fold>
    </div>
  );
}
