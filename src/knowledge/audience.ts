import { once, remember } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import { gamesIn } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import { PlayersWords } from "./players-words.ts";
import type { Party } from "./report.ts";
import { ShownColumns } from "./shown.ts";
import { Sight } from "./sight.ts";

/** Everyone, or the player of one row: the rows and columns that they may know. */
export class Audience {
  readonly sight: Sight;
  readonly columns: ShownColumns;
  /** The audience that a rumour is worded for. */
  readonly everyone: () => Audience;
  readonly playersWords: PlayersWords;
  private readonly parties = new Map<Row, Party>();

  constructor(
    readonly draft: Draft,
    /** The whole Log. */
    readonly entries: readonly Entry[],
    readonly player?: Row,
  ) {
    this.sight = new Sight(draft, entries, player);
    this.playersWords = new PlayersWords(entries);
    this.columns = new ShownColumns(draft, this.sight, this.playersWords);
    this.everyone = once(() => (player ? new Audience(draft, entries) : this));
  }

  /** Whether an entry's outcome is out of the ordinary, like Natural 20, and not just the game's word for a success. */
  isNotable({ during, outcome, countsAs }: Entry): boolean {
    const game = gamesIn(this.draft.source).find(({ actors }) => actors === during?.actors);
    const all = unlessRefused(() => game?.view.outcomes(this.draft)) ?? [];
    const others = all.filter((each) => each.countsAs === countsAs && each.name !== outcome);
    const isListed = all.some(({ name }) => name === outcome);
    return isListed && outcome !== countsAs && others.length > 0 && others.every(({ ifBlank }) => ifBlank !== outcome);
  }

  /** A member's name with their organization's, if that is known. */
  labelOf(row: Row): string {
    const { qualifier, belongsTo } = row.table.layout;
    const [group] = qualifier && belongsTo ? this.draft.table(belongsTo.table).named(row.text(qualifier)) : [];
    return group && this.sight.accessTo(group) !== "nothing" ? `${row.name} (${group.name})` : row.name;
  }

  /** Its key holds only what the audience knows, and no ID. */
  partyOf(row: Row): Party {
    const { table, name } = row;
    return remember(this.parties, row, () => ({
      key: `${table.name}\n${this.labelOf(row)}`,
      name,
      isClock: table.name === CLOCKS,
    }));
  }
}
