import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Row, Table } from "../../src/tables/table.ts";

interface Props {
  label: string;
  tables: Table[];
  row: Row;
  onPick(row: Row): void;
}

function keyOf(row: Row): string {
  return `${row.table.name} ${row.index}`;
}

export function RowPicker({ label, tables, row, onPick }: Props): JSX.Element {
  const id = useId();
  const pick = (key: string): void =>
    onPick(tables.flatMap((table) => table.rows).find((each) => keyOf(each) === key) ?? row);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={keyOf(row)} onChange={(event) => pick(event.currentTarget.value)}>
        {tables.map((table) => (
          <optgroup key={table.name} label={table.tab}>
            {table.rows.map((each) => (
              <option key={each.index} value={keyOf(each)}>
                {each.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </div>
  );
}
