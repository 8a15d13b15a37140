import type { JSX } from "preact";
import type { Game } from "../../src/engine/game/game.ts";
import { GAMES } from "../../src/games/index.ts";
import type { PlayedTable } from "../../src/setup/adoption/played-table.ts";
import type { Proposal } from "../../src/setup/adoption/propose.ts";
import { type Line, linesOf, textOf } from "../../src/setup/adoption/tracker.ts";
import type { Choices, Conversion, Tracker } from "../../src/setup/adoption/types.ts";
import { columnLetters } from "../../src/tables/address.ts";
import { SEARCHED_ROWS } from "../../src/tables/headers.ts";
import { CheckBox, Select } from "../parts/controls.tsx";
import { ColumnSelect } from "./columns.tsx";

interface Props {
  tracker: Tracker;
  table: PlayedTable;
  proposal: Proposal;
  onChange(choice: Partial<Choices>): void;
}

function gameOption({ name, setup: { takesScores }, actors }: Game): [string, string] {
  return [name, takesScores ? `My own scores: ${takesScores}` : `The ${name} rules, as ${actors.toLowerCase()}`];
}

/** The choices that decide how the whole table is read. */
export function TableShape({ tracker, table, proposal: { choices, offered }, onChange }: Props): JSX.Element {
  const games = [...GAMES.filter(({ setup }) => setup.takesScores), ...GAMES.filter(({ setup }) => !setup.takesScores)];
  const lines = linesOf(tracker, choices.isTurned).slice(0, SEARCHED_ROWS);
  const lineOption = (line: Line, n: number): [string, string] => [
    String(n),
    `${choices.isTurned ? `Column ${columnLetters(n)}` : `Row ${n + 1}`}: ${line.map(textOf).filter(Boolean).slice(0, 3).join(", ")}`,
  ];
  const labels: Record<Conversion, string> = {
    numerals: "Play numerals and pips as numbers: IV is 4, and ●●○ is 2",
    scores: table.game.setup.conversion?.label ?? "",
  };
  const toggle = (conversion: Conversion): void =>
    onChange({ conversions: offered.filter((each) => choices.conversions.includes(each) !== (each === conversion)) });

  return (
    <>
      <div class="shape">
        <Select
          label="The headers are in"
          value={String(choices.headerRow)}
          options={lines.map(lineOption)}
          onChange={(row) => onChange({ headerRow: Number(row) })}
        />
        <ColumnSelect label="The names are in" column="Name" none="Choose…" {...{ table, choices, onChange }} />
        <Select
          label="The game"
          value={choices.game}
          options={games.map(gameOption)}
          onChange={(game) => onChange({ game })}
        />
      </div>
      <div>
        <CheckBox
          label="Turn the table: my organizations run across, one to a column"
          checked={choices.isTurned}
          onChange={(isTurned) => onChange({ isTurned })}
        />
        {offered.map((conversion) => (
          <CheckBox
            key={conversion}
            label={labels[conversion]}
            checked={choices.conversions.includes(conversion)}
            onChange={() => toggle(conversion)}
          />
        ))}
      </div>
    </>
  );
}
