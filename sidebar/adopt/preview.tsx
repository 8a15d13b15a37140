import type { JSX } from "preact";
import { counted, rounded } from "../../src/common/text.ts";
import { faultIn } from "../../src/setup/adoption/doubts.ts";
import { isPercentage } from "../../src/setup/adoption/guess-shape.ts";
import type { PlayedCell, PlayedColumn, PlayedTable } from "../../src/setup/adoption/played-table.ts";
import { textOf } from "../../src/setup/adoption/tracker.ts";
import type { Tracker } from "../../src/setup/adoption/types.ts";
import { cellText } from "../../src/tables/cell.ts";

const ROWS = 4;
const COLUMNS = 60;

function playedAs({ ours, isScore }: PlayedColumn): string {
  return ours?.header ?? (isScore ? "Score" : "not rolled");
}

/** How the GM's tab shows a cell, if that is not what will be played. */
function original(cell: PlayedCell): string | undefined {
  if (isPercentage(cell) && typeof cell.value === "number") return `${rounded(cell.value * 100)}%`;
  return cell.played === cell.value ? undefined : textOf(cell);
}

/** The first rows as the rules will read them, under what each column is taken for. */
export function Preview({ tracker, table }: { tracker: Tracker; table: PlayedTable }): JSX.Element {
  const rows = table.rows.filter(({ plays }) => plays);
  const columns = [...table.columns.entries()]
    .filter(([index, { header, ours }]) => !ours?.role && (header || rows.some(({ cells }) => textOf(cells[index]))))
    .slice(0, COLUMNS);
  const look = ({ ours, isNumber }: PlayedColumn): string => (isNumber ? "number" : ours ? "" : "unplayed");

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <section class="preview" aria-label="As it will be played" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(([index, column]) => (
              <th key={index} class={look(column)}>
                <small>{playedAs(column)}</small>
                {column.header || "(no header)"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, ROWS).map(({ cells }) => (
            <tr key={`${cells[0]?.row} ${cells[0]?.column}`}>
              {columns.map(([index, column]) => {
                const cell = cells[index] as PlayedCell;
                const fault = faultIn(tracker, table.game, column, cell);
                return (
                  <td key={index} class={fault ? "number faulty" : look(column)} title={fault}>
                    {column.isNumber && original(cell) && <small>{original(cell)} → </small>}
                    {(!column.isNumber && original(cell)) || cellText(cell.played)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > ROWS && <p class="quiet">and {counted(rows.length - ROWS, "more row")}</p>}
    </section>
  );
}
