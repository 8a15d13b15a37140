// Refuses, before the dice, an effect that could put a faulty text in a cell that the rules read.

import { last, unique } from "../../common/lists.ts";
import { listed } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import { VISIBILITIES } from "../../tables/layout.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { secretsInNameOf } from "../../tables/visibility.ts";
import { OWNER, PLAN } from "../language/known-names.ts";
import { organizationNames } from "../model/names.ts";
import { MOST_OWNERS, ownerOf, rowsOwnedBy } from "../model/owners.ts";
import { planIn } from "../model/plans.ts";
import type { Bindings } from "./bindings.ts";
import type { LoadedMove, LoadedStep } from "./load-effect.ts";
import { newRowIn } from "./new-rows.ts";
import { isOwnerCell } from "./set-text.ts";
import { isInRoster, type Slot } from "./slots.ts";

/** A text with the cell that it came from, or the name of a row that is yet to be made. */
type Text = Field | { standIn: Row };

/** What each slot that has been set could hold by now. */
type Possible = ReadonlyMap<Slot, readonly Text[]>;

class TextWalk {
  constructor(
    private readonly bindings: Bindings,
    /** The cell of the effect. */
    private readonly field: Field,
  ) {}

  steps(steps: readonly LoadedStep[], from: Possible): Possible {
    return steps.reduce((possible, step) => {
      if (step.kind === "move") return step.text === undefined ? possible : this.set(step, possible);
      const ends = step.options?.map((option) => this.steps(option, possible)) ?? [possible];
      const slots = unique(ends.flatMap((end) => [...end.keys()]));
      return new Map(slots.map((slot) => [slot, unique(ends.flatMap((end) => this.textsIn(slot, end)))]));
    }, from);
  }

  private textsIn(slot: Slot, possible: Possible): readonly Text[] {
    const { bindings } = this;
    const newRow = newRowIn(bindings, slot);
    if (newRow) return [newRow];
    const cell = (): Field => (slot.row.index < 0 ? this.field : slot.row.field(slot.column));
    const first = (): Field =>
      (slot.kind === "order" ? bindings.order.field(slot.column) : cell()).holding(slot.text ?? "");
    return possible.get(slot) ?? [first()];
  }

  private set({ move, slots, text }: LoadedMove, before: Possible): Possible {
    const { bindings } = this;
    const [slot, source] = [slots[0] as Slot, move.source?.(bindings)];
    const texts = source ? this.textsIn(source, before) : [this.field.holding(String(text))];
    const after = new Map(before).set(slot, texts);
    if (isOwnerCell(bindings.rules, slot)) this.checkOwners(slot.row, after);
    else if (slot.row.table.owns(slot.column))
      for (const each of texts) {
        const field = "standIn" in each ? this.field.holding(each.standIn.name) : each;
        if (slot.column === "Visibility" && field.oneOf(VISIBILITIES) === "Public") this.checkMayUnmask(slot.row);
        if (slot.column === PLAN && !field.blank) planIn(bindings.rules, field);
      }
    return after;
  }

  /** A made row is named after its owner, which may have been hidden since. Only the GM may give that name out. */
  private checkMayUnmask(row: Row): void {
    const [secret] = isInRoster(row) ? secretsInNameOf(this.bindings.rules.draft, row) : [];
    if (secret)
      row
        .field(row.table.layout.key)
        .reject(`so making it Public would give away ${secret.name}, which is Secret: rename it first.`);
  }

  private ownersOf(row: Row, possible: Possible): Row[] {
    const { rules } = this.bindings;
    const [, texts] = [...possible].find(([slot]) => slot.row === row && isOwnerCell(rules, slot)) ?? [];
    if (!texts) return [ownerOf(rules, row) ?? []].flat();
    return texts.flatMap((text) => {
      if ("standIn" in text) return text.standIn;
      // A row that had no owner keeps none, if the step that gives it one is not reached.
      if (text.blank && text.where === this.ownerField(row).where) return [];
      if (text.blank) text.refuse(`gives ${row.name} no owner, but a rule cannot clear an Owner: name one.`, "unmet");
      return needRow(organizationNames(rules), text);
    });
  }

  private ownerField(row: Row): Field {
    return row.index < 0 ? this.field : row.field(row.table.column(OWNER) as string);
  }

  private checkOwners(row: Row, possible: Possible): void {
    const { rules } = this.bindings;
    const depthBelow = (owner: Row, left: number): number =>
      left === 0 ? 0 : Math.max(0, ...rowsOwnedBy(rules, owner).map((each) => 1 + depthBelow(each, left - 1)));
    const room = MOST_OWNERS - depthBelow(row, MOST_OWNERS);
    const climb = (chain: readonly Row[]): void => {
      for (const owner of this.ownersOf(last(chain) as Row, possible)) {
        const names = listed(chain.map(({ name }) => name));
        if (owner === row && chain.length === 1)
          this.ownerField(row).refuse(`would make ${row.name} its own owner: choose another target or owner.`);
        if (chain.includes(owner))
          this.ownerField(row).refuse(
            `would lead to rows that own each other (${names}): choose another target or owner.`,
          );
        if (chain.length > room)
          this.ownerField(row).refuse(`would start a chain of more than ${MOST_OWNERS} owners: choose another owner.`);
        climb([...chain, owner]);
      }
    };
    climb([row]);
  }
}

export function checkPossibleTexts(bindings: Bindings, steps: readonly LoadedStep[], field: Field): void {
  new TextWalk(bindings, field).steps(steps, new Map());
}
