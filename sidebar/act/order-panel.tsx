import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { percent } from "../../src/common/text.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import type { Odds } from "../../src/engine/resolve/prepared-roll.ts";
import { looseField } from "../../src/tables/field.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";
import { CheckBox, Select, TextBox } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { OddsPanel } from "../parts/odds.tsx";
import { oddsByTarget } from "./offers.ts";
import { type OrderForm, targetAmong } from "./order.ts";

interface Props {
  row: Row;
  choice: Choice;
  form: OrderForm;
  odds: Odds | Refusal;
}

function TargetPicker({ row, choice, form }: Omit<Props, "odds">): JSX.Element {
  const { draft } = useCampaign();
  const odds = oddsByTarget(draft, row, choice, form.cells ?? {});
  const options = (choice.targets ?? []).map((name): [string, string] => {
    const own = odds.get(name);
    if (own instanceof Refusal) return [name, own.code === "unmet" ? `${name} · not allowed` : name];
    return [name, own?.success === undefined ? name : `${name} · ${percent(own.success)}`];
  });
  return (
    <Select
      label="Target"
      value={targetAmong(choice, form.shown("Target"))}
      options={[["", "Choose…"], ...options]}
      onChange={(name) => form.type("Target", name)}
    />
  );
}

/** The chosen action's inputs and odds. */
export function OrderPanel({ row, choice, form, odds }: Props): JSX.Element {
  const { detail, amount, extras } = choice;
  const box = (column: string): { value: string; onChange(value: string): void } => ({
    value: form.shown(column),
    onChange: (value) => form.type(column, value),
  });
  const panel = useRef<HTMLDivElement>(null);
  const { isChosenHere } = form;
  useEffect(() => {
    if (isChosenHere) panel.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [isChosenHere]);

  const ticks = extras.filter((column) => row.table.ours(column)?.kind === "tick");
  const numbers = extras.filter((column) => !ticks.includes(column));
  const typedDie = extras.includes("Die") && form.shown("Die");
  const asksForNumber = odds instanceof Refusal && numbers.includes(String(odds.blamed?.label));
  const lacksTarget = choice.targets && !form.cells?.Target;

  return (
    <div ref={panel} class="stack order">
      {choice.description && <p class="quiet">{choice.description}</p>}
      {choice.targets && <TargetPicker row={row} choice={choice} form={form} />}
      {detail?.options && (
        <Select
          label={`Detail: ${detail.asks}`}
          options={[["", "Choose…"], ...new Set([form.shown("Detail"), ...detail.options].filter(Boolean))]}
          {...box("Detail")}
        />
      )}
      {detail && !detail.options && <TextBox label={`Detail: ${detail.asks}`} {...box("Detail")} />}
      {amount && <TextBox label={`Amount: ${amount.asks}`} {...box("Amount")} />}
      {ticks.map((column) => (
        <CheckBox
          key={column}
          label={row.table.ours(column)?.prompt ?? column}
          checked={Boolean(unlessRefused(() => looseField(form.shown(column), column, column).ticked()))}
          onChange={(checked) => form.type(column, checked)}
        />
      ))}
      {!(odds instanceof Refusal) && <OddsPanel odds={odds} />}
      {odds instanceof Refusal && !(lacksTarget && odds.blamed?.label === "Target") && (
        <p class="callout">{odds.message}</p>
      )}
      {typedDie && <p class="callout">The typed die, {typedDie}, will be used in place of a roll.</p>}
      {numbers.length > 0 && (
        <Fold title="Add a modifier, or use real dice" small open={asksForNumber || numbers.some(form.shown)}>
          <div class="columns">
            {numbers.map((column) => (
              <TextBox key={column} label={column} {...box(column)} />
            ))}
          </div>
        </Fold>
      )}
    </div>
  );
}
