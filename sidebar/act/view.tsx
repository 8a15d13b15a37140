import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { percent } from "../../src/common/text.ts";
import { oddsStamp } from "../../src/engine/resolve/prepared-roll.ts";
import { refOf } from "../../src/log/entry.ts";
import type { Row } from "../../src/tables/table.ts";
import { gameFor, useCampaign } from "../campaign.ts";
import { Button, Select } from "../parts/controls.tsx";
import { OfferItem } from "../parts/offer-item.tsx";
import { TierPicker } from "../parts/tier-picker.tsx";
import { useKeptFocus, useSameWhileEqual } from "./hooks.ts";
import { LastRoll } from "./last-roll.tsx";
import { commonBarredReason, type Offer, oddsFor, offersFor, SORTS, sorted } from "./offers.ts";
import { useOrderForm } from "./order.ts";
import { OrderPanel } from "./order-panel.tsx";
import { Outlook, ScoreTiles } from "./profile.tsx";

function chanceText({ choice, odds, isBest, barred }: Offer): string {
  if (barred) return "unavailable";
  if (odds?.success !== undefined) return `${isBest ? "up to " : ""}${percent(odds.success)}`;
  if (odds) return odds.outcomes.length > 0 ? "no roll" : "";
  return choice.amount?.isDifficulty ? "set a difficulty" : choice.detail ? "more to fill in" : "";
}

export function ActView({ row }: { row: Row }): JSX.Element {
  const { draft, send } = useCampaign();
  const game = gameFor(draft, row);
  const [sort, setSort] = useState("As listed");
  const [rolls, setRolls] = useState(0);
  const listed = useMemo(() => attempt(() => game.view.choices(draft, row)), [game, draft, row]);
  const tiers = unlessRefused(() => game.view.tiers(draft)) ?? [];
  const form = useOrderForm(row, listed instanceof Refusal ? [] : listed, tiers);
  const orders = useSameWhileEqual(listed instanceof Refusal ? [] : listed.map(form.cellsFor));
  const offers = useMemo(
    () => (listed instanceof Refusal ? [] : offersFor(draft, row, listed, orders)),
    [draft, row, listed, orders],
  );
  useKeptFocus();
  if (listed instanceof Refusal) return <p class="pad">{listed.message}</p>;

  const { choice, cells: order } = form;
  const odds = order && oddsFor(draft, row, order);
  const ready = odds instanceof Refusal ? undefined : odds;
  const barredReason = commonBarredReason(offers);
  const rolled = (): void => {
    form.clear();
    setRolls(rolls + 1);
  };
  const roll = (): unknown =>
    order && ready && send({ type: "roll", row: refOf(row), order, odds: oddsStamp(ready) }, rolled);

  // Not a form element, because Enter in a field must not roll.
  return (
    <>
      <ScoreTiles row={row} />
      <LastRoll row={row} rolls={rolls} onRolled={rolled} />
      <div class="act">
        <div class="columns pad">
          {listed.some(({ tiered }) => tiered) && (
            <TierPicker tiers={tiers} value={form.shown("Tier")} onChange={(value) => form.type("Tier", value)} />
          )}
          <Select label="Sort" value={sort} options={Object.keys(SORTS)} onChange={setSort} />
        </div>
        {barredReason && <p class="callout bar-reason">{barredReason}</p>}
        <fieldset class="actions">
          <legend class="unseen">Action</legend>
          {sorted(offers, sort, game.view.money && row.table.header(game.view.money)).map((offer) => (
            <OfferItem
              key={offer.choice.action}
              action={offer.choice.action}
              chance={chanceText(offer.choice === choice && ready ? { choice, odds: ready } : offer)}
              isChosen={offer.choice === choice}
              isBarred={Boolean(offer.barred)}
              onChoose={() => form.type("Action", offer.choice.action)}
            >
              {offer.barred && offer.barred !== barredReason && offer.choice !== choice && (
                <p class="quiet reason">{offer.barred}</p>
              )}
              {offer.choice === choice && odds && <OrderPanel row={row} choice={choice} form={form} odds={odds} />}
            </OfferItem>
          ))}
        </fieldset>
        <Outlook row={row} />
        <div class="footer">
          <Button main disabled={!ready} onClick={roll}>
            {choice ? `${ready && !ready.check ? "Do" : "Roll"} ${choice.action}` : "Choose an action"}
            {ready?.success !== undefined && ` · ${percent(ready.success)}`}
          </Button>
        </div>
      </div>
    </>
  );
}
