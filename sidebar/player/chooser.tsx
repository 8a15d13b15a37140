import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chanceIn } from "../../src/knowledge/page/chance.ts";
import type { Actor, Offer, PlayerOrder, PlayerPage } from "../../src/knowledge/page/types.ts";
import { Button } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { OfferItem } from "../parts/offer-item.tsx";
import { TierPicker } from "../parts/tier-picker.tsx";
import type { Connection } from "./connection.ts";
import { chancesAt, chanceText, type Form, formFor, isComplete, orderOf } from "./form.ts";
import { OrderFields, ProspectPanel } from "./order-fields.tsx";
import { useProspect } from "./use-prospect.ts";

interface Props {
  page: PlayerPage;
  actor: Actor;
  offers: readonly Offer[];
  connection: Connection;
  onClose(): void;
}

/** Only the parts that the odds depend on. A Detail matters if it is from a list, or makes this the waiting order. */
function forOdds(order: PlayerOrder, offer: Offer, waiting: PlayerOrder | undefined): PlayerOrder {
  const isDetailNeeded = offer.detail?.options || order.detail === waiting?.detail;
  return { ...order, detail: isDetailNeeded ? order.detail : order.detail && "…", sacrificeIfItFails: undefined };
}

export function BarredActions({ offers }: Pick<Props, "offers">): JSX.Element | null {
  const barred = offers.filter((offer) => offer.barred);
  return barred.length === 0 ? null : (
    <Fold title={`Not possible now (${barred.length})`}>
      {barred.map(({ action, barred: reason }) => (
        <p key={action}>
          {action} <span class="quiet">{reason}</span>
        </p>
      ))}
    </Fold>
  );
}

/** The list of a row's actions with their chances. The chosen one opens, to be filled in. */
export function Chooser({ page, actor, offers, connection, onClose }: Props): JSX.Element {
  const waiting = actor.order?.parts;
  const [form, setForm] = useState<Form>(formFor(waiting, page.usualTier));
  const allowed = offers.filter(({ barred }) => !barred);
  const chosen = allowed.find(({ action }) => action === form.action);
  const order = chosen && isComplete(form, chosen) ? orderOf(form, chosen) : undefined;
  const isPlain = order && !order.boost && (order.tier ?? page.usualTier) === page.usualTier && !waiting;
  const included = isPlain ? chosen?.prospect : undefined;
  const asked = useProspect(actor, order && chosen && !included ? forOdds(order, chosen, waiting) : undefined);
  const prospect = included ?? asked.prospect;

  const list = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (chosen) list.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  const give = (): void => {
    if (!order || !prospect) return;
    const { isAtOnce, odds } = prospect;
    const given = isAtOnce ? { ...order, sacrificeIfItFails: undefined } : order;
    connection.send(
      {
        type: "order",
        row: actor.label,
        turn: page.turn,
        order: given,
        atOnce: isAtOnce && { success: odds?.success },
      },
      ({ refusal }) => refusal || onClose(),
    );
  };
  const verb = prospect?.isAtOnce
    ? prospect.odds && prospect.odds.success === undefined
      ? "Do it now"
      : "Roll now"
    : "Give this order";

  return (
    <>
      {allowed.some(({ isTiered }) => isTiered) && (
        <div class="pad tier">
          <TierPicker
            tiers={page.tiers}
            value={String(form.tier)}
            onChange={(tier) => setForm({ ...form, tier: Number(tier) })}
          />
        </div>
      )}
      <fieldset ref={list} class="actions">
        <legend class="unseen">Action of {actor.label}</legend>
        {allowed.map((offer) => (
          <OfferItem
            key={offer.action}
            action={offer.action}
            chance={chanceText(
              offer === chosen && prospect && !prospect.refusal ? [chanceIn(prospect)] : chancesAt(offer, form.tier),
            )}
            isChosen={offer === chosen}
            onChoose={() => setForm({ ...formFor(undefined, form.tier), action: offer.action, target: form.target })}
          >
            {offer === chosen && (
              <div class="stack order">
                <OrderFields
                  offer={offer}
                  form={form}
                  onChange={setForm}
                  sacrificeCost={prospect?.isAtOnce ? undefined : page.sacrificeCost}
                />
                {order && <ProspectPanel prospect={prospect} failure={asked.failure} />}
              </div>
            )}
          </OfferItem>
        ))}
      </fieldset>
      <BarredActions offers={offers} />
      <div class="footer buttons">
        <Button onClick={onClose}>Cancel</Button>
        <Button main disabled={!prospect || Boolean(prospect.refusal)} onClick={give}>
          {verb}
        </Button>
      </div>
    </>
  );
}
