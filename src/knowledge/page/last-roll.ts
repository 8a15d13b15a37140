import { last } from "../../common/lists.ts";
import { refusalsOf, unlessRefused } from "../../common/refusal.ts";
import { turnNumber } from "../../engine/model/turn-number.ts";
import { type Entry, isOrder } from "../../log/entry.ts";
import { renamer } from "../../log/renames.ts";
import { checkNothingRestsOn } from "../../log/take-back.ts";
import { KnownEntry } from "../known-entry.ts";
import { knownReport } from "../known-report.ts";
import { netEntries } from "../net-entries.ts";
import { reportText } from "../paragraphs.ts";
import { isOpen } from "../sight.ts";
import type { OrderForm } from "./order-form.ts";
import type { Actor } from "./types.ts";

/**
 * Whether a reroll may be allowed, as far as the player can tell. Something hidden may still bar it, and leaving the
 * offer out would tell them so.
 */
function mayReroll({ audience, game, actor }: OrderForm, roll: KnownEntry, later: readonly Entry[]): boolean {
  const { kind, terms, countsAs, changes, number } = roll.entry;
  if (kind !== "roll" || !terms || countsAs === "Success" || !game.play.reroll?.offer(audience.draft)) return false;
  if (game.play.statusesOf?.(audience.draft, actor).some(({ ends }) => ends)) return false;
  const shown = changes.filter((change) => roll.isShown(change, change.column));
  const seen = later.filter(
    (entry) => entry.cause !== number && isOpen(new KnownEntry(entry, audience).accessTo(entry.who[0])),
  );
  return refusalsOf([() => checkNothingRestsOn(shown, seen, "")]).length === 0;
}

/** The row's last roll, if that was in this turn or can still be rerolled. A sacrifice is offered for one turn more. */
export function lastRollOf(form: OrderForm): Actor["lastRoll"] {
  const { audience, game, actor } = form;
  const { draft, entries, sight } = audience;
  const standing = netEntries(entries);
  const rolls = standing.filter((entry) => {
    const [who] = entry.who;
    return isOrder(entry) && who?.id === actor.id && sight.accessIn(entry, who) === "own";
  });
  const entry = last(rolls);
  const age = turnNumber(draft, game) - Number(entry?.during?.turn);
  if (!entry || !(age <= 1) || entry.telling?.waits) return undefined;
  const roll = new KnownEntry(entry, audience);
  const report = knownReport(roll, () => {});
  if (!report) return undefined;

  const text = reportText(report);
  const later = standing.slice(standing.indexOf(entry) + 1);
  if (!unlessRefused(() => mayReroll(form, roll, later))) return age === 0 ? { text } : undefined;
  const first = { ...renamer(draft, entries)(entry), target: entry.target && roll.rowAt(entry.target) };
  const chance = roll.isCheckKnown()
    ? unlessRefused(() => game.players.rerollChance?.(draft, actor, first))
    : undefined;
  return { text, sacrifice: { rolls: rolls.length, chance } };
}
