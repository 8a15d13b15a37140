import { counted, rounded, sentences, signed } from "../common/text.ts";
import type { Throw } from "../dice/dice.ts";
import type { Modifier } from "../engine/model/modifier.ts";
import type { CountsAs } from "../engine/model/rule-tabs.ts";
import type { ActionResult, Check } from "../engine/resolve/result.ts";
import { type Cell, cellText, shown } from "../tables/cell.ts";
import type { Tone } from "../tables/layout.ts";
import { asNotice, withEntryMark } from "../tables/marks.ts";
import type { Change, Entry, RowRef } from "./entry.ts";
import { isBookkeeping } from "./entry.ts";

const MOST_LISTED_CHANGES = 12;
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

export function storyText({ story, remarks, why }: ActionResult): string {
  return remarks || why ? sentences(story, remarks, why) : story;
}

/** A change's numeric before and after, even if one cell held text such as `280gp`. */
export function numbersOf({ before, after, by }: Change): [number, number] | undefined {
  if (by === undefined) return undefined;
  if (typeof after === "number") return [rounded(after - by), after];
  return typeof before === "number" ? [before, rounded(before + by)] : undefined;
}

type Changed = Pick<Entry, "who" | "changes">;

function isOwn(entry: Changed, change: Change): boolean {
  return change.id === entry.who[0]?.id;
}

/** Formats an entry's visible changes: the actor's first, then other rows', each prefixed with the row's name. */
function formatChanges(entry: Changed, format: (change: Change, header: string) => string): string[] {
  const visible = entry.changes.filter((change) => !isBookkeeping(change) && change.by !== 0);
  const ordered = [
    ...visible.filter((change) => isOwn(entry, change)),
    ...visible.filter((change) => !isOwn(entry, change)),
  ];
  const lines = ordered.slice(0, MOST_LISTED_CHANGES).map((change) => {
    if (change.table === "Settings") return format(change, change.header ?? change.name);
    const line = format(change, change.header ?? change.column);
    return isOwn(entry, change) ? line : `${change.name}: ${line}`;
  });
  const rest = ordered.length - lines.length;
  return rest > 0 ? [...lines, counted(rest, "more change")] : lines;
}

/** Each change as before and after: `Secrecy 2 → 1`. */
export function changeLines(entry: Changed): string[] {
  const value = (cell: Cell): string => (typeof cell === "boolean" ? (cell ? "ticked" : "unticked") : shown(cell));
  return formatChanges(entry, (change, header) => {
    const [before, after] = numbersOf(change) ?? [change.before, change.after];
    return `${header} ${value(before)} → ${value(after)}`;
  });
}

/** The short form, `Secrecy -1`. Omits minor changes and, in other rows, new rows' cells and copied values. */
export function changeSummary(entry: Changed): string {
  const added = new Set(entry.changes.filter(({ column }) => column === "ID").map(({ id }) => id));
  const copies = entry.changes.filter((change) => change.copy && isOwn(entry, change));
  const isRedundant = (change: Change): boolean =>
    change.copy ||
    added.has(change.id) ||
    copies.some(({ column, after }) => column === change.column && after === change.after);
  const changes = entry.changes.filter((change) => !change.minor && (isOwn(entry, change) || !isRedundant(change)));
  return formatChanges({ ...entry, changes }, ({ by, after }, header) => {
    if (by !== undefined) return `${header} ${signed(by)}`;
    if (typeof after === "boolean") return `${header} ${after ? "ticked" : "cleared"}`;
    return after === "" ? `${header} cleared` : `${header} is now ${cellText(after)}`;
  }).join(", ");
}

export function headline(entry: Entry): string {
  return entry.check ? `${entry.outcome}: ${checkText({ ...entry.check, againstFrom: undefined })}` : entry.outcome;
}

/** Events, triggers and clocks have no order. They are shown by name, below the row's own last roll. */
export function isUnordered({ kind }: Entry): boolean {
  return kind === "event" || kind === "trigger" || kind === "clock";
}

/** The action and its outcome. An unordered entry with no check gives only the action. */
export function actionAndOutcome(entry: Entry): string {
  const outcome = entry.check || !isUnordered(entry) ? headline(entry) : undefined;
  return sentences(entry.action, outcome);
}

export function resultText(entry: Entry): string {
  const first = isUnordered(entry) ? actionAndOutcome(entry) : headline(entry);
  // A row that acted by its plan has no order in its cells, so name the action.
  return withEntryMark(
    sentences(first, entry.why && entry.action, changeSummary(entry), entry.story, entry.remarks),
    entry.number,
  );
}

/** What an entry adds to the Result of one of its rows. */
export function resultLine(entry: Entry, ref: RowRef): string {
  const actor = entry.who[0];
  if (ref === actor) return isUnordered(entry) ? asNotice(resultText(entry)) : resultText(entry);
  if (ref !== entry.target) return withEntryMark(sentences(`With ${actor?.name}`, headline(entry)), entry.number);
  const changes = changeSummary({ who: [ref], changes: entry.changes.filter(({ id }) => id === ref.id) });
  return asNotice(
    withEntryMark(sentences(`${entry.action} by ${actor?.name}: ${entry.outcome}`, changes), entry.number),
  );
}

/**
 * The text for a formula's cell, which may be narrow. The story goes in the cell's note, unless there are no changes to
 * show.
 */
export function shortResultText(entry: Entry): string {
  return changeSummary(entry) ? resultText({ ...entry, story: "", remarks: "" }) : resultText(entry);
}
