import type { JSX } from "preact";
import { capitalized } from "../../src/common/text.ts";
import type { Offer } from "../../src/knowledge/page/types.ts";
import { Button, CheckBox, Select, TextBox } from "../parts/controls.tsx";
import { OddsPanel } from "../parts/odds.tsx";
import { chancesAt, chanceText, type Form, isAmount } from "./form.ts";
import type { Asked } from "./use-prospect.ts";

interface Props {
  offer: Offer;
  form: Form;
  onChange(form: Form): void;
  /** Absent if the order cannot ask for a sacrifice. */
  sacrificeCost: string | undefined;
}

const CHOOSE = ["", "Choose…"] as const;

export function OrderFields({ offer, form, onChange, sacrificeCost }: Props): JSX.Element {
  const { description, targets, detail, amount, boost, maySacrifice } = offer;
  const box = (part: "target" | "detail" | "amount"): { value: string; onChange(value: string): void } => ({
    value: form[part],
    onChange: (value) => onChange({ ...form, [part]: value }),
  });
  const tick = (part: "boost" | "sacrificeIfItFails"): { checked: boolean; onChange(checked: boolean): void } => ({
    checked: form[part],
    onChange: (checked) => onChange({ ...form, [part]: checked }),
  });
  const chances = chancesAt(offer, form.tier);
  const withChance = (name: string, n: number): [string, string] => [
    name,
    [name, chanceText(chances.slice(n, n + 1))].filter(Boolean).join(" · "),
  ];
  return (
    <>
      <p class="quiet">{description}</p>
      {targets && (
        <Select
          label="Target"
          options={[CHOOSE, ...targets.map(withChance)]}
          {...box("target")}
          value={targets.includes(form.target) ? form.target : ""}
        />
      )}
      {detail?.options && (
        <Select label={capitalized(detail.asks)} options={[CHOOSE, ...detail.options]} {...box("detail")} />
      )}
      {detail && !detail.options && <TextBox label={capitalized(detail.asks)} {...box("detail")} />}
      {amount && <TextBox label={capitalized(amount.asks)} isNumber {...box("amount")} />}
      {amount && form.amount && !isAmount(form.amount) && <p class="callout">Type a whole number, in digits alone.</p>}
      {boost && <CheckBox label={boost} {...tick("boost")} />}
      {maySacrifice && sacrificeCost && (
        <CheckBox label={`If it fails, roll again for ${sacrificeCost}`} {...tick("sacrificeIfItFails")} />
      )}
    </>
  );
}

export function ProspectPanel({ prospect, failure }: Asked): JSX.Element {
  return (
    <div class="stack" aria-live="polite">
      {failure && <p class="callout">{failure.text}</p>}
      {failure && <Button onClick={failure.retry}>Try again</Button>}
      {!failure && !prospect && <p class="quiet">Working out the odds…</p>}
      {prospect?.refusal && <p class="callout">{prospect.refusal}</p>}
      {prospect?.odds && <OddsPanel odds={prospect.odds} />}
      {prospect && !prospect.refusal && !prospect.odds && (
        <p>The odds and stakes are not known: they depend on something that you cannot see.</p>
      )}
    </div>
  );
}
