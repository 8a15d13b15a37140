import { oncePer } from "../../common/refusal.ts";
import { rounded } from "../../common/text.ts";
import { rangeText, spanOf } from "../../dice/range.ts";
import type { Conditions } from "../language/conditions.ts";
import { conditionText } from "../language/conditions.ts";
import type { NameList } from "../language/name-list.ts";
import type { VerbStep } from "../language/syntax.ts";
import { conditionWords } from "../model/conditions.ts";
import type { Rules } from "../model/rules.ts";
import type { Bindings } from "./bindings.ts";
import { ceilingOf, floorOf, loadChangeable, setWithinLimits } from "./limits.ts";
import type { Move } from "./move.ts";
import { createMove } from "./new-rows.ts";
import { setTextMove } from "./set-text.ts";
import type { Slot } from "./slots.ts";

type StepOf<Kind> = Extract<VerbStep, { kind: Kind }>;

function numberMove(step: StepOf<"shift" | "set">): Move {
  const limit = step.kind === "shift" ? step.limit : undefined;
  return {
    amounts: limit ? [step.amount, limit.to] : [step.amount],
    sets: step.kind === "set" || undefined,
    load: (bindings) => [
      loadChangeable(bindings, step.cell === "Detail" ? bindings.cellInDetail() : bindings.cellAt(step.cell)),
    ],
    apply(values, [amount = 0, to = 0], slots) {
      const slot = slots[0] as Slot;
      const current = values[slot.index] as number;
      let next = step.kind === "set" ? amount : rounded(current + amount);
      // `up to` stops a rise, but never lowers a value that is already above it.
      if (limit?.direction === "up") next = Math.min(next, Math.max(to, current));
      if (limit?.direction === "down") next = Math.max(next, Math.min(to, current));
      setWithinLimits(slot, values, next);
    },
  };
}

/** The receiver gains exactly what the payer loses, so the amount is cut to what both can manage. */
function transferMove({ from, to, amount }: StepOf<"transfer">): Move {
  return {
    amounts: [amount],
    load: (bindings) => [from, to].map((ref) => loadChangeable(bindings, bindings.cellAt(ref))).reverse(),
    apply(values, [wanted = 0], slots) {
      const [receiver, payer] = slots as [Slot, Slot];
      if (receiver === payer) return;
      const [payerValue, receiverValue] = [values[payer.index] as number, values[receiver.index] as number];
      const most = Math.min(
        wanted,
        payerValue - Math.max(0, floorOf(payer, values)),
        ceilingOf(receiver, values) - receiverValue,
      );
      const moved = Math.max(0, payer.limits?.isWhole || receiver.limits?.isWhole ? Math.floor(most) : most);
      values[payer.index] = rounded(payerValue - moved);
      values[receiver.index] = rounded(receiverValue + moved);
    },
  };
}

function gainMove({ conditions, name, modifiers, turns }: StepOf<"gain">): Move {
  const lastTurn = (rules: Rules, count: number | undefined): number | undefined =>
    count === undefined ? undefined : rules.turn + Math.max(0, Math.floor(count));
  return {
    amounts: turns ? [turns] : [],
    load: (bindings) => [bindings.slots.conditions(...bindings.cellAt(conditions))],
    apply(values, [count], slots, { rules }) {
      const { index } = slots[0] as Slot;
      values[index] = (values[index] as Conditions).with({ name, modifiers, until: lastTurn(rules, count) });
    },
    words([counts], [slot], { rules }) {
      const gets = `${slot?.row.name} gets ${conditionText(conditionWords(rules), { name, modifiers })}`;
      if (!counts) return gets;
      const more = spanOf(counts.map((count) => Math.max(0, Math.floor(count))));
      const turn = rules.turnName.toLowerCase();
      return more[1] === 0
        ? `${gets} until the end of this ${turn}`
        : `${gets} for this ${turn} and ${rangeText(more)} more`;
    },
  };
}

function loseMove({ conditions, name }: StepOf<"lose">): Move {
  return {
    amounts: [],
    load: (bindings) => [bindings.slots.conditions(...bindings.cellAt(conditions))],
    apply(values, _, slots) {
      const { index } = slots[0] as Slot;
      values[index] = (values[index] as Conditions).without(name);
    },
    words: (_, [slot]) => `${slot?.row.name} loses ${name}`,
  };
}

function listMove({ adds, row, list }: StepOf<"list">): Move {
  // A new row has no name until it is made.
  const newName = (bindings: Bindings): Slot | undefined =>
    bindings.slots.newRows.find(({ standIn }) => standIn === bindings.rowAt(row))?.name;
  return {
    amounts: [],
    load(bindings) {
      // Refuses now if the row cannot be found.
      bindings.rowAt(row);
      return [bindings.slots.names(...bindings.cellAt(list))];
    },
    source: newName,
    longestList(bindings, slots) {
      const { length } = String(bindings.slots.values[(slots[0] as Slot).index]);
      // Rewriting a list may add a space after each comma.
      return bindings.slots.newRows.length > 0 ? undefined : 2 * length + 2 + bindings.rowAt(row).name.length;
    },
    apply(values, _, slots, bindings) {
      const { index } = slots[0] as Slot;
      const name = String(values[newName(bindings)?.index ?? -1] ?? bindings.rowAt(row).name);
      const names = values[index] as NameList;
      values[index] = adds ? names.with(name) : names.without(name);
    },
    words: (_, __, bindings) =>
      `${bindings.rowAt(row).name} ${adds ? "joins" : "leaves"} ${bindings.label(...bindings.cellAt(list))}`,
  };
}

export const moveFor = oncePer((step: VerbStep): Move => {
  switch (step.kind) {
    case "shift":
    case "set":
      return numberMove(step);
    case "setText":
      return setTextMove(step);
    case "create":
      return createMove(step);
    case "transfer":
      return transferMove(step);
    case "gain":
      return gainMove(step);
    case "lose":
      return loseMove(step);
    case "list":
      return listMove(step);
  }
});
