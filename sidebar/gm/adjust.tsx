import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { unlessRefused } from "../../src/common/refusal.ts";
import { refOf, rowAt } from "../../src/log/entry.ts";
import type { Row } from "../../src/tables/table.ts";
import { gameFor, useCampaign } from "../campaign.ts";
import { Button, Form, Select, TextBox } from "../parts/controls.tsx";
import { RowPicker } from "../parts/row-picker.tsx";

export function Adjust({ first }: { first: Row }): JSX.Element {
  const { draft, send } = useCampaign();
  const [ref, setRef] = useState(refOf(first));
  const [picked, setPicked] = useState("");
  const [by, setBy] = useState("");
  const [reason, setReason] = useState("");
  const row = rowAt(draft, ref) ?? first;
  const { view } = gameFor(draft, row);
  const columns = view.adjustable(row.table);
  const column = columns.includes(picked) ? picked : (columns[0] ?? "");
  const now = unlessRefused(() => view.adjustedFrom?.(draft, row, column)) ?? (row.text(column) || 0);
  const tables = draft.rosters().filter((table) => unlessRefused(() => table.rows));

  return (
    <Form onSubmit={() => send({ type: "adjust", row: refOf(row), column, by, reason }, () => setBy(""))}>
      <RowPicker label="Whose" tables={tables} row={row} onPick={(next) => setRef(refOf(next))} />
      <div class="columns">
        <Select
          label={`Value (now ${now})`}
          value={column}
          options={columns.map((each) => [each, row.table.header(each)] as const)}
          onChange={setPicked}
        />
        <TextBox label="Change" hint="+2 or -50" value={by} onChange={setBy} />
      </div>
      <TextBox label="Reason" hint="unknown hands" value={reason} onChange={setReason} />
      <Button>Adjust and log</Button>
    </Form>
  );
}
