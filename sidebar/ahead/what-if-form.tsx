import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { unlessRefused } from "../../src/common/refusal.ts";
import type { Game } from "../../src/engine/game/game.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import { PLAN } from "../../src/engine/language/known-names.ts";
import { readTier } from "../../src/engine/model/tiers.ts";
import { isTableGame } from "../../src/engine/table-game/table-game.ts";
import { planChoices } from "../../src/engine/table-game/typed-plans.ts";
import type { WhatIf } from "../../src/forecast/what-if.ts";
import { cellText } from "../../src/tables/cell.ts";
import type { Draft } from "../../src/tables/draft.ts";
import { looseField } from "../../src/tables/field.ts";
import { findRow, rowNames, withFormerNames } from "../../src/tables/lookup.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";
import { Button, CheckBox, Form, Select, TextBox } from "../parts/controls.tsx";
import { TierPicker } from "../parts/tier-picker.tsx";

/** What has been typed in the form, and what it last asked for. It outlasts a change to the sheet. */
export interface FormState {
  label?: string;
  /** By column. A blank Action stands for a plan. */
  typed: Readonly<Record<string, string>>;
  isOnce?: boolean;
  submitted?: WhatIf;
}

export const EMPTY_FORM: FormState = { typed: {} };

/** Follows a rename of the chosen row, and starts afresh if that has been deleted. */
export function withCurrentRow(draft: Draft, game: Game, form: FormState): FormState {
  if (form.label === undefined) return form;
  const find = (): Row | undefined =>
    findRow(withFormerNames(rowNames([draft.table(game.actors)], "row")), String(form.label));
  const label = unlessRefused(find)?.label;
  if (label === undefined) return EMPTY_FORM;
  return label === form.label ? form : { ...form, label, submitted: form.submitted && { ...form.submitted, label } };
}

interface Props {
  game: Game;
  form: FormState;
  onForm(form: FormState): void;
}

type Box = (column: string, initial?: string) => { value: string; onChange(value: string): void };

function OrderFields({ game, choice, box }: { game: Game; choice: Choice; box: Box }): JSX.Element {
  const { draft } = useCampaign();
  const { targets, tiered, detail, amount } = choice;
  const tiers = (tiered && unlessRefused(() => game.view.tiers(draft))) || [];
  const usual = readTier(tiers, looseField("", "Tier", "Tier"));
  return (
    <>
      {targets && <Select label="Target" options={[["", "Choose…"], ...targets]} {...box("Target")} />}
      {usual && <TierPicker tiers={tiers} {...box("Tier", String(usual.tier))} />}
      {detail?.options && (
        <Select label={`Detail: ${detail.asks}`} options={[["", "Choose…"], ...detail.options]} {...box("Detail")} />
      )}
      {detail && !detail.options && <TextBox label={`Detail: ${detail.asks}`} {...box("Detail")} />}
      {amount && <TextBox label={`Amount: ${amount.asks}`} {...box("Amount")} />}
    </>
  );
}

export function WhatIfForm({ game, form, onForm }: Props): JSX.Element {
  const { draft } = useCampaign();
  const { rows } = draft.table(game.actors);
  const row: Row | undefined =
    rows.find(({ label }) => label === form.label) ?? rows.find((each) => each.text(PLAN)) ?? rows[0];
  const choices = useMemo(() => (row && unlessRefused(() => game.view.choices(draft, row))) ?? [], [draft, game, row]);
  const plans = useMemo(
    () => (isTableGame(game) ? unlessRefused(() => planChoices(game.rules(draft))) : []),
    [draft, game],
  );
  if (!row) return <p>There is no row to give an order to.</p>;

  const hasPlans = row.table.owns(PLAN);
  const { label } = row;
  const { typed, isOnce } = form;
  const choice = choices.find(({ action }) => action === typed.Action) ?? (hasPlans ? undefined : choices[0]);
  const type = (cells: FormState["typed"]): void => onForm({ ...form, label, typed: cells });
  const box: Box = (column, initial = "") => ({
    value: typed[column] ?? initial,
    onChange: (value) => type({ ...typed, [column]: value }),
  });
  const plan = box(PLAN, hasPlans ? cellText(row.value(PLAN)) : "");
  const submitted: WhatIf = choice
    ? { label, order: { ...typed, Action: choice.action }, repeats: !isOnce }
    : { label, plan: plan.value };
  return (
    <Form onSubmit={() => onForm({ ...form, label, submitted })}>
      <Select
        label="Who"
        value={label}
        options={[...new Set(rows.map((each) => each.label))]}
        onChange={(other) => onForm({ label: other, typed: {} })}
      />
      <Select
        label="Does"
        value={choice?.action ?? ""}
        options={[...(hasPlans ? [["", "What this plan says"] as const] : []), ...choices.map(({ action }) => action)]}
        onChange={(Action) => type({ Action })}
      />
      {!choice && hasPlans && <TextBox label="Plan" options={plans} hint="None" {...plan} />}
      {choice && <OrderFields game={game} choice={choice} box={box} />}
      {choice && (
        <CheckBox
          label={`Every ${game.turnName(draft).toLowerCase()}`}
          checked={!isOnce}
          onChange={(repeats) => onForm({ ...form, label, isOnce: !repeats })}
        />
      )}
      <Button>Try it, here only</Button>
    </Form>
  );
}
