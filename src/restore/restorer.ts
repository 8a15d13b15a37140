// Decides what goes in each cell of a column or tab that has come back: what it last held, or else a mark.

import { once, remember, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { COLUMN } from "../engine/names/rename.ts";
import { gamesIn, tableGameIn } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import { renamesSoFar, withRenames } from "../log/renames.ts";
import type { Reader } from "../store/reader.ts";
import type { Workbook } from "../store/workbook.ts";
import { type Cell, type Cells, isEmpty } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import { idCell } from "../tables/id-cell.ts";
import { nameInLabel } from "../tables/identity.ts";
import { type ListedColumn, listedAs, usualColumns } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import type { Column, Layout } from "../tables/layout.ts";
import { withEntryMark } from "../tables/marks.ts";
import { FORMAT, FORMAT_VERSION, SETTINGS } from "../tables/settings.ts";
import { Row, type Table } from "../tables/table.ts";
import { builtInRows, withoutStories } from "./built-in-rows.ts";
import { type KnownValue, LoggedRoster, lastDeletedEntry, loggedSetting } from "./logged.ts";
import { ruleRenames } from "./todays-names.ts";

export interface RestoredCell extends KnownValue {
  row: Row;
}

type Source = (row: Row) => KnownValue;

const BLANK: KnownValue = { value: "" };
const UNKNOWN: KnownValue = { value: LOST };

function rowsWithContent(table: Table): Row[] {
  return table.allRows.filter((row) => table.columns().some((column) => !isEmpty(row.value(column))));
}

/** A table's rows or, while it lacks its names, every row that has something in it. */
function listedRows(table: Table): Row[] {
  const rows = unlessRefused(() => table.rows) ?? [];
  return rows.length > 0 ? rows : rowsWithContent(table);
}

export class Restorer {
  private readonly rosters = new Map<string, LoggedRoster>();
  private readonly builtIn = new Map<string, readonly Cells[]>();
  readonly log = once(() => unlessRefused(() => this.reader.log()));
  readonly renames = once(() => {
    const actors = tableGameIn(this.draft.source)?.actors;
    if (!actors) return [];
    const log = this.log();
    return ruleRenames(log ? renamesSoFar(log.head, this.entriesFor(actors)) : [], this.draft.optional(actors));
  });

  constructor(
    private readonly reader: Reader,
    readonly draft: Draft,
  ) {}

  get book(): Workbook {
    return this.reader.book;
  }

  /** The same file with another draft, such as one that has a deleted tab's rows. */
  withDraft(draft: Draft): Restorer {
    return new Restorer(this.reader, draft);
  }

  logged(layout: Layout): LoggedRoster {
    return remember(this.rosters, layout.name, () => {
      const log = this.log();
      const entries = this.entriesFor(layout.name);
      const renamed = unlessRefused(() => withRenames(this.draft, entries)) ?? entries;
      return new LoggedRoster(layout, renamed, log ? lastDeletedEntry(log) : 0);
    });
  }

  /** The game's own rows for a tab of rules, under today's names. */
  builtInRows(layout: Layout): readonly Cells[] {
    return remember(this.builtIn, layout.name, () => builtInRows(this.draft, layout, this.renames()));
  }

  /** The columns of a tab that has no inventory: the layout's, with the GM's own where the Log last saw them. */
  likelyColumns(layout: Layout): ListedColumn[] {
    const columns = usualColumns(layout);
    const positionOf = (name: string | undefined): number => columns.findIndex(({ column }) => column === name);
    const { numberColumns = [], columns: all = [] } = layout.roster ? this.logged(layout) : {};
    for (const column of unique([...numberColumns, ...all]).filter((each) => positionOf(each) < 0)) {
      const left = positionOf(numberColumns[numberColumns.indexOf(column) - 1]);
      columns.splice(left < 0 ? columns.length : left + 1, 0, listedAs(column));
    }
    return columns;
  }

  /** The value for each row. The table need not have the column. */
  cells(table: Table, column: string): RestoredCell[] {
    const { layout } = table;
    const rows = column === layout.key ? rowsWithContent(table) : listedRows(table);
    // An adopted table's rows in Scores may have had nothing but their names.
    if (rows.length === 0 && column === layout.key && !layout.roster && layout.rows.length === 0)
      return this.builtInRows(layout).map((cells, n) => ({
        row: new Row(table, table.headerRow + 1 + n, []),
        value: cells[column] ?? "",
      }));
    const source = layout.roster ? this.rosterSource(table, column) : this.rulesSource(table, column);
    return rows.map((row) => ({ row, ...source(row) }));
  }

  /** Leaves out the entries of an earlier game that used the same roster. */
  private entriesFor(roster: string): Entry[] {
    const afterEntry = storedInventory(this.draft.manifest, roster)?.afterEntry ?? 0;
    return (this.log()?.all() ?? []).filter(({ number }) => number > afterEntry);
  }

  private rosterSource(table: Table, header: string): Source {
    const column: Partial<Column> = table.ours(header) ?? {};
    if (header === table.layout.key)
      return (row) => ({ value: row.knownNames[0] ? nameInLabel(row, row.knownNames[0]) : LOST });
    if (header === "ID") return this.idSource(table);
    if (header === "Result") return this.resultSource(table);
    // A repeating order, or one that has been begun, may have had a part here. Other rows had no order to lose.
    if (column.role === "order") {
      const hasOrder = (row: Row): boolean => Boolean(row.text("Action")) || row.value("Repeat") === true;
      return (row) => (hasOrder(row) && (column.clearedWith || header === "Repeat") ? UNKNOWN : BLANK);
    }
    const logged = this.logged(table.layout);
    if (column.role === "output") return (row) => ({ value: logged.cell(row.id, header)?.value ?? "" });
    // A row may have been hidden since it was logged, and a lost Visibility counts as Secret.
    if (header === "Visibility")
      return (row) => (logged.cell(row.id, header)?.value === "Secret" ? { value: "Secret" } : UNKNOWN);

    const unlogged = column.optional === true || this.wereOthersBlank(table, header) ? BLANK : UNKNOWN;
    return (row) => {
      const known = logged.cell(row.id, header);
      return !known || (known.value === LOST && column.optional === true) ? unlogged : known;
    };
  }

  /** A blank Result beside a logged roll would be taken for a Ctrl+Z of that roll. */
  private resultSource(table: Table): Source {
    const { lastShown } = this.logged(table.layout);
    return ({ id }) => {
      const entry = lastShown.get(id);
      return entry ? { value: withEntryMark("See the Log.", entry) } : BLANK;
    };
  }

  /** Whether the Log knows as many values as it last counted in a column, and no row has been added since. */
  private wereOthersBlank(table: Table, column: string): boolean {
    const [logged, rows] = [this.logged(table.layout), listedRows(table)];
    const known = rows.filter((row) => !isEmpty(logged.cell(row.id, column)?.value));
    return known.length === logged.filledCount(column) && rows.length <= Number(logged.filledCount(table.layout.key));
  }

  /** Gives a row the ID that was last logged under its label. */
  private idSource(table: Table): Source {
    const { labels, lastEntry } = this.logged(table.layout);
    const latestLast = [...labels].sort(([a], [b]) => Number(lastEntry.get(a)) - Number(lastEntry.get(b)));
    const byLabel = new Map(latestLast.map(([id, own]) => [nameKey(String(own[0])), idCell(id, own)]));
    const isUnique = (row: Row): boolean => unlessRefused(() => table.named(row.label).length) === 1;
    return (row) => ({ value: (isUnique(row) && byLabel.get(nameKey(row.label))) || "" });
  }

  /** The Log has no copy of the rules, so a row that is otherwise unchanged gets the game's own cell. */
  private rulesSource(table: Table, header: string): Source {
    if (table.layout === SETTINGS && header === "Value") return (row) => ({ value: this.settingValue(row) });
    const { layout } = table;
    const today = this.builtInRows(layout);
    const isBuiltIn = (column: string): boolean => table.owns(column) || today.some((cells) => column in cells);
    if (!isBuiltIn(header)) return () => UNKNOWN;
    // One of our columns answers to its original name too, so a rule may still use that.
    const others = this.renames().filter(({ of }) => of !== COLUMN);
    const withOriginalColumns = builtInRows(this.draft, layout, others);
    const compared = table
      .columns()
      .filter((each) => each !== header && isBuiltIn(each) && !(layout === SETTINGS && each === "Value"));
    // Ignore stories when matching a row to a built-in one for its name, since they differ between releases.
    const isAlike = (stored: Cell, original: Cell): boolean =>
      stored === original || (header === layout.key && withoutStories(stored) === withoutStories(original));
    const cellIn = (builtIn: readonly Cells[], row: Row): KnownValue | undefined => {
      const isSame = (cells: Cells): boolean => compared.every((each) => isAlike(row.value(each), cells[each] ?? ""));
      const inSamePlace = builtIn[row.index - table.headerRow - 1];
      const alike = inSamePlace && isSame(inSamePlace) ? [inSamePlace] : builtIn.filter(isSame);
      const [value, other] = unique(alike.map((cells) => cells[header] ?? ""));
      return value !== undefined && other === undefined ? { value } : undefined;
    };
    const unknown = table.ours(header)?.optional === true ? BLANK : UNKNOWN;
    return (row) => cellIn(today, row) ?? cellIn(withOriginalColumns, row) ?? unknown;
  }

  private settingValue({ name }: Row): Cell {
    const log = this.log();
    const usual = name === FORMAT_VERSION ? FORMAT : undefined;
    return (log && loggedSetting(log, gamesIn(this.draft.source), name)) ?? usual ?? LOST;
  }
}
