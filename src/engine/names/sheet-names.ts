import { once, remember } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { cellText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { headerKey } from "../../tables/headers.ts";
import { rowNames } from "../../tables/lookup.ts";
import { resolveName } from "../../tables/names.ts";
import type { Table } from "../../tables/table.ts";
import { CLOCKS, ORGANIZATIONS, TABS_WITH_EFFECTS } from "../language/known-names.ts";
import { NameList, WITH_COMMAS } from "../language/name-list.ts";
import { COLUMN, type Rename } from "./rename.ts";

/** The columns of Actions that hold no rules. */
const PROSE = ["Action", "Description", "Asks for"];

/** What the sheet says of a name or a column, while a rename is half done and its rules may not parse. */
export class SheetNames {
  private readonly listsRows = new Map<string, boolean>();

  constructor(
    private readonly draft: Draft,
    private readonly rename: Rename,
    private readonly others: readonly Rename[],
  ) {}

  isOld(text: string): boolean {
    const key = this.rename.of === COLUMN || this.rename.of === "Outcomes" ? headerKey : nameKey;
    return key(text) === key(this.rename.from);
  }

  /** Counts the names from before and after each rename. */
  isName(table: string, text: string): boolean {
    const isRenamed = ({ of, from, to }: Rename): boolean =>
      of === table && [from, to].some((name) => nameKey(name) === nameKey(text));
    return this.others.some(isRenamed) || Boolean(unlessRefused(() => this.draft.optional(table)?.named(text).length));
  }

  isRow(text: string): boolean {
    return this.isName(ORGANIZATIONS, text) || this.isName(CLOCKS, text);
  }

  isColumn(text: string): boolean {
    return this.draft.optional(ORGANIZATIONS)?.headed(text) !== undefined;
  }

  /** Whether the old name is also a condition's, which is what `Target is "Guarded"` then tests. */
  readonly isCondition = once(() => {
    const name = nameKey(this.rename.from);
    const isGiven = (text: string): boolean =>
      (text.match(/\bgets? *["“„][^"“”]*/gi) ?? []).some((each) => nameKey(each.replace(/^[^"“„]*./, "")) === name);
    return TABS_WITH_EFFECTS.some((table) =>
      this.draft.optional(table)?.grid.values.some((cells) => cells.some((cell) => isGiven(cellText(cell)))),
    );
  });

  namesRows(header: string): boolean {
    const roster = this.draft.table(ORGANIZATIONS);
    const column = roster.column(header) ?? "";
    return column === "Name" || Boolean(roster.ours(column)?.names) || this.isListOfRows(roster, column);
  }

  /** An action's cells are searched as text, since it may not parse until the rename is done. */
  private textOfAction(action: string): string {
    const row = unlessRefused(() => this.draft.table("Actions").named(action)[0]);
    const columns = row?.table.columns().filter((column) => !PROSE.includes(column)) ?? [];
    return columns.map((column) => row?.text(column)).join("\n");
  }

  readsTemplate(action: string): boolean {
    return /\btemplate\b/i.test(this.textOfAction(action));
  }

  /** Whether an action puts its Detail in a column that names rows, as Move does if places are rows. */
  storesRowInDetail(action: string): boolean {
    const [, header] = /\bset (?:[^;]*['’]s )?\[?([^;\]]+?)\]? to detail\b/i.exec(this.textOfAction(action)) ?? [];
    return header !== undefined && this.namesRows(header);
  }

  isForClocks(action: string): boolean {
    return /\btarget['’]s (progress|size)\b/i.test(this.textOfAction(action));
  }

  /** False if the action reads Detail as a row, a column or one of a list, or if Detail holds its target. */
  isDetailOnlyWords(action: string, hasTarget: boolean): boolean {
    const text = this.textOfAction(action);
    const paths = text.match(/\{\s*(detail['’]s|target)/gi) ?? [];
    const rules = [text.replace(/["“„][^"“”]*["”“]|\bdetail is (not )?blank/gi, ""), ...paths].join(" ");
    const withoutCopies = rules.replace(/(?<!\bowner\]?) to detail\b(?!['’])/gi, "");
    return !/\b(detail|template)\b/i.test(withoutCopies) && !(/\btarget\b/i.test(rules) && !hasTarget);
  }

  /** Whether a GM's own column, such as Owner or Allies, holds mostly the names of its table's rows. */
  isListOfRows(table: Table, column: string): boolean {
    if (!table.layout.roster || table.owns(column) || table.indexOf(column) === undefined) return false;
    return remember(this.listsRows, `${table.name}\n${column}`, () => {
      const isName = (name: string): boolean => this.isName(table.name, name);
      const names = table.rows.flatMap((row) => NameList.parse(row.text(column), WITH_COMMAS, isName).names);
      const kind = rowNames([table], "");
      const strangers = names.filter((name) => !isName(name) && resolveName(kind, name).status === "unknown");
      return strangers.length === 0 || 2 * strangers.length < names.length;
    });
  }
}
