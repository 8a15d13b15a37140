import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unlessRefused } from "../../src/common/refusal.ts";
import type { RowForm } from "../../src/engine/game/view.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { cellText } from "../../src/tables/cell.ts";
import { useCampaign } from "../campaign.ts";
import { Button, CheckBox, Form, Select, TextBox } from "../parts/controls.tsx";

interface BoxesProps extends Pick<RowForm, "table" | "lines" | "open"> {
  values: Cells;
  onType(column: string, value: string): void;
}

function Boxes({ table: name, lines, open = [], values, onType }: BoxesProps): JSX.Element {
  const { draft } = useCampaign();
  const table = draft.table(name);
  function box(header: string): JSX.Element {
    const column = table.ours(header);
    const field = {
      label: table.header(header),
      value: cellText(values[header] ?? ""),
      onChange: (value: string) => onType(header, value),
    };
    const names = column?.dropdown && draft.optional(column.names?.[0] ?? "")?.rows.map((row) => row.name);
    const options = names ?? (open.includes(header) ? undefined : column?.choices);
    return options ? (
      <Select key={header} options={["", ...options]} {...field} />
    ) : (
      <TextBox key={header} options={column?.choices} {...field} />
    );
  }
  return (
    <>
      {lines.map((headers) => (
        <div key={headers[0]} class="columns">
          {headers.map(box)}
        </div>
      ))}
    </>
  );
}

function RowFormView({ form, onAdded }: { form: RowForm; onAdded(): void }): JSX.Element {
  const { draft, send } = useCampaign();
  const { presets, companion, open } = form;
  const [typed, setTyped] = useState<Cells>({});
  const [second, setSecond] = useState<Cells>();
  const [picked, setPicked] = useState("");
  const preset = presets?.options.find(({ name }) => name === picked);
  const [values, secondValues] = [
    { ...preset?.values, ...typed },
    { ...preset?.companion, ...second },
  ];
  const own = {
    table: form.table,
    open,
    values,
    onType: (column: string, value: string) => setTyped({ ...typed, [column]: value }),
  };
  const others =
    companion && second ? [{ table: companion.table, values: { ...secondValues, ...companion.cells(values) } }] : [];

  return (
    <Form onSubmit={() => send({ type: "create", rows: [{ table: form.table, values }, ...others] }, onAdded)}>
      {presets && (
        <Select
          label={presets.label}
          value={picked}
          options={[["", "None of these"], ...presets.options.map(({ name, text }) => [name, text] as const)]}
          onChange={setPicked}
        />
      )}
      <Boxes {...own} lines={form.lines} />
      {companion && (
        <CheckBox
          label={companion.question}
          checked={Boolean(second)}
          onChange={(checked) => setSecond(checked ? {} : undefined)}
        />
      )}
      {companion && !second && <Boxes {...own} lines={companion.without} />}
      {companion && second && (
        <fieldset class="stack">
          <legend>{companion.title}</legend>
          <Boxes
            {...companion}
            open={open}
            values={secondValues}
            onType={(column, value) => setSecond({ ...second, [column]: value })}
          />
        </fieldset>
      )}
      <Button>Add {draft.table(form.table).layout.noun}</Button>
    </Form>
  );
}

export function NewRow(): JSX.Element {
  const { draft, games } = useCampaign();
  const [title, setTitle] = useState("");
  const [added, setAdded] = useState(0);
  const forms = games
    .flatMap((game) => unlessRefused(() => game.view.forms(draft)) ?? [])
    .filter(({ table }) => draft.optional(table));
  const form = forms.find((each) => each.title === title) ?? forms[0];
  if (!form) return <p>Mend the faulty cells first.</p>;
  return (
    <>
      {forms.length > 1 && (
        <Select label="Add" value={form.title} options={forms.map((each) => each.title)} onChange={setTitle} />
      )}
      <RowFormView key={`${form.title} ${added}`} form={form} onAdded={() => setAdded(added + 1)} />
    </>
  );
}
