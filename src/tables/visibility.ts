import { attempt, Refusal } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import type { Draft } from "./draft.ts";
import { type Field, looseField } from "./field.ts";
import { hadColumn } from "./inventory-markers.ts";
import { VISIBILITIES } from "./layout.ts";
import { rowFinder } from "./mentions.ts";
import type { Row } from "./table.ts";

export type Visibility = (typeof VISIBILITIES)[number];

/**
 * A row's Visibility, once its owners are allowed for. Blank rows are told of, but not listed in Players' View. In a
 * file with players' links they are Secret.
 */
export interface Standing {
  visibility: Visibility | undefined;
  /** For the GM, if the row's own cell does not explain it. It follows the row's name: `whose Owner cannot be found`. */
  because?: string;
  /** The GM may not have meant it to be hidden. */
  isDoubtful?: true;
}

/** Works out how rows stand from their Visibility and Owner cells. Any doubt makes a row Secret. */
export class Standings {
  constructor(
    private readonly draft: Draft,
    private readonly read: (row: Row, column: string) => Field = (row, column) => row.field(column),
    /** Describes the hidden name that a row's own name holds, if any. */
    private readonly heldName: (row: Row) => string | undefined = () => undefined,
    /** Whether an owner used to hide the row. Clearing its Owner then does not publish it. */
    private readonly wasHiddenByOwner: (row: Row) => boolean = () => false,
  ) {}

  /** What the row's own cell says. */
  marked(row: Row): Standing {
    const visibility = attempt(() => this.read(row, "Visibility").oneOf(VISIBILITIES));
    return visibility instanceof Refusal
      ? { visibility: "Secret", because: "whose Visibility cannot be read", isDoubtful: true }
      : { visibility };
  }

  of(row: Row, below: readonly Row[] = []): Standing {
    const own = this.marked(row);
    const held = own.visibility !== "Public" && own.visibility !== "Secret" && this.heldName(row);
    if (held) return { visibility: "Secret", because: `whose name gives away ${held}`, isDoubtful: true };
    if (own.visibility) return own;
    const parent = this.parentOf(row) ?? (this.wasHiddenByOwner(row) && "lost");
    if (!parent) return this.blank();
    const { column, isOwner } = row.table.layout.belongsTo ?? {};
    if (parent === "lost" || below.includes(parent))
      return { visibility: "Secret", because: `whose ${column} cannot be found`, isDoubtful: true };
    const { visibility, isDoubtful } = this.of(parent, [...below, row]);
    if (visibility === "Secret" || visibility === "Name only")
      return {
        visibility: "Secret",
        because: `which belongs to ${parent.name} and has no Visibility of its own`,
        isDoubtful,
      };
    return isOwner ? { visibility } : this.blank();
  }

  /** The owners whose players may know this row as their own. A row that is marked Secret is kept from its owners. */
  playersOf(row: Row): Row[] {
    const chain = [row];
    for (const each of chain) {
      const isPassedUp = each.table.layout.belongsTo?.isOwner && this.marked(each).visibility !== "Secret";
      const owner = isPassedUp && this.parentOf(each);
      if (owner && owner !== "lost" && !chain.includes(owner)) chain.push(owner);
    }
    return chain.slice(1);
  }

  /** A page shows a row to players without the GM reading it first, so only a marked row may be on one. */
  private blank(): Standing {
    return this.draft.manifest.playerLinks
      ? { visibility: "Secret", because: "whose Visibility is blank", isDoubtful: true }
      : { visibility: undefined };
  }

  private parentOf(row: Row): Row | "lost" | undefined {
    const { table } = row;
    const { belongsTo } = table.layout;
    if (!belongsTo) return undefined;
    const column = table.column(belongsTo.column);
    if (!column) return hadColumn(this.draft.manifest, table.name, belongsTo.column) ? "lost" : undefined;
    const parent = attempt(() => {
      const name = this.read(row, column).text();
      if (!name || (table.name === belongsTo.table && nameKey(name) === nameKey(row.name))) return undefined;
      const [first, second] = this.draft.table(belongsTo.table).named(name);
      return first && !second ? first : "lost";
    });
    return parent instanceof Refusal ? "lost" : parent;
  }
}

/** For a roll: it skips the lookup of merged cells, which would cost a round trip. */
export function standingsWithoutMerges(draft: Draft, heldName?: (row: Row) => string | undefined): Standings {
  const read = (row: Row, column: string): Field => {
    row.table.needIndex(column);
    return looseField(row.value(column), column, column);
  };
  return new Standings(draft, read, heldName);
}

/** The Secret rows whose names are part of this row's. */
export function secretsInNameOf(draft: Draft, row: Row): Row[] {
  const standings = standingsWithoutMerges(draft);
  // A former name that this row has taken over is its own.
  const hasPassedOn = (other: Row): boolean => other.name !== row.name && other.knownNames.includes(row.label);
  return rowFinder(draft)(row.name, true).filter(
    (other) => other !== row && !hasPassedOn(other) && standings.of(other).visibility === "Secret",
  );
}

/** For a roll, as `standingsWithoutMerges` is. A row whose name holds a Secret one is hidden too. */
export function standingsByName(draft: Draft): Standings {
  return standingsWithoutMerges(draft, (row) => secretsInNameOf(draft, row)[0]?.name);
}
