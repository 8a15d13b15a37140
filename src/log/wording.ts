// An entry's exact arithmetic and changes, as the Log and the sidebar give them. Its news is worded in `knowledge`.

import { counted, rounded, sentences } from "../common/text.ts";
import type { Throw } from "../dice/dice.ts";
import type { Modifier } from "../engine/model/modifier.ts";
import type { CountsAs } from "../engine/model/rule-tabs.ts";
import type { Check } from "../engine/resolve/result.ts";
import { phraseText } from "../engine/resolve/telling.ts";
import { type Cell, shown } from "../tables/cell.ts";
import type { Tone } from "../tables/layout.ts";
import type { Change, Entry } from "./entry.ts";
import { addedIds, isBookkeeping } from "./entry.ts";

export const MOST_LISTED_CHANGES = 12;
/** The outcome of a note about cells that were edited just as a roll was written. */
export const CHECK_BY_HAND = "Check by hand";

/** ` + 3 (Might) - 1 (modifier)` */
export function modifiersText(modifiers: readonly Modifier[]): string {
  return modifiers.map(({ label, value }) => ` ${value < 0 ? "-" : "+"} ${Math.abs(value)} (${label})`).join("");
}

/** `3 (Might) - 1 (modifier)` */
function sumText([first, ...rest]: readonly Modifier[]): string {
  return first ? `${first.value} (${first.label})${modifiersText(rest)}` : "0";
}

/** The text after the dice, such as ` against DC 16`, for both the odds and the result. */
export function oppositionText({
  basis,
  against,
  againstFrom,
}: Pick<Check, "basis" | "against" | "againstFrom">): string {
  return `${basis?.length ? ` with ${sumText(basis)}` : ""}${against ? ` against ${against}` : ""}${againstFrom ? ` = ${againstFrom}` : ""}`;
}

/** `17 (d20) + 3 (Might) = 20 against DC 16` */
export function checkText(check: Check): string {
  const { dice, label, modifiers } = check;
  const sum = modifiers.length > 0 ? ` = ${check.total}` : "";
  return `${sumText([{ label, value: dice }, ...modifiers])}${sum}${oppositionText(check)}`;
}

export function toneOf(countsAs: CountsAs | undefined): Tone | undefined {
  return countsAs && ({ Success: "good", Partial: "mixed", Failure: "bad" } as const)[countsAs];
}

export function throwText({ label, faces, typed }: Throw): string {
  return `${label}: ${faces.join(", ")}${typed ? " (typed)" : ""}`;
}

export function diceText(entry: Entry): string {
  return [...(entry.check ? [checkText(entry.check)] : []), ...entry.throws.map(throwText)].join("; ");
}

export function learnedText(text: string): string {
  return `Learned: ${text}`;
}

export function rumoursText({ telling }: Entry): string[] {
  return (telling?.rumours ?? []).map((phrase) => `Rumour: ${phraseText(phrase)}`);
}

export function storyText(entry: Entry): string {
  const { story, telling: { learned = [], unseen } = {}, remarks, why } = entry;
  const more = [...learned.map(learnedText), ...rumoursText(entry), unseen && "Unseen", remarks, why];
  return more.some(Boolean) ? sentences(story, ...more) : story;
}

/** A change's numeric before and after, even if one cell held text such as `280gp`. */
export function numbersOf({ before, after, by }: Change): [number, number] | undefined {
  if (by === undefined) return undefined;
  if (typeof after === "number") return [rounded(after - by), after];
  return typeof before === "number" ? [before, rounded(before + by)] : undefined;
}

/** Each change as before and after, `Secrecy 2 → 1`: the actor's first, then other rows', each after the row's name. */
export function changeLines(entry: Entry): string[] {
  const { who, changes } = entry;
  const added = addedIds(entry);
  const value = (cell: Cell): string => (typeof cell === "boolean" ? (cell ? "ticked" : "unticked") : shown(cell));
  const isOwn = (change: Change): boolean => change.id === who[0]?.id;
  const visible = changes.filter((change) =>
    added.has(change.id) ? change.column === "ID" : !isBookkeeping(change) && change.by !== 0,
  );
  const ordered = [...visible.filter(isOwn), ...visible.filter((change) => !isOwn(change))];
  const lines = ordered.slice(0, MOST_LISTED_CHANGES).map((change) => {
    if (change.column === "ID") return `${change.name}: row ${change.after === "" ? "removed" : "added"}`;
    const [before, after] = numbersOf(change) ?? [change.before, change.after];
    const isSetting = change.table === "Settings";
    const line = `${change.header ?? (isSetting ? change.name : change.column)} ${value(before)} → ${value(after)}`;
    return isSetting || isOwn(change) ? line : `${change.name}: ${line}`;
  });
  const rest = ordered.length - lines.length;
  return rest > 0 ? [...lines, counted(rest, "more change")] : lines;
}

/** Events, triggers and clocks have no order. They are shown by name, below the row's own last roll. */
export function isUnordered({ kind }: Entry): boolean {
  return kind === "event" || kind === "trigger" || kind === "clock";
}
