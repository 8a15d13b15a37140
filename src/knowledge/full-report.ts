// An entry with nothing hidden, for Result and the sidebar. It must never reach a player who cannot open the file.

import { oncePer } from "../common/refusal.ts";
import { capitalized } from "../common/text.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import { phraseText } from "../engine/resolve/telling.ts";
import { addedIds, type Change, type Entry, type RowRef } from "../log/entry.ts";
import { tellingIn } from "./older-entries.ts";
import { type Deed, type Party, type Report, reportedChanges, reportedFall, rollText } from "./report.ts";

export function partyAsLogged({ table, id, name }: RowRef): Party {
  return { key: `${table}\n${id}`, name, isClock: table === CLOCKS };
}

/** Leaves out what only repeats another change: in other rows, new rows' cells and copied values. */
function changesWorthTelling(entry: Entry): Change[] {
  const { who, changes } = entry;
  const isOwn = (change: Change): boolean => change.id === who[0]?.id;
  const added = addedIds(entry);
  const copies = changes.filter((change) => change.copy && isOwn(change));
  const isRedundant = (change: Change): boolean =>
    change.copy ||
    added.has(change.id) ||
    copies.some(({ column, after }) => column === change.column && after === change.after);
  return [...changes.filter(isOwn), ...changes.filter((change) => !isOwn(change) && !isRedundant(change))];
}

export type FullReport = Report & { deed: Deed };

export const fullReport = oncePer((entry: Entry): FullReport => {
  const { kind, action, who, target, outcome, countsAs, check } = entry;
  const { stories = [], learned = [], unseen = false, detail, waits } = tellingIn(entry);
  const [actor, ...helpers] = who.map(partyAsLogged);
  const cells = waits ? [] : changesWorthTelling(entry);
  return {
    kind,
    subject: actor,
    deed: {
      action,
      actor,
      target: target && partyAsLogged(target),
      helpers: helpers.map(({ name }) => name),
      detail,
      ...(check && { outcome, countsAs, roll: rollText(check) }),
    },
    stories: stories.map(phraseText).map(capitalized),
    privately: actor && { row: actor, learned, wasUnseen: unseen },
    changes: [
      ...cells.flatMap((change) => reportedChanges(change, partyAsLogged(change), change.header ?? change.column)),
      ...(entry.falls ?? []).map((fall) => reportedFall(fall, partyAsLogged(fall.row))),
    ],
  };
});
