import { deepEqual } from "../common/equal.ts";
import { once, remember } from "../common/lists.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { draftOf, gamesIn, layoutsOfFile, viewOf } from "../games/index.ts";
import { type Area, cellAt } from "../tables/address.ts";
import type { Cell } from "../tables/cell.ts";
import type { Grid } from "../tables/columns.ts";
import { type Draft, type GridSource, refuseMissingTab } from "../tables/draft.ts";
import type { Field } from "../tables/field.ts";
import { isRealFormula } from "../tables/formula-text.ts";
import type { Manifest } from "../tables/manifest.ts";
import { decimalMarkOf } from "../tables/numbers.ts";
import { FORMAT, FORMAT_VERSION } from "../tables/settings.ts";
import { LogBook } from "./log-book.ts";
import { areaOfValues, type Tab, type Workbook } from "./workbook.ts";

export const NO_CAMPAIGN = "There is no campaign here yet: choose Guildsheet > Set up first.";
export const SET_UP_UNFINISHED =
  "Set-up has not finished: the GM can choose the same item under Guildsheet > Set up again.";

/** Reads the spreadsheet for rolls, formulas and the sidebar. Each tab is cached until `reread`. */
export class Reader implements GridSource {
  readonly grids = new Map<string, Grid | undefined>();
  readonly formulaGrids = new Map<string, string[][]>();
  readonly mergedAreas = new Map<string, Area[]>();
  /** Called when a tab has just been read, before anyone sees it. It may mend the tab and `reread` it. */
  afterRead?: (table: string) => void;
  private logBook: LogBook | undefined;

  constructor(readonly book: Workbook) {}

  readonly decimalMark = once(() => decimalMarkOf(this.book.locale()));

  /** The GM is whoever may edit Settings. */
  readonly isGm = once(() => {
    const settings = this.book.tab("Settings");
    return !settings || settings.sheet.canEdit(cellAt(settings.headerRow, 0));
  });

  get games(): Game[] {
    return gamesIn(this);
  }

  has(table: string): boolean {
    return this.book.has(table);
  }

  manifest(): Manifest {
    return this.book.manifest();
  }

  log(count?: number): LogBook {
    this.logBook ??= new LogBook(this.book, this.tab("Log"), count);
    return this.logBook;
  }

  pastNames(): string {
    return unlessRefused(() => this.log(0).head.pastNames) ?? "";
  }

  tab(table: string): Tab {
    return this.book.tab(table) ?? refuseMissingTab(table, this.tabWithoutHeader(table));
  }

  tabWithoutHeader(table: string): string | undefined {
    return this.book.lastSheetOf(table)?.name();
  }

  grid(table: string): Grid | undefined {
    if (!this.grids.has(table)) {
      const tab = this.book.tab(table);
      const { headerRow = 0, columnOverrides = {} } = tab ?? {};
      this.grids.set(table, tab && { tab: tab.sheet.name(), headerRow, columnOverrides, values: tab.sheet.values() });
      this.afterRead?.(table);
    }
    return this.grids.get(table);
  }

  reread(table: string): void {
    const before = this.grids.get(table);
    this.grids.delete(table);
    this.formulaGrids.delete(table);
    this.book.dropCache(this.book.tab(table)?.sheet);
    const after = this.grid(table);
    const header = (grid: Grid | undefined): readonly Cell[] | undefined => grid?.values[grid.headerRow];
    if (after && Object.keys(after.columnOverrides).length > 0 && !deepEqual(header(after), header(before))) {
      this.book.forgetTabs();
      after.columnOverrides = this.tab(table).columnOverrides;
    }
  }

  /** Reuses another reader's cached rules tabs, so that a turn plays by the rules that were previewed. */
  reuseRules(earlier: Reader): void {
    for (const { name, protection } of layoutsOfFile(this)) {
      if (protection === "gm" && name !== "Settings" && earlier.grids.has(name))
        this.grids.set(name, earlier.grids.get(name));
    }
    for (const [name, areas] of earlier.mergedAreas) if (this.grids.has(name)) this.mergedAreas.set(name, areas);
  }

  formulas(table: string): string[][] {
    return remember(this.formulaGrids, table, () => this.tab(table).sheet.formulas(this.areaOf(table)));
  }

  formulaAt(table: string, row: number, column: number): string | undefined {
    const formula = this.formulas(table)[row]?.[column];
    return isRealFormula(formula) ? formula : undefined;
  }

  merges(table: string): Area[] {
    return remember(this.mergedAreas, table, () => this.tab(table).sheet.merges(this.areaOf(table)));
  }

  /** A new draft over the cached tabs. Refuses if the format is too new or set-up is unfinished. */
  draft(): Draft {
    const draft = draftOf(this);
    checkFormat(draft);
    return draft.manifest.settingUp ? refuse(SET_UP_UNFINISHED, "missing") : draft;
  }

  /**
   * A read-only draft. Allowed during set-up, since a formula that refused then would keep showing the error
   * afterwards.
   */
  view(games?: readonly Game[]): Draft {
    const draft = viewOf(this, games);
    checkFormat(draft);
    return draft;
  }

  private areaOf(table: string): Area {
    return areaOfValues(this.grid(table)?.values ?? []);
  }
}

/** The format version in Settings, if there is one. */
export function storedFormat(draft: Draft): Field | undefined {
  return unlessRefused(() => draft.setting(FORMAT_VERSION));
}

export function checkFormat(draft: Draft): void {
  const format = storedFormat(draft);
  if (Number(format?.whole(1)) > FORMAT)
    format?.refuse("shows that a newer Guildsheet saved this campaign: paste the newest script before you go on.");
}

export function tablesOf(reader: Reader): string[] {
  return layoutsOfFile(reader)
    .map(({ name }) => name)
    .filter((name) => reader.has(name));
}
