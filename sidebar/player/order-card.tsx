import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { unique } from "../../src/common/lists.ts";
import { percent } from "../../src/common/text.ts";
import { NO_SACRIFICE_MADE, NOT_CARRIED_OUT } from "../../src/knowledge/page/sentences.ts";
import type { Actor, PlayerPage, SacrificeOffer } from "../../src/knowledge/page/types.ts";
import { Button } from "../parts/controls.tsx";
import { BarredActions, Chooser } from "./chooser.tsx";
import type { Connection } from "./connection.ts";

interface Props {
  page: PlayerPage;
  actor: Actor;
  connection: Connection;
}

function Sacrifice({
  page,
  actor,
  connection,
  offer,
  onDone,
}: Props & { offer: SacrificeOffer; onDone(): void }): JSX.Element {
  const [warning, setWarning] = useState<string>();
  const sacrifice = (): void =>
    connection.send(
      { type: "sacrifice", row: actor.label, turn: page.turn, rolls: offer.rolls, isWarned: Boolean(warning) },
      ({ next, refusal }) => (next === "confirm" ? setWarning(refusal) : onDone()),
    );
  return (
    <div class="stack sacrifice">
      <p>
        You can roll it again
        {offer.chance !== undefined && (
          <>
            , with a <strong>{percent(offer.chance)}</strong> chance
          </>
        )}
        . The cost is {page.sacrificeCost}, and the second roll stands.
      </p>
      {warning && (
        <p class="callout" role="alert">
          {warning}
        </p>
      )}
      <Button onClick={sacrifice}>{warning ? "Sacrifice anyway" : "Sacrifice"}</Button>
    </div>
  );
}

/** The different reasons why the row can do nothing, or none if it can act. */
function whyIdle({ refusal, offers }: Actor): string[] {
  if (refusal) return [refusal];
  if (!offers?.every(({ barred }) => barred)) return [];
  return offers.length > 0
    ? unique(offers.map(({ barred }) => String(barred)))
    : ["There are no actions to choose from."];
}

/** A row's last roll and its waiting order, or else the list of actions while one is being chosen. */
export function OrderCard(props: Props & { isChoosing: boolean; onChoosing(isChoosing: boolean): void }): JSX.Element {
  const { page, actor, connection, isChoosing, onChoosing } = props;
  const { label: row, order, refused, lastRoll, offers } = actor;
  const { turn, turnName } = page;
  const card = useRef<HTMLDivElement>(null);
  // Whatever had the focus has just gone, so count each change and give it to the card.
  const [changes, setChanges] = useState(0);
  useLayoutEffect(() => {
    if (changes > 0) card.current?.focus();
  }, [changes]);
  const show = (choosing: boolean): void => {
    onChoosing(choosing);
    setChanges((count) => count + 1);
  };
  const choose = (): void => {
    connection.dismiss();
    if (offers) show(true);
    else connection.send({ type: "open", row }, () => show(true));
  };
  const reasons = whyIdle(actor);
  const idle = reasons.length > 1 ? "No action is possible now." : reasons[0];

  if (isChoosing && offers && !idle)
    return (
      <div ref={card} tabIndex={-1} class="orders choosing">
        <Chooser page={page} actor={actor} offers={offers} connection={connection} onClose={() => show(false)} />
      </div>
    );
  return (
    <div ref={card} tabIndex={-1} class={order ? "stack orders given" : "stack orders"}>
      {lastRoll && <p>{lastRoll.text}</p>}
      {lastRoll?.sacrifice && (
        <Sacrifice key={lastRoll.sacrifice.rolls} {...props} offer={lastRoll.sacrifice} onDone={() => show(false)} />
      )}
      {refused === "order" && <p class="callout">{NOT_CARRIED_OUT}</p>}
      {refused === "sacrifice" && !lastRoll?.sacrifice && <p class="callout">{NO_SACRIFICE_MADE}</p>}
      {order && (
        <p>
          <span class="quiet">Your order, for the end of the {turnName.toLowerCase()}</span>
          <strong>{order.text}</strong>
        </p>
      )}
      {idle && <p class="quiet">{idle}</p>}
      {reasons.length > 1 && offers && <BarredActions offers={offers} />}
      <div class="columns">
        {!idle && (
          <Button main={!order} onClick={choose}>
            {order ? "Change" : "Choose an action"}
          </Button>
        )}
        {order && (
          <Button onClick={() => connection.send({ type: "withdraw", row, turn }, () => show(false))}>Withdraw</Button>
        )}
      </div>
    </div>
  );
}
