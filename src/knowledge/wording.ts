// The one place that puts a report into words, for Result, the sidebar and the recap. The deed leads, then the story,
// then what changed.

import { groupBy, last, total } from "../common/lists.ts";
import { capitalized, counted, grouped, listed, nameKey, possessive, rounded } from "../common/text.ts";
import type { CountsAs } from "../engine/model/rule-tabs.ts";
import { EVENT } from "../engine/turn/events.ts";
import { learnedText, MOST_LISTED_CHANGES } from "../log/wording.ts";
import type { Deed, Party, Report, ReportedChange } from "./report.ts";

const VERBS: Record<CountsAs, string> = { Success: "succeeds", Partial: "partly succeeds", Failure: "fails" };
const EVENT_VERBS: Record<CountsAs, string> = {
  Success: "ends well",
  Partial: "ends at a cost",
  Failure: "ends badly",
};

export function isSame(a: Party | "someone" | undefined, b: Party | undefined): boolean {
  return typeof a === "object" && a.key === b?.key;
}

export function changesTo(row: Party, changes: readonly ReportedChange[]): ReportedChange[] {
  return changes.filter((change) => isSame(change.row, row));
}

/** An event's name, without the word that marks it in the Log. */
export function actionName({ action }: Deed, kind: Report["kind"]): string {
  return kind === "event" && action.startsWith(EVENT) ? action.slice(EVENT.length) : action;
}

/** An event's stories, after its name unless they have that already. */
export function withEventName(deed: Deed, stories: readonly string[]): string[] {
  const name = actionName(deed, "event");
  return stories.some((story) => nameKey(story).includes(nameKey(name))) ? [...stories] : [name, ...stories];
}

/** `Sabotage on Sons of Ash`, `Work on a Clock (The new gaol)` or `Gather Information (the docks)` */
export function deedText({ action, target, detail }: Deed): string {
  const aim =
    typeof target === "object"
      ? target.isClock
        ? ` (${target.name})`
        : ` on ${target.name}`
      : target && ` on ${target}`;
  return `${action}${aim ?? ""}${detail ? ` (${detail})` : ""}`;
}

/** `Sabotage by Sons of Ash` */
export function sufferedText({ action, actor }: Deed): string {
  return `${action} by ${actor?.name ?? "someone"}`;
}

/** `Hurt by Ash's Raid`, for the target's own paragraph. */
export function hurtSentence({ action, actor }: Deed): string {
  return `Hurt by ${possessive(actor?.name ?? "someone")} ${action}`;
}

/** `Raid on Oak succeeds (Natural 20, 23 against 11)`. */
export function deedSentence({ kind, deed, subject }: Report & { deed: Deed }): string {
  const { actor, helpers, outcome, countsAs, roll } = deed;
  const named = { ...deed, action: actionName(deed, kind) };
  const text = isSame(actor, subject) ? deedText(named) : sufferedText(named);
  const helped = helpers.length > 0 ? `, with help from ${listed(helpers)}${countsAs ? "," : ""}` : "";
  if (!countsAs) return text + helped;
  // Such as Critical failure, which `fails` would only repeat.
  const isOwnVerb = outcome?.toLowerCase().endsWith(countsAs.toLowerCase());
  const how = [!isOwnVerb && outcome, roll && `rolled ${roll}`].filter(Boolean).join(", ");
  const verb = isOwnVerb ? `ends in ${outcome?.toLowerCase()}` : (kind === "event" ? EVENT_VERBS : VERBS)[countsAs];
  const again = kind === "sacrifice" ? (countsAs === "Failure" ? " twice" : " at the second try") : "";
  return `${text}${helped} ${verb}${again}${how && ` (${how})`}`;
}

export function learnedIn({ privately }: Report): string[] {
  return (privately?.learned ?? []).map(learnedText);
}

/** `Destroyed`, from the status `Ended: destroyed`. */
export function endingText(status: string): string {
  return capitalized(status.replace(/^ended\b[:,]? */i, "")) || "Ended";
}

/**
 * A change that is no number, as a sentence about `subject`. In Result, where there is only one deed, its target can be
 * `they`.
 */
export function consequenceSentence(
  change: ReportedChange,
  subject?: Party,
  they?: Party | "someone",
): string | undefined {
  const { row } = change;
  const [isOwn, isThey] = [isSame(row, subject), isSame(they, row)];
  if (change.kind === "ends") {
    const how = endingText(change.status);
    return `That is the end of ${isThey ? "them" : row.name}${how === "Ended" ? "" : `: ${how.charAt(0).toLowerCase()}${how.slice(1)}`}`;
  }
  if (change.kind === "falls")
    return isOwn ? `Now ${change.status}` : `That leaves ${isThey ? "them" : row.name} ${change.status}`;
  if (change.kind !== "gains" && change.kind !== "loses") return undefined;
  const state = change.kind === "gains" ? change.condition + change.until : `no longer ${change.condition}`;
  if (isOwn) return change.kind === "gains" ? `Now ${state}` : capitalized(state);
  return isThey ? `They are ${state}` : `That leaves ${row.name} ${state}`;
}

/** `Someone unseen costs Oak 90 Treasury and leaves them Sabotaged until week 4`, for the changes to one row. */
export function unseenSentence({ name }: Party, changes: readonly ReportedChange[]): string | undefined {
  const amounts = (verb: string, sign: number): [string, string][] => {
    const some = netChanges(changes).flatMap((each) =>
      each.kind === "number" && each.by * sign > 0 ? `${grouped(each.by * sign)} ${each.label}` : [],
    );
    return some.length > 0 ? [[verb, listed(some)]] : [];
  };
  const states = changes.flatMap((each): [string, string][] =>
    each.kind === "gains" ? [["leaves", each.condition + each.until]] : [],
  );
  const done = [...amounts("costs", -1), ...amounts("brings", 1), ...states];
  const phrases = done.map(([verb, what], n) => `${verb} ${n === 0 ? name : "them"} ${what}`);
  return done.length > 0 ? `Someone unseen ${listed(phrases)}` : undefined;
}

/** Each number's net change and each text's last value, by row and then in the order of their first change. */
function netChanges(changes: readonly ReportedChange[]): (ReportedChange & { kind: "number" | "text" })[] {
  const cells = changes.flatMap((change) => (change.kind === "number" || change.kind === "text" ? change : []));
  return [...groupBy(cells, ({ row, label }) => `${row.key}\n${label}`).values()].flatMap((some) => {
    const final = last(some) as (typeof cells)[number];
    if (final.kind === "text") return final;
    const by = rounded(total(some.map((each) => (each.kind === "number" ? each.by : 0))));
    return by === 0 ? [] : { ...final, by };
  });
}

/** `Treasury +70, their Treasury -70`. Rows other than `subject` and `they` are named. */
export function changesText(changes: readonly ReportedChange[], subject?: Party, they?: Party | "someone"): string {
  const texts = netChanges(changes).map((change) => {
    const { row, label } = change;
    const isPlain = isSame(row, subject) || (isSame(they, row) && row.isClock);
    const named = row.name.endsWith(")") ? `${row.name}:` : possessive(row.name);
    const whose = isPlain ? "" : `${isSame(they, row) ? "their" : named} `;
    if (change.kind === "text") return `${whose}${label}: ${change.text || "none"}`;
    return `${whose}${label} ${change.by > 0 ? "+" : ""}${grouped(change.by)}`;
  });
  const rest = texts.length - MOST_LISTED_CHANGES;
  const text = (rest > 0 ? [...texts.slice(0, MOST_LISTED_CHANGES), counted(rest, "more change")] : texts).join(", ");
  return text.replace(/^their /, "Their ");
}
