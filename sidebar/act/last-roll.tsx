import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { findLast, last } from "../../src/common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { percent, sentences } from "../../src/common/text.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { changeSummary } from "../../src/knowledge/result.ts";
import { type Entry, refOf } from "../../src/log/entry.ts";
import { activeAfter, activeEntries, lastRoll } from "../../src/log/history.ts";
import { prepareReroll } from "../../src/log/reroll.ts";
import { isUnordered } from "../../src/log/wording.ts";
import { cellText } from "../../src/tables/cell.ts";
import { entryShownIn } from "../../src/tables/marks.ts";
import type { Row } from "../../src/tables/table.ts";
import { gameFor, useCampaign } from "../campaign.ts";
import { useWholeLog } from "../history/whole-log.tsx";
import { Button, TextBox } from "../parts/controls.tsx";
import { EntryCard } from "../parts/entry-card.tsx";
import { Fold } from "../parts/fold.tsx";
import { OddsPanel } from "../parts/odds.tsx";

function Sacrifice({ row, first, onDone }: { row: Row; first: Entry; onDone(): void }): JSX.Element | null {
  const { draft, entries, send } = useCampaign();
  const game = gameFor(draft, row);
  const [die, setDie] = useState("");
  const price = unlessRefused(() => game.play.reroll?.offer(draft));
  if (!price) return null;
  const offer = attempt(() => {
    const prepared = prepareReroll(draft, game, row, entries, orderFrom(game, row, die ? { Die: die } : {}));
    return { odds: prepared.odds(), warning: prepared.warning };
  });
  const isDieAtFault = offer instanceof Refusal && die !== "" && offer.blamed?.label === "Die";
  if (offer instanceof Refusal && !isDieAtFault) return <p class="quiet">No sacrifice: {offer.message}</p>;

  const { odds, warning } = offer instanceof Refusal ? { odds: undefined, warning: offer.message } : offer;
  const takenBack = changeSummary(first);
  const sacrifice = (): unknown =>
    send(
      { type: "sacrifice", row: refOf(row), entry: first.number, die: die || undefined, isWarned: Boolean(warning) },
      onDone,
    );
  return (
    <div class="stack sacrifice">
      <p>
        {price.verb} to roll {first.action} again
        {odds?.success !== undefined && (
          <>
            : <strong>{percent(odds.success)}</strong> to succeed
          </>
        )}
        . The cost is {price.cost}, and the second roll stands.
      </p>
      <Fold title="What is at stake" small>
        {takenBack && <p>{sentences(`First this is taken back: ${takenBack}`)}</p>}
        {odds && <OddsPanel odds={odds} />}
        <TextBox label="New die, if rolled at the table" value={die} onChange={setDie} />
      </Fold>
      {warning && <p class="callout">{warning}</p>}
      <Button onClick={sacrifice} disabled={isDieAtFault}>
        {warning && odds ? "Sacrifice and end it" : "Sacrifice"}
      </Button>
    </div>
  );
}

/** `rolls` counts the rolls made from the sidebar. Each new one moves the focus to its result. */
export function LastRoll({ row, rolls, onRolled }: { row: Row; rolls: number; onRolled(): void }): JSX.Element | null {
  const { entries, firstLoaded } = useCampaign();
  const inResult = cellText(row.value("Result")).split("\n").map(entryShownIn);
  useWholeLog(inResult.some((number) => number > 0 && number < firstLoaded));
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (rolls > 0) card.current?.focus();
  }, [rolls]);

  const own = activeEntries(entries).filter((entry) => entry.who.some(({ id }) => id === row.id));
  const latest = findLast(own, (entry) => !isUnordered(entry)) ?? last(own);
  const first = lastRoll(entries, row);
  if (!latest) return null;
  const details = (
    <>
      <EntryCard entry={latest} />
      {activeAfter(entries, latest.number)
        .filter(({ cause }) => cause === latest.number)
        .map((entry) => (
          <EntryCard key={entry.number} entry={entry} withWho />
        ))}
      {first?.kind === "roll" && first.terms && (
        <Sacrifice key={first.number} row={row} first={first} onDone={onRolled} />
      )}
    </>
  );
  // An older result stays folded, to leave room for choosing the next action.
  return (
    <section ref={card} tabIndex={-1} class={rolls > 0 ? "card fresh" : "pad"} aria-label="Last result">
      {rolls > 0 ? (
        details
      ) : (
        <Fold title={`Last: ${latest.action}, ${latest.outcome}`} small>
          {details}
        </Fold>
      )}
    </section>
  );
}
