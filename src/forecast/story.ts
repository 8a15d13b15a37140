// One future, told as a recap. It is for the GM, so nothing is hidden, but the rumours are as the players would hear them.

import { unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { rostersOf } from "../engine/game/game.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import { fullReport, partyAsLogged } from "../knowledge/full-report.ts";
import { type KnownRoster, knowledgeOf, turnText } from "../knowledge/knowledge.ts";
import { netEntries } from "../knowledge/net-entries.ts";
import { storiesOf, type TurnStory } from "../knowledge/paragraphs.ts";
import type { Report, ReportedChange } from "../knowledge/report.ts";
import { changesText } from "../knowledge/wording.ts";
import { type Change, type Entry, isOrder, refOf, rowAt } from "../log/entry.ts";
import type { Draft } from "../tables/draft.ts";
import { numberIn } from "../tables/field.ts";
import type { World } from "./world.ts";

/** As in the recap, only an order or an event is told as a deed, and a die's number is left out. */
function reportOf(draft: Draft, entry: Entry): Report {
  const isTick = ({ table, column }: Change): boolean => table === CLOCKS && column === "Progress";
  const { kind, subject, deed, stories, changes } = fullReport({
    ...entry,
    changes: entry.changes.filter((change) => !isTick(change)),
  });
  const ticks = entry.changes.filter(isTick).map((change): ReportedChange => {
    const [row, to] = [partyAsLogged(change), Number(change.after)];
    const size = Number(numberIn(rowAt(draft, change)?.value("Size")));
    return to >= size ? { row, kind: "fills", size } : { row, kind: "progress", to, size };
  });
  const isDeed = isOrder(entry) || kind === "event";
  const told = isDeed ? { ...deed, roll: undefined, outcome: undefined } : undefined;
  // The players' recap leaves upkeep to the net change, but a GM wants to know where the money went.
  const isUpkeep = kind === "trigger" && stories.length === 0 && changesText(changes) !== "";
  const shown = isUpkeep ? [`${entry.action}: ${changesText(changes, subject)}`] : stories;
  return { kind, subject, deed: told, stories: shown, changes: [...changes, ...ticks] };
}

function rostersIn({ draft, game }: World, turn: string): KnownRoster[] {
  return rostersOf(draft, game).map((name) => ({
    name,
    turn,
    rows: draft.table(name).rows.map((row) => ({ ...partyAsLogged(refOf(row)), label: row.label, isOwn: false })),
  }));
}

/** Plays one future with a Log, and adds each turn's story to `stories`. It yields often, so that the caller can pause it. */
export function* tellFuture(world: World, future: number, turns: number, stories: TurnStory[]): Generator<void> {
  const { draft, game } = world;
  for (let n = 0; n < turns; n++) {
    const turn = turnText(draft, game);
    const entries: Entry[] = [];
    for (const _ of world.endTurn(future, entries)) yield;
    const reports = netEntries(entries).flatMap((entry) => (entry.kind === "turn" ? [] : reportOf(draft, entry)));
    const heard = unlessRefused(() => knowledgeOf(draft, entries).known.news.flatMap(({ rumours }) => rumours)) ?? [];
    stories.push(...storiesOf({ rosters: rostersIn(world, turn), news: [{ turn, reports, rumours: unique(heard) }] }));
    yield;
  }
  world.rewind();
}
