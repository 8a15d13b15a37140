import type { JSX } from "preact";
import { type Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { counted } from "../../src/common/text.ts";
import { isTicked } from "../../src/engine/resolve/checkboxes.ts";
import { useCampaign } from "../campaign.ts";
import { Button } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { LongList } from "../parts/long-list.tsx";

const FIRST_FAULTS = 5;

/** Prompts for the GM: Settings that others can edit, players' pages that are stopped, and rolls that are waiting. */
export function Attention(): JSX.Element {
  const { draft, games, permissions, players, unfinished, send } = useCampaign();
  const ticked = games
    .flatMap(({ actors }) => unlessRefused(() => draft.table(actors).rows) ?? [])
    .filter((row) => isTicked(row, "Roll") || isTicked(row, "Sacrifice"));
  return (
    <>
      {permissions?.othersAreGm && (
        <div class="card stack wary">
          <p>
            Other people can edit Settings, so they count as GM too. This happens when a file is shared after set-up.
          </p>
          <Button onClick={() => send({ type: "protect" })}>Keep it for me</Button>
        </div>
      )}
      {players?.warnings.map((warning) => (
        <p key={warning} class="card wary">
          {warning}
        </p>
      ))}
      {(ticked.length > 0 || unfinished) && (
        <div class="card stack wary">
          <p>
            {ticked.length > 0
              ? `${counted(ticked.length, "ticked box is", "ticked boxes are")} waiting.`
              : "A roll was interrupted."}
          </p>
          <Button onClick={() => send({ type: "wake" })}>
            {ticked.length > 0 ? "Roll what is waiting" : "Finish it"}
          </Button>
        </div>
      )}
    </>
  );
}

export function Faults({ faults }: { faults: readonly Refusal[] }): JSX.Element {
  const { send } = useCampaign();
  const items = faults.map(({ message, blamed }) => {
    const { place, where, problem } = blamed ?? {};
    return (
      <li key={message}>
        {place && (
          <button type="button" class="link" onClick={() => send({ type: "show", place })}>
            {where}
          </button>
        )}
        {place ? ` ${problem}` : message}
      </li>
    );
  });
  return (
    <Fold title={`Faulty cells (${faults.length})`} open={faults.length > 0}>
      {faults.length === 0 && <p>Every cell can be read.</p>}
      <LongList label="Faulty cells" first={FIRST_FAULTS} items={items} />
    </Fold>
  );
}
