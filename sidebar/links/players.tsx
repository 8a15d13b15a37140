import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LinksCommand, PagesState } from "../../src/commands/pages/manage.ts";
import { nameKey } from "../../src/common/text.ts";
import { Button, TextBox } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { LongList } from "../parts/long-list.tsx";
import { LinkBox } from "./link-box.tsx";

const FIRST_ROWS = 20;

interface Props {
  send(command: LinksCommand): void;
}

function Player({ row, name, link, send }: PagesState["rows"][number] & Props): JSX.Element {
  const [isRevoking, setRevoking] = useState(false);
  const revoke = (): void => {
    setRevoking(false);
    send({ type: "revokeLink", row });
  };
  return (
    <li class="stack player" aria-label={name}>
      <div class="spread">
        <strong>{name}</strong>
        {!link && <Button onClick={() => send({ type: "makeLink", row })}>Make link</Button>}
      </div>
      {link && (
        <LinkBox link={link} label={`The link of ${name}`} opens="See as this player">
          <Button onClick={() => setRevoking(!isRevoking)}>{isRevoking ? "Keep the link" : "Revoke"}</Button>
        </LinkBox>
      )}
      {isRevoking && (
        <div class="spread callout">
          <p>This link will stop working for good. You can then make a new one.</p>
          <Button onClick={revoke}>Revoke it</Button>
        </div>
      )}
    </li>
  );
}

export function Players({ rows, hidden, send }: PagesState & Props): JSX.Element {
  const [filter, setFilter] = useState("");
  // In a long list, the rows that have links must not be out of sight.
  const [linked] = useState(rows.filter(({ link }) => link).map(({ row }) => row.id));
  const rank = ({ row }: PagesState["rows"][number]): number =>
    Number(rows.length <= FIRST_ROWS || !linked.includes(row.id));
  const found = rows.filter(({ name }) => nameKey(name).includes(nameKey(filter))).sort((a, b) => rank(a) - rank(b));
  return (
    <>
      <p>
        Send each player their own link, and nobody else's: whoever has it plays that row and all that it owns. Their
        orders wait for the end of the turn, unless you change Players roll in Settings to At once.
      </p>
      {hidden.length > 0 && (
        <Fold
          title={`Players will not see these, unless they are their own (${hidden.length})`}
          small
          open={hidden.length <= 6}
        >
          <LongList label="Hidden rows" first={FIRST_ROWS} items={hidden.map((text) => <li key={text}>{text}</li>)} />
          <p class="quiet">To show a row, set its Visibility to Public or Name only.</p>
        </Fold>
      )}
      {rows.length > FIRST_ROWS && <TextBox label="Find a row" value={filter} onChange={setFilter} />}
      {rows.length === 0 && <p class="quiet">The campaign has no rows yet.</p>}
      <LongList
        label="Rows"
        first={FIRST_ROWS}
        items={found.map((each) => <Player key={each.row.id || each.name} {...each} send={send} />)}
      />
    </>
  );
}
