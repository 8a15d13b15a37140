import type { JSX } from "preact";
import { listedFew } from "../../src/common/text.ts";
import type { TableBelow } from "../../src/setup/adoption/other-tables.ts";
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

/** Lets the GM mark rows as headings or totals. Our guesses are shown unfolded, with one box for a second table. */
export function SkippedRows({ table, proposal: { choices, skipReasons, rowGuesses }, onChange }: Props): JSX.Element {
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
  const isInSecondTable = ({ name }: PlayedRow): boolean => skipReasons.get(name) === "in a second table";
  function tableBox({ headerAt, rows: indexes }: TableBelow): JSX.Element | undefined {
    const own = indexes.flatMap((row) => table.rows[row] ?? []).filter(isInSecondTable);
    if (own.length === 0) return undefined;
    const names = own.map(({ name }) => name);
    const others = choices.skip.filter((each) => !names.includes(each));
    return (
      <CheckBox
        key={headerAt}
        label={`${listedFew(names, 3)} (in a second table)`}
        checked={!own.some(({ plays }) => plays)}
        onChange={(isSkipped) => onChange({ skip: isSkipped ? [...others, ...names] : others })}
      />
    );
  }
  const guessed = rows.filter((row) => skipReasons.has(row.name) && !isInSecondTable(row));
  return (
    <div>
      {skipReasons.size > 0 && (
        <fieldset>
          <legend>Rows that are left alone</legend>
          {guessed.map(box)}
          {rowGuesses.tablesBelow.map(tableBox)}
        </fieldset>
      )}
      <Fold title="Leave another row alone, as a heading or total" small>
        {rows.filter((row) => !skipReasons.has(row.name) || isInSecondTable(row)).map(box)}
      </Fold>
    </div>
  );
}
