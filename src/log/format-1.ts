// Upgrades format 1 records, which kept in prose what format 2 keeps as data. They stay in the Log as written and are
// upgraded on every read, so there is no migration that could be interrupted.

import * as v from "valibot";
import { fingerprint } from "../common/hash.ts";
import { once } from "../common/lists.ts";
import type { CountsAs } from "../engine/model/rule-tabs.ts";
import { COUNTS_AS } from "../engine/model/rule-tabs.ts";
import { type Cell, cellText } from "../tables/cell.ts";
import { ACTED } from "../tables/layout.ts";
import { validated } from "./schema.ts";

const OUTCOMES: Record<CountsAs, string[]> = {
  Success: ["Success", "Natural 20", "Decisive success"],
  Partial: [],
  Failure: ["Failure", "Natural 1", "Setback", "Backfire"],
};
const ACTORS = new Map([
  ["Week", "Organizations"],
  ["Adventure", "Members"],
]);
const ROLLED_COLUMNS = ["Might", "Secrecy", "Reserves", "Profession", "Recon", "Loyalty", "Power"];
/** The parts of a format 1 story that format 2 keeps in `remarks`, out of the recap. */
const REMARKS = /^A minion pays for entry \d+\. ?|(?:For the GM: |[^.]* cannot help: ).*/g;

/** Validates only the fields that the upgrade reads. The rest are validated afterwards by `entrySchema`. */
const storedSchema = once(() => {
  const Rows = v.array(v.looseObject({ table: v.string() }));
  const Changes = v.array(v.looseObject({ column: v.string() }));
  const modifiers = v.array(v.object({ label: v.string(), value: v.number() }));
  return v.looseObject({
    kind: v.string(),
    turn: v.string(),
    action: v.string(),
    outcome: v.string(),
    story: v.string(),
    who: Rows,
    about: v.optional(Rows),
    check: v.optional(v.looseObject({ modifiers, against: v.string() })),
    terms: v.optional(v.looseObject({})),
    changes: Changes,
    marks: Changes,
  });
});

export function entryFromFormat1(stored: unknown): unknown {
  const old = validated(storedSchema(), stored);
  if (!old) return undefined;
  const { marks, check, terms, who, about } = old;
  const [turnName = "", turn] = old.turn.split(" ");
  const actors = ACTORS.get(turnName);
  const isMinions = actors === "Organizations";
  const [score] = check?.modifiers ?? [];
  const wasRead = who[0] && score && old.kind !== "sacrifice" && ROLLED_COLUMNS.includes(score.label);
  const isRoll = old.kind === "roll" || old.kind === "sacrifice";
  const withFlags = (changes: typeof marks): unknown[] =>
    changes.map((change) => ([ACTED, "ID"].includes(change.column) ? { ...change, untold: true } : change));
  // A Minions roll involved only its own row, so any row in `about` was just named in its Detail.
  const isMentions = isMinions && isRoll;

  return {
    ...old,
    during: actors && { actors, turn: Number(turn) },
    countsAs: COUNTS_AS.find((each) => OUTCOMES[each].includes(old.outcome)),
    story: isRoll ? old.story.replace(REMARKS, "").trim() : old.story,
    remarks: isRoll ? old.story.match(REMARKS)?.join("").trim() : undefined,
    target: old.action === "Attack" && !isMinions ? about?.[0] : undefined,
    about: isMentions ? undefined : about,
    mentions: isMentions ? about : undefined,
    readings: wasRead ? [{ ...who[0], numbers: [[score.label, score.value]], used: [score.label] }] : [],
    check: check && { ...check, label: isMinions ? "d20" : "dice" },
    // Format 1 stored no terms for a plain check, which could not be rerolled then.
    terms:
      terms || (old.aside && old.kind === "roll")
        ? { detail: "", dc: Number(check?.against.slice("DC ".length)), ...terms, score: check?.modifiers }
        : undefined,
    changes: withFlags(old.changes),
    housekeeping: marks,
  };
}

/** A format 1 seal is one hash of the whole row. If a column was deleted it cannot be checked, so it passes. */
export function hasFormat1Seal(record: string, cells: readonly (Cell | undefined)[], seal: string): boolean {
  return cells.includes(undefined) || seal === fingerprint([record, ...cells.map((cell) => cellText(cell ?? ""))]);
}
