import { groupBy } from "../common/lists.ts";
import { sentences, tidy } from "../common/text.ts";
import { type Change, cellKey, type Entry, type RowRef, rowKey, rowsOf } from "../log/entry.ts";
import { activeEntries } from "../log/history.ts";
import { actionAndOutcome, changeSummary, isUnordered } from "../log/wording.ts";
import { type Draft, merged } from "../tables/draft.ts";
import { Secrets } from "./secrets.ts";

/** Discord's limit for one message. */
const MESSAGE_LENGTH = 2_000;
/** Escaping at most doubles a text, so a piece of this many characters always fits in a message. */
const PIECE = /[\s\S]{1,450}(?=\s|$)|[\s\S]{1,450}/gu;
const RECAP_KINDS: readonly Entry["kind"][] = ["roll", "sacrifice", "event", "trigger", "clock", "adjust"];
const SOMEONE = "someone";

export interface Recap {
  /** Markdown for the players, in messages that Discord will take. */
  messages: string[];
  /** For the GM: the entries that are left out, or told from one side only. */
  heldBack: { entry: Entry; why: string }[];
}

/** Escapes users' text, so that it causes no formatting, link or ping in Discord. */
function escaped(text: string): string {
  return text.replace(/[\\*_~|<>#[\]\x60]|:(?=\S)/g, "\\$&").replace(/@/g, "@\u200b");
}

function packMessages(lines: readonly string[]): string[] {
  const messages: string[] = [];
  for (const line of lines) {
    const open = messages.pop();
    if (open === undefined) messages.push(line);
    else if (open.length + 1 + line.length <= MESSAGE_LENGTH) messages.push(`${open}\n${line}`);
    else messages.push(open, line);
  }
  return messages;
}

/** The active entries, with each reroll replacing the roll that it cancelled and carrying the net changes of both. */
function netEntries(entries: readonly Entry[]): Entry[] {
  const active = activeEntries(entries);
  const rerolled = new Set(active.filter(({ kind }) => kind === "sacrifice").map(({ reverses }) => reverses));
  const cancelled = groupBy(active, ({ number, cause }) => cause ?? number);
  return active
    .filter(({ number, cause }) => !rerolled.has(cause ?? number))
    .map((entry) => {
      if (entry.kind !== "sacrifice") return entry;
      const both = [...(cancelled.get(Number(entry.reverses)) ?? []), entry].flatMap(({ changes }) => changes);
      // If the first roll is not loaded, the net changes are unknown, so show none.
      return {
        ...entry,
        changes: cancelled.has(Number(entry.reverses)) ? [...groupBy(both, cellKey).values()].map(merged) : [],
      };
    });
}

/** Lists only numeric changes, under the rows' current names. Text cells, such as Enemies, are for the GM only. */
function changesText(secrets: Secrets, ref: RowRef, changes: readonly Change[]): string {
  const numbers = changes.filter(({ by }) => by).map((change) => ({ ...change, name: secrets.nameOf(change) }));
  return changeSummary({ who: [ref], changes: numbers });
}

/** Describes an entry that involves a hidden row from each visible row's side, without dice, DC or story. */
function oneSided(secrets: Secrets, entry: Entry): { who: string; text: string }[] {
  const [actor] = entry.who;
  const sides = [
    ...entry.who.slice(0, 1),
    ...(entry.target ? [entry.target] : []),
    ...entry.changes.filter(({ by, copy }) => by && !copy),
  ];
  const called = (ref: RowRef | undefined): string => (ref && secrets.showsName(ref) ? secrets.nameOf(ref) : SOMEONE);
  const how = entry.countsAs && `: ${entry.countsAs}`;
  return [
    ...groupBy(
      sides.filter((ref) => secrets.isVisible(ref)),
      rowKey,
    ).values(),
  ].flatMap(([ref]) => {
    const own = ref as RowRef;
    const changes = changesText(
      secrets,
      own,
      entry.changes.filter((change) => rowKey(change) === rowKey(own)),
    );
    // Omit the action, since the name of a trigger or clock could reveal the story.
    if (isUnordered(entry) || entry.kind === "adjust")
      return changes ? [{ who: secrets.nameOf(own), text: sentences(changes) }] : [];
    const isActor = rowKey(own) === rowKey(actor as RowRef);
    const action = isActor
      ? `${entry.action}${entry.target ? ` on ${called(entry.target)}` : ""}`
      : `${entry.action} by ${called(actor)}`;
    return [{ who: secrets.nameOf(own), text: sentences(`${action}${how ?? ""}`, changes) }];
  });
}

/**
 * Builds the players' recap. Omits entries that name a hidden row, and gives only the visible side of those that
 * involve one. Entry numbers are left out, since gaps would reveal the omissions.
 */
export function recap(draft: Draft, entries: readonly Entry[], isWanted: (entry: Entry) => boolean): Recap {
  const secrets = new Secrets(draft, entries);
  const heldBack: Recap["heldBack"] = [];
  const items = netEntries(entries)
    .filter((entry) => RECAP_KINDS.includes(entry.kind) && isWanted(entry))
    .flatMap((entry) => {
      const hidden = rowsOf(entry).find((ref) => !secrets.isVisible(ref));
      // With a hidden row the story is omitted anyway, so only the action's name needs checking.
      const named = hidden ? secrets.hiddenIn(isUnordered(entry) ? "" : entry.action) : secrets.hiddenMentionIn(entry);
      const [actor] = entry.who;
      const whole = (ref: RowRef): { who: string; text: string } => ({
        who: secrets.nameOf(ref),
        text: sentences(actionAndOutcome(entry), changesText(secrets, ref, entry.changes), entry.story),
      });
      const lines = named || !actor ? [] : hidden ? oneSided(secrets, entry) : [whole(actor)];
      if (named) heldBack.push({ entry, why: `Left out: it names ${named}.` });
      else if (hidden)
        heldBack.push({
          entry,
          why: `${lines.length > 0 ? "Told from one side" : "Left out"}: it involves ${secrets.describe(hidden)}.`,
        });
      return lines.map((line) => ({ ...line, turn: entry.turn }));
    });

  const lines = [...groupBy(items, ({ turn }) => turn)].flatMap(([turn, some]) => [
    `## ${escaped(turn)}`,
    ...some.flatMap(({ who, text }) =>
      (tidy(text).match(PIECE) ?? []).map((piece, n) =>
        n === 0 ? `- **${escaped(who.slice(0, 80))}**: ${escaped(piece)}` : `  ${escaped(piece.trim())}`,
      ),
    ),
  ]);
  return { messages: packMessages(lines), heldBack };
}
