import { Fragment, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { unique } from "../../src/common/lists.ts";
import { Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { listed } from "../../src/common/text.ts";
import { faultsIn } from "../../src/engine/game/faults.ts";
import type { Row } from "../../src/tables/table.ts";
import { LookAhead } from "../ahead/view.tsx";
import { useCampaign } from "../campaign.ts";
import { WithWholeLog } from "../history/whole-log.tsx";
import { Button } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { Adjust } from "./adjust.tsx";
import { Attention, Faults } from "./attention.tsx";
import { Audit } from "./audit.tsx";
import { NewRow } from "./new-row.tsx";
import { Turn } from "./turn.tsx";
import { Undo } from "./undo.tsx";

export function GmView({ row }: { row: Row | undefined }): JSX.Element {
  const { draft, games, logFault, send } = useCampaign();
  const faults = useMemo(
    () => [...(logFault ? [new Refusal(logFault)] : []), ...faultsIn(draft, games)],
    [draft, games, logFault],
  );
  // Close the section after an undo, so that a stray second click does not undo another entry.
  const [done, setDone] = useState(0);
  const close = (): void => {
    setDone(done + 1);
    document.getElementById("tab-GM")?.focus();
  };
  return (
    <>
      <Attention />
      {faults.length > 0 && <Faults faults={faults} />}
      {games.map((game) => (
        <Fragment key={game.name}>
          <Fold title={games.length > 1 ? `Look ahead: ${game.name}` : "Look ahead"}>
            <LookAhead game={game} />
          </Fold>
          <Turn game={game} />
        </Fragment>
      ))}
      <Fold key={`undo ${done}`} title="Undo">
        <WithWholeLog>
          <Undo onUndone={close} />
        </WithWholeLog>
      </Fold>
      {row && (
        <Fold title="Adjust a value">
          <Adjust first={row} />
        </Fold>
      )}
      <Fold
        title={`New ${listed(unique(games.flatMap((game) => unlessRefused(() => game.view.forms(draft).map(({ table }) => draft.table(table).layout.noun)) ?? "row")), "or")}`}
      >
        <NewRow />
      </Fold>
      <Fold title="Players' view">
        <p class="quiet">
          A tab to publish, with only the rows marked Public or Name only. It changes only when you ask.
        </p>
        <Button onClick={() => send({ type: "playersView" })}>Update players' view</Button>
      </Fold>
      <Fold title="Audit">
        <Audit />
      </Fold>
      {faults.length === 0 && <Faults faults={faults} />}
    </>
  );
}
