// Decides what goes in each cell of a column or tab that has come back: what it last held, or else a mark.

import { once, remember, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { gamesIn } from "../games/index.ts";
import { withRenames } from "../log/renames.ts";
import type { Reader } from "../store/reader.ts";
import { type Cell, type Cells, isEmpty } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import { idCell } from "../tables/id-cell.ts";
import { nameInLabel } from "../tables/identity.ts";
import { type ListedColumn, listedAs, usualColumns } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import type { Column, Layout } from "../tables/layout.ts";
import { FORMAT_VERSION, SETTINGS } from "../tables/settings.ts";
import { Row, type Table } from "../tables/table.ts";
import { builtInRows } from "./built-in-rows.ts";
import { type KnownValue, LoggedRoster, lastDeletedEntry, loggedSetting } from "./logged.ts";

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
  readonly log = once(() => unlessRefused(() => this.reader.log()));

  constructor(
    private readonly reader: Reader,
    readonly draft: Draft,
  ) {}

  /** The same file with another draft, such as one that has a deleted tab's rows. */
  withDraft(draft: Draft): Restorer {
    return new Restorer(this.reader, draft);
  }

  logged(layout: Layout): LoggedRoster {
    return remember(this.rosters, layout.name, () => {
      const log = this.log();
      const afterEntry = storedInventory(this.draft.manifest, layout.name)?.afterEntry ?? 0;
      const entries = log?.all().filter(({ number }) => number > afterEntry) ?? [];
      const renamed = unlessRefused(() => withRenames(this.draft, entries)) ?? entries;
      return new LoggedRoster(layout, renamed, log ? lastDeletedEntry(log) : 0);
    });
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
      return builtInRows(this.draft, layout).map((cells, n) => ({
        row: new Row(table, table.headerRow + 1 + n, []),
        value: cells[column] ?? "",
      }));
    const source = layout.roster ? this.rosterSource(table, column) : this.rulesSource(table, column);
    return rows.map((row) => ({ row, ...source(row) }));
  }

  private rosterSource(table: Table, header: string): Source {
    const column: Partial<Column> = table.ours(header) ?? {};
    if (header === table.layout.key)
      return (row) => ({ value: row.knownNames[0] ? nameInLabel(row, row.knownNames[0]) : LOST });
    if (header === "ID") return this.idSource(table);
    if (header === "Result") return () => BLANK;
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

  /** The Log has no copy of the rules, so a row that is otherwise as the game came gets the game's own cell. */
  private rulesSource(table: Table, header: string): Source {
    if (table.layout === SETTINGS && header === "Value") return (row) => ({ value: this.settingValue(row) });
    const column = table.ours(header);
    if (!column) return () => UNKNOWN;
    const builtIn = builtInRows(this.draft, table.layout);
    const compared = table
      .columns()
      .filter((each) => each !== header && table.owns(each) && !(table.layout === SETTINGS && each === "Value"));
    return (row) => {
      const isSame = (cells: Cells): boolean => compared.every((each) => (cells[each] ?? "") === row.value(each));
      const inSamePlace = builtIn[row.index - table.headerRow - 1];
      const alike = inSamePlace && isSame(inSamePlace) ? [inSamePlace] : builtIn.filter(isSame);
      const [value, other] = unique(alike.map((cells) => cells[header] ?? ""));
      if (value !== undefined && other === undefined) return { value };
      return column.optional === true ? BLANK : UNKNOWN;
    };
  }

  private settingValue({ name }: Row): Cell {
    const log = this.log();
    const usual = name === FORMAT_VERSION ? SETTINGS.rows[0]?.Value : undefined;
    return (log && loggedSetting(log, gamesIn(this.draft.source), name)) ?? usual ?? LOST;
  }
}
