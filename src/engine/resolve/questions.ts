import { nameKey, oncePerText } from "../../common/text.ts";
import { isSameText } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { findRow } from "../../tables/lookup.ts";
import type { Conditions } from "../language/conditions.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { NameList } from "../language/name-list.ts";
import { refsIn } from "../language/refs.ts";
import type { Question } from "../language/syntax.ts";
import { parseRowList } from "../model/lists.ts";
import { targetNames } from "../model/names.ts";
import type { References } from "./references.ts";
import type { Values } from "./slots.ts";

type Says = Extract<Question, { kind: "says" }>;

/** `Target is "Guarded"` is about a row's conditions, unless the cell simply holds that text. */
function loadConditions(references: References, question: Says): void {
  const { rules, slots } = references;
  const text = references.textOf(question.ref, slots.values);
  const row = isSameText(text, question.text) ? undefined : findRow(targetNames(rules), text);
  if (!row?.table.owns(CONDITIONS)) return;
  if (!slots.rows.includes(row)) slots.rows.push(row);
  slots.reads.push([row, CONDITIONS]);
  references.assign(question, slots.conditions(row, CONDITIONS));
}

export function loadQuestion(references: References, question: Question): void {
  for (const ref of refsIn(question)) {
    const { kind, row, column } = references.loadText(ref);
    if (kind !== "order") references.slots.reads.push([row, column]);
  }
  if (question.kind === "says") loadConditions(references, question);
}

/** The slots on which a loaded question's answer depends. */
export function slotsOfQuestion(references: References, question: Question): number[] {
  const slots = refsIn(question).map((ref) => references.slotOfRef(ref).index);
  const conditions = question.kind === "says" && references.conditionsSlotOf(question);
  return conditions ? [...slots, conditions.index] : slots;
}

/** Cached, since finding that a text is no number takes a refusal. */
const asNumber = oncePerText((text) => (text ? (numberIn(text) ?? null) : 0));

/** Compared as numbers if both are, with a blank as 0, and otherwise as names. */
function isSame(a: string, b: string): boolean {
  const [first, second] = [asNumber(a), asNumber(b)];
  return first !== null && second !== null ? first === second : nameKey(a) === nameKey(b);
}

export function answer(references: References, question: Question, values: Values): boolean {
  const { rules, order, slots } = references;
  switch (question.kind) {
    case "blank":
      return references.textOf(question.ref, values) === "";
    case "detail": {
      const meaning = (name: string): string => nameKey(rules.roster.column(name) ?? name);
      return question.options.some((option) => meaning(option) === meaning(order.detail));
    }
    case "says": {
      const conditions = references.conditionsSlotOf(question);
      // If a step has set the cell, it no longer names the row whose conditions were loaded.
      const { index, kind } = references.slotOfRef(question.ref);
      return conditions && (kind !== "words" || values[index] === slots.values[index])
        ? (values[conditions.index] as Conditions).has(question.text, rules.turn)
        : isSameText(references.textOf(question.ref, kind === "words" ? values : slots.values), question.text);
    }
    case "among": {
      const value = values[references.slotOfRef(question.list).index];
      const list = value instanceof NameList ? value : parseRowList(rules, String(value));
      return list.has(references.textOf(question.ref, values));
    }
    case "same":
      return isSame(references.textOf(question.ref, values), references.textOf(question.other, values));
  }
}
