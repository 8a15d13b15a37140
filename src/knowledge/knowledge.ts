import { groupBy, unique } from "../common/lists.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { alsoShown } from "../engine/model/also-shown.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { gamesIn } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { qualifiedLast } from "../tables/identity.ts";
import type { Row, Table } from "../tables/table.ts";
import { Audience } from "./audience.ts";
import { KnownEntry } from "./known-entry.ts";
import { knownReport, knownRumours } from "./known-report.ts";
import { netEntries } from "./net-entries.ts";
import type { Party, Report } from "./report.ts";

const TOLD_KINDS: readonly Entry["kind"][] = ["roll", "sacrifice", "event", "trigger", "clock", "adjust"];

export interface KnownRow extends Party {
  /** Its name, with a member's organization if that is known. */
  label: string;
  /** It is the audience's own row, or one that it owns. */
  isOwn: boolean;
  /** Its shown cells by header. Empty if only its name is listed, and absent if it is not listed. */
  facts?: Record<string, Cell>;
}

export interface KnownRoster {
  name: string;
  /** The current turn, such as `Week 3`. */
  turn: string;
  rows: KnownRow[];
}

export interface TurnNews {
  turn: string;
  reports: Report[];
  /** In alphabetical order, which says nothing of where they came from. */
  rumours: string[];
}

/** All that an audience may know. It is plain data, and holds no ID, entry number or cell address. */
export interface Knowledge {
  /** The name of the row whose player it is for. Absent if it is for everyone. */
  player?: string;
  rosters: KnownRoster[];
  news: TurnNews[];
}

/** For the GM alone. */
export interface HeldBack {
  /** Such as `Unmask the Moth Cult, whose name gives away Moth Cult, which is Secret`. */
  rows: string[];
  /** What is wrong with Also shown, each naming its cell. */
  faults: string[];
  entries: { entry: Entry; why: string }[];
}

export interface Asked {
  /** The row whose player is the audience. Without one, the audience is everyone. */
  player?: Row;
  /** Which entries to tell. The others still say which names are hidden. */
  isWanted?(entry: Entry): boolean;
}

/** For a row that the audience may name. */
export function knownRow(audience: Audience, row: Row): KnownRow {
  const { sight, columns } = audience;
  const listing = sight.listing(row);
  const facts = listing && (listing === "numbers" ? columns.factsOf(row) : {});
  return { ...audience.partyOf(row), label: audience.labelOf(row), isOwn: sight.accessTo(row) === "own", facts };
}

/** Such as `Week 3`. */
export function turnText(draft: Draft, game: Game): string {
  return `${game.turnName(draft)} ${turnNumber(draft, game)}`;
}

function knownRoster(audience: Audience, game: Game, table: Table): KnownRoster {
  const rows = table.rows.filter((row) => audience.sight.accessTo(row) !== "nothing");
  return { name: table.name, turn: turnText(audience.draft, game), rows: rows.map((row) => knownRow(audience, row)) };
}

export function knownTo(
  audience: Audience,
  isWanted: Asked["isWanted"] = () => true,
): { known: Knowledge; heldBack: HeldBack } {
  const { draft, entries, player } = audience;
  const faults = alsoShown(draft).faults.map(({ message }) => message);
  const heldBack: HeldBack = { rows: audience.sight.doubtfulRows(), faults, entries: [] };

  const told = netEntries(entries).flatMap((entry) => {
    if (!TOLD_KINDS.includes(entry.kind) || !isWanted(entry)) return [];
    const known = new KnownEntry(entry, audience);
    if (known.telling.waits) return [];
    const reasons: string[] = [];
    const holdBack = (why: string): unknown => reasons.push(why);
    const report = knownReport(known, holdBack);
    // A rumour reads the same to all, or a player would take their own row's name in one for common knowledge.
    const rumours = known.telling.rumours ? knownRumours(new KnownEntry(entry, audience.everyone()), holdBack) : [];
    if (reasons.length > 0) heldBack.entries.push({ entry, why: unique(reasons).join(" ") });
    return report || rumours.length > 0 ? { turn: entry.turn, report, rumours } : [];
  });

  const news = [...groupBy(told, ({ turn }) => turn)].map(([turn, some]) => ({
    turn,
    reports: some.flatMap(({ report }) => report ?? []),
    rumours: unique(some.flatMap(({ rumours }) => rumours)).sort(),
  }));
  const rosters = gamesIn(draft.source).flatMap((game) =>
    qualifiedLast(draft, rostersOf(draft, game)).map((table) => knownRoster(audience, game, table)),
  );
  return { known: { player: player?.name, rosters, news }, heldBack };
}

/**
 * What an audience may know of a campaign, for Players' View and the recap. `entries` is the whole Log.
 * It refuses if the cells that say who is hidden cannot be relied on.
 */
export function knowledgeOf(
  draft: Draft,
  entries: readonly Entry[],
  { player, isWanted }: Asked = {},
): ReturnType<typeof knownTo> {
  return knownTo(new Audience(draft, entries, player), isWanted);
}
